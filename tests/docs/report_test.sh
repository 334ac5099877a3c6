#!/usr/bin/env bash
# Tries bench/report.py of the checkout $1 on a temporary copy, with stand-ins for a GPU's programs.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p bench bin docs samples/bitonic_sort
cp "$1"/bench/*.py bench
cp "$1/kernels/bitonic_sort/1_stage_pass.hpp" kernel.hpp

lesson=samples/bitonic_sort/README.md
printf '%s\n' '<!-- table bitonic_sort -->' '<!-- end -->' >$lesson
printf '%s\n' '<!-- listing kernel.hpp stage_pass -->' '<!-- end -->' >docs/page.md

fail() { echo "FAILED: $1" && exit 1; }
expect_in() { grep -qF -- "$2" "$1" || fail "$1 lacks $2, in: $(cat "$1")"; }

expect_refusal() {
  local status=0
  bench/report.py "${@:2}" 2>log || status=$?
  ((status == 1)) || fail "${*:2} exited with $status"
  expect_in log "$1"
}

# Page $1 alone must be found stale, be left as it is, and then be mended.
expect_stale() {
  cp "$1" before
  expect_refusal "$1 is stale" lessons --check
  expect_in log "bench/report.py lessons"
  [[ $(grep -c stale log) == 1 ]] || fail "a fresh page was found stale"
  cmp "$1" before
  bench/report.py lessons
  bench/report.py lessons --check
}

# Makes every sample report this platform, device and last rung.
pretend() {
  cat >stand_in <<END
#!/bin/sh
echo '{"platform": "$1", "device": "$2", "variants": [
  {"name": "first", "launches": 9, "milliseconds": 8},
  {"name": "$3", "launches": null, "milliseconds": 2}]}'
END
  chmod +x stand_in
}
for sample in "$1"/samples/*/; do ln -s ../stand_in "bin/$(basename "$sample")"; done

bench/report.py lessons
expect_in docs/page.md "__global__ void stage_pass("

pretend nvidia "Big GPU" vendor
bench/report.py record bin
expect_stale $lesson
expect_in $lesson "| \`vendor\` | - | 2,000 | 4.00x |"

sed -i 's/"milliseconds": 2 /"milliseconds": 1 /' bench/measurements/big-gpu.json
expect_stale $lesson
expect_in $lesson "| \`vendor\` | - | 1,000 | 8.00x |"

sed -i 's/void stage_pass(/&int changed, /' kernel.hpp
expect_stale docs/page.md
expect_in docs/page.md "int changed"

# A second GPU, timed elsewhere, with other rungs.
pretend amd "<b>Other</b>" tuned
bench/report.py record bin out/other.json
bench/report.py lessons --check
mv out/other.json bench/measurements
expect_stale $lesson
expect_in $lesson "On Big GPU"
expect_in $lesson 'On \<b\>Other\</b\>'

pretend cpu CPU tuned
expect_refusal "rank nothing" record bin
expect_refusal "No such file" record docs

# The library. Its stand-in has a wrong result, and then dies in the middle of its list.
cat >bin/library_bench <<'END'
#!/bin/sh
echo '{"context": {
  "device": "Big GPU"
}, "benchmarks": [{
  "name": "array/1024/iterations:15", "hipladder us": 5, "radix us": 10, "radix ratio": 2
}, {
  "name": "long_u32/4096", "hipladder us": 5, "radix us": 15, "radix ratio": 3, "scratch share": 1.1
}, {
  "name": "rows/32", "error_message": "key 7 is out of order"
}, {'
exit 3
END
sed 's/ratio": 2/ratio": 1.5/; s/exit 3//; s/error_message/label/' bin/library_bench >bin/library_bench_portable
chmod +x bin/library_bench*
expect_refusal "rows/32: key 7 is out of order" race bin first.json --part library
expect_in log "exit status 3"
bench/report.py race bin second.json --part portable
bench/report.py summary first.json second.json >log
expect_in log "| 2^10 | 5.0 | - | 10.0 | 2.00x | 1.50x |"
expect_in log "| 2^12 | 5.0 | 3.00x | - | - | - | - | 110% |"
expect_in log "FAILED: library: rows/32"
sed -i 's/Big GPU/Small GPU/' second.json
expect_refusal "is of Small GPU" summary first.json second.json
expect_refusal "cannot read" summary bench/measurements/big-gpu.json

# The registers. The stand-in for kernel_info has a kernel for each instance left in the source.
mkdir -p kernels/bitonic_sort
cp "$1"/kernels/bitonic_sort/*.hpp kernels/bitonic_sort
cp "$1/samples/bitonic_sort/rungs.cpp" samples/bitonic_sort
cat >kernel_info <<'END'
#!/usr/bin/env python3
import json, re, sys
keys = re.findall(r"ladder_for<(.*?)>", open(sys.argv[1]).read())
names = [f"bitonic::{name}<{key}>" for key in keys for name in ("xor_pass", "stage_pass", "recode")]
names += ["detail::merge_tiles<1>", "detail::sort_tiles<1>", "detail::sort_tiles<2>", "other::add"]
print(json.dumps({"compiler": "clang 99", "kernels": [
    {"name": f"hipladder::{name}", "vgprs": 10 + at, "sgprs": len(sys.argv[3]), "lds_bytes": 0,
     "waves_per_simd": 4, "limited_by": "VGPRs" if "sort" in name else "hardware",
     "instruction_counts": {"lds": name.count("sort")}} for at, name in enumerate(names)]}))
END
chmod +x kernel_info
expect_refusal "no lesson has <!-- table bitonic_sort_resources" resources bitonic_sort
printf '%s\n' '<!-- table bitonic_sort_resources -->' '<!-- end -->' >$lesson
bench/report.py resources --kernel-info kernel_info
diff <(grep '^| `' $lesson) - <<'END'
| `stage-pass` | `stage_pass` | 11 | 6 | 0 | 4 | 11 | 7 | 0 | 4 |
| `xor` | `xor_pass` | 10 | 6 | 0 | 4 | 10 | 7 | 0 | 4 |
| `tuned` | `sort_tiles` | 15 | 6 | launch | ≤ 4 (VGPRs) | 15 | 7 | launch | ≤ 4 (VGPRs) |
| `tuned` | `merge_tiles` | 13 | 6 | 0 | 4 | 13 | 7 | 0 | 4 |
END
expect_in $lesson "clang 99"

sed -i 's/stage_pass/renamed/' kernel.hpp
expect_refusal "does not define stage_pass" lessons
printf '%s\n' '<!-- listing kernel.hpp -->' Prose. '<!-- table x -->' '<!-- end -->' >docs/page.md
expect_refusal "docs/page.md: <!-- listing kernel.hpp --> has no <!-- end -->" lessons
