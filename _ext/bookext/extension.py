"""The Sphinx entry point: sets up each part of the book's build."""

from importlib import import_module
from typing import Any

from sphinx.application import Sphinx

# In order: handlers of one event and priority run as they are set up.
PARTS = [
    "source.execution",
    "source.identity",
    "source.labs",
    "source.quiz",
    "source.route",
    "source.playgrounds",
    "source.formulas",
    "source.reference",
    "site.labs",
    "site.quiz",
    "site.python.publish",
    "site.python.editors",
    "site.playgrounds",
    "site.folds",
    "site.maths",
    "site.glossary",
    "site.previews",
    "site.search",
    "site.progress",
    "site.offline.publish",
    "site.downloads",
    "site.assets",
    "site.styles",
    "print.labs",
    "print.playgrounds",
    "print.pdf",
    "lecturer.weekly",
    "lecturer.word",
    "lecturer.moodle",
    "lecturer.slides.publish",
]


def setup(app: Sphinx) -> dict[str, Any]:
    for part in PARTS:
        import_module(f"bookext.{part}").setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
