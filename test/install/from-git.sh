#!/usr/bin/env bash
# Installs the last commit from this repository's git URL, and uses it. It takes some minutes.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash test/install/tools.sh
npm run --silent jest -- --config test/install/jest.config.js test/install/git.spec.ts
