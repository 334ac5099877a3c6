"""Draws the library's speed beside the vendor's and PyTorch's."""

from pathlib import Path

import torch_jobs
from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter
from tables import GOAL, Results, best_peer, jobs, measured

# Text stays text, and the same figures give the same file.
rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hipladder"})


def draw(results: Results, device: str, path: Path) -> None:
    if not (jobs(results, "array") and jobs(results, "rows")):
        return
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    figure.suptitle(f"u32 keys on {device} (lower is better)")
    panels = {"array": ("One array", "keys"), "rows": ("Rows, 2^26 keys in all", "row length")}

    for axes, (kind, (title, size)) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        powers = {n: counters for (n,), counters in jobs(results, kind) if n.bit_count() == 1}
        long = {n: counters for (n,), counters in jobs(results, "long_u32") if kind == "array"}
        both = long | powers
        lines = [
            ("hipladder", "C3", [(n, c.get("hipladder us")) for n, c in both.items()]),
            ("hipladder in place", "C1", [(n, c.get("in place us")) for n, c in powers.items()]),
            ("vendor", "C0", [(n, c.get(f"{best_peer(c)} us")) for n, c in both.items()]),
            ("copy", "C7", [(n, c.get("copy us")) for n, c in powers.items()]),
        ]
        for label, colour, times in lines:
            points = sorted((n, time) for n, time in times if time)
            if points:
                axes.plot(*zip(*points, strict=True), "o-", color=colour, label=label, markersize=4)
        axes.set(title=title, xlabel=size, ylabel="microseconds")
        axes.set_xscale("log", base=2)
        if kind == "array":
            axes.set_yscale("log")
        else:
            axes.set_ylim(bottom=0)
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(path, metadata={"Date": None})


def sweep_lines(
    results: Results, top_k_dtype: str | None, rows: int
) -> dict[str, dict[int, float]]:
    """Speed-ups by length: of top-k for each k, or with no type, of argsort for each type."""
    lines: dict[str, dict[int, float]] = {}
    for length in torch_jobs.grid_lengths(rows):
        if top_k_dtype:
            kinds = {
                f"k = {name}": (top_k_dtype, k) for name, k in torch_jobs.grid_ks(length).items()
            }
        else:
            kinds = {dtype: (dtype, 0) for dtype in torch_jobs.DTYPES}
        for label, (dtype, k) in kinds.items():
            line = lines.setdefault(label, {})
            if counters := results.get(torch_jobs.Job("grid", dtype, rows, length, k).name):
                line[length] = counters["torch ratio"]
    return lines


def draw_sweep(results: Results, device: str, path: Path) -> None:
    if not measured(results, torch_jobs.GRID):
        return
    figure = Figure(figsize=(11, 8), layout="constrained")
    figure.suptitle(f"Speed-up over PyTorch on {device} (the dashed line is {GOAL}x)")
    figure.supxlabel("row length")
    calls = [None, *torch_jobs.TOP_K_DTYPES]
    panels = figure.subplots(len(calls), len(torch_jobs.GRID_ROWS), sharex="col", sharey="row")

    for dtype, band in zip(calls, panels, strict=True):
        for rows, axes in zip(torch_jobs.GRID_ROWS, band, strict=True):
            for label, line in sweep_lines(results, dtype, rows).items():
                axes.plot(list(line), list(line.values()), "o-", label=label, markersize=2, lw=1)
            axes.axhline(GOAL, color="black", linestyle="--", lw=1)
            axes.set_title("1 row" if rows == 1 else f"{rows} rows", fontsize="medium")
            axes.set_xscale("log", base=2)
            axes.set_yscale("log", base=2)
            axes.yaxis.set(major_formatter="{x:g}x", minor_formatter=NullFormatter())
            axes.grid(alpha=0.3)
        band[0].set_ylabel(f"top_k, {dtype}" if dtype else "argsort")
        band[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize="small")
    figure.savefig(path, metadata={"Date": None})
