#!/usr/bin/env bash
# Prints the folder of a ROCm that is not the distribution's own, if this machine has one.
shopt -s nullglob

# The compiler on the PATH lies in bin, or in llvm/bin or lib/llvm/bin.
on_path=$(realpath -q "$(command -v hipcc || command -v amdclang++)")
on_path=${on_path%/*/*}
on_path=${on_path%/lib/llvm}
on_path=${on_path%/llvm}

system=${HIPLADDER_ROOT_FOLDER-}
mapfile -t cores < <(printf '%s\n' "$system"/opt/rocm/core-* | sort -rV) # From ROCm 7.14 on.
mapfile -t releases < <(printf '%s\n' "$system"/opt/rocm-* | sort -rV)

# rocm-sdk comes with ROCm's Python wheels, and knows where they keep their headers.
for folder in "${ROCM_PATH-}" "$system"/opt/rocm{,/core} "$(rocm-sdk path --root 2>/dev/null)" \
  "$on_path" "${HIP_PATH-}" "${cores[@]}" "${releases[@]}"; do
  [[ -n $folder && ! $folder -ef $system/usr ]] || continue
  signs=("$folder"/{bin/hipc[c],bin/amdclang+[+],include/hi[p],lib/libamdhip64.*,lib/libhsa-runtime64.*})
  if ((${#signs[@]} > 0)) || [[ $folder == "$on_path" ]]; then
    echo "$folder"
    break
  fi
done
