"""Turns measurements into the Markdown tables of the docs."""

import re
import statistics
from collections.abc import Iterable, Sequence
from typing import Any

import torch_jobs
from torch_jobs import Job

Counters = dict[str, float]
Results = dict[str, Counters]

NOT_PEERS = {
    "hipladder",
    "in place",
    "f32",
    "descending",
    "next power of two",
    "sorted input",
    "longest unknown",
    "rows of the mean",
    "copy",
    "read",
    "package",
}

# The speed-up over PyTorch that no shape should fall under.
GOAL = 1.3

# Ratios that have a column in the tables whose benchmarks have them.
OVER_ROWS = "time over rows"
PORTABLE = "without Hopper's features"
FURTHER_RATIOS = (OVER_ROWS, PORTABLE)

UNEVEN_INPUTS = {
    "sorted": "sorted",
    "few": "16 values",
    "equal": "all equal",
    "crowded": "crowded",
    "repeated": "100 of each",
}


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    lines = [header, ["---"] * text_columns + ["--:"] * (len(header) - text_columns), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def count(number: int) -> str:
    is_large_power = number >= 1024 and number.bit_count() == 1
    return f"2^{number.bit_length() - 1}" if is_large_power else f"{number:,}"


def microseconds(time: float) -> str:
    return f"{time:.1f}" if time < 100 else f"{time:,.0f}"


def time_of(counters: Counters, name: str | None) -> str:
    return microseconds(counters[f"{name} us"]) if f"{name} us" in counters else "-"


def ratio_of(counters: Counters, name: str | None) -> str:
    return f"{counters[f'{name} ratio']:.2f}x" if f"{name} ratio" in counters else "-"


def best_peer(counters: Counters) -> str | None:
    names = (key.removesuffix(" us") for key in counters if key.endswith(" us"))
    peers = [name for name in names if name not in NOT_PEERS]
    return min(peers, key=lambda name: counters[f"{name} ratio"], default=None)


def jobs(results: Results, kind: str) -> list[tuple[list[int], Counters]]:
    """The sizes and counters of each benchmark of one kind, in order of size."""
    named = ((name.split("/"), counters) for name, counters in results.items())
    found = [(list(map(int, name[1:])), counters) for name, counters in named if name[0] == kind]
    return sorted(found, key=lambda job: job[0])


def race_table(results: Results, kind: str, columns: Sequence[str]) -> str:
    """`columns` are the heading of the sizes, contenders to show, and the best peer's heading."""
    found = jobs(results, kind)
    further = [name for name in FURTHER_RATIOS if any(f"{name} ratio" in c for _, c in found)]
    rows = [
        [" x ".join(map(count if kind == "array" else str, sizes))]
        + [time_of(counters, name) for name in columns[1:-1]]
        + [time_of(counters, best_peer(counters)), ratio_of(counters, best_peer(counters))]
        + [ratio_of(counters, name) for name in further]
        for sizes, counters in found
    ]
    return markdown([*columns, "speed-up", *further], rows) if rows else ""


def long_table(results: Results, inputs: dict[str, str]) -> str:
    """A row for each length, and two columns for each of `inputs`, which gives their headings."""
    by_input = [{n: c for (n,), c in jobs(results, f"long_{name}")} for name in inputs]
    rows = []
    for length in sorted({length for found in by_input for length in found}):
        races = [found.get(length, {}) for found in by_input]
        cells = [(time_of(c, "hipladder"), ratio_of(c, best_peer(c))) for c in races]
        scratch = max(counters.get("scratch share", 0) for counters in races)
        rows.append([count(length), *(cell for pair in cells for cell in pair), f"{scratch:.0%}"])
    header = [cell for heading in inputs.values() for cell in (heading, "speed-up")]
    return markdown(["keys", *header, "scratch"], rows) if rows else ""


def with_further_ratios(results: Results, portable: Results) -> Results:
    found = {name: dict(results.get(name, {})) for name in results | portable}
    for name, counters in found.items():
        if "rows of the mean ratio" in counters:
            counters[f"{OVER_ROWS} ratio"] = 1 / counters["rows of the mean ratio"]
        if peer := best_peer(portable.get(name, {})):
            counters[f"{PORTABLE} ratio"] = portable[name][f"{peer} ratio"]
    return found


def library_tables(results: Results, portable: Results) -> dict[str, str]:
    """A table with no measurements is empty."""
    row_contenders = ["hipladder", "f32", "descending", "next power of two", "copy"]
    columns = {
        "array": ["keys", "hipladder", "in place", "vendor"],
        "rows": ["row length", *row_contenders, "composed by hand"],
        "argsort": ["row length", "hipladder", "in place", "composed by hand"],
        "segments": ["longest", "hipladder", "longest unknown", "rows of the mean", "vendor"],
        "top_k": ["rows x length x k", "hipladder", "sorted input", "vendor"],
    }
    both = with_further_ratios(results, portable)
    return {f"library_{kind}": race_table(both, kind, names) for kind, names in columns.items()} | {
        "library_long": long_table(results, {"u32": "u32", "u64": "u64", "f32": "normal f32"}),
        "library_uneven": long_table(results, UNEVEN_INPUTS),
    }


def measured(results: Results, wanted: Iterable[Job]) -> dict[Job, Counters]:
    return {job: results[job.name] for job in wanted if job.name in results}


def shape_of(job: Job) -> str:
    return f"{job.rows:,} x {job.length:,}" + (f", k = {job.k:,}" if job.k else "")


def shapes_table(races: dict[Job, Counters]) -> str:
    has_uses = any(job.use for job in races)
    words = ["call", "type"] + ["use"] * has_uses
    rows = [
        [f"`{job.call}`", job.dtype, job.use][: len(words)]
        + [shape_of(job), time_of(c, "hipladder"), time_of(c, "torch"), ratio_of(c, "torch")]
        + [time_of(c, "package"), ratio_of(c, "torch over package")]
        for job, c in races.items()
    ]
    header = [
        *words,
        "rows x length",
        "hipladder",
        "PyTorch",
        "speed-up",
        "from Python",
        "speed-up",
    ]
    return markdown(header, rows, len(words)) if rows else ""


def real_table(results: Results) -> str:
    """The speed-up of argsort at each length, and the range of top_k's over all lengths."""
    rows = []
    races = measured(results, torch_jobs.REAL)
    for name, dtype in dict.fromkeys((job.spread, job.dtype) for job in races):
        own = {job: counters for job, counters in races.items() if job.spread == name}
        sorts = {job.length: counters for job, counters in own.items() if not job.k}
        tops = [counters["torch ratio"] for job, counters in own.items() if job.k]
        rows.append(
            [name, dtype]
            + [ratio_of(sorts.get(length, {}), "torch") for length in torch_jobs.REAL_LENGTHS]
            + [f"{min(tops):.2f}x to {max(tops):.2f}x" if tops else "-"]
        )
    header = ["keys", "type", *map(count, torch_jobs.REAL_LENGTHS), "`top_k`"]
    return markdown(header, rows, text_columns=2) if rows else ""


def slowest_first(results: Results) -> list[tuple[Job, Counters]]:
    return sorted(measured(results, torch_jobs.GRID).items(), key=lambda r: r[1]["torch ratio"])


def grid_table(results: Results) -> str:
    rows, races = [], slowest_first(results)
    for kind in sorted({(job.call, job.dtype) for job in torch_jobs.GRID}):
        if own := {job: c["torch ratio"] for job, c in races if (job.call, job.dtype) == kind}:
            ratios = list(own.values())
            spread = (f"{pick:.2f}x" for pick in (ratios[0], statistics.median(ratios), ratios[-1]))
            under = f"{sum(ratio < GOAL for ratio in ratios)} of {len(ratios)}"
            rows.append([f"`{kind[0]}`", kind[1], *spread, under, shape_of(next(iter(own)))])
    header = ["lowest", "median", "highest", f"under {GOAL}x", "worst shape"]
    return markdown(["call", "type", *header], rows, text_columns=2) if rows else ""


def valleys_table(results: Results, most: int = 40) -> str:
    """The grid's worst shapes, of those that miss the goal."""
    worst = slowest_first(results)[:most]
    return shapes_table(
        {job: counters for job, counters in worst if counters["torch ratio"] < GOAL}
    )


def torch_tables(results: Results) -> dict[str, str]:
    """A table with no measurements is empty."""
    columns = {
        "argsort": ["row length", "hipladder", "`torch.sort`"],
        "top_k": ["rows x length x k", "hipladder", "read", "`torch.topk`"],
    }
    basic = {
        f"top_k/{job.rows}/{job.length}/{job.k}" if job.k else f"argsort/{job.length}": counters
        for job, counters in measured(results, torch_jobs.BASIC).items()
    }
    return {f"torch_{kind}": race_table(basic, kind, names) for kind, names in columns.items()} | {
        "torch_programs": shapes_table(measured(results, torch_jobs.PROGRAMS)),
        "torch_real": real_table(results),
        "torch_sweep": grid_table(results),
    }


def captioned(table: str, source: str) -> str:
    return f"{table}\nOn {source}.\n"


def as_text(name: str) -> str:
    return re.sub(r"[\\`*_~&<>\[\]]", r"\\\g<0>", name)


def figure(value: float, unit: str) -> str:
    for size, prefix in ((1e12, "T"), (1e9, "G"), (1e6, "M")):
        if value >= size:
            return f"{value / size:.3g} {prefix}{unit}"
    return f"{value:,} {unit}"


def ladder_cells(rungs: list[Any], name: str) -> list[str]:
    for rung in rungs:
        if rung["name"] == name:
            time = rung["milliseconds"]
            speed_up = f"{rungs[0]['milliseconds'] / time:.2f}x"
            last = figure(rung["value"], rung["unit"]) if "value" in rung else speed_up
            return [str(rung["launches"] or "-"), microseconds(1000 * time), last]
    return ["-"] * 3


def ladder_table(jobs: list[Any], device: str) -> str:
    """A row for each rung, and three columns for each job."""
    header = ["rung"]
    rows = {rung["name"]: [f"`{rung['name']}`"] for job in jobs for rung in job["rungs"]}
    for job in jobs:
        last = "measured" if "value" in job["rungs"][0] else "speed-up"
        header += [f"{job['job']}: launches", "us", last]
        for name, row in rows.items():
            row += ladder_cells(job["rungs"], name)
    flags = " and ".join(f"`{job['flags']}`" for job in jobs)
    return captioned(markdown(header, rows.values()), f"{as_text(device)}, for {flags}")


def ladder_tables(gpus: list[Any], sample: str) -> str:
    found = [
        ladder_table(gpu["samples"][sample], gpu["device"])
        for gpu in gpus
        if sample in gpu["samples"]
    ]
    return "\n".join(found) or "No GPU has timed this sample yet.\n"
