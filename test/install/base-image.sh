#!/usr/bin/env bash
# Makes the smallest Debian 12 in .cache/install/debian, from this machine's mirror. The slim images are made of the same.
set -euo pipefail
cd "$(dirname "$0")/../.."

base=.cache/install/debian
[ ! -d "$base" ] || exit 0
rm -rf "$base.partial"
mkdir -p "$base.partial"
sources=/etc/apt/sources.list.d/debian.sources
mmdebstrap --quiet --variant=minbase \
  --aptopt="$(apt-config dump | grep -E '^Acquire::(Check-|Languages|https?::)')" \
  --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
  bookworm "$base.partial" "$sources"
rm -f "$base.partial"/etc/apt/sources.list.d/*
cp "$sources" "$base.partial$sources"
mv "$base.partial" "$base"
