"""Sphinx's settings for `./run site`. The pages are GitHub's Markdown, read where they lie."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = html_title = "hipladder"
extensions = ["myst_parser"]
extensions += ["debian_furo", "github_links", "navigation", "offline_search"]
extensions += ["reports", "source_pages"]

root_doc = "README"
source_suffix = {".md": "markdown"}
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "samples/*/README.md"]
exclude_patterns = ["build", ".*"]

# Read the pages as GitHub does: no syntax of MyST's own, and --flag keeps both hyphens.
myst_disable_syntax = ["myst_block_break", "myst_line_comment", "myst_role", "myst_target"]
myst_all_links_external = True  # github_links resolves them.
smartquotes = False
highlight_language = "text"
suppress_warnings = ["misc.highlighting_failure", "myst.header"]

html_theme = "furo"
html_favicon = "../../tools/playground/page/icon.svg"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_copy_source = html_use_index = html_show_copyright = False
pygments_style = "default"
pygments_dark_style = "github-dark"
