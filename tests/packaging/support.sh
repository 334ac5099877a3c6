# shellcheck shell=bash
# What the packaging tests share. Each runs in a scratch folder, and takes our build folder as $1.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
top=$(realpath "$here/../..")
build=$(realpath "$1")
PATH=$(dirname "${CMAKE:-$(command -v cmake)}"):$PATH
unset HIP_VISIBLE_DEVICES CMAKE_BUILD_TYPE DESTDIR

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() {
  echo "Skipped: $*"
  exit 77
}

# configure SOURCE BUILD [OPTION...], for cpu, as on a machine without the samples' dependencies.
configure() {
  cmake -S "$1" -B "$2" --no-warn-unused-cli -DHIPLADDER_PLATFORM=cpu \
    -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,fmt,nlohmann_json,GTest,benchmark}=ON "${@:3}"
}

# expect_refusal WORDS COMMAND...
expect_refusal() {
  local output
  if output=$("${@:2}" 2>&1); then fail "'${*:2}' succeeded"; fi
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "expected '$1' in: $output"
}

# expect_no_paths_in FOLDER [GREP OPTION...]
expect_no_paths_in() {
  if grep -rlF "${@:2}" -e "$top/" -e "$build/" -e "$scratch/" "$1"; then
    fail "the files above name the source, build or install folder"
  fi
}
