#!/usr/bin/env bash
# Fetches a copy of this tree from a git URL, into a project with strict settings of its own.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

# Under a git hook, these would point git at the real repository.
unset "${!GIT_@}"
[[ -e $top/.git ]] || skip "this tree is no git checkout"
git -C "$top" ls-files -z --cached --others --exclude-standard >files || skip "git cannot read it"
export GIT_CONFIG_GLOBAL=/dev/null

mkdir origin
tar -c -C "$top" --ignore-failed-read --null --files-from="$scratch/files" | tar -x -C origin
git -C origin init --quiet
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@example.com commit --quiet --message=Copy

configure "$here/parent" parent -DURL="file://$scratch/origin" \
  -DCOMMIT="$(git -C origin rev-parse HEAD)"
ctest --test-dir parent --show-only | grep "Total Tests: 0" || fail "the parent got our tests"
cmake --build parent
parent/app

cmake --install parent --prefix "$scratch/prefix"
installed=$(cd prefix && find . -type f)
[[ $installed == ./bin/app ]] || fail "the parent's install holds: $installed"
