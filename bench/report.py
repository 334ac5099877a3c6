#!/usr/bin/env python3
"""Measures on this machine's GPU, and rewrites the tables and the plot of the docs.

With the preset `check` it needs no GPU, and rewrites the lessons' tables of counts.
"""

import argparse
import importlib.util
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import counts
import tables

TOP = Path(__file__).resolve().parent.parent

LADDERS = {
    "bitonic_sort": {"2^20 keys": "-l 20", "2^24 keys": "-l 24"},
    "row_sort": {"16384 x 1024": "--rows 16384 --row-length 1024"},
    "top_k": {"1024 x 16384, k = 32": "--type f32 --rows 1024 --row-length 16384 -k 32"},
    "vector_add": {"2^26 floats": "-l 26"},
    "matrix_transpose": {"8192 x 8192": "--rows 8192 --columns 8192"},
    "reduction": {"2^28 numbers": "-l 28"},
    "histogram": {"2^28 random bytes": "-l 28", "equal bytes": "-l 28 --distribution equal"},
    "prefix_sum": {"2^27 numbers": "-l 27"},
    "convolution": {"8192 x 8192": "--width 8192 --height 8192"},
    "matrix_multiply": {"4096 x 4096": "-n 4096"},
}


def run_json(preset: str, program: str, arguments: str) -> Any:
    command = [str(TOP / "run"), "--preset", preset, program, *arguments.split()]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def measure_library(preset: str) -> tuple[tables.Results, str]:
    report = run_json(preset, "library_bench", "--benchmark_format=json")
    results = {
        row["name"].split("/iterations")[0]: {
            key: value for key, value in row.items() if key.endswith((" us", " ratio"))
        }
        for row in report["benchmarks"]
    }
    return results, report["context"]["device"]


def measure_torch(preset: str, benchmarks: list[str]) -> dict[str, str]:
    if importlib.util.find_spec("torch") is None:
        print("report: PyTorch is not installed, so its tables stay as they are", file=sys.stderr)
        return {}
    import torch_race

    build = TOP / "build" / preset
    subprocess.run(["cmake", "--build", str(build), "--target", "torch_bridge"], check=True)
    return tables.torch_tables(torch_race.race_all(build / "bin/libtorch_bridge.so", benchmarks))


def fill_in(page: Path, new_tables: dict[str, str], device: str) -> None:
    """Replaces what lies between <!-- table NAME --> and <!-- end -->."""

    def replace(old: re.Match[str]) -> str:
        name = old[1]
        if name not in new_tables:
            return old[0]
        return f"<!-- table {name} -->\n{new_tables[name]}\nOn {device}.\n<!-- end -->"

    pattern = re.compile(r"<!-- table (\w+) -->.*?<!-- end -->", re.DOTALL)
    page.write_text(pattern.sub(replace, page.read_text("utf-8")), "utf-8")


def count_all() -> None:
    for sample, job in counts.JOBS.items():
        build = [str(TOP / "run"), "--preset", "check", sample, "--version"]
        subprocess.run(build, check=True)
        table = counts.table(TOP / "build/check/bin" / sample)
        source = f"[the checker's model](../../docs/course.md#the-counts), for `{job}`"
        fill_in(TOP / "samples" / sample / "README.md", {f"{sample}_counts": table}, source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", choices=["amd", "nvidia", "check"])
    preset = parser.parse_args().preset
    if preset == "check":
        count_all()
        return

    import plots  # It needs matplotlib, which the counts do not.

    results, device = measure_library(preset)
    new_tables = tables.library_tables(results) | measure_torch(preset, list(results))
    for sample, sizes in LADDERS.items():
        flags = "--json --repeat 15"
        reports = {size: run_json(preset, sample, f"{flags} {job}") for size, job in sizes.items()}
        new_tables[sample] = tables.ladder_table(reports)

    for page in [TOP / "docs/performance.md", *TOP.glob("samples/*/README.md")]:
        fill_in(page, new_tables, device)
    plots.draw(results, device, TOP / "docs/images/performance.svg")


if __name__ == "__main__":
    main()
