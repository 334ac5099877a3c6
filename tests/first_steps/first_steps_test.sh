#!/usr/bin/env bash
# A lesson's whole programs are clean under hipcheck, and print what its page says that they do.
# On the page, <!-- output NAME --> comes before the block that shows the output of NAME. The name
# PROGRAM.MISTAKE stands for the program with the diff that follows <!-- edit PROGRAM.MISTAKE -->.
# usage: first_steps_test.sh HIPCHECK TOP LESSON NAME HIPCC-CPU
set -euo pipefail

hipcheck=$1 top=$2 lesson=samples/$3 name=$4 hipcc=$5
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "$top/samples" samples # So that reports name files as they do on the page.

block_after() { sed -n "/^<!-- $1 $name -->\$/,/^\`\`\`\$/p" "$lesson/README.md" | sed '1,2d;$d'; }
# Times and machines differ, and so do the calls between a line and main, with what is inlined.
steady() { sed -E 's/[0-9.]+ ms$/ms/; s/(compute units|global memory): [0-9]+/\1/; s/\(from [^)]*, /(from /'; }
shown=$(block_after output | steady)
: "${shown:?the page shows no output of $name}"

command=("$hipcheck" "$lesson/$name.hip") expected=0
case $name in
  profile) command=("$hipcheck" "$lesson/2_saxpy.hip" --profile) ;;
  bug)
    sed 's/i >= length/i > length/' "$lesson/2_saxpy.hip" >bug.hip
    command=("$hipcheck" bug.hip) expected=1
    ;;
  1_device) # Under hipcheck both devices are the same GPU, so the page has the output of a plain run.
    "${command[@]}" --wave-size 32
    "$hipcc" "$lesson/$name.hip" -o program
    command=(./program)
    ;;
  *.*)
    source=$(<"$lesson/${name%.*}.hip")
    old=$(block_after edit | sed -n 's/^-//p')
    new=$(block_after edit | sed -n 's/^+//p')
    printf '%s\n' "${source/$'\n'"$old"/"${new:+$'\n'}$new"}" >bug.hip
    command=("$hipcheck" bug.hip -I "$lesson" --wave-size 64) expected=1
    ;;
  *)
    # hipcheck shows an HSA program one GPU at a time, so the page has the output of a plain run.
    if [[ $lesson == */hsa_steps ]]; then
      "${command[@]}" --wave-size 32 # The mistakes are run with 64.
      "$hipcc" --genco "$lesson/$name.hip" -o program.hsaco
      "$hipcc" "$lesson/$name.hip" -lhsa-runtime64 -o program
      command=(./program)
    fi
    ;;
esac

status=0
printed=$("${command[@]}" | steady) || status=$?
if [[ $status != "$expected" || $printed != *"$shown"* ]]; then
  printf 'It should exit %s and print:\n%s\n\nIt exited %s and printed:\n%s\n' \
    "$expected" "$shown" "$status" "$printed"
  exit 1
fi
