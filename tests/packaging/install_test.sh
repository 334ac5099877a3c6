#!/usr/bin/env bash
# Installs this build and moves it. Its programs must run, and a project must find it.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

# Installing overwrites the list of files that the user's own install left.
manifest=$build/install_manifest.txt
if [[ -f $manifest ]]; then cp -p "$manifest" manifest; fi
cmake --install "$build" --prefix "$scratch/first"
if [[ -f manifest ]]; then cp -p manifest "$manifest"; else rm "$manifest"; fi
prefix="$scratch/moved elsewhere"
mv first "$prefix"

if [[ ${BUILD_TYPE-} == Release && ${CXXFLAGS-} != *-g* && ${CXXFLAGS-} != *-fsanitize* ]]; then
  expect_no_paths_in "$prefix"
else
  expect_no_paths_in "$prefix" --binary-files=without-match # Debug information names the sources.
fi

cmp "$top/LICENSE" "$prefix/share/doc/hipladder/LICENSE"
for main in "$top"/{samples,tools,platforms/cpu}/*/main.cpp; do
  program=$(basename "$(dirname "$main")")
  [[ $program != grade ]] || continue # It reads the checkout, so it is not installed.
  if [[ -x $build/bin/$program ]]; then "$prefix/bin/$program" --help >/dev/null; fi
done
sorted=$("$prefix/bin/bitonic_sort" --input - --output - <<<"30 10 20" | xargs)
[[ $sorted == *"10 20 30" ]] || fail "the installed bitonic_sort wrote: $sorted"

configure "$here/nested" nested -DCMAKE_PREFIX_PATH="$prefix"
cmake --build nested
nested/app/app
