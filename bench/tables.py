"""Turns measurements into the Markdown tables of the docs."""

from collections.abc import Iterable, Sequence
from typing import Any

Counters = dict[str, float]
Results = dict[str, Counters]

NOT_PEERS = {
    "hipladder",
    "f32",
    "descending",
    "next power of two",
    "sorted input",
    "longest unknown",
    "copy",
    "read",
}


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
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
    rows = (
        [" x ".join(map(count if kind == "array" else str, sizes))]
        + [time_of(counters, name) for name in columns[1:-1]]
        + [time_of(counters, best_peer(counters)), ratio_of(counters, best_peer(counters))]
        for sizes, counters in jobs(results, kind)
    )
    return markdown([*columns, "speed-up"], rows)


def library_tables(results: Results) -> dict[str, str]:
    row_contenders = ["hipladder", "f32", "descending", "next power of two", "copy"]
    columns = {
        "array": ["keys", "hipladder", "vendor"],
        "rows": ["row length", *row_contenders, "composed by hand"],
        "argsort": ["row length", "hipladder", "composed by hand"],
        "segments": ["longest", "hipladder", "longest unknown", "vendor"],
        "top_k": ["rows x length x k", "hipladder", "sorted input", "vendor"],
    }
    return {f"library_{kind}": race_table(results, kind, names) for kind, names in columns.items()}


def torch_tables(results: Results) -> dict[str, str]:
    columns = {
        "argsort": ["row length", "hipladder", "`torch.sort`"],
        "top_k": ["rows x length x k", "hipladder", "read", "`torch.topk`"],
    }
    return {f"torch_{kind}": race_table(results, kind, names) for kind, names in columns.items()}


def ladder_table(reports: dict[str, Any]) -> str:
    """A row for each rung, from one sample's JSON reports by the size of their job."""
    header = ["rung"]
    rows: dict[str, list[str]] = {}
    for size, report in reports.items():
        header += [f"{size}: launches", "us", "speed-up"]
        copy = [{"name": "copy", "launches": None, **report["copy"]}] if "copy" in report else []
        for rung in report["variants"] + copy:
            rows.setdefault(rung["name"], [f"`{rung['name']}`"]).extend(
                [
                    str(rung["launches"] or "-"),
                    microseconds(1000 * rung["milliseconds"]),
                    f"{report['variants'][0]['milliseconds'] / rung['milliseconds']:.2f}x",
                ]
            )
    return markdown(header, rows.values())
