#!/usr/bin/env bash
# Each mistake of mistakes.cpp gets one finding, with its line, and its twin is clean.
# usage: mistakes_test.sh CHECKED-PROGRAM PLAIN-PROGRAM
set -euo pipefail
cd "$(dirname "$0")"
export HIPLADDER_CPU_SPIN_TIMEOUT_MS=100
ulimit -c 0

fail() {
  echo "$name: $1. It said: $output"
  exit 1
}

# The last column says whether a run with no checker must stop, and say the same.
while IFS='|' read -r name words stops; do
  place=$(grep -n "// $name\$" mistakes.cpp kernels.hip | cut -d: -f1,2)
  output=$("$1" "$name" 2>&1) && fail "it must fail"
  [[ $(grep -c '^hipcheck: \[' <<<"$output") == 1 && $output == *"$words"* ]] || fail "expected only '$words'"
  grep -qE "$place\b" <<<"$output" || fail "expected $place"
  for program in "$@"; do output=$("$program" "$name" fixed 2>&1) || fail "its twin must pass"; done
  [[ -z $stops ]] && continue
  output=$("$2" "$name" 2>&1) && fail "it must stop with no checker"
  [[ $output == "hipladder: ${words#*] }"* ]] || fail "expected '${words#*] }' with no checker"
done <<'END'
early_header|[queue] a header published before its packet's body
whole_packet|[queue] a header that may be published before
relaxed_header|[queue] a header that may be published before
full_ring|[queue] a write to a slot whose packet the GPU has not yet launched
empty_slot|[queue] a slot that was claimed and never filled, at index 0|stops
no_doorbell|[queue] a packet that the doorbell never announced, at index 1|stops
no_barrier_bit|[sync] a missing wait: kernel add uses memory that kernel add may still be
two_queues|[sync] a missing wait: kernel add uses memory that kernel add may still be
copy_too_soon|[sync] a missing wait: the copy uses memory that kernel add may still be writing
early_read|[sync] a missing wait: the host uses memory that kernel add may still be writing
stale_signal|[sync] a missing wait: the host uses memory that kernel add may still be writing
early_free|[sync] a missing wait: the free uses memory that kernel add
reused_kernarg|[sync] a kernarg block reused while kernel add may still be reading it
reused_while_blocked|[sync] a dispatch of add had its kernarg block reused before it ran
short_kernarg|[launch] a dispatch of write_sizes has too short a kernarg block: 32 bytes of 264
misaligned_kernarg|[launch] a dispatch of write_sizes has a misaligned kernarg block
wrong_hidden|[launch] a dispatch of write_sizes has hidden arguments that differ
kernarg_out_of_reach|[memory] a dispatch of write_sizes has its kernarg block in memory that the agent may not reach|stops
data_out_of_reach|[memory] a kernel uses memory that its agent may not reach
copy_out_of_reach|[memory] an asynchronous copy whose source the agent may not reach|stops
host_out_of_reach|[memory] the host uses a device pointer
endless_wait|[sync] a wait that nothing can end: the signal stays at 1|stops
endless_poll|[sync] a wait that nothing can end|stops
cycle|[sync] a wait that nothing can end|stops
kernel_race|[race] a race between two threads of a block
END
