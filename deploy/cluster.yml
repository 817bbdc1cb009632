# PostgreSQL, two replicas behind a balancer, and a worker. Scale with `--scale atrium=N --scale worker=N`.
x-on-postgres: &on-postgres
  DATABASE_URL: postgres://atrium:${POSTGRES_PASSWORD:?set it in .env to letters and digits, as from openssl rand -hex 24}@postgres/atrium

x-after-postgres: &after-postgres
  postgres: { condition: service_healthy }

services:
  atrium:
    command: [atrium, serve, --no-worker]
    scale: ${ATRIUM_REPLICAS:-2}
    ports: !reset []
    environment:
      <<: *on-postgres
      TRUST_PROXY: 1
    depends_on: *after-postgres

  worker:
    profiles: !reset []
    scale: ${ATRIUM_WORKERS:-1}
    environment: *on-postgres
    depends_on: *after-postgres

  balancer:
    extends: { file: deploy/defaults.yml, service: confined }
    image: ${HAPROXY_IMAGE:-haproxy:3.2}
    command: [haproxy, -W, -db, -f, /usr/local/etc/haproxy/haproxy.cfg]
    # The image's own signal waits for event streams, which do not end by themselves.
    stop_signal: SIGTERM
    ports: ['${PORT:-7860}:8000']
    volumes: ['./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro']

  postgres:
    extends: { file: deploy/defaults.yml, service: kept-running }
    image: ${POSTGRES_IMAGE:-postgres:18}
    command: [postgres, -c, max_connections=400]
    environment:
      # By default, an image before version 18 would keep its data outside the volume below.
      PGDATA: /var/lib/postgresql/atrium
      POSTGRES_USER: atrium
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    shm_size: 256m
    stop_grace_period: 1m
    volumes: ['postgres:/var/lib/postgresql']
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, atrium]
      interval: 5s
      start_period: 60s

volumes:
  postgres:
