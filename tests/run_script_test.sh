#!/usr/bin/env bash
# ./run on made-up machines, with a stand-in for apt-get, in a tree with made-up programs.
# usage: run_script_test.sh TOP CMAKE
set -euo pipefail

top=$1
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{tree/{cmake,platforms/amd,samples/demo},tools,elsewhere,machine/{dev,usr/bin}}
for file in run CMakePresets.json cmake/{packages.sh,ChoosePlatform.cmake} \
  platforms/amd/{machine.cmake,other_rocm.sh}; do
  cp "$top/$file" "$work/tree/$file"
done

script() {
  mkdir -p "$(dirname "$work/$1")"
  printf '#!%s\n%s\n' "$BASH" "$2" >"$work/$1"
  chmod +x "$work/$1"
}
for tool in bash basename cat chmod cut dirname echo env find flock grep make mkdir mv nproc realpath rm sed sort test xargs; do
  ln -s "$(type -P "$tool")" "$work/tools"
done
ln -s "$2" "$work/tools/cmake"
# shellcheck disable=SC2016 # These expand when the stand-ins run.
{
  script tree/samples/demo/main.cpp 'printf "%s|" @HIPLADDER_PLATFORM@ "${PWD##*/}" "$(cat)" "$@"; exit 7'
  script tools/c++ '! grep -q "${ABSENT_HEADER:-^$}"'
  script tree/compiler 'echo compiler noise "$1" "$3"; grep -q main "$2" && cat "${0%/*}/build/cpu/bin/demo" >"${!#}" && chmod +x "${!#}"'
  script tools/llvm-config '[[ $1 == --version ]] && echo "${LLVM:-19.1.7}" || echo "${0%/*}/../llvm"'
  script llvm/clang++ ''
  script llvm/llvm/IR/Module.h ''
  script tools/sudo 'exec "$@"'
}
cat >"$work/tree/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.21)
project(demo NONE)
configure_file(samples/demo/main.cpp bin/demo @ONLY)
add_custom_target(file_compiler)
file(WRITE ${PROJECT_BINARY_DIR}/file_compiler "${PROJECT_SOURCE_DIR}/compiler\n-O2\n")
file(WRITE ${PROJECT_BINARY_DIR}/code_object_compiler "${PROJECT_SOURCE_DIR}/compiler\n--genco\n")
add_custom_target(cpu_libraries)
add_custom_target(demo COMMAND cat COMMAND echo build noise ${SETTING})
END

# expect EXIT STDOUT PATTERN_OF_STDERR ARGUMENTS...
expect() {
  local status=0 out
  out=$(cd "$work/elsewhere" && env -u ROCM_PATH -u HIP_PATH -u CUDA_HOME -u CUDA_PATH -u CUDACXX \
    HIPLADDER_ROOT_FOLDER="$work/machine" PATH="$work/tools:$work/machine/usr/bin${MORE_PATH-}" \
    "../${TREE:-tree}/run" "${@:4}" <<<typed 2>"$work/err") || status=$?
  # shellcheck disable=SC2053 # It is a pattern.
  if [[ $status != "$1" || $out != "$2" || $(<"$work/err") != *$3* ]]; then
    echo "line ${BASH_LINENO[0]}: exit $status, output '$out', errors '$(<"$work/err")'"
    exit 1
  fi
}

expect_no_install() {
  [[ $(<"$work/err") != *apt-get* ]] && return
  echo "line ${BASH_LINENO[0]}: it installed: $(<"$work/err")"
  exit 1
}

expect 7 'cpu|elsewhere|typed|a b|--preset|' 'build noise' demo 'a b' --preset
LLVM=18.1.3 expect 3 '' 'clang-19 llvm-19-dev*apt.llvm.org' demo
expect 0 demo '' list
expect 2 '' "no program 'sort'" sort
expect 2 '' "no preset 'intel'" --preset intel demo
expect 2 '' 'name a program'
expect 2 '' 'site takes no arguments' site now
[[ $(PATH=$work/tools "$work/tree/run" --preset cpu demo </dev/null 2>&-) == cpu* ]]

echo main >"$work/elsewhere/-my file.hip"
expect 7 'cpu|elsewhere|typed|a b|' 'compiler noise' '-my file.hip' 'a b'
echo broken >"$work/elsewhere/-my file.hip"
expect 2 '' 'compiler noise' '-my file.hip'
expect 2 '' "no file 'absent.cu'" absent.cu

printf '#include <hsa/hsa.h>\nmain' >"$work/elsewhere/queue.hip"
expect 7 'cpu|elsewhere|typed|' 'has no HSA, so this takes the cpu*--genco*-lhsa-runtime64' --preset nvidia queue.hip
ABSENT_HEADER=hsa/ expect 3 '' 'then run this again: libhsa-runtime-dev' queue.hip
ABSENT_HEADER=hsa/ expect 7 'cpu|elsewhere|typed|' '' demo

# A checkout that was built, and then copied or moved, runs its own program with its old settings.
"$2" -DSETTING=kept "$work/tree/build/cpu" >/dev/null
cp -a "$work/tree" "$work/copy"
script copy/samples/demo/main.cpp 'echo edited'
TREE=copy expect 0 edited 'build noise kept' demo
mv "$work/copy" "$work/moved & renamed"
TREE='moved & renamed' expect 0 edited 'built afresh' demo
expect 7 'cpu|elsewhere|typed|' '' demo

ABSENT_HEADER=fmt/ expect 3 '' 'then run this again: libfmt-dev' demo
script tools/apt-get 'echo "apt-get $*"'
ABSENT_HEADER=fmt/ expect 7 'cpu|elsewhere|typed|' 'installing libfmt-dev*recommends libfmt-dev' demo
script tools/apt-cache 'printf "llvm-%s-dev\n" 23 22 18 21'
LLVM=18.1.3 expect 7 'cpu|elsewhere|typed|' 'recommends clang-21 llvm-21-dev' demo

# The distribution's HIP is installed only on request, and only where there is no other.
mkdir -p "$work/machine/sys/class/kfd/kfd/topology/nodes/1"
echo 'gfx_target_version 110000' >"$work/machine/sys/class/kfd/kfd/topology/nodes/1/properties"
touch "$work/machine/dev/kfd"
export ABSENT_HEADER=rocprim
expect 7 'cpu|elsewhere|typed|' 'using cpu*gfx1100*no ROCm*--preset amd' demo
expect_no_install
expect 7 'amd|elsewhere|typed|' 'recommends hipcc librocprim-dev' --preset amd demo
script tree/tools/kernel_info/main.cpp ''
cat >>"$work/tree/CMakeLists.txt" <<'END'
configure_file(samples/demo/main.cpp bin/kernel_info @ONLY)
add_custom_target(kernel_info)
END
expect 7 'cpu|elsewhere|typed|' 'recommends hipcc librocprim-dev' kernel_info
script machine/usr/bin/hipcc ''
expect 7 'amd|elsewhere|typed|' 'recommends librocprim-dev' demo
rm "$work/machine/usr/bin/hipcc"

# shellcheck disable=SC2016
script wheels/rocm-sdk '[[ $* == "path --root" ]] && echo "${0%/*}/devel"'
for rocm in machine/opt/rocm machine/opt/rocm-6.4.3 on_the_path wheels/devel; do
  script "$rocm/bin/hipcc" ''
  MORE_PATH=:$work/on_the_path/bin:$work/wheels
  expect 3 '' "ROCm in $work/$rocm lacks*: rocprim-dev." --preset amd demo
  expect_no_install
  expect 7 'cpu|elsewhere|typed|' 'your ROCm lacks rocprim-dev' demo
  expect_no_install
  expect 7 'cpu|elsewhere|typed|' '' kernel_info
  expect_no_install
  ABSENT_HEADER=hip_runtime expect 3 '' 'lacks*: hip-dev. Add them to it.*--index-url https://*devel]' kernel_info
  expect_no_install
  ABSENT_HEADER='' expect 7 'amd|elsewhere|typed|' '' demo
  rm -r "${work:?}/$rocm"
done

# From ROCm 7.14 on, the packages have other names, and there may be no hipcc.
MORE_PATH=
for release in 7.14 10.1; do
  script "machine/opt/rocm/core-$release/lib/llvm/bin/amdllvm" ''
  mkdir "$work/machine/opt/rocm/core-$release/bin"
  ln -s ../lib/llvm/bin/amdllvm "$work/machine/opt/rocm/core-$release/bin/amdclang++"
done
rocm=$work/machine/opt/rocm
ABSENT_HEADER='' expect 7 'amd|elsewhere|typed|' '' demo
expect_no_install
expect 3 '' "ROCm in $rocm/core-10.1 lacks*: amdrocm-ccl-dev10.1." --preset amd demo
MORE_PATH=:$rocm/core-7.14/bin expect 3 '' "ROCm in $rocm/core-7.14 lacks" --preset amd demo
ln -s core-7.14 "$rocm/core"
ABSENT_HEADER='hip_runtime\|hsa' expect 3 '' "$rocm/core lacks*: amdrocm-runtime-dev7.14. " --preset amd demo
ln -s core/bin core/lib "$rocm"
expect 7 'cpu|elsewhere|typed|' 'your ROCm lacks amdrocm-ccl-dev7.14' demo
rm -r "$rocm"
mkdir -p "$rocm"/{lib/rocm_sysdeps,include/hip}
expect 3 '' 'lacks*: amdrocm-ccl-dev amdrocm-llvm.' --preset amd demo
expect_no_install
