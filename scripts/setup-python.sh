#!/usr/bin/env bash
# Installs what the analyst's Python needs: bubblewrap, a Chinese font, and pandas and its kin in .cache/python.
set -euo pipefail
cd "$(dirname "$0")/.."

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
has_font() { [ -n "$(find /usr/share/fonts -name 'NotoSansCJK*' -print -quit 2>/dev/null)" ]; }

missing=()
command -v bwrap >/dev/null || missing+=(bubblewrap)
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
has_font || missing+=(fonts-noto-cjk)
if [ ${#missing[@]} -gt 0 ]; then
  if ! command -v apt-get >/dev/null; then
    echo "Install your system's packages for these, then run this again: ${missing[*]}" >&2
    exit 1
  fi
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

python3 -c 'import sys; sys.exit("Python 3.11 or later is needed as python3." if sys.version_info < (3, 11) else 0)'
.cache/python/bin/python -m pip --version >/dev/null 2>&1 || python3 -m venv --clear .cache/python
.cache/python/bin/python -m pip install --quiet --disable-pip-version-check --no-cache-dir --only-binary :all: \
  --requirement libs/compute/python/requirements.txt
echo 'Python is installed. Atrium tests the sandbox when it starts, and says whether Python is on.'
