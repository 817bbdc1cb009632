# `docker compose up` needs no edits. Settings go in .env, and docs/reference/install.md explains the files in deploy/.
name: atrium

x-build-args: &build-args
  NODE_IMAGE:
  NPM_MIRROR:
  APT_MIRROR:
  PYPI_MIRROR:
  MIRROR_CA:

# These describe the inside of the container, so they overrule .env.
x-inside: &inside
  HOST: 0.0.0.0
  PORT: 7860
  DATA_DIR: /data
  SANDBOX_SOCKET: /run/sandbox/python.sock

x-atrium: &atrium
  extends: { file: deploy/defaults.yml, service: confined }
  image: atrium
  pull_policy: never
  init: true
  # Longer than SHUTDOWN_GRACE_S, for which requests under way may go on.
  stop_grace_period: 40s
  env_file:
    - { path: .env, required: false }
  environment: *inside
  extra_hosts: ['host.docker.internal:host-gateway']
  volumes:
    - data:/data
    - sandbox:/run/sandbox:ro
    - ./deploy/config:/config:ro
  depends_on: [sandbox]

services:
  atrium:
    <<: *atrium
    build: { context: ., target: atrium, args: *build-args }
    ports: ['${PORT:-7860}:7860']

  # Runs the Python that a model writes. It has no network, no settings and no uploads: tables come over the socket.
  sandbox:
    extends: { file: deploy/defaults.yml, service: confined }
    image: atrium-sandbox
    pull_policy: never
    build: { context: ., target: sandbox, args: *build-args }
    init: true
    network_mode: none
    ipc: none
    read_only: true
    # For the supervisor, to give each job a user of its own and to clean up after it.
    cap_add: [CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID]
    # 32 jobs, each with 64 MB of scratch files and 64 threads.
    tmpfs: ['/tmp:size=2g,mode=0711']
    pids_limit: 2100
    mem_limit: 4g
    volumes: ['sandbox:/run/sandbox']

  # deploy/cluster.yml turns it on.
  worker:
    <<: *atrium
    profiles: [cluster]
    command: [atrium, worker]

  # With `--profile demo`. It has a port of its own, and shares no data or login with the real installation.
  demo:
    <<: *atrium
    profiles: [demo]
    command: [atrium, demo]
    ports: ['${DEMO_PORT:-7861}:7860']
    environment:
      <<: *inside
      ADMIN_PASSWORD: ''
      PUBLIC_URL: ''
      TRUST_PROXY: ''
      OIDC_ISSUER: ''
      OIDC_CLIENT_ID: ''
      OIDC_CLIENT_SECRET: ''
      CONTEXT_DATABASES: ''
      CONTEXT_ROOTS: ''
    volumes:
      - sandbox:/run/sandbox:ro
      - ./deploy/config:/config:ro

volumes:
  data:
  sandbox:
