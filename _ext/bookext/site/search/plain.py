"""Prose as plain text, in which a formula still reads well."""

from docutils import nodes

from bookext.site.linear import formula


def plain(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return formula(node.astext())
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    if isinstance(node, nodes.raw):
        return ""
    return (" · " if isinstance(node, nodes.row) else "").join(map(plain, node.children))
