"""A lab in print: two of its frames, side by side."""

import io
from base64 import b64decode
from pathlib import Path
from typing import Any

import numpy as np
from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx

from bookext.print.tex import latex
from bookext.source.labs import frame_index, heading, lab_node, save_frame

BLUR = 48  # pixels; on sharp pictures a thin line that moves far counts no more than one that moves a little


def live_version(app: Sphinx, node: nodes.Element) -> nodes.paragraph:
    """Says where the pictures move, with a link once the site has an address."""
    page: Any = node
    while page.parent and "docname" not in page:
        page = page.parent
    site: nodes.Node = nodes.Text("situs buku")
    if address := app.config.html_baseurl.rstrip("/"):
        anchor = "".join(f"#{name}" for name in node["ids"][:1])
        site = nodes.reference("", "", site, refuri=f"{address}/{page['docname']}.html{anchor}")
    return nodes.paragraph("", "Dua cuplikan. Versi interaktifnya ada di ", site, nodes.Text("."))


def stills(app: Sphinx, node: nodes.Element, title: str, frames: list[tuple[str, dict[str, str]]]) -> None:
    """Replace the node by a box of frames, each over its settings and its readout."""
    box = nodes.container(classes=["mlbooklab"])
    box += nodes.target(ids=node["ids"])  # LaTeX gives a container no label
    box += [nodes.paragraph("", "", nodes.strong("", title)), live_version(app, node), latex(r"\smallskip")]
    for settings, frame in frames:
        box += latex(rf"\mlbookstill{{{save_frame(Path(app.outdir), frame)}}}")
        box += nodes.paragraph("", "", nodes.emphasis("", settings))
        box += nodes.paragraph("", frame["caption"].replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"))
        box += nodes.inline("", "", latex(r"\end{minipage}\hfill"))
    node.parent.replace(node, box)


def contrast(lab: dict[str, Any], start: list[int]) -> list[int]:
    """The last control at its farther end, unless moving one control elsewhere shows clearly more.

    A full turn, or another sample of the same data, would repeat the first picture.
    """

    def picture(positions: list[int]) -> np.ndarray:
        png = b64decode(lab["frames"][frame_index(lab, positions)]["png"])
        return np.asarray(Image.open(io.BytesIO(png)).convert("L").reduce(BLUR), dtype=float)

    first, end = picture(start), len(lab["controls"][-1]["texts"]) - 1
    usual = [*start[:-1], end if 2 * start[-1] <= end else 0]
    moves = [
        [*start[:i], position, *start[i + 1 :]]
        for i, control in enumerate(lab["controls"])
        for position in range(len(control["texts"]))
    ]
    return max(moves, key=lambda move: np.linalg.norm(picture(move) - first) * (1.25 if move == usual else 1))


def render(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    for node in list(doctree.findall(lab_node)):
        lab, frames = node["lab"], []
        start = [control["start"] for control in lab["controls"]]
        for positions in (start, contrast(lab, start)):
            values = (
                f"{c['label']}: {c['texts'][i]}" for c, i in zip(lab["controls"], positions, strict=True)
            )
            frames.append(("; ".join(values), lab["frames"][frame_index(lab, positions)]))
        stills(app, node, heading(node), frames)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", render)
