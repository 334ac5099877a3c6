#!/usr/bin/env bash
# gpu_compiler.sh PLATFORM COMMAND... --instead-of C++-COMPILER ARGUMENT...
# Gives the C++ compiler's arguments to COMMAND. GpuCompiler.cmake makes this a target's launcher.
set -eu

platform=$1
shift
command=()
while [[ $1 != --instead-of ]]; do
  command+=("$1")
  shift
done
shift 2

# nvcc passes on the flags that it does not know, but takes these for its own.
for argument; do
  case $platform:$argument in
    nvidia:-std=gnu++*) command+=("${argument/gnu/c}") ;;
    nvidia:-Werror* | nvidia:-O[a-z]*) command+=("-Xcompiler=$argument") ;;
    nvidia:-Wpedantic | nvidia:-pedantic*) ;; # The host code that nvcc writes is not ISO C++.
    *) command+=("$argument") ;;
  esac
done
exec "${command[@]}"
