"""The semester plan's 16-week table, which is wider than a phone or a printed line."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx


def is_weekly(node: nodes.Node) -> bool:
    return isinstance(node, nodes.table) and "mlbook-weekly" in node["classes"]


def name_cells(table: Any) -> None:
    """A phone shows each row as a card, where every cell needs its column's name."""
    head, *rows = table.findall(nodes.row)
    for row in rows:
        for name, entry in zip(head.children, row.children, strict=True):
            label = f'<span data-column="{escape(name.astext())}"></span>'
            entry[0].insert(0, nodes.raw("", label, format="html"))


def shrink(table: Any) -> None:
    """Small type. On its later pages TeX heads it with a number, which would be the last chapter's."""
    opening = r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}\renewcommand{\thetable}{mingguan}"
    before, after = (nodes.raw("", text, format="latex") for text in (opening, r"\endgroup"))
    for entry in table.findall(nodes.entry):
        entry[0].insert(0, nodes.raw("", r"\raggedright\arraybackslash ", format="latex"))
    table.parent.replace(table, [before, table, after])


def fit(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for table in list(doctree.findall(is_weekly)):
        (shrink if app.builder.format == "latex" else name_cells)(table)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", fit)
