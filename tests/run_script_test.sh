#!/usr/bin/env bash
# ./run, against stand-ins for cmake and apt-get, in a tree with one made-up program.
set -euo pipefail

top=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{tree/{cmake,samples/demo,build/cpu/bin},tools,elsewhere}
cp "$top/run" "$work/tree"
cp "$top/cmake/packages.sh" "$work/tree/cmake"
touch "$work/tree/samples/demo/main.cpp"

script() {
  printf '#!%s\n%s\n' "$BASH" "$2" >"$work/$1"
  chmod +x "$work/$1"
}
for tool in bash basename cat dirname env flock grep mkdir nproc realpath xargs; do
  ln -s "$(command -v "$tool")" "$work/tools"
done
# shellcheck disable=SC2016 # These expand when the stand-ins run.
{
  script tree/build/cpu/bin/demo 'printf "%s|" "${PWD##*/}" "$(cat)" "$@"; exit 7'
  script tools/cmake 'cat; if [[ $1 == -P ]]; then echo cpu; else echo "build noise"; fi'
  script tools/c++ '! grep -q "${ABSENT_HEADER:-^$}"'
  script tools/sudo 'exec "$@"'
  script tools/make ''
}

# expect EXIT STDOUT PART_OF_STDERR ARGUMENTS...
expect() {
  local status=0 out
  out=$(cd "$work/elsewhere" && PATH=$work/tools ../tree/run "${@:4}" <<<typed 2>"$work/err") || status=$?
  if [[ $status != "$1" || $out != "$2" || $(<"$work/err") != *"$3"* ]]; then
    echo "./run ${*:4}: exit $status, output '$out', errors '$(<"$work/err")'"
    exit 1
  fi
}

expect 7 'elsewhere|typed|a b|--preset|' 'build noise' demo 'a b' --preset
expect 0 demo '' list
expect 2 '' "no program 'sort'" sort
expect 2 '' "no preset 'intel'" --preset intel demo
expect 2 '' 'name a program'

export ABSENT_HEADER=fmt/
expect 3 '' 'then run this again: libfmt-dev' demo
script tools/apt-get 'echo "apt-get $*"'
expect 7 'elsewhere|typed|' 'run: installing libfmt-dev' demo
expect 7 'elsewhere|typed|' '--no-install-recommends libfmt-dev' demo
