#!/usr/bin/env bash
# What the HSA samples do, over AMD's HSA runtime, before they have a GPU.
# usage: hsa_program_test.sh BITONIC_SORT_HSA BINARY_SEARCH_HSA
set -euo pipefail

program=$1
export ROCR_VISIBLE_DEVICES=-1

# expect STATUS WORDS [ARGUMENT...]
expect() {
  local output status=0
  output=$("$program" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] && return
  echo "${*:3}: expected exit $1 and '$2', but got exit $status and: $output"
  exit 1
}

expect 77 "/dev/kfd"
expect 77 "/dev/kfd" --list-devices
expect 77 "/dev/kfd" -l 4 -s DEC --type f64 --distribution extremes --json
expect 0 "size_t comparators, unsigned stage" --help
expect 2 "--repeat" --repeat 0
expect 2 "no/such.hsaco" --code-object no/such.hsaco
expect 2 "is not a code object" --code-object "$program"
expect 2 "which is an input" --code-object "$0" --output "$0"
expect 2 "stage_pass<float>" --kernel no_such_kernel

program=$2
expect 77 "/dev/kfd"
expect 2 "--chunks" --chunks 0

for program; do
  libraries=$(readelf --dynamic "$program")
  if [[ $libraries != *libhsa-runtime* || $libraries == *libamdhip* ]]; then
    echo "$program must link HSA and not HIP: $libraries"
    exit 1
  fi
done
