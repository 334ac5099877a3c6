#!/usr/bin/env bash
# hipcheck passes a right use of rocPRIM or hipCUB, and reports a short buffer inside its headers.
# usage: library_test.sh HIPCHECK LIBRARY
set -euo pipefail

program=$(dirname "${BASH_SOURCE[0]}")/programs/uses_$2.hip
c++ -M -MG -xc++ - <<<"#include <$2/$2_version.hpp>" | grep -q "/$2/" || exit 77

"$1" --offload-arch=gfx90a,gfx1030 "$program" # Debian 12's rocPRIM knows no later GPU.
if report=$("$1" --gpu gfx1030 "$program" -- short) || [[ $report != *"with 1 finding"* || $report != *"[bounds]"*"uses_$2.hip"* ]]; then
  echo "expected one finding, of bounds, that names the buffer: $report"
  exit 1
fi
