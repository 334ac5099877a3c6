"""Times the library with programs that are already built, and keeps the times in a JSON file."""

import importlib.util
import json
import re
import subprocess
import sys
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

import tables

# The parts of a measurement that are programs. The part "torch" imports the Python package.
TARGETS = {"library": "library_bench", "portable": "library_bench_portable"}
PARTS = [*TARGETS, "torch"]

# Rows, and arrays of up to 2^22 keys.
PORTABLE_FILTER = "^(rows|array/([0-9]{1,6}|[1-4][0-9]{6}))/"


@dataclass
class Record:
    device: str = ""
    parts: dict[str, tables.Results] = field(default_factory=lambda: {part: {} for part in PARTS})
    failures: list[str] = field(default_factory=list)

    def all_tables(self) -> dict[str, str]:
        """Those that have any measurements."""
        found = tables.library_tables(self.parts["library"], self.parts["portable"])
        found |= tables.torch_tables(self.parts["torch"])
        return {name: table for name, table in found.items() if table}

    def summary(self) -> str:
        found = self.all_tables() | {
            "the sweep's valleys": tables.valleys_table(self.parts["torch"])
        }
        sections = [f"{name}\n{table}" for name, table in found.items() if table]
        failures = [f"FAILED: {failure}" for failure in self.failures]
        return "\n".join([*sections, f"On {self.device}.", *failures])


def possible_parts(has_portable: bool) -> list[str]:
    has_torch = importlib.util.find_spec("torch") is not None
    if not has_torch:
        print("report: PyTorch is not installed, so its tables stay as they are", file=sys.stderr)
    return ["library"] + ["portable"] * has_portable + ["torch"] * has_torch


def run_bench(record: Record, part: str, program: Path, pattern: str) -> None:
    flags = ["--benchmark_format=json", f"--benchmark_filter={pattern}"]
    done = subprocess.run([program, *flags], stdout=subprocess.PIPE, text=True)
    if device := re.search(r'"device": (".*")', done.stdout):
        record.device = json.loads(device[1])
    # One benchmark at a time, since a program that dies leaves its list open.
    for text in re.findall(r'\{\s*"name":.*?\n *\}', done.stdout, re.DOTALL):
        row = json.loads(text)
        name = row["name"].split("/iterations")[0]
        if "error_message" in row:
            record.failures.append(f"{part}: {name}: {row['error_message']}")
        else:
            counters = (key for key in row if key.endswith((" us", " ratio", " share")))
            record.parts[part][name] = {key: row[key] for key in counters}
    done.check_returncode()


def run_torch(record: Record, pattern: str) -> None:
    import torch_race

    record.device = record.device or torch_race.device_name()
    for name, outcome in torch_race.race_all(pattern):
        if isinstance(outcome, str):
            record.failures.append(f"torch: {name}: {outcome}")
        else:
            record.parts["torch"][name] = outcome


def measure(folder: Path, path: Path, parts: list[str], pattern: str | None = None) -> Record:
    """Writes `path` after each part. What fails costs none of the other times, but is an error."""
    record = Record()
    path.parent.mkdir(parents=True, exist_ok=True)
    for part in parts:
        start = time.monotonic()
        own_pattern = pattern or (PORTABLE_FILTER if part == "portable" else ".")
        try:
            if part == "torch":
                run_torch(record, own_pattern)
            else:
                run_bench(record, part, folder / TARGETS[part], own_pattern)
        except (ImportError, OSError, RuntimeError, subprocess.CalledProcessError) as error:
            record.failures.append(f"{part}: {error}")
        finally:
            path.write_text(json.dumps(asdict(record), indent=1) + "\n", "utf-8")
        done = f"{len(record.parts[part])} races in {time.monotonic() - start:.0f} s"
        print(f"report: {part}: {done}, written to {path}", flush=True)
    if record.failures:
        raise SystemExit("\n".join(f"report: {failure}" for failure in record.failures))
    return record


def load(paths: list[Path]) -> Record:
    """Of a benchmark that several files have, the last one's times count."""
    whole = Record()
    for path in paths:
        try:
            record = Record(**json.loads(path.read_text("utf-8")))
        except (OSError, TypeError, ValueError) as error:
            raise SystemExit(f"report: cannot read {path} as a file of race: {error}") from None
        if whole.device and record.device and whole.device != record.device:
            raise SystemExit(f"report: {path} is of {record.device}, and not of {whole.device}")
        whole.device = whole.device or record.device
        whole.failures += record.failures
        for part, results in record.parts.items():
            whole.parts[part] |= results
    return whole
