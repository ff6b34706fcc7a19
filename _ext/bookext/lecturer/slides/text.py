"""Markdown with formulas, as a tree and as plain words."""

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookext.site.linear import formula
from bookext.site.typeset import typeset

MARKDOWN = MarkdownIt("js-default", {"typographer": True}).disable("replacements").use(dollarmath_plugin)


def checked(tokens: list[Token]) -> list[SyntaxTreeNode]:
    """Faulty TeX raises ValueError here, where the slide that holds it is known."""
    root = SyntaxTreeNode(tokens)
    for node in root.walk():
        if node.type == "math_inline":
            typeset(node.content, False)
    return root.children


def parse(text: str) -> list[SyntaxTreeNode]:
    return checked(MARKDOWN.parse(text))


def line(text: str) -> SyntaxTreeNode:
    return checked(MARKDOWN.parseInline(text))[0]


def words(node: SyntaxTreeNode) -> str:
    """A block gives a line for each of its paragraphs."""
    if node.type.startswith("math"):
        return formula(node.content)
    if not node.children:
        return " " if node.type.endswith("break") else node.content
    return ("" if node.type in ("inline", "strong", "em", "link") else "\n").join(map(words, node.children))
