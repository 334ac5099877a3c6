"""Copies the lessons' listings from the source.

A page asks for one with <!-- listing PATH NAME... --> and <!-- end -->. Each name is that of a
function, kernel, type or constant at the top level of the file. With no name, it is all of it.
"""

import re
from pathlib import Path

MARKED = re.compile(r"^(<!-- listing (.+?) -->).*?<!-- end -->", re.DOTALL | re.MULTILINE)


def require_ends(page: str) -> None:
    """A listing or table with no end would swallow the prose up to the next one's."""
    for block in re.split(r"^(?=<!-- (?:listing|table) )", page, flags=re.MULTILINE)[1:]:
        if "<!-- end -->" not in block:
            raise ValueError(f"{block.splitlines()[0]} has no <!-- end -->")


def definitions(source: str) -> list[str]:
    """Paragraphs that start at the margin, with the indented ones that go on from them."""
    return re.split(r"\n\n(?=\S)", source.strip())


def defines(definition: str, name: str) -> bool:
    head = re.sub(r"//.*", "", definition).partition("{")[0] + "{"
    return re.search(rf"(?<![\w~]){name}\b(\s*[(=\[{{]| :)", head) is not None


def listing(path: Path, names: list[str]) -> str:
    source = path.read_text("utf-8")
    chosen = [] if names else [source.strip()]
    for name in names:
        found = [text for text in definitions(source) if defines(text, name)]
        if not found:
            raise ValueError(f"{path} does not define {name}")
        chosen += found[:1]
    return "```cpp\n" + "\n\n".join(dict.fromkeys(chosen)) + "\n```"


def refresh(page: str, top: Path) -> str:
    def replace(old: re.Match[str]) -> str:
        path, *names = old[2].split()
        return f"{old[1]}\n{listing(top / path, names)}\n<!-- end -->"

    return MARKED.sub(replace, page)
