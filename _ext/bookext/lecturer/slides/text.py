"""Markdown with formulas, as people type it: as a tree, and as plain words."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookext.lecturer.slides.equations import drawn
from bookext.site.linear import formula

# A line ends where it was typed, and "$5 dan $10" is no formula.
MARKDOWN = MarkdownIt("js-default", {"typographer": True, "breaks": True})
MARKDOWN.disable(["replacements", "strikethrough"])
MARKDOWN.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False)
PAUSE = re.compile(r"\. ?\. ?\.|…")
CITATION = re.compile(r'!\[[^\]]*\]\(([^\s)]+)(?: "([^"]*)")?\)')
STANDS_ALONE = re.compile(rf"^(?:(?:{PAUSE.pattern}|{CITATION.pattern}) *$|\$\$(?s:.+?)\$\$)", re.M)
COMMENT = re.compile(r"<!--.*?-->", re.S)


def checked(tokens: list[Token]) -> list[SyntaxTreeNode]:
    """Faulty TeX raises ValueError here, where the slide that holds it is known."""
    root = SyntaxTreeNode(tokens)
    for node in root.walk():
        if node.type == "math_inline":
            drawn(node.content, False)
    return root.children


def check_table(lines: list[str]) -> None:
    """Markdown drops the cells that a row has too many."""
    cells = [len(re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))) for row in lines]
    if max(cells) > cells[0]:
        row = lines[cells.index(max(cells))]
        raise ValueError(rf"baris tabel '{row}' kelebihan sel. Di dalam sel, tulis tanda | sebagai \|")


def parse(text: str) -> list[SyntaxTreeNode]:
    """A pause, a citation and a displayed equation need no blank lines around them."""
    text = STANDS_ALONE.sub(r"\n\g<0>\n\n", text)
    blocks = checked(MARKDOWN.parse(text))
    for block in blocks:
        if block.type == "table" and block.map:
            check_table(text.splitlines()[slice(*block.map)])
    return blocks


def line(text: str) -> SyntaxTreeNode:
    return checked(MARKDOWN.parseInline(text))[0]


def words(node: SyntaxTreeNode) -> str:
    """A block gives a line for each of its paragraphs."""
    if node.type.startswith("math"):
        return formula(node.content)
    if not node.children:
        return " " if node.type.endswith("break") else node.content
    return ("" if node.type in ("inline", "strong", "em", "link") else "\n").join(map(words, node.children))
