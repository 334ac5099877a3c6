"""What the checker's profile counts for each rung. It needs no GPU."""

import json
import os
import re
import subprocess
from pathlib import Path

import tables

JOBS = {
    "vector_add": "-l 16",
    "matrix_transpose": "--rows 256 --columns 256",
    "reduction": "-l 16",
    "histogram": "-l 18",
    "prefix_sum": "-l 16",
    "convolution": "--width 1024 --height 64",
    "matrix_multiply": "-n 128",
    "matrix_cores": "-n 128",
    "softmax": "--rows 16 --columns 4096 --distribution uniform",
    "bitonic_sort": "-l 14",
    "heat": "--width 448 --height 96 --steps 8",
    "nbody": "-n 1024 --steps 1",
    "monte_carlo": "-n 8192 --blocks 4",
    "floyd_warshall": "-n 192",
    "row_sort": "--rows 16 --row-length 1024",
    "top_k": "--rows 1 --row-length 16384 -k 32",
}

COUNTS = ["global_requests", "transactions", "shared_requests", "bank_conflicts"]


def profile(program: Path, flags: str) -> subprocess.CompletedProcess[str]:
    # Some grids follow the number of compute units, which is here that of the workers.
    environment = os.environ | {"HIPCHECK_PROFILE": "1", "HIPLADDER_CPU_THREADS": "2"}
    command = [str(program), "--device", "1", "--repeat", "1", *flags.split()]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def row(program: Path, rung: str) -> list[str]:
    lines = profile(program, f"{JOBS[program.name]} --json --variant {rung}")
    runs = 1 + json.loads(lines.stdout)["variants"][0]["runs"]  # One warms up.
    totals = (sum(map(int, re.findall(rf"{name}=(\d+)", lines.stderr))) for name in COUNTS)
    return [f"`{rung}`", *(f"{total // runs:,}" for total in totals)]


def table(program: Path) -> str:
    """For a program of the check preset: one run of each rung, summed over its lines."""
    variants = profile(program, "--help").stdout.partition("Variants:\n")[2]
    rows = [row(program, line.split()[0]) for line in variants.strip().splitlines()]
    return tables.markdown(["rung", *(name.replace("_", " ") for name in COUNTS)], rows)
