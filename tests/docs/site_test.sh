#!/usr/bin/env bash
# ./run site on a small made-up course: what it builds, and each fault that must stop it.
# usage: site_test.sh TOP
# shellcheck disable=SC2016 # The backticks are Markdown's.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$1"
cp -r --parents run cmake/packages.sh platforms/amd/other_rocm.sh docs/site tools/playground/page/icon.svg "$work"
cd "$work"
mkdir -p samples/{early,late} exercises/solutions

cat >README.md <<'END'
# Top

## Manual

| Page | Topic |
|---|---|
| [Course](docs/course.md), [Flags](docs/flags.md) | Not [this column](samples/early/README.md) |
END
cat >docs/course.md <<'END'
# Course

## Twelve weeks

| Week | Lesson |
|--:|---|
| 1 | 1. [late](../samples/late/README.md), 2. [early](../samples/early/README.md) |
END
printf '# Flags\n\n## 1. `--max_x`: a limit\n\n## Again\n\n## Again\n' >docs/flags.md
echo '# Early' >samples/early/README.md
cat >samples/late/README.md <<'END'
# Late

[A flag](../../docs/flags.md#1---max_x-a-limit), [again](../../docs/flags.md#again-1),
[a line](../../exercises/sum.hip#L2) and [a folder](../../exercises/solutions).

<details><summary>Answer</summary>

Use *two* --flags.

</details>
END
printf '// Sum.\n__global__ void sum();\n' >exercises/sum.hip
echo '+mended' >exercises/solutions/sum.patch

fail() {
  echo "$1"
  exit 1
}

# expect FILE PATTERN
expect() {
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $(<"$1") == *$2* ]] || fail "$1 lacks $2"
}

[[ $(./run site) -ef build/site/index.html ]] || fail "it did not print the first page"
expect build/site/index.html '>Twelve weeks<*>1. late<*>2. early<*>Manual<*>Flags<'
expect build/site/samples/late/README.html '<details>*<em>two</em> --flags*</details>'
expect build/site/samples/late/README.html 'href="../../source/exercises/sum.hip.html#L2"'
expect build/site/source/exercises/sum.hip.html '<span class="k">__global__</span>'
expect build/site/source/exercises/solutions/index.html 'href="sum.patch.html"'
expect build/site/source/exercises/solutions/sum.patch.html '<span class="gi">+mended</span>'
expect build/site/_static/page_texts.js 'Use two --flags.'
! grep -E '^import |@import|type="module"' build/site/{index.html,_static/{scripts/furo.js,styles/furo.css}} ||
  fail "the theme needs a server"

# refused FILE TEXT MESSAGE: with TEXT in FILE, the build must fail and say MESSAGE.
refused() {
  printf '# Title\n\n%s\n' "$2" >"$1"
  local status=0
  ./run site 2>errors || status=$?
  ((status == 3)) || fail "exit $status for $1 with: $2"
  expect errors "$1*$3"
}

early=samples/early/README.md
refused $early '[a](absent.md) [b](absent.hip)' 'broken link: absent.md*broken link: absent.hip'
refused $early '[a](#absent) [b](../../docs/flags.md#again-2) [c](../../exercises/sum.hip#L3)' \
  'broken anchor: #absent*broken anchor: *#again-2*broken anchor: *#L3'
refused $early '![a](absent.svg)' 'absent.svg'
refused $early '![a](https://example.invalid/a.png)' 'request to another host'
echo '# Early' >$early
refused docs/unlisted.md 'Text.' "isn't included in any toctree"
