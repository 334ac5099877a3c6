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
        r'^import Gumshoe from "(.*)";',
        lambda found: contents(script.parent / found[1]),
        contents(script),
    )
    script.write_text(code, encoding="utf-8")

    # The style sheet imports a file that only Debian's own web server has.
    sheet = static / "styles/furo.css"
    css = re.sub(
        r"@import url\(/(javascript/.*?)\);",
        lambda found: contents(Path("/usr/share", found[1])),
        contents(sheet),
    )
    # It has also lost the rule that follows the system's dark mode, which the listings do follow.
    dark = re.search(r'body\[data-theme="dark"\] (\{.*?\})', css, re.DOTALL)
    if dark and "prefers-color-scheme" not in css:
        rule = f'body:not([data-theme="light"]) {dark[1]}'
        css += f"@media screen and (prefers-color-scheme: dark) {{ {rule} }}\n"
    sheet.write_text(css, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", repair)
