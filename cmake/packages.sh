# shellcheck shell=bash
# The packages that each preset and program needs, and how to get them.

# The newest release with clang and LLVM's headers that hipcc-cpu's passes take, or nothing.
llvm_release() {
  local config
  for config in llvm-config{-22,-21,-20,-19,}; do
    [[ $("$config" --version 2>/dev/null) =~ ^(19|20|21|22)\. ]] || continue
    if [[ -f $("$config" --includedir)/llvm/IR/Module.h && -x $("$config" --bindir)/clang++ ]]; then
      echo "${BASH_REMATCH[1]}"
      return
    fi
  done
}

# Failing that, the oldest of them that apt offers.
choose_llvm() {
  installed_llvm=$(llvm_release)
  llvm=$installed_llvm
  [[ -n $llvm ]] || llvm=$(apt-cache pkgnames llvm- 2>/dev/null | sed -nE 's/^llvm-(19|2[0-2])-dev$/\1/p' | sort | grep -m1 . || echo 19)
}
choose_llvm

# A Python with all that builds the site, or nothing. The first on the PATH may not see Debian's packages.
sphinx_python() {
  local python
  for python in python3 /usr/bin/python3; do
    if "$python" -c 'import furo, myst_parser, sphinx' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
}

# Who needs it, its Debian package, and what shows that it is there: a <header>, a /file, any of some
# commands, "llvm" or "sphinx". A part of ROCm also has the names of AMD's own package, before ROCm 7.14 and since.
package_table() {
  cat <<END
toolchain                 g++                    c++
toolchain                 make                   make
toolchain                 cmake                  cmake
base                      libcli11-dev           <CLI/CLI.hpp>
base                      libfmt-dev             <fmt/format.h>
base                      nlohmann-json3-dev     <nlohmann/json.hpp>
cpu,check                 clang-$llvm            llvm
cpu,check                 llvm-$llvm-dev         llvm
cpu-tests                 libomp-$llvm-dev       /usr/lib/llvm-$llvm/lib/libomp.so
check,hipcheck,cpu-tests  libdw-dev              <elfutils/libdw.h>
hipcc-cpu,grade           libdw-dev              <elfutils/libdw.h>
sandbox,cpu-tests,ci      bubblewrap             bwrap
hip-cpu                   libtbb-dev             <tbb/tbb.h>
nvidia                    nvidia-cuda-toolkit    nvcc
amd,kernel_info           hipcc                  hipcc,amdclang++           hipcc         amdrocm-llvm
amd,kernel_info           libamdhip64-dev        <hip/hip_runtime.h>        hip-dev       amdrocm-runtime-dev
amd,rocprim,vendor-rungs  librocprim-dev         <rocprim/rocprim.hpp>      rocprim-dev   amdrocm-ccl-dev
amd,hsa,cpu-tests         libhsa-runtime-dev     <hsa/hsa.h>                hsa-rocr-dev  amdrocm-runtime-dev
check-tests               libhsa-runtime-dev     <hsa/hsa.h>                hsa-rocr-dev  amdrocm-runtime-dev
hipcub                    libhipcub-dev          <hipcub/hipcub.hpp>        hipcub-dev    amdrocm-ccl-dev
rocblas                   librocblas-dev         <rocblas/rocblas.h>        rocblas-dev   amdrocm-blas-dev
rocrand                   librocrand-dev         <rocrand/rocrand.h>        rocrand-dev   amdrocm-rand-dev
hipify                    hipify-perl            hipify-perl
playground,cpu-tests      libcpp-httplib-dev     <httplib.h>
playground,cpu-tests      pkg-config             pkg-config
convolution,heat,tests    libpng-dev             <png.h>
bitonic_sort_mpi,tests    libopenmpi-dev         mpicxx
bitonic_sort_mpi,tests    openmpi-bin            mpirun
library_bench             libbenchmark-dev       <benchmark/benchmark.h>
tests                     libgtest-dev           <gtest/gtest.h>
tests                     libgmock-dev           <gmock/gmock.h>
grade,tests               patch                  patch
tests                     python3                python3
site                      python3-sphinx         sphinx
site                      python3-myst-parser    sphinx
site                      furo                   sphinx
python                    python3-dev            python3-config
python                    python3-pip            /usr/lib/python3/dist-packages/pip/__init__.py
python                    python3-numpy          /usr/lib/python3/dist-packages/numpy/__init__.py
python                    python3-nanobind       /usr/lib/python3/dist-packages/nanobind/__init__.py
python                    python3-scikit-build-core  /usr/lib/python3/dist-packages/scikit_build_core/__init__.py
clang                     clang-22               clang++-22
clang                     libomp-22-dev          /usr/lib/llvm-22/lib/libomp.so
clang                     llvm-22-dev            /usr/lib/llvm-22/include/llvm/IR/Module.h
bare-debian               debootstrap            debootstrap
container                 sudo                   sudo
container,cpu-tests       gdb                    gdb
ci,bare-debian,container  git                    git
ci                        clang-format           clang-format
ci                        clang-tidy-22          clang-tidy-22
ci                        shellcheck             shellcheck
ci                        mypy                   mypy
ci                        npm                    npm
ci                        chromium               chromium
ci                        chromium-driver        chromedriver
END
}

other_rocm=$("$(dirname "${BASH_SOURCE[0]}")/../platforms/amd/other_rocm.sh")

is_present() {
  local cuda=${CUDA_HOME:-${CUDA_PATH:-/usr/local/cuda}}
  if [[ $1 == llvm ]]; then
    [[ -n $installed_llvm ]]
  elif [[ $1 == sphinx ]]; then
    [[ -n $(sphinx_python) ]]
  elif [[ $1 == /* ]]; then
    [[ -f $1 ]]
  elif [[ $1 == '<'* ]]; then
    local prefixes prefix folders=(${other_rocm:+"-I$other_rocm/include"})
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH-}"
    for prefix in "${prefixes[@]}"; do folders+=("-I$prefix/include"); done
    printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" | c++ "${folders[@]}" -E -xc++ - &>/dev/null
  else
    local commands
    IFS=, read -ra commands <<<"$1"
    PATH=$PATH:${other_rocm:+$other_rocm/bin:}$cuda/bin:/opt/cuda/bin:/usr/sbin command -v "${commands[@]}" >/dev/null
  fi
}

# Prints a line for each package that its arguments need and lack: Debian's name, and any of AMD's.
missing_packages() {
  local users package sign amd_packages wanted
  while read -r users package sign amd_packages; do
    for wanted in "$@"; do
      if [[ ,$users, == *,$wanted,* ]] && ! is_present "$sign"; then
        echo "$package $amd_packages"
        break
      fi
    done
  done < <(package_table)
}

# Prints AMD's names for what a ROCm that is not the distribution's lacks.
other_rocm_lacks() {
  [[ -n $other_rocm ]] || return 0
  # From 7.14 on, a package's name ends in the release, as its folder's does. A ROCm that came as an
  # archive or as wheels shows its age only by the system libraries that it bundles.
  local before since release=
  [[ ! $(realpath -m "$other_rocm/lib") =~ /core-([0-9.]+)/lib$ ]] || release=${BASH_REMATCH[1]}
  missing_packages "$@" | while read -r _ before since; do
    if [[ -n $release || -d $other_rocm/lib/rocm_sysdeps ]]; then echo "${since:+$since$release}"; else echo "$before"; fi
  done | sort -u | xargs -r
}

# Installs what its arguments need on Debian and Ubuntu, and elsewhere names it and exits.
require_packages() {
  local package lacks missing=()
  while read -r package _; do missing+=("$package"); done < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  # The distribution's HIP headers would hide that ROCm's in every build on this machine.
  lacks=$(other_rocm_lacks "$@")
  if [[ -n $lacks ]]; then
    local way_out=", or use ./run --preset cpu"
    [[ " $* " != *" kernel_info "* ]] || way_out= # It needs the compiler under any preset.
    echo "run: the ROCm in $other_rocm lacks these, by AMD's names: $lacks. Add them to it$way_out."
    echo "run: if it came as Python wheels, that is:" \
      "pip install --index-url https://stable.repo.amd.com/rocm/whl-next/ 'rocm[libraries,devel]'"
    exit 3
  fi

  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  if command -v apt-get >/dev/null; then
    "${as_root[@]}" apt-get update -qq || true # One broken source need not stop the install.
    choose_llvm                                # Only now does apt know what there is.
    mapfile -t missing < <(missing_packages "$@" | cut -d' ' -f1)
    echo "run: installing ${missing[*]}"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}" && choose_llvm && return
  fi
  echo "run: install these packages (by their Debian names), then run this again: ${missing[*]}"
  [[ ${missing[*]} != *sphinx* ]] || echo "run: in a Python environment, that is: pip install sphinx myst-parser furo"
  [[ ${missing[*]} != *llvm-$llvm* ]] || echo "run: any release of clang and LLVM from 19 to 22 will do. Where the" \
    "distribution has none, https://apt.llvm.org has them, and conda-forge (clangxx and llvmdev)."
  exit 3
}
