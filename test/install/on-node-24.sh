#!/usr/bin/env bash
# Runs `npm test` on Node 24, in a copy of the checkout, and passes on jest's arguments.
# With `--from-image` first, it takes the packages and the build that `npm run test:install` has just made.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash test/install/tools.sh
PATH=$PWD/.cache/install/tools/bin:$PATH
built=$PWD/.cache/install/images/build/root/app
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z --cached --others --exclude-standard | tar --null --files-from - --ignore-failed-read -c | tar -x -C "$copy"
cd "$copy"

if [ "${1:-}" = --from-image ]; then
  shift
  cp -R "$built/dist" "$built/package-lock.json" .
  ln -s "$built/node_modules" .
else
  npm update better-sqlite3 --package-lock-only --ignore-scripts --no-audit --no-fund --loglevel=error
  npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
fi
node scripts/build.js --no-install
node --version
npm run --silent jest -- "$@"
