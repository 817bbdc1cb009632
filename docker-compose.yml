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
    volumes:
      - data:/data

volumes:
  data:
