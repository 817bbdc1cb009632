#!/usr/bin/env bash
# Installs Node 24, Compose and Caddy from conda-forge into .cache/install/tools.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$PWD/.cache/install/tools
[ -x "$tools/bin/caddy" ] ||
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge nodejs=24 docker-compose 'caddy>=2.11'
