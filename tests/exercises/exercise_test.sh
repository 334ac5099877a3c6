#!/usr/bin/env bash
# An exercise fails as given, for the reason that it should, and passes with its solution.
set -euo pipefail

hipcheck=$1 exercise=$2 symptom=${3:?name its symptom in tests/exercises/CMakeLists.txt}
folder=$(dirname "$exercise")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

status=0
"$hipcheck" "$exercise" &>"$work/log" || status=$?
if [[ $status != 1 ]] || ! grep -q "$symptom" "$work/log"; then
  cat "$work/log"
  echo "as given, it should exit 1 and say $symptom. It exited $status"
  exit 1
fi

patch --output "$work/solved.hip" "$exercise" "$folder/solutions/$(basename "$exercise" .hip).patch"
"$hipcheck" "$work/solved.hip" -I "$folder" | tee "$work/log"
grep -q 'PASSED!' "$work/log"
