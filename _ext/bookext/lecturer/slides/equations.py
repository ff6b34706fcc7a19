"""Equations for a wide screen: the phone's line breaks undone, and a derivation cut into its rows."""

import re

from bookext.lecturer.slides.deck import MATHS_SIZE
from bookext.site.typeset import typeset

STACK = re.compile(r"\\begin\{(aligned|gathered)\}(.*)\\end\{\1\}", re.S)
CONTINUATION = re.compile(r"\\\\(?:\[[^\]]*\])?\s*&\s*\\q?quad(?:\s*\{\})?")
LAST_MARK = re.compile(r"\s*(?<![\\{])[.,]\s*$")


def drawn(tex: str, display: bool = True) -> str:
    """As SVG, with room after a semicolon: from the back row, (1,5;0,5) is hard to part."""
    try:
        svg = typeset(re.sub(r"(?<!\\);(?!\s*\\[ ,;])", r";\\,", tex), display, "svg")
    except ValueError as error:
        raise ValueError(f"rumusnya tidak dapat dibaca. Pesan MathJax: {error}") from error
    if lacking := re.findall(r"<text[^>]*>([^<]*)", svg):
        raise ValueError(
            f"huruf rumus tidak punya '{lacking[0]}'. Tulis di luar rumus, atau dengan perintah TeX"
        )
    if 'width="100%"' in svg:
        raise ValueError(r"\tag tidak dapat dipakai; hanya persamaan dari buku yang bernomor")
    return svg


def size(tex: str) -> tuple[float, float]:
    box = re.findall(r'viewBox="\S+ \S+ (\S+) ([^"]+)"', drawn(tex))[0]
    return float(box[0]) * MATHS_SIZE / 1000, float(box[1]) * MATHS_SIZE / 1000


def widened(tex: str) -> str:
    return CONTINUATION.sub(" ", tex)


def split(tex: str, separator: str) -> list[str]:
    """At each separator that is outside every matrix or other environment."""
    parts: list[str] = []
    for piece in tex.split(separator):
        if parts and parts[-1].count(r"\begin") > parts[-1].count(r"\end"):
            parts[-1] += separator + piece
        else:
            parts.append(piece)
    return parts


def rows(tex: str) -> list[str]:
    """Each row as an equation of its own, indented so that the rows still line up."""
    stack = STACK.fullmatch(tex)
    lines = [re.sub(r"^\[[^\]]*\]", "", line) for line in split(stack[2], r"\\")] if stack else [tex]
    cells = [split(LAST_MARK.sub("", line), "&") for line in lines]
    lefts = [size(f"{{}}{row[0]}")[0] / MATHS_SIZE if len(row) > 1 else 0 for row in cells]
    return [
        rf"\hspace{{{max(lefts) - left:.3f}em}}{{{first}}}" + r"\quad ".join(rest)
        for left, (first, *rest) in zip(lefts, cells, strict=True)
    ]
