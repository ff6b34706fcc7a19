"""Editable text: Markdown and its formulas as styled runs, and the room that they will take."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it.tree import SyntaxTreeNode
from matplotlib.font_manager import findfont
from PIL import ImageFont
from pptx.enum.lang import MSO_LANGUAGE_ID
from pptx.util import Pt

from bookext.site.linear import Run, styled

LINE = 1.25
CODE_FONT = "Courier New"
CODE = "`"  # in place of a run's level
BASELINES = {"_": "-25000", "^": "30000"}
# The builder may lack Arial, so text is measured in matplotlib's DejaVu Sans, which is about 13% wider.
ARIAL = 0.91


def runs(node: SyntaxTreeNode, bold: bool = False, italic: bool = False) -> Iterator[Run]:
    if node.type == "math_inline":  # kept on one line
        yield from (run._replace(text=run.text.replace(" ", "\xa0")) for run in styled(node.content))
    elif node.type == "code_inline":
        yield Run(node.content, bold, italic, CODE)
    elif node.type in ("text", "softbreak", "hardbreak"):
        yield Run(node.content if node.type == "text" else " ", bold, italic)
    else:
        for child in node.children:
            yield from runs(child, bold or node.type == "strong", italic or node.type == "em")


def merged(text: list[Run]) -> list[Run]:
    result: list[Run] = []
    for run in text:
        if result and result[-1][1:] == run[1:]:
            run = run._replace(text=result.pop().text + run.text)
        result.append(run)
    return result


def write(paragraph: Any, text: list[Run], size: float | None = None, colour: Any = None) -> None:
    """Without a size or a colour, the text takes its placeholder's."""
    if size:
        paragraph.line_spacing = Pt(size * LINE * 0.75)
    for run in merged(text):
        added = paragraph.add_run()
        added.text, font = run.text, added.font
        font.bold, font.italic = run.bold, run.italic  # never inherited: a bold letter is a vector
        font.language_id = MSO_LANGUAGE_ID.INDONESIAN
        if size:
            font.size = Pt(size * 0.75)
        if colour:
            font.color.theme_color = colour
        if run.level == CODE:
            font.name = CODE_FONT
        elif run.level:
            font._element.set("baseline", BASELINES[run.level])


@cache
def ems(text: str) -> float:
    return ruler().getlength(text) / 100 * ARIAL


@cache
def ruler() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(findfont("DejaVu Sans"), 100)


def length(run: Run) -> float:
    if run.level == CODE:
        return 0.6 * len(run.text)
    return ems(run.text) * (1.08 if run.bold else 1) * (0.67 if run.level else 1)


def width(text: list[Run], size: float) -> float:
    return size * sum(map(length, text))


def height(text: list[Run], size: float, room: float) -> float:
    words = [0.0]
    for run in text:
        for piece in re.split(r"( )", run.text):
            words += [0.0] * (piece == " ")
            words[-1] += size * length(run._replace(text=piece))
    lines, used = 1, 0.0
    for word in words:
        if used and used + word > room:
            lines, used = lines + 1, -size * ems(" ")
        used += word
    return lines * size * LINE
