"""Times the samples' ladders. Each GPU's times are kept in one file of measurements/."""

import json
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent / "measurements"

LADDERS = {
    "bitonic_sort": {"2^14 keys": "-l 14", "2^20 keys": "-l 20", "2^24 keys": "-l 24"},
    "row_sort": {"16384 x 1024": "--rows 16384 --row-length 1024"},
    "top_k": {"1024 x 16384, k = 32": "--type f32 --rows 1024 --row-length 16384 -k 32"},
    "vector_add": {"2^26 floats": "-l 26"},
    "matrix_transpose": {"8192 x 8192": "--rows 8192 --columns 8192"},
    "reduction": {"2^28 numbers": "-l 28"},
    "histogram": {"2^28 random bytes": "-l 28", "equal bytes": "-l 28 --distribution equal"},
    "prefix_sum": {"2^27 numbers": "-l 27"},
    "convolution": {"8192 x 8192": "--width 8192 --height 8192"},
    "matrix_multiply": {"4096 x 4096": "-n 4096"},
    "matrix_cores": {"4096 x 4096": "-n 4096"},
    "softmax": {
        "rows of 32": "--rows 4194304 --columns 32 --distribution uniform",
        "of 4096": "--rows 32768 --columns 4096 --distribution uniform",
        "8 of 128,000": "--rows 8 --columns 128000 --distribution uniform",
    },
    "roofline": {"2^27 floats": "-l 27"},
    "heat": {
        "large": "--width 8192 --height 8192 --steps 32",
        "small": "--width 256 --height 256 --steps 1000",
    },
    "nbody": {"135,168 bodies": "-n 135168 --steps 1", "16,384": "-n 16384 --steps 1"},
    "monte_carlo": {"2^22 paths": "-n 4194304"},
    "floyd_warshall": {"4096 nodes": "-n 4096"},
}


def run_json(command: list[str]) -> Any:
    try:
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"report: {error}") from None


def rungs_of(report: Any) -> list[dict[str, Any]]:
    copy = [{"name": "copy", "launches": None, **report["copy"]}] if "copy" in report else []
    return [
        {
            "name": rung["name"],
            "launches": rung["launches"],
            "milliseconds": round(rung["milliseconds"], 6),
        }
        | ({"unit": rung["unit"], "value": round(rung["value"])} if "value" in rung else {})
        for rung in report["variants"] + copy
    ]


def measure(command_of: Callable[[str], list[str]]) -> dict[str, Any]:
    """`command_of` gives the command that starts a sample."""
    samples: dict[str, list[Any]] = {sample: [] for sample in LADDERS}
    for sample, jobs in LADDERS.items():
        for job, flags in jobs.items():
            report = run_json([*command_of(sample), "--json", "--repeat", "15", *flags.split()])
            if report["platform"] not in ("amd", "nvidia"):
                raise SystemExit(f"report: {sample} ran on the CPU, whose times rank nothing")
            samples[sample].append({"job": job, "flags": flags, "rungs": rungs_of(report)})
    device = report["device"] or report["architecture"]  # Some ROCm releases give no name.
    return {"device": device, "platform": report["platform"], "samples": samples}


def save(gpu: dict[str, Any], path: Path | None = None) -> None:
    slug = "-".join(re.findall(r"[a-z0-9]+", gpu["device"].lower()))
    path = path or FOLDER / f"{slug}.json"
    # A line for each rung, so that a diff reads like the table.
    text = re.sub(
        r'\n +(?="(name|launches|milliseconds|unit|value)")', " ", json.dumps(gpu, indent=2)
    )
    text = re.sub(r"(?<=\d)\n +}", " }", text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", "utf-8")
    print(f"report: wrote the times of {gpu['device']} to {path}")


def load_all() -> list[Any]:
    return [json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.json"))]
