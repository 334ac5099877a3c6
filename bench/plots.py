"""Draws the library's speed beside the vendor's."""

from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure
from tables import Results, best_peer, jobs


def draw(results: Results, device: str, path: Path) -> None:
    # Text stays text, and the same figures give the same file.
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hipladder"})
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    figure.suptitle(f"u32 keys on {device} (lower is better)")
    panels = {"array": ("One array", "keys"), "rows": ("Rows, 2^26 keys in all", "row length")}

    for axes, (kind, (title, size)) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        powers = [(n, counters) for (n,), counters in jobs(results, kind) if n.bit_count() == 1]
        for label, colour in {"hipladder": "C3", "vendor": "C0", "copy": "C7"}.items():
            keys = [f"{best_peer(c) if label == 'vendor' else label} us" for _, c in powers]
            points = [(n, c[key]) for (n, c), key in zip(powers, keys, strict=True) if key in c]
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
