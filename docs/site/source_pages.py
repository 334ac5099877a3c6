"""Gives a page to each file and folder that the Markdown links to, and to all in such a folder."""

import base64
import mimetypes
from collections.abc import Iterator
from html import escape
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import CppLexer, TextLexer, get_lexer_for_filename, guess_lexer
from pygments.token import Keyword, Name
from pygments.util import ClassNotFound
from sphinx.application import Sphinx
from sphinx.highlighting import lexers

HIP = CppLexer(stripnl=False)
QUALIFIERS = "global device host shared constant managed restrict launch_bounds"
BUILTINS = "threadIdx blockIdx blockDim gridDim warpSize __syncthreads"
HIP.add_filter("highlight", names=[f"__{word}__" for word in QUALIFIERS.split()], tokentype=Keyword)
HIP.add_filter("highlight", names=BUILTINS.split(), tokentype=Name.Builtin)

# The path in the checkout of each page to be made.
linked: dict[str, Path] = {}


def link_to(app: Sphinx, from_page: str, path: Path) -> str:
    """Returns the address of the page that shows `path`, and sees to it that there is one."""
    page = path.as_posix().removesuffix(".md") if path.parts else app.config.root_doc
    if page not in app.env.found_docs:
        page = f"source/{path.as_posix()}".replace("/.", "/_")  # Hosts leave out hidden files.
        if Path(app.srcdir, path).is_dir():
            page += "/index"
        linked[page] = path
    return str(app.builder.get_relative_uri(from_page, page))


def folder_html(app: Sphinx, page: str, folder: Path) -> str:
    entries = sorted(Path(app.srcdir, folder).iterdir(), key=lambda path: (path.is_file(), path))
    items = [
        f'<li><a href="{link_to(app, page, folder / entry.name)}">'
        f"{escape(entry.name)}{'/' if entry.is_dir() else ''}</a></li>"
        for entry in entries
        if not entry.name.startswith((".", "__pycache__"))
    ]
    return f'<ul class="folder">{"".join(items)}</ul>'


def file_html(file: Path) -> str:
    content = file.read_bytes()
    kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
    if kind.startswith("image/") or b"\0" in content:
        data = f"data:{kind};base64,{base64.b64encode(content).decode()}"
        shown = f'<img src="{data}" alt="">' if kind.startswith("image/") else "Download"
        return f'<p><a href="{data}" download="{escape(file.name)}">{shown}</a></p>'

    text = content.decode(errors="replace")
    try:
        if file.suffix in (".hip", ".cu", ".cpp", ".hpp", ".h"):
            lexer = HIP
        elif text.startswith("#!"):
            lexer = guess_lexer(text)
        else:
            lexer = get_lexer_for_filename(file.name, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer()
    code = highlight(text, lexer, HtmlFormatter(linespans="L"))
    code = code.replace('<span id="L-', '<span id="L')  # GitHub's anchor for a line.
    return f'<div class="highlight-file">{code}</div>'


def collect_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    done: set[str] = set()
    while pending := linked.keys() - done:  # A folder's page links to more.
        done |= pending
        for page in sorted(pending):
            path = linked[page]
            source = Path(app.srcdir, path)
            title = escape(path.as_posix())
            heading = title.replace("/", "/<wbr>")
            body = folder_html(app, page, path) if source.is_dir() else file_html(source)
            body = f'<section class="source"><h1>{heading}</h1>{body}</section>'
            yield page, {"title": title, "body": body}, "page.html"


def setup(app: Sphinx) -> None:
    lexers.update(cpp=HIP, hip=HIP, cuda=HIP)
    app.connect("html-collect-pages", collect_pages)
