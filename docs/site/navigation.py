"""Makes the navigation from the tables of docs/course.md and README.md.

Sphinx itself reports a page that is in none of them.
"""

import posixpath
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx

COURSE = "docs/course.md"
# A link to a page, with the lesson's number if one stands before it.
PAGE_LINK = re.compile(r"(\d+\. )?\[([^\]]+)\]\(([^):#]+\.md)(?:#[^)]*)?\)")


def links_in_column(top: Path, page: str, column: str) -> Iterator[tuple[str, str, str]]:
    """Yields the heading above, the label and the path of each link in the page's tables."""
    heading = ""
    header: list[str] = []
    for line in (top / page).read_text(encoding="utf-8").splitlines():
        if line.startswith("##"):
            heading = line.lstrip("# ")
        cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", line)]
        if not line.startswith("|"):
            header = []
        elif not header:
            header = cells
        cell = dict(zip(header, cells, strict=False)).get(column, "")
        for number, text, link in PAGE_LINK.findall(cell):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), link))
            yield heading, number + text.replace("`", ""), path


def add_toctrees(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname != app.config.root_doc:
        return
    top = Path(app.srcdir)
    sections = {"": ["Overview <self>", f"The course <{COURSE}>"]}
    listed = {"README.md", COURSE}
    for page, column in (COURSE, "Lesson"), ("README.md", "Page"):
        for heading, label, path in links_in_column(top, page, column):
            if path not in listed:
                listed.add(path)
                sections.setdefault(heading, []).append(f"{label} <{path}>")
    for heading, entries in sections.items():
        caption = [f':caption: "{heading}"'] if heading else []
        source[0] += "\n".join(["\n\n```{toctree}", ":hidden:", *caption, "", *entries, "```\n"])


def add_index(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_toctrees)
    app.connect("build-finished", add_index)
