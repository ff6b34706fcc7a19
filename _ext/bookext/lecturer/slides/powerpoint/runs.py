"""Editable text: Markdown and its formulas as styled runs, and the room that they will take."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.afmLib import AFM
from fontTools.agl import UV2AGL
from markdown_it.tree import SyntaxTreeNode
from matplotlib import get_data_path
from pptx.enum.lang import MSO_LANGUAGE_ID
from pptx.util import Pt

from bookext.site.linear import Run, styled

LINE = 1.25
CODE_FONT = "Courier New"
CODE = "`"  # in place of a run's level
BASELINES = {"_": "-25000", "^": "30000"}
OTHER_CHARACTER = 0.65  # in ems; a little more than most Greek letters and signs
SPARE = 1.01


def runs(node: SyntaxTreeNode, bold: bool = False, italic: bool = False) -> Iterator[Run]:
    if node.type == "math_inline":  # kept on one line
        yield from (run._replace(text=run.text.replace(" ", "\xa0")) for run in styled(node.content))
    elif node.type == "code_inline":
        yield Run(node.content, bold, italic, CODE)
    elif node.type in ("text", "softbreak", "hardbreak"):
        yield Run(node.content if node.type == "text" else "\n", bold, italic)
    elif node.type == "link":
        inside = (run for child in node.children for run in runs(child, bold, italic))
        yield from (run._replace(link=str(node.attrs["href"])) for run in inside)
    else:
        for child in node.children:
            yield from runs(child, bold or node.type == "strong", italic or node.type == "em")


def merged(text: list[Run]) -> list[Run]:
    result: list[Run] = []
    for run in text:
        if result and result[-1][1:] == run[1:] and "\n" not in (run.text, result[-1].text):
            run = run._replace(text=result.pop().text + run.text)
        result.append(run)
    return result


def write(paragraph: Any, text: list[Run], size: float | None = None, colour: Any = None) -> None:
    """Without a size or a colour, the text takes its placeholder's."""
    if size:
        paragraph.line_spacing = Pt(size * LINE * 0.75)
    for run in merged(text):
        if run.text == "\n":
            paragraph.add_line_break()
            continue
        added = paragraph.add_run()
        added.text, font = run.text, added.font
        font.bold, font.italic = run.bold, run.italic  # never inherited: a bold letter is a vector
        font.language_id = MSO_LANGUAGE_ID.INDONESIAN
        if size:
            font.size = Pt(size * 0.75)
        if colour:
            font.color.theme_color = colour
        if run.link:
            added.hyperlink.address = run.link
        if run.level == CODE:
            font.name = CODE_FONT
        elif run.level:
            font._element.set("baseline", BASELINES[run.level])


@cache
def metrics(bold: bool) -> AFM:
    """Helvetica has Arial's widths, and matplotlib ships its metrics."""
    return AFM(Path(get_data_path(), "fonts", "pdfcorefonts", f"Helvetica{'-Bold' * bold}.afm"))


@cache
def ems(character: str, bold: bool) -> float:
    name = UV2AGL.get(ord(character.replace("\xa0", " ")))
    return metrics(bold)[name][1] / 1000 if metrics(bold).has_char(name) else OTHER_CHARACTER


def length(run: Run) -> float:
    if run.level == CODE:
        return 0.6 * len(run.text)
    return sum(ems(character, run.bold) for character in run.text) * (0.67 if run.level else 1) * SPARE


def width(text: list[Run], size: float) -> float:
    return size * sum(map(length, text))


def words(text: list[Run]) -> list[list[Run]]:
    """Each but the first starts with the space or the line break before it."""
    found: list[list[Run]] = [[]]
    for run in text:
        for piece in filter(None, re.split(r"([ \n])", run.text)):
            if piece in " \n":
                found.append([])
            found[-1].append(run._replace(text=piece))
    return list(filter(None, found))


def height(text: list[Run], size: float, room: float) -> float:
    lines, used = 1, 0.0
    for word in words(text):
        bare = [run for run in word if run.text not in " \n"]
        if width(bare, size) > room:
            raise ValueError(f"'{''.join(run.text for run in bare)}' terlalu lebar untuk kolomnya")
        used += width(word, size)
        if used > room or word[0].text == "\n":
            lines, used = lines + 1, width(bare, size)
    return lines * size * LINE
