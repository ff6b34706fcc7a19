"""Markdown with formulas, as a tree and as plain words."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookext.site.linear import formula

MARKDOWN = MarkdownIt("js-default", {"typographer": True}).disable("replacements").use(dollarmath_plugin)


def parse(text: str) -> list[SyntaxTreeNode]:
    return SyntaxTreeNode(MARKDOWN.parse(text)).children


def line(text: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(MARKDOWN.parseInline(text)).children[0]


def words(node: SyntaxTreeNode) -> str:
    """A block gives a line for each of its paragraphs."""
    if node.type.startswith("math"):
        return formula(node.content)
    if not node.children:
        return node.content or " "
    return ("" if node.type in ("inline", "strong", "em", "link") else "\n").join(map(words, node.children))
