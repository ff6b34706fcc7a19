"""A playground in print: its first two examples, side by side."""

from docutils import nodes
from sphinx.application import Sphinx

from bookext.print.labs import stills
from bookext.site.inpage.playground import PLAYGROUNDS
from bookext.source.playgrounds import playground_node, still


def render(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format == "latex":
        for node in list(doctree.findall(playground_node)):
            playground = PLAYGROUNDS[node["name"]]
            examples = list(playground.examples.items())[:2]
            frames = [(title, still(node["name"], scene)) for title, scene in examples]
            for _, frame in frames:
                frame["caption"] = frame["caption"].replace("\n", "; ")
            stills(app, node, f"Arena: {playground.title}", frames)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", render)
