"""Maths on the site, typeset while the page is written; and the short phrases that no line break may part."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from bookext.site.typeset import typeset

logger = logging.getLogger(__name__)
OPENING = re.compile(r"(.*?)([(\[“‘]*(?:\bke-)?)", re.S)
CLOSING = re.compile(r"((?:-nya)?[.,;:?!)\]”’]*)(.*)", re.S)
NUMBERED = re.compile(r"\w+ [\d.]+")  # Bab 7, Gambar 2.1
SHORT_CODE = 20  # characters; longer code may wrap, or a phone's table would not hold it


def write_formula(writer: HTML5Translator, node: nodes.Element) -> None:
    tex, display = node.astext(), isinstance(node, nodes.math_block)
    tag = "div" if display else "span"
    writer.body.append(writer.starttag(node, tag, "", CLASS="math notranslate nohighlight"))
    if display and node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    try:
        writer.body.append(typeset(tex, display))
    except ValueError as error:
        logger.warning("%s", error, location=node)
        writer.body.append(writer.encode(tex))
    writer.body.append(f"</{tag}>")
    raise nodes.SkipNode


def take(parent: nodes.Element, i: int, pattern: re.Pattern[str]) -> tuple[str, ...] | None:
    """Child `i` cut in two by the pattern, if it is text."""
    match = 0 <= i < len(parent) and isinstance(parent[i], nodes.Text) and pattern.fullmatch(parent[i])
    return match.groups() if match else None


def hold_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    for formula in list(doctree.findall(nodes.math)):
        parent, opening, closing = formula.parent, "", ""
        i = parent.index(formula)
        if before := take(parent, i - 1, OPENING):
            parent[i - 1], opening = nodes.Text(before[0]), before[1]
        if after := take(parent, i + 1, CLOSING):
            closing, parent[i + 1] = after[0], nodes.Text(after[1])
        if opening or closing:
            parts = nodes.Text(opening), formula, nodes.Text(closing)
            parent[i] = nodes.inline("", "", *parts, classes=["mlbook-nowrap"])


def hold_phrases(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    links = [link for link in doctree.findall(nodes.reference) if NUMBERED.fullmatch(link.astext())]
    code = [code for code in doctree.findall(nodes.literal) if len(code.astext()) <= SHORT_CODE]
    for phrase in (*links, *code):
        if " " in phrase.astext():
            phrase["classes"].append("mlbook-nowrap")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("bookext", (write_formula, None), (write_formula, None))
    app.connect("doctree-resolved", hold_punctuation, priority=450)
    app.connect("doctree-resolved", hold_phrases, priority=900)  # once the links have their numbers
