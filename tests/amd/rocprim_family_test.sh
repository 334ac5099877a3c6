#!/usr/bin/env bash
# Only a rocPRIM that does not know gfx950 is told that GPU's family. The rocPRIM here is made up.
# usage: rocprim_family_test.sh TOP C++-COMPILER
set -euo pipefail
# shellcheck source=tests/amd/expect.sh
source "$1/tests/amd/expect.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/rocprim" "$work/hipladder"
touch "$work/hipladder/platform.hpp"
echo '#include "config.hpp"' >"$work/rocprim/rocprim.hpp"
printf '#pragma once\nrocprim_sees __gfx9_4_generic__\n' >"$work/rocprim/config.hpp"

# told VERSION HEADER
told() {
  echo "#define ROCPRIM_VERSION_MAJOR $1" >"$work/rocprim/rocprim_version.hpp"
  "$compiler" -std=c++17 -E -xc++ -I"$work" -I"$top/platforms/cpu/include" \
    -DHIPLADDER_ROCPRIM -D__gfx950__ "$top/$2" | grep rocprim_sees
}
top=$1 compiler=$2
expect 0 'sees 1$' told 3 kernels/vendor.hpp
expect 0 'sees __gfx9_4_generic__$' told 4 kernels/vendor.hpp
