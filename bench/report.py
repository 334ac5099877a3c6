#!/usr/bin/env python3
"""Measures, and rewrites the tables, the listings and the plots of the docs."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import counts
import ladders
import library
import listings
import resources
import tables

TOP = Path(__file__).resolve().parent.parent

TABLE = re.compile(r"^(<!-- table (\w+) -->\n).*?<!-- end -->", re.DOTALL | re.MULTILINE)


def command(preset: str, program: str) -> list[str]:
    return [str(TOP / "run"), "--preset", preset, program]


def publish(record: library.Record) -> dict[str, str]:
    """Draws the plots, and gives the tables of docs/performance.md, as far as `record` goes."""
    import plots  # It needs matplotlib, which the other modes do not.

    for failure in record.failures:
        print(f"report: not measured: {failure}")
    plots.draw(record.parts["library"], record.device, TOP / "docs/images/performance.svg")
    plots.draw_sweep(record.parts["torch"], record.device, TOP / "docs/images/sweep.svg")
    device = tables.as_text(record.device)
    return {name: tables.captioned(table, device) for name, table in record.all_tables().items()}


def install_package(preset: str, folder: Path) -> None:
    """Builds this checkout's Python package into `folder`, where this process then finds it."""
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--upgrade", f"--target={folder}"]
    platform = f"--config-settings=cmake.define.HIPLADDER_PLATFORM={preset}"
    subprocess.run([*pip, platform, str(TOP)], check=True)
    sys.path.insert(0, str(folder))


def measure_gpu(preset: str) -> dict[str, str]:
    """Saves this GPU's ladders and the plots, and gives the tables of docs/performance.md."""
    import plots  # noqa: F401 (A missing matplotlib had better fail before the measuring.)

    ladders.save(ladders.measure(lambda sample: command(preset, sample)))
    # This also installs what it needs, and configures the build for the other targets.
    subprocess.run([*command(preset, "library_bench"), "--version"], check=True)
    build = TOP / "build" / preset
    parts = library.possible_parts(has_portable=preset == "nvidia")
    targets = [library.TARGETS[part] for part in parts if part in library.TARGETS]
    subprocess.run(["cmake", "--build", str(build), "--target", *targets], check=True)
    if "torch" in parts:
        install_package(preset, build / "python")
    return publish(library.measure(build / "bin", build / "library.json", parts))


def count_all() -> dict[str, str]:
    found = {}
    for sample, job in counts.JOBS.items():
        subprocess.run([*command("check", sample), "--version"], check=True)
        table = counts.table(TOP / "build/check/bin" / sample)
        source = f"[the checker's model](../../docs/course.md#the-counts), for `{job}`"
        found[f"{sample}_counts"] = tables.captioned(table, source)
    return found


def ask_compiler(samples: list[str], program: Path | None) -> dict[str, str]:
    """The registers of those samples, or of all whose lessons have a place for them."""
    marked = [
        page.parent.name
        for page in sorted(TOP.glob("samples/*/README.md"))
        if f"<!-- table {page.parent.name}_resources -->" in page.read_text("utf-8")
    ]
    if unknown := set(samples) - set(marked):
        raise SystemExit(f"report: no lesson has <!-- table {min(unknown)}_resources -->")
    tool = [str(program.resolve())] if program else command("cpu", "kernel_info")
    names = samples or marked
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = pool.map(lambda sample: resources.table(tool, TOP, sample), names)
        return {f"{sample}_resources": table for sample, table in zip(names, found, strict=True)}


def fill_in(page: str, new_tables: dict[str, str]) -> str:
    """Replaces what lies between <!-- table NAME --> and <!-- end -->."""

    def replace(old: re.Match[str]) -> str:
        return f"{old[1]}{new_tables[old[2]]}<!-- end -->" if old[2] in new_tables else old[0]

    return TABLE.sub(replace, page)


def stale_pages(new_tables: dict[str, str]) -> dict[Path, str]:
    """What each page should say, if that is not what it says."""
    gpus = ladders.load_all()
    times = {sample: tables.ladder_tables(gpus, sample) for sample in ladders.LADDERS}
    stale = {}
    for page in sorted([*TOP.glob("docs/*.md"), *TOP.glob("samples/*/README.md")]):
        old = page.read_text("utf-8")
        try:
            listings.require_ends(old)
            new = listings.refresh(fill_in(old, times | new_tables), TOP)
        except (OSError, ValueError) as error:
            raise SystemExit(f"report: {page.relative_to(TOP)}: {error}") from None
        if new != old:
            stale[page] = new
    return stale


def rewrite_pages(new_tables: dict[str, str]) -> None:
    for page, text in stale_pages(new_tables).items():
        page.write_text(text, "utf-8")
        print(f"report: rewrote {page.relative_to(TOP)}")


def require_fresh_pages() -> None:
    if stale := stale_pages({}):
        lines = "".join(f"report: {page.relative_to(TOP)} is stale\n" for page in stale)
        raise SystemExit(f"{lines}To mend that, run: bench/report.py lessons")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    lessons = modes.add_parser("lessons", help="copy in the listings and the recorded times")
    lessons.add_argument("--check", action="store_true", help="only name the stale pages")
    for preset in ("amd", "nvidia"):
        modes.add_parser(preset, help="time the ladders and the library on this GPU; then lessons")
    modes.add_parser("check", help="count the rungs' memory accesses, with no GPU; then lessons")
    compiled = modes.add_parser(
        "resources", help="ask a ROCm 6 or later for registers; then lessons"
    )
    compiled.add_argument("samples", nargs="*", help="default: all")
    compiled.add_argument("--kernel-info", type=Path, help="the program, if it is already built")
    record = modes.add_parser("record", help="only time the ladders, with programs already built")
    record.add_argument("folder", type=Path, help="where the programs are")
    record.add_argument("file", type=Path, nargs="?", help="default: bench/measurements/GPU.json")
    race = modes.add_parser("race", help="only time the library, with programs already built")
    race.add_argument("folder", type=Path, help="where the programs are")
    race.add_argument("file", type=Path, help="the JSON file to write")
    race.add_argument(
        "--part", action="append", choices=library.PARTS, help="may be repeated; default: all"
    )
    race.add_argument("--filter", help="only the benchmarks whose names match this pattern")
    for name, purpose in {
        "summary": "print the tables of what race wrote",
        "publish": "put what race wrote into the tables and plots, with no GPU; then lessons",
    }.items():
        reader = modes.add_parser(name, help=purpose)
        reader.add_argument("files", type=Path, nargs="+", help="a later one overrides an earlier")
    return parser.parse_args()


def main() -> None:
    asked = parse_arguments()
    if asked.mode == "record":
        folder = asked.folder.resolve()
        ladders.save(ladders.measure(lambda sample: [str(folder / sample)]), asked.file)
    elif asked.mode == "race":
        folder = asked.folder.resolve()
        parts = asked.part or library.possible_parts((folder / "library_bench_portable").exists())
        library.measure(folder, asked.file, parts, asked.filter)
    elif asked.mode == "summary":
        print(library.load(asked.files).summary())
    elif asked.mode == "publish":
        rewrite_pages(publish(library.load(asked.files)))
    elif asked.mode == "lessons" and asked.check:
        require_fresh_pages()
    elif asked.mode == "lessons":
        rewrite_pages({})
    elif asked.mode == "resources":
        stale_pages({})
        rewrite_pages(ask_compiler(asked.samples, asked.kernel_info))
    else:
        stale_pages({})  # A broken page had better fail now than after minutes of measuring.
        rewrite_pages(count_all() if asked.mode == "check" else measure_gpu(asked.mode))


if __name__ == "__main__":
    main()
