#!/usr/bin/env bash
# Drives the playground program $1 in headless Chromium. Exits with 77, ctest's "skipped", without
# the programs for that, or without a device.
set -euo pipefail

first_on_path() {
  local name
  for name in "$@"; do command -v "$name" && return; done
  echo "skipped: $1 is not on PATH" >&2
  return 77
}

node=$(first_on_path node)
CHROMIUM=$(first_on_path chromium chromium-browser google-chrome)
CHROMEDRIVER=$(first_on_path chromedriver)
PLAYGROUND=$1
export CHROMIUM CHROMEDRIVER PLAYGROUND
exec "$node" "$(dirname "${BASH_SOURCE[0]}")/page_test.mjs"
