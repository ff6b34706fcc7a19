"""The site's styles and scripts, and small figures that load when reached."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx
from sphinx.config import Config

HERE = Path(__file__).parent


def configure(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(HERE / "static"))
    config.templates_path.insert(0, str(HERE / "templates"))
    # Sphinx looks for sphinx.js under the working directory, and for sphinx.po under the book's.
    config.locale_dirs = [str(app.srcdir / folder) for folder in config.locale_dirs]


def load_lazily(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for image in doctree.findall(nodes.image):
        image["loading"] = "lazy"
        image["classes"].append("dark-light")  # the theme leaves such an image's colours alone


def reserve_room(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """A browser keeps room for a picture yet to load only if its size is in attributes."""
    if "body" in context:
        size = r'(<img [^>]*)style="width: (\d+)px; height: (\d+)px;"'
        context["body"] = re.sub(size, r'\1width="\2" height="\3"', context["body"])


def shrink_figures(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format != "html" or error is not None:
        return
    for path in Path(app.outdir).glob("_images/*.png"):
        with Image.open(path) as figure:
            if figure.mode != "P":
                # The octree's files are smaller, but it merges a pale grey with the white around it.
                figure.convert("RGB").quantize(256, Image.Quantize.MEDIANCUT).save(path)


def setup(app: Sphinx) -> None:
    for sheet in ("icons.css", "book.css", "interactive.css"):
        app.add_css_file(sheet, priority=900)
    app.add_js_file("theme.js", defer="defer")
    app.add_js_file("book.js", defer="defer")
    app.connect("config-inited", configure)
    app.connect("doctree-resolved", load_lazily)
    app.connect("html-page-context", reserve_room)
    app.connect("build-finished", shrink_figures)
