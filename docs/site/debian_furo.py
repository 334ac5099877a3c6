"""Repairs the script and the style sheet of Debian's Furo. Those of other builds stay the same."""

import re
from pathlib import Path

from sphinx.application import Sphinx


def repair(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    static = Path(app.outdir, "_static")

    def contents(path: Path) -> str:
        return path.read_text(encoding="utf-8")

    # The script is left as a module, which a browser does not load from file://.
    script = static / "scripts/furo.js"
    code = re.sub(
        r'^import .*Gumshoe from "(.*)";',
        lambda found: contents(script.parent / found[1]),
        contents(script),
    )
    script.write_text(code, encoding="utf-8")
    for page in Path(app.outdir).rglob("*.html"):
        page.write_bytes(page.read_bytes().replace(b'<script type="module"', b"<script"))

    # The style sheet imports normalize.css, which is not in the site. site.css has what we need.
    sheet = static / "styles/furo.css"
    css = re.sub(r"@import [^;]*normalize[^;]*;", "", contents(sheet))
    # It may also have lost the rule that follows the system's dark mode, as the listings do.
    dark = re.search(r'body\[data-theme="dark"\] (\{.*?\})', css, re.DOTALL)
    if dark and "prefers-color-scheme" not in css:
        rule = f'body:not([data-theme="light"]) {dark[1]}'
        css += f"@media screen and (prefers-color-scheme: dark) {{ {rule} }}\n"
    sheet.write_text(css, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", repair)
