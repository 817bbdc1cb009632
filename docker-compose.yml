services:
  atrium:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - '${PORT:-7860}:7860'
    env_file:
      - path: .env
        required: false
    # These describe the inside of the container, so they overrule .env.
    environment:
      HOST: 0.0.0.0
      PORT: 7860
      DATA_DIR: /data
    # Docker's default profiles refuse bubblewrap its namespaces, so Python stays off. These lines allow them, and
    # weaken the container around Atrium itself. docs/reference/python.md has more.
    # security_opt:
    #   - seccomp=unconfined
    #   - apparmor=unconfined
    volumes:
      - data:/data

volumes:
  data:
