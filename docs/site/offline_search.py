"""Lets search results quote their pages under file://.

Sphinx fetches each page that it has found, which a browser refuses there. A script may still be
loaded, so the search page gets the text of all pages as a script, which stands in for fetch.
"""

import json
import re
from pathlib import Path

from sphinx.application import Sphinx

FETCH = """window.fetch = async (url) =>
  new Response(`<div role="main">${pageTexts[url.replace(/^\\.\\//, "")]}</div>`);
"""
texts: dict[str, str] = {}


def note_page(app: Sphinx, page: str, _: str, context: dict[str, str], doctree: object) -> None:
    if page == "search":
        app.add_js_file("page_texts.js")
    elif doctree:
        markup = r'<a class="headerlink".*?</a>|<[^>]*>'
        texts[f"{page}.html"] = " ".join(re.sub(markup, "", context["body"]).split())


def write_script(app: Sphinx, error: Exception | None) -> None:
    if not error:
        script = f"const pageTexts = {json.dumps(texts)};\n{FETCH}"
        Path(app.outdir, "_static/page_texts.js").write_text(script)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", note_page)
    app.connect("build-finished", write_script)
