"""What AMD's compiler gives each rung's kernels. It needs no GPU, but a ROCm that knows GPUS."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ladders
import listings
import tables

GPUS = ["gfx942", "gfx1100"]

# A kernel belongs to the last rung whose file defines a word of its name. These have no such word.
RUNGS_BY_NAME = {"transpose_tiles<1u>": "padded", "solve_pivot<64u>": "tuned"}

INSTANCE = re.compile(r"^template [^<].*;\n", re.MULTILINE)
TABLES = re.compile(
    r"^.* ladder\(\) \{\n  return \{(ladder_for<[\w:]+>\(\))[^}]*\};\n\}", re.MULTILINE
)
LIBRARY = "hipladder::detail::"


def source_of(top: Path, sample: str) -> Path:
    """An HSA sample's kernels are in a file of their own, which becomes its code object."""
    return next(top.glob(f"kernels/{sample}/*.hip"), top / "samples" / sample / "rungs.cpp")


def ask(tool: list[str], top: Path, source: Path, gpu: str) -> Any:
    """Compiles only the first of a list of key types, and leaves out the vendor's kernels."""
    text = TABLES.sub(r"auto ladder() { return \1; }", source.read_text("utf-8"))
    for instance in INSTANCE.findall(text)[1:]:
        text = text.replace(instance, "")
    flags = ["-DNDEBUG", "-DHIPLADDER_NO_ROCPRIM", f"-I{top}", f"-I{top}/kernels/include"]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, source.name)
        copy.write_text(text, "utf-8")
        return ladders.run_json([*tool, str(copy), "--gpu", gpu, "--json", "--asm", *flags])


def defines(file: Path, word: str) -> bool:
    definitions = listings.definitions(file.read_text("utf-8"))
    return any(listings.defines(definition, word) for definition in definitions)


def rung_named_by(file: Path) -> str:
    return re.sub(r"^\d+_", "", file.stem).replace("_", "-")


def plain(name: str) -> str:
    return re.sub(r"(\w+|\(anonymous namespace\))::", "", name)


def function(name: str) -> str:
    return plain(name).partition("<")[0]


def place(name: str, source: Path, folder: Path) -> tuple[int, str] | None:
    """The number and the name of a kernel's rung. None for the vendor's or another sample's."""
    if source.suffix == ".hip":
        return 0, rung_named_by(source)
    is_library = name.startswith(LIBRARY)
    if not is_library and not any(defines(file, function(name)) for file in folder.glob("*.hpp")):
        return None
    words = set(re.findall(r"[A-Za-z_]\w+", plain(name)))
    rungs = sorted((int(file.name.split("_")[0]), file) for file in folder.glob("[0-9]*_*.hpp"))
    numbers = {rung_named_by(file): number for number, file in rungs}
    found = [rung_named_by(file) for _, file in rungs if any(defines(file, word) for word in words)]
    fallback = "tuned" if is_library and "tuned" in numbers else ""
    rung = RUNGS_BY_NAME.get(plain(name), found[-1] if found else fallback)
    return None if rung == "vendor" else (numbers.get(rung, 0), rung)


def telling(kernels: list[Any]) -> dict[str, str]:
    """Of one rung's kernels, the whole names of those to show, and a short name for each."""
    ours = [kernel["name"] for kernel in kernels if not kernel["name"].startswith(LIBRARY)]
    uses = Counter(map(function, ours))
    shown = {name: plain(name) if uses[function(name)] > 1 else function(name) for name in ours}
    # The library has dozens. These are the heaviest forms of its two heaviest.
    heaviest: dict[str, str] = {}
    for kernel in sorted(kernels, key=lambda kernel: -int(kernel["vgprs"])):
        if kernel["name"].startswith(LIBRARY) and len(heaviest) < 2:
            heaviest.setdefault(function(kernel["name"]), kernel["name"])
    return shown | {name: short for short, name in heaviest.items()}


def cells(kernel: Any) -> list[str]:
    if kernel is None:
        return ["-"] * 4
    lds, waves = f"{kernel['lds_bytes']:,}", str(kernel["waves_per_simd"])
    if kernel["limited_by"] != "hardware":
        waves += f" ({kernel['limited_by']})"
    if kernel["lds_bytes"] == 0 and kernel["instruction_counts"]["lds"] > 0:
        lds, waves = "launch", f"≤ {waves}"
    return [str(kernel["vgprs"]), str(kernel["sgprs"]), lds, waves]


def rows(reports: list[Any], source: Path, folder: Path) -> Iterator[list[str]]:
    """`reports` has one for each GPU. The first decides which kernels are shown."""
    by_name = [{kernel["name"]: kernel for kernel in report["kernels"]} for report in reports]
    by_rung = defaultdict(list)
    for name, kernel in by_name[0].items():
        if rung := place(name, source, folder):
            by_rung[rung].append(kernel)
    for (_, rung_name), kernels in sorted(by_rung.items()):
        for name, short in telling(kernels).items():
            figures = [cell for on_gpu in by_name for cell in cells(on_gpu.get(name))]
            yield [f"`{rung_name}`" if rung_name else "several", f"`{short}`", *figures]


def table(tool: list[str], top: Path, sample: str) -> str:
    """`tool` is the command that starts kernel_info."""
    source = source_of(top, sample)
    reports = [ask(tool, top, source, gpu) for gpu in GPUS]
    body = list(rows(reports, source, top / "kernels" / sample))
    header = ["rung", "kernel"]
    for gpu in GPUS:
        header += [f"{gpu}: VGPRs", "SGPRs", "LDS", "waves"]
    page = "[kernel_info](../../docs/kernel_info.md#the-lessons-tables)"
    caption = f"From {page}, as {reports[0]['compiler']} compiles them."
    return f"{tables.markdown(header, body, text_columns=2)}\n{caption}\n"
