# docs/reference/install.md explains the arguments. test/install runs these steps without Docker.
ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS manifest
ARG NPM_MIRROR
ARG MIRROR_CA
ENV npm_config_registry=$NPM_MIRROR npm_config_ca=$MIRROR_CA
WORKDIR /app
COPY package.json package-lock.json ./
# The lock holds the SQLite driver for Node 20. The newer one carries its binary, so no package has to run a script.
RUN npm update better-sqlite3 --package-lock-only --ignore-scripts --no-audit --no-fund

FROM manifest AS packages
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM manifest AS build
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY nest-cli.json tsconfig.json tsconfig.build.json ./
COPY scripts/build.js scripts/
COPY samples samples
COPY config config
COPY apps apps
COPY libs libs
RUN node scripts/build.js --no-install && chmod -R a+rX dist

FROM ${NODE_IMAGE} AS sandbox
ARG APT_MIRROR
ARG PYPI_MIRROR
ARG MIRROR_CA
WORKDIR /app
COPY deploy/with-mirrors.sh scripts/setup-python.sh scripts/
COPY libs/compute/python/requirements.txt libs/compute/python/
RUN bash scripts/with-mirrors.sh bash scripts/setup-python.sh && rm -rf /var/lib/apt/lists/*
COPY libs/compute/python libs/compute/python
# A new volume takes its owner and mode from the first image that mounts it, so both images make this folder alike.
RUN chmod -R a+rX /app/libs && install -d -g 1000 -m 0750 /run/sandbox
# The supervisor stays root, to give each job a user of its own.
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["/app/.cache/python/bin/python", "-I", "/app/libs/compute/python/service.py", "--check", "/run/sandbox/python.sock"]
CMD ["/app/.cache/python/bin/python", "-I", "/app/libs/compute/python/service.py", "/run/sandbox/python.sock"]

FROM ${NODE_IMAGE} AS atrium
WORKDIR /app
COPY --from=packages /app/node_modules node_modules
COPY package.json deploy/health-check.js ./
COPY bin bin
COPY samples samples
COPY apps/extension apps/extension
COPY --from=build /app/dist dist
# COPY keeps the modes of the checkout, which a strict umask has closed to other users.
RUN chmod -R a+rX package.json health-check.js bin samples apps && chmod a+x bin/atrium.js \
  && ln -s /app/bin/atrium.js /usr/local/bin/atrium \
  && install -d -o 1000 -g 1000 -m 0700 /data \
  && install -d -g 1000 -m 0750 /run/sandbox
ENV NODE_ENV=production HOST=0.0.0.0 PORT=7860 DATA_DIR=/data
# The base image's user `node`, as a number so that an orchestrator can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 7860
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["node", "/app/health-check.js"]
CMD ["atrium", "serve"]
