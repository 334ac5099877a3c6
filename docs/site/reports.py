"""Marks hipcheck's reports, whose lines may wrap. Those of a table or a drawing may not."""

from docutils import nodes
from sphinx.application import Sphinx


def mark(_app: Sphinx, page: nodes.document) -> None:
    for block in page.findall(nodes.literal_block):
        if block.astext().startswith("hipcheck:"):
            block["classes"].append("report")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mark)
