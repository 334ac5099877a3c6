"""Makes links and anchors that were written for GitHub work in the site, and checks them all."""

import functools
import html
import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import source_pages
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

ADDRESS = re.compile(r'<(\w+)\s[^<>]*?\b(?:href|src)="([^"]*)"')


def set_anchors(app: Sphinx, doctree: nodes.document) -> None:
    taken = set()
    for section in doctree.findall(nodes.section):
        anchor = slug = re.sub(r"[^\w -]", "", section[0].astext().lower()).replace(" ", "-")
        repeats = 0
        while anchor in taken:
            repeats += 1
            anchor = f"{slug}-{repeats}"
        taken.add(anchor)
        section["ids"] = [anchor]


def resolve_links(app: Sphinx, doctree: nodes.document) -> None:
    top = Path(app.srcdir).resolve()
    docname = app.env.docname
    for link in doctree.findall(nodes.reference):
        url = urlsplit(link.get("refuri", ""))
        if url.scheme or url.netloc or not url.path:
            continue
        target = ((top / docname).parent / unquote(url.path)).resolve()
        if target.is_relative_to(top) and target.exists():  # If not, check_links reports it.
            address = source_pages.link_to(app, docname, target.relative_to(top))
            link["refuri"] = f"{address}#{url.fragment}" if url.fragment else address


def check_links(app: Sphinx, error: Exception | None) -> None:
    """Reads the finished pages, so that it also sees raw HTML and what the theme adds."""
    if error:
        return
    site = Path(app.outdir).resolve()

    @functools.cache
    def text_of(page: Path) -> str:
        return page.read_text(encoding="utf-8", errors="replace")

    def fault_of(page: Path, tag: str, address: str) -> str | None:
        url = urlsplit(address)
        if url.scheme or url.netloc:
            return None if tag == "a" or url.scheme == "data" else "request to another host"
        target = Path(os.path.normpath(page.parent / unquote(url.path))) if url.path else page
        if not (target.is_relative_to(site) and target.is_file()):
            return "broken link"
        if url.fragment and f' id="{unquote(url.fragment)}"' not in text_of(target):
            return "broken anchor"
        return None

    for docname in sorted(app.env.found_docs):
        page = site / f"{docname}.html"
        for tag, address in dict.fromkeys(ADDRESS.findall(text_of(page))):
            if fault := fault_of(page, tag, html.unescape(address)):
                logging.getLogger(__name__).warning("%s: %s", fault, address, location=docname)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", set_anchors, priority=400)  # Before Sphinx collects the headings.
    app.connect("doctree-read", resolve_links)
    app.connect("build-finished", check_links, priority=600)
