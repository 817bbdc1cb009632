FROM node:24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev

FROM node:24-bookworm-slim
WORKDIR /app
COPY scripts/setup-python.sh scripts/
COPY libs/compute/python libs/compute/python
RUN bash scripts/setup-python.sh && rm -rf /var/lib/apt/lists/*
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY samples samples
COPY apps/extension apps/extension
RUN install -d -o node -g node /data && ln -s /app/bin/atrium.js /usr/local/bin/atrium

ENV NODE_ENV=production HOST=0.0.0.0 PORT=7860 DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 7860
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:' + process.env.PORT + '/health').then((r) => process.exit(r.ok ? 0 : 1))"
CMD ["atrium", "serve"]
