"""Races the library, alone and through the Python package, against torch.sort and torch.topk."""

import functools
import itertools
import re
import statistics
from collections.abc import Callable, Iterator
from typing import Any

import hipladder
import torch
import torch_jobs
from hipladder import _arrays
from tables import Counters
from torch_jobs import Job
from torch_spreads import SPREADS, Draws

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

    warm = {name: rest for name, (_warm_up, *rest) in times.items()}

    def ratio(name: str, base: str) -> float:
        return statistics.median(a / b for a, b in zip(warm[name], warm[base], strict=True))

    counters = {"torch over package ratio": ratio("torch", "package")}
    for name in contenders:
        counters[f"{name} us"] = statistics.median(warm[name])
        counters[f"{name} ratio"] = ratio(name, "hipladder")
    return counters


def random_keys(job: Job) -> torch.Tensor:
    torch.manual_seed(1)
    if job.spread:
        place = torch.arange(job.length, device="cuda")[None]
        like = torch.empty_like(place, dtype=torch.float64)
        keys = SPREADS[job.spread].keys(
            Draws(place, 1 - torch.rand_like(like), torch.randn_like(like))
        )
        return keys.long() if job.dtype == "i64" else keys.float() + 0.0
    if job.dtype == "i64":
        return torch.randint(2**62, (job.rows, job.length), device="cuda")
    # Adding 0 leaves no -0, which PyTorch need not take for a tie with 0.
    normal = torch.randn(job.rows, job.length, device="cuda") + 0.0
    return normal.bfloat16() if job.dtype == "bf16" else normal


def has_same_bits(a: torch.Tensor, b: torch.Tensor) -> bool:
    """A NaN would not equal itself."""
    return bool(torch.equal(*(x.flatten().view(torch.uint8) for x in (a, b))))


class Input:
    """The keys of some jobs, and their stable sorts, each of which is made only once."""

    def __init__(self, job: Job) -> None:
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
        keys = self.keys
        # Memory that PyTorch reuses may hold the right answer already.
        indices = torch.full((job.rows, job.k or job.length), -1, dtype=torch.int64, device="cuda")
        result = torch.zeros_like(indices, dtype=keys.dtype) if job.k else keys

        # The library alone: what the package calls, on arrays that exist, and in place.
        native, _ = _arrays.plan(job.call, keys.shape, keys.dtype, job.k or None, bool(job.k))
        scratch = torch.empty(native.scratch_bytes(), dtype=torch.uint8, device="cuda")
        addresses = [array.data_ptr() for array in (keys, result, indices, scratch)]
        stream = torch.cuda.current_stream().cuda_stream
        contenders: dict[str, Callable[[], Any]] = {
            "hipladder": functools.partial(native.enqueue, *addresses, keys.get_device(), stream)
        }
        if job.k:
            contenders["package"] = lambda: hipladder.top_k(keys, job.k)
            contenders["torch"] = lambda: torch.topk(keys, job.k)
        else:
            contenders["package"] = lambda: hipladder.argsort(keys)
            contenders["torch"] = lambda: torch.sort(keys)
        if job.k and job.group == "basic":
            contenders["read"] = keys.sum

        self.restore()
        returned = contenders["package"]()
        contenders["hipladder"]()
        if not all(map(has_same_bits, [result, indices], self.expected(job))):
            return "the library and PyTorch disagree"
        returned = returned if job.k else [result, returned]
        if not all(map(has_same_bits, returned, [result, indices])):
            return "the package and PyTorch disagree"
        return race(contenders, self.restore, GRID_ROUNDS if job.group == "grid" else ROUNDS)


def device_name() -> str:
    return str(torch.cuda.get_device_name())


def race_all(pattern: str) -> Iterator[tuple[str, Counters | str]]:
    """The name and the outcome of each job whose name matches."""
    jobs = [*torch_jobs.BASIC, *torch_jobs.PROGRAMS, *torch_jobs.REAL, *torch_jobs.GRID]
    chosen = (job for job in jobs if re.search(pattern, job.name))
    for _, group in itertools.groupby(chosen, lambda job: job._replace(k=0)):
        alike = list(group)
        keys = Input(alike[0])
        for job in alike:
            try:
                yield job.name, keys.run(job)
            except RuntimeError as error:  # After a fault on the device, nothing more can run.
                yield job.name, str(error)
                return
