"""The `reference` directive lists parts of mlbook, each with its signature and its plain-text docstring."""

import inspect
import pkgutil
import re
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

# A blank line, a line such as "sheet: …", or a formula that does not continue a sentence.
PARAGRAPH_BREAK = re.compile(r"\n\n|\n(?=\w+: )|(?<![a-z])\n(?=\w = )")


def resolve(name: str) -> Any:
    """What a dotted name inside mlbook stands for."""
    return pkgutil.resolve_name(f"mlbook.{name}")


def signature(name: str) -> str:
    """The call as a reader writes it: its last name alone, with no `self` and no annotations."""
    target, short = resolve(name), name.rpartition(".")[2]
    if isinstance(target, property):
        return short
    parameters = inspect.signature(target).parameters.values()
    plain = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return f"{short}{inspect.Signature(plain)}"


def paragraphs(docstring: str) -> list[nodes.paragraph]:
    """Backticks mark code, as does a leading "parameter: "; everything else stays text."""
    found = []
    for text in PARAGRAPH_BREAK.split(inspect.cleandoc(docstring)):
        parts = re.split(r"`+", re.sub(r"^([a-zC][a-z0-9_]*): ", r"`\1`: ", " ".join(text.split())))
        inline = [nodes.literal(part, part) if i % 2 else nodes.Text(part) for i, part in enumerate(parts)]
        found.append(nodes.paragraph("", "", *inline))
    return found


class Reference(SphinxDirective):
    """`:names:` holds dotted names, such as `SVM.fit` or `datasets.iris`, separated by spaces."""

    option_spec = {"names": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        entries = nodes.definition_list(support_smartquotes=False)  # "auto" is code, to be typed as it is
        for name in self.options["names"].split():
            target = resolve(name)
            self.env.note_dependency(inspect.getfile(getattr(target, "fget", target)))
            call = signature(name)
            entries += nodes.definition_list_item(
                "",
                nodes.term("", "", nodes.literal(call, call)),
                nodes.definition("", *paragraphs(target.__doc__)),
            )
        return [entries]


def setup(app: Sphinx) -> None:
    app.add_directive("reference", Reference)
