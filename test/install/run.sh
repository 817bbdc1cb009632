#!/usr/bin/env bash
# Builds the images' files and runs the compose services without Docker, then installs and runs the npm tarball.
# It expects Debian 12 and micromamba, and installs the rest. With MODEL_GGUF, a model's file, it adds llama.cpp.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ "$(id -u)" != 0 ]; then
  echo 'These tests need root, to run each service as its own user.' >&2
  exit 1
fi
bash test/install/tools.sh
packages=(bubblewrap haproxy iproute2 mmdebstrap postgresql python3-pip)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi
bash test/install/base-image.sh

jest=(npm run --silent jest -- --config test/install/jest.config.js --runInBand)
"${jest[@]}" test/install/{compose,mirrors,images,model-image,tarball}.spec.ts
# A network of loopback alone: nothing can be downloaded there, and the services' own ports are free.
unshare --net sh -c 'ip link set lo up && exec "$@"' - "${jest[@]}" test/install/services/
