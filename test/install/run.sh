#!/usr/bin/env bash
# Builds the images' files and runs the compose services without Docker, then installs and runs the npm tarball.
# It expects Debian, micromamba, PostgreSQL and `npm run setup:python`. With MODEL_GGUF, a model's file, it adds llama.cpp.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ "$(id -u)" != 0 ]; then
  echo 'These tests need root, to run each service as its own user.' >&2
  exit 1
fi
bash test/install/tools.sh
if ! dpkg -s haproxy iproute2 python3-venv >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends haproxy iproute2 python3-venv
fi

jest=(npm run --silent jest -- --config test/install/jest.config.js --runInBand)
"${jest[@]}" test/install/{compose,mirrors,images,tarball}.spec.ts
# A network of loopback alone: nothing can be downloaded there, and the services' own ports are free.
unshare --net sh -c 'ip link set lo up && exec "$@"' - "${jest[@]}" test/install/services/
