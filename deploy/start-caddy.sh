#!/bin/sh
# Atrium ignores a final slash, which Caddy would take for the only path to serve.
export PUBLIC_URL="${PUBLIC_URL%/}"
export PUBLIC_HOST="${PUBLIC_URL#*://}"
exec caddy run --config /etc/caddy/Caddyfile
