"""Nodes that hold TeX. The commands that start with `mlbook` are in preamble.tex."""

from docutils import nodes


def latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def mark(label: str) -> nodes.raw:
    return latex(rf"\phantomsection\label{{{label}}}")


def page_of(label: str) -> nodes.raw:
    """The page's number, as a link."""
    return latex(rf"\mlbookpage{{{label}}}")


def whole(*content: nodes.Node) -> nodes.container:
    """No page ends inside it."""
    return nodes.container("", *content, classes=["mlbookwhole"])
