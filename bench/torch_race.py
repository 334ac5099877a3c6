"""Races the library against torch.sort and torch.topk, in one process."""

import ctypes
import itertools
import re
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
import torch_jobs
from tables import Counters
from torch_jobs import Job

ROUNDS = 15
GRID_ROUNDS = 7


def race(
    contenders: dict[str, Callable[[], object]], restore: Callable[[], object], rounds: int
) -> Counters:
    """The counters of library_bench, for contenders that take turns. The library is the first."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    for _ in range(rounds + 1):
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
    function.restype = ctypes.c_size_t if "bytes" in name else ctypes.c_int
    words = [ctypes.c_size_t(a if isinstance(a, int) else a.data_ptr()) for a in arguments]
    return lambda: int(function(*words))


def random_keys(job: Job) -> torch.Tensor:
    torch.manual_seed(1)
    if job.dtype == "i64":
        return torch.randint(2**62, (job.rows, job.length), device="cuda")
    # Adding 0 leaves no -0, which PyTorch need not take for a tie with 0.
    normal = torch.randn(job.rows, job.length, device="cuda") + 0.0
    return normal.bfloat16() if job.dtype == "bf16" else normal


class Input:
    """The keys of some jobs, and their stable sorts, each of which is made only once."""

    def __init__(self, library: ctypes.CDLL, job: Job) -> None:
        self.library = library
        self.source = random_keys(job)
        self.keys = self.source.clone()
        self.sorts: dict[bool, list[torch.Tensor]] = {}

    def restore(self) -> None:
        self.keys.copy_(self.source)

    def expected(self, job: Job) -> list[torch.Tensor]:
        descending = job.call == "top_k"
        if descending not in self.sorts:
            self.sorts[descending] = list(
                torch.sort(self.source, descending=descending, stable=True)
            )
        return [column[:, : job.k or job.length] for column in self.sorts[descending]]

    def run(self, job: Job) -> Counters | str:
        """The job's counters, or what went wrong."""
        keys, name = self.keys, f"{job.call}_{job.dtype}"
        shape = [job.rows, job.length, job.k] if job.k else [job.rows, job.length]
        size = bind(self.library, f"{job.call}_scratch_bytes_{job.dtype}", *shape)()
        scratch = torch.empty(size, dtype=torch.uint8, device="cuda")
        # Memory that PyTorch reuses may hold the right answer already.
        indices = torch.full((job.rows, job.k or job.length), -1, dtype=torch.int64, device="cuda")
        contenders: dict[str, Callable[[], object]]
        if job.k:
            result = torch.zeros_like(indices, dtype=keys.dtype)
            ours = bind(self.library, name, keys, *shape, result, indices, scratch)
            contenders = {"hipladder": ours, "torch": lambda: torch.topk(keys, job.k)}
        else:
            result = keys
            ours = bind(self.library, name, keys, indices, *shape, scratch, size)
            contenders = {"hipladder": ours, "torch": lambda: torch.sort(keys)}
        if job.k and job.group == "basic":
            contenders["read"] = keys.sum

        self.restore()
        if status := ours():
            return f"the library returned error {status}"
        if not all(map(torch.equal, [result, indices], self.expected(job))):
            return "the library and PyTorch disagree"
        return race(contenders, self.restore, GRID_ROUNDS if job.group == "grid" else ROUNDS)


def device_name() -> str:
    return str(torch.cuda.get_device_name())


def race_all(bridge: Path, pattern: str) -> Iterator[tuple[str, Counters | str]]:
    """The name and the outcome of each job whose name matches."""
    library = ctypes.CDLL(str(bridge))
    jobs = [*torch_jobs.BASIC, *torch_jobs.PROGRAMS, *torch_jobs.GRID]
    chosen = (job for job in jobs if re.search(pattern, job.name))
    for _, group in itertools.groupby(chosen, lambda job: (job.dtype, job.rows, job.length)):
        alike = list(group)
        keys = Input(library, alike[0])
        for job in alike:
            try:
                yield job.name, keys.run(job)
            except RuntimeError as error:  # After a fault on the device, nothing more can run.
                yield job.name, str(error)
                return
