#!/usr/bin/env bash
# Runs a step of the image's build with apt and pip pointed at APT_MIRROR and PYPI_MIRROR, trusting MIRROR_CA.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# apt downloads as a user of its own.
chmod a+rx "$scratch"
export APT_CONFIG=$scratch/apt.conf
touch "$APT_CONFIG"

if [ -n "${APT_MIRROR:-}" ]; then
  sed -E "s|^URIs: https?://[^/]+|URIs: ${APT_MIRROR%/}|" /etc/apt/sources.list.d/debian.sources >"$scratch/debian.sources"
  echo "Dir::Etc { SourceList \"/dev/null\"; SourceParts \"$scratch\"; };" >>"$APT_CONFIG"
fi
if [ -n "${PYPI_MIRROR:-}" ]; then
  export PIP_INDEX_URL=$PYPI_MIRROR
fi
if [ -n "${MIRROR_CA:-}" ]; then
  echo "$MIRROR_CA" >"$scratch/ca.pem"
  export PIP_CERT=$scratch/ca.pem
elif [[ ${APT_MIRROR:-} == https:* ]]; then
  # A slim image has no certificates but Node's.
  node -p 'tls.rootCertificates.join("\n")' >"$scratch/ca.pem"
fi
if [ -f "$scratch/ca.pem" ]; then
  echo "Acquire::https::CAInfo \"$scratch/ca.pem\";" >>"$APT_CONFIG"
fi

"$@"
