#!/usr/bin/env bash
# mpi_test.sh BUILD_FOLDER CASE: one case of bitonic_sort_mpi's tests.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$(realpath "$1")
PATH=$build/bin:$build/tests/mpi:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

skip() { echo "skipped: $1" && exit 77; }
fail() { echo "FAILED: $1" && cat out err && exit 1; }

# expect STATUS RANKS PROGRAM ARGUMENTS...: with "alone" for RANKS there is no mpirun.
expect() {
  local status=0 launcher=()
  if [[ $2 != alone ]]; then
    [[ $(mpirun --version 2>&1) == *"Open MPI"* ]] || skip "only Open MPI's mpirun can be kept to loopback"
    launcher=("$here/local_mpirun.sh" "$build/tests/mpi/libloopback_only.so" -n "$2")
  fi
  timeout 200 "${launcher[@]}" "${@:3}" </dev/null >out 2>err || status=$?
  # shellcheck disable=SC2053 # STATUS may be a pattern.
  [[ $status == $1 ]] || fail "on $2 ranks, ${*:3} exited with $status, not $1"
}

# Only one rank may have said it.
said_once() { [[ $(grep -cF -- "$2" "$1") == 1 ]] || fail "expected once in $1: $2"; }

# matches RANKS FLAGS...: every rung passes, and the output is bitonic_sort's to the byte.
matches() {
  expect 0 alone bitonic_sort --variant tuned --repeat 1 --output whole.npy "${@:2}"
  expect 0 "$1" bitonic_sort_mpi --repeat 1 --message-bytes 1001 --output parts.npy "${@:2}"
  said_once out 'PASSED!'
  cmp whole.npy parts.npy || fail "on $1 ranks, ${*:2} gave another file"
}

# fails_with FAULT STATUS: and leaves the output as it was.
fails_with() {
  echo precious >kept.npy
  FAULT=$1 expect "$2" 3 faulty_sort -n 30 --distribution reversed --repeat 1 --output kept.npy
  [[ $(cat kept.npy) == precious ]] || fail "$1 changed the output"
  [[ -z $(find . -name '.hipladder-*') ]] || fail "$1 left a temporary file"
}

sorts_alone() {
  matches alone -n 0
  matches alone -n 1000 --type f32 --distribution extremes --sort dec
}

sorts_on_1_rank() {
  matches 1 -n 1000 --type i64 --distribution bits
}

sorts_on_3_ranks() {
  matches 3 -n 0
  matches 3 -n 2 --distribution reversed
  matches 3 -n 7001 --type f32 --distribution extremes
  matches 3 -n 3001 --type i64 --distribution bits --sort dec
  matches 3 -n 1000 --type u64 --distribution few
}

sorts_on_4_ranks() {
  matches 4 -n 5 --distribution reversed # Parts of 2, 2, 1 and 0 keys.
  matches 4 -n 8192 --sort dec
  matches 4 -n 5001 --type f64 --distribution extremes --sort dec
  matches 4 -n 999 --type i32 --distribution bits
}

reads_by_parts() {
  expect 0 alone bitonic_sort -n 1001 --type f64 --distribution bits --variant tuned --output keys.npy
  matches 3 --input keys.npy --sort dec
  expect 0 4 bitonic_sort_mpi --input keys.npy --output keys.npy --sort dec --repeat 1
  cmp keys.npy whole.npy || fail "the input was not replaced by its sorted keys"

  {
    printf '\x93NUMPY\1\0\x46\0%-69s\n' "{'descr': '>i4', 'fortran_order': True, 'shape': (2, 3), }"
    printf '\0\0%b' '\1\0' '\0\5' '\0\3' '\2\0' '\0\1' '\0\4'
  } >table.npy
  matches 4 --input table.npy --print
  said_once out 'rank 1 before: 3 512'
  said_once out 'rank 1 after:  4 5'
}

reports_the_bytes_sent() {
  # Three passes of 1024 keys. Sorted keys do not cross, which 11 questions of 4 bytes find out.
  expect 0 4 bitonic_sort_mpi -n 4096 --distribution sorted --device 0
  local devices rank
  devices=$(bitonic_sort_mpi --list-devices | wc -l)
  for rank in 0 1 2 3; do
    grep -qE "^ +$rank +$((rank % devices)) +1024 +12288 +12288 +132$" out || fail "rank $rank's row"
  done

  # Rank 1 alone has a partner in every pass.
  expect 0 3 bitonic_sort_mpi -n 300 --variant merge --repeat 1 --json
  tr -d ' \n' <out >flat
  said_once flat '"ranks":3'
  said_once flat '"bytes_sent":[800,1200,400]'
  said_once out '"sample"'
}

refuses_bad_input() {
  refuses() {
    expect 2 "$1" bitonic_sort_mpi "${@:3}"
    said_once err "$2"
  }
  echo 3 1 2 >keys.txt
  ln -s /dev/null null.npy
  refuses 3 'bitonic_sort_mpi: --sort: expected' --sort sideways
  refuses alone 'need at least 2 ranks' -l 32
  refuses alone 'only a NumPy array' --input keys.txt
  refuses alone 'only a regular file' --input null.npy
  refuses alone 'standard input' --input -
  refuses alone 'ends in .npy' --output sorted.txt
  refuses alone 'only a regular file' --output null.npy
  refuses alone 'there is no device 99' --device 99
  # The colon starts a second group of ranks, as if on a machine whose file differed.
  refuses 2 'rank 2: its input has 9 u32 keys' -l 3 : -n 1 bitonic_sort_mpi --length 9
}

rejects_a_corrupted_result() {
  fails_with swap 1
  said_once out 'index 13, on rank 1: found 12 after 13'
  fails_with overlap 1
  said_once out 'index 10, on rank 1: found 0 after 9'
  fails_with duplicate 1
  said_once out fingerprint
  fails_with cancel 1
  said_once out fingerprint
}

ends_all_ranks_when_one_fails() {
  fails_with throw 3
  said_once err 'bitonic_sort_mpi: rank 1: the device fell off'
  fails_with disk 3
  said_once err 'bitonic_sort_mpi: rank 1: cannot write kept.npy'
  fails_with die 137
}

shares_only_the_same_device() {
  [[ $(bitonic_sort_mpi --list-devices) == *"1: CPU"* ]] || skip "only the CPU runtime's memory can be shrunk"
  # Each rank needs 0.8 MB, and as under a scheduler it sees one device, which it calls 0.
  local sort=(HIPLADDER_CPU_MEMORY_MB=1 bitonic_sort_mpi -n 200000 --variant flip --repeat 1
    --message-bytes 4096)
  expect 0 1 env HIP_VISIBLE_DEVICES=0 "${sort[@]}" : -n 1 env HIP_VISIBLE_DEVICES=1 "${sort[@]}"
  expect 3 2 env HIP_VISIBLE_DEVICES=1 "${sort[@]}"
  said_once err 'needs 1.5 MiB of device memory'
}

is_clean_under_the_checker() {
  expect 0 3 bitonic_sort_mpi -n 3500 --type f32 --distribution extremes --repeat 1
  expect 0 4 bitonic_sort_mpi -n 5 --type u64 --sort dec --repeat 1
}

bitonic_sort_mpi --list-devices >out 2>err || [[ $? != 77 ]] || skip "there is no device"
"$2"
