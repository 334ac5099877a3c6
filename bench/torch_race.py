"""Races the library against torch.sort and torch.topk, in one process."""

import ctypes
import statistics
from collections.abc import Callable
from pathlib import Path

import torch
from tables import Counters, Results

ROUNDS = 15


def race(contenders: dict[str, Callable[[], object]], restore: Callable[[], object]) -> Counters:
    """The counters of library_bench, for contenders that take turns. The library is the first."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    for _ in range(ROUNDS + 1):
        for name, run in contenders.items():
            restore()
            start.record()
            run()
            stop.record()
            stop.synchronize()
            times[name].append(1000 * start.elapsed_time(stop))

    counters = {}
    for name, (_warm_up, *warm) in times.items():
        counters[f"{name} us"] = statistics.median(warm)
        ratios = (own / ours for own, ours in zip(warm, times["hipladder"][1:], strict=True))
        counters[f"{name} ratio"] = statistics.median(ratios)
    return counters


def bind(library: ctypes.CDLL, name: str, *arguments: torch.Tensor | int) -> Callable[[], int]:
    """A call whose arguments are converted now, outside the timed span."""
    function = library[name]
    function.restype = ctypes.c_size_t if name.endswith("bytes") else ctypes.c_int
    words = [ctypes.c_size_t(a if isinstance(a, int) else a.data_ptr()) for a in arguments]
    return lambda: int(function(*words))


def require_equal(found: list[torch.Tensor], expected: list[torch.Tensor]) -> None:
    if not all(map(torch.equal, found, expected)):
        raise SystemExit("torch_race: the library and PyTorch disagree")


def race_argsort(library: ctypes.CDLL, rows: int, length: int) -> Counters:
    source = torch.randn(rows, length, device="cuda")
    keys = source.clone()
    indices = torch.empty_like(source, dtype=torch.int64)
    argsort = bind(library, "hipladder_argsort", keys, indices, rows, length)
    argsort()
    require_equal([keys, indices], list(torch.sort(source, stable=True)))
    return race(
        {"hipladder": argsort, "torch": lambda: torch.sort(keys)}, lambda: keys.copy_(source)
    )


def race_top_k(library: ctypes.CDLL, rows: int, length: int, k: int) -> Counters:
    source = torch.randn(rows, length, device="cuda")
    keys = source.clone()
    top_keys = torch.empty(rows, k, device="cuda")
    top_indices = torch.empty(rows, k, dtype=torch.int64, device="cuda")
    scratch_bytes = bind(library, "hipladder_top_k_scratch_bytes", rows, length, k)()
    scratch = torch.empty(scratch_bytes, dtype=torch.uint8, device="cuda")
    top_k = bind(library, "hipladder_top_k", keys, rows, length, k, top_keys, top_indices, scratch)
    top_k()
    expected = torch.sort(source, descending=True, stable=True)
    require_equal([top_keys, top_indices], [column[:, :k] for column in expected])
    return race(
        {"hipladder": top_k, "torch": lambda: torch.topk(keys, k), "read": keys.sum},
        lambda: keys.copy_(source),
    )


def race_all(bridge: Path, benchmarks: list[str]) -> Results:
    """Runs those of library_bench's jobs that PyTorch can do too."""
    library = ctypes.CDLL(str(bridge))
    torch.manual_seed(1)
    results = {}
    for name in benchmarks:
        job, *sizes = name.split("/")
        if job == "argsort":
            results[name] = race_argsort(library, 2**26 // int(sizes[0]), int(sizes[0]))
        elif job == "top_k":
            results[name] = race_top_k(library, *map(int, sizes))
    return results
