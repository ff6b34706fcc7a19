"""Where a printed page or line may end, and how wide a table's columns are."""

import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx_exercise.nodes import is_exercise_node

from bookext.print.tex import latex, whole

SHORT_CODE = 10  # lines that move to the next page together; more would leave a gap behind
SHORT_CELL = 20  # characters; a column with no longer cell is never wrapped
NUMBERED = re.compile(r"\b(Bab|bab|Lab|Gambar|Latihan|Kuis|subbab) (?=[\d%])")


def is_short_code(node: nodes.Element) -> bool:
    """A listing, or a cell with what it prints."""
    if not (isinstance(node, nodes.literal_block) or "cell" in node["classes"]):
        return False
    lines = sum(len(block.astext().splitlines()) for block in node.findall(nodes.literal_block))
    return 0 < lines <= SHORT_CODE and not any(
        node.findall(lambda n: type(n) in (nodes.figure, nodes.paragraph))
    )


def keep_whole(parent: nodes.Element) -> None:
    for node in list(parent.children):
        if not isinstance(node, nodes.Element):
            continue
        if isinstance(node, nodes.admonition) or is_exercise_node(node) or is_short_code(node):
            parent.insert(parent.index(node), box := whole())
            parent.remove(node)
            box += node
        else:
            keep_whole(node)


def keep_lead_ins(book: nodes.Element) -> None:
    """No page ends between a paragraph and its table or code, or after one that serves as a heading."""
    for paragraph in list(book.findall(nodes.paragraph)):
        bold, after = paragraph.next_node(nodes.strong), paragraph.next_node(descend=False, siblings=True)
        if after is None or after.parent is not paragraph.parent or isinstance(after, nodes.section):
            continue
        heading = bold and bold.astext() == paragraph.astext().strip()
        if heading or any(after.findall(lambda node: isinstance(node, nodes.table | nodes.literal_block))):
            paragraph.parent.insert(paragraph.parent.index(paragraph) + 1, latex(r"\par\nopagebreak"))


def tie_numbers(book: nodes.Element) -> None:
    """No line ends between "Bab" and its number."""
    tie = "\\1\N{NO-BREAK SPACE}"
    for link in book.findall(addnodes.number_reference):
        link["title"] = NUMBERED.sub(tie, link.get("title", "%s"))
    for text in list(book.findall(nodes.Text)):
        if NUMBERED.search(text) and not isinstance(text.parent, nodes.FixedTextElement | nodes.literal):
            text.parent.replace(text, nodes.Text(NUMBERED.sub(tie, text)))


def fit_columns(table: Any) -> None:
    """TeX would narrow every column in proportion, and cut off a name that it cannot break."""
    columns = zip(*(row.children for row in table.findall(nodes.row)), strict=True)
    spec = "".join("l" if all(len(c.astext()) <= SHORT_CELL for c in column) else "L" for column in columns)
    if "L" in spec:
        table.parent.insert(table.parent.index(table), addnodes.tabular_col_spec(spec=spec))
    for entry in table.findall(nodes.entry):
        if not entry.astext():
            entry.clear()  # an empty paragraph takes two lines


def lay_out(book: nodes.Element) -> None:
    keep_lead_ins(book)
    keep_whole(book)
    tie_numbers(book)
    for table in list(book.findall(nodes.table)):
        if "colwidths-given" not in table["classes"]:
            fit_columns(table)
