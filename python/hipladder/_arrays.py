"""Runs a call on each library's arrays: with its layout, its allocator and its stream.

A small sort takes some tens of microseconds, so whatever can be looked up once is cached.
"""

import functools
import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import _native

Shape = tuple[int, ...]
Outputs = tuple[Any, Any]  # The keys and the indices. What the call does not return is None.
Runner = Callable[[str, Any, int | None, bool], Outputs]

CALLS = dict(_native.Call.__members__)
RUNNERS: dict[type, Runner] = {}


def run(call: str, x: Any, k: int | None, descending: bool) -> Outputs:
    runner = RUNNERS.get(type(x)) or RUNNERS.setdefault(type(x), runner_for(x))
    return runner(call, x, k, bool(descending))


def runner_for(x: object) -> Runner:
    def is_a(module: str, name: str) -> bool:
        # A library that nobody has imported has no arrays.
        return isinstance(x, getattr(sys.modules.get(module), name, ()))

    if is_a("numpy.ma", "MaskedArray"):
        raise TypeError("hipladder would ignore the mask. Pass x.filled() or x.compressed().")
    if is_a("jax.core", "Tracer"):
        raise TypeError("hipladder needs a concrete array: call it outside jax.jit, vmap and grad")
    if is_a("numpy", "ndarray"):
        return run_numpy
    if is_a("torch", "Tensor"):
        return run_torch
    if is_a("cupy", "ndarray"):
        return run_cupy
    if is_a("jax", "Array"):
        return run_jax
    raise TypeError(f"hipladder takes NumPy, PyTorch, CuPy and JAX arrays, not {type(x).__name__}")


@functools.lru_cache(256)
def plan(
    call: str, shape: Shape, dtype: object, k: int | None, descending: bool, index_bytes: int = 8
) -> tuple[_native.Job, Shape]:
    """Checks the arguments, and gives the job and the shape of its outputs."""
    if not shape:
        raise ValueError("hipladder works along the last axis, and a 0-d array has none")
    *outer, length = shape
    if k is None:
        k = length
    elif not 0 <= k <= length:
        raise ValueError(f"k is {k}, but must be from 0 to the length of the last axis, {length}")
    name = str(getattr(dtype, "name", dtype)).removeprefix("torch.")
    job = _native.Job(CALLS[call], name, math.prod(outer), length, k, descending, index_bytes)
    return job, (*outer, k)


def allocate(call: str, empty: Callable[..., Any], shape: Shape, key: Any, index: Any) -> Outputs:
    keys = None if call == "argsort" else empty(shape, dtype=key)
    return keys, None if call == "sort" else empty(shape, dtype=index)


def addresses(outputs: Outputs, address: Callable[[Any], int]) -> tuple[int, int]:
    keys, indices = outputs
    return 0 if keys is None else address(keys), 0 if indices is None else address(indices)


@functools.cache
def require_one_hip(library: str) -> None:
    """A stream of one copy of HIP's runtime would crash another."""
    copies = set(re.findall(r"/.*/libamdhip64[^/\s]*", Path("/proc/self/maps").read_text()))
    if len(copies) > 1:
        raise RuntimeError(
            f"this process has more than one HIP runtime: {', '.join(sorted(copies))}. Build "
            f"hipladder with the ROCm release of {library}, and import that before the first call."
        )


def run_numpy(call: str, x: Any, k: int | None, descending: bool) -> Outputs:
    job, shape = plan(call, x.shape, x.dtype, k, descending)
    x = np.ascontiguousarray(x, x.dtype.newbyteorder("="))
    outputs = allocate(call, np.empty, shape, x.dtype, np.int64)
    job.run_from_host(x.ctypes.data, *addresses(outputs, lambda array: int(array.ctypes.data)))
    return outputs


@functools.cache
def torch_stream_getter() -> Callable[[int], int]:
    """The public call builds a Stream object, which takes microseconds."""
    torch = sys.modules["torch"]
    raw = getattr(torch._C, "_cuda_getCurrentRawStream", None)
    return raw or (lambda device: int(torch.cuda.current_stream(device).cuda_stream))


def run_torch(call: str, x: Any, k: int | None, descending: bool) -> Outputs:
    torch = sys.modules["torch"]
    if x.layout is not torch.strided or x.is_nested or not (x.is_cuda or x.is_cpu):
        raise TypeError("hipladder takes dense tensors on the CPU, on ROCm or on CUDA")
    if x.requires_grad and call != "argsort" and torch.is_grad_enabled():
        _, indices = run_torch("argsort" if call == "sort" else call, x.detach(), k, descending)
        return x.gather(-1, indices), indices

    job, shape = plan(call, x.shape, x.dtype, k, descending)
    x = (x.resolve_neg() if x.is_neg() else x).contiguous()
    outputs = allocate(call, x.new_empty, shape, x.dtype, torch.int64)
    keys, indices = addresses(outputs, torch.Tensor.data_ptr)
    if x.is_cuda:
        require_one_hip("PyTorch")
        source, device = _native.locate(torch.utils.dlpack.to_dlpack(x))
        # The allocator reuses a freed block only for later work on the same stream.
        scratch = x.new_empty(job.scratch_bytes(), dtype=torch.uint8)
        stream = torch_stream_getter()(device)
        job.enqueue(source, keys, indices, scratch.data_ptr(), device, stream)
    else:
        job.run_from_host(x.data_ptr(), keys, indices)
    return outputs


def run_cupy(call: str, x: Any, k: int | None, descending: bool) -> Outputs:
    cupy = sys.modules["cupy"]
    job, shape = plan(call, x.shape, x.dtype, k, descending)
    if not x.dtype.isnative:
        raise TypeError("hipladder takes CuPy arrays only in the machine's byte order")
    require_one_hip("CuPy")
    with x.device:
        x = cupy.ascontiguousarray(x)
        source, device = _native.locate(x.__dlpack__(stream=-1))  # -1: do not synchronise.
        outputs = allocate(call, cupy.empty, shape, x.dtype, np.int64)
        keys, indices = addresses(outputs, lambda array: int(array.data.ptr))
        scratch = cupy.cuda.alloc(job.scratch_bytes())
        job.enqueue(source, keys, indices, scratch.ptr, device, cupy.cuda.get_current_stream().ptr)
    return outputs


def run_jax(call: str, x: Any, k: int | None, descending: bool) -> Outputs:
    jax = sys.modules["jax"]
    index = jax.dtypes.canonicalize_dtype(np.int64)  # Without x64, JAX has only int32.
    job, shape = plan(call, x.shape, x.dtype, k, descending, index.itemsize)
    if jax.dtypes.canonicalize_dtype(x.dtype) != x.dtype:
        raise TypeError(f"JAX cannot return {x.dtype} unless jax_enable_x64 is set")
    if call != "sort" and x.shape[-1] - 1 > np.iinfo(index).max:
        raise ValueError("the indices of so long an axis need jax_enable_x64")
    if len(x.devices()) != 1:
        raise ValueError("hipladder takes an array on one device, and this one is sharded")
    (home,) = x.devices()
    if home.platform == "cpu" or not x.size:
        keys, indices = run_numpy(call, np.asarray(x), k, descending)
        return jax.device_put(keys, home), jax.device_put(indices, home)

    # JAX does not share its stream, so we wait for it, and then for our own work.
    def empty(shape: Shape | int, dtype: Any) -> Any:
        return jax.numpy.empty(shape, dtype, device=home).block_until_ready()

    def address(array: Any) -> int:
        return int(array.unsafe_buffer_pointer()) if array.size else 0

    require_one_hip("JAX")
    source, device = _native.locate(x.block_until_ready().__dlpack__())
    outputs = allocate(call, empty, shape, x.dtype, index)
    scratch = empty(job.scratch_bytes(), np.uint8)
    try:
        job.enqueue(source, *addresses(outputs, address), address(scratch), device, 0)
    finally:
        _native.synchronize(device)
    return outputs
