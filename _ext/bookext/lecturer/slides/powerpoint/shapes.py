"""Text boxes, pictures and code, each at a given place on a page."""

from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_AUTO_SIZE
from pygments.lexers import PythonLexer
from pygments.styles import get_style_by_name

from bookext.lecturer.slides import deck
from bookext.lecturer.slides.powerpoint import master, runs
from bookext.lecturer.slides.powerpoint.master import emu
from bookext.site.linear import Run

PADDING = 12  # inside a box that has a colour


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def text_box(page: Any, box: Box, lines: int = 1, *, colour: Any = None, placeholder: Any = None) -> Any:
    """With that many empty paragraphs."""
    shape = placeholder or page.shapes.add_textbox(0, 0, 0, 0)
    master.place(shape, *box)
    frame, margin = shape.text_frame, emu(PADDING if colour else 0)
    frame.text, frame.word_wrap, frame.auto_size = "\n" * (lines - 1), True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = margin
    if colour:
        shape.fill.solid()
        shape.fill.fore_color.theme_color = colour
    return shape


def label(page: Any, text: list[Run], size: float, colour: Any, left: float, top: float, room: float) -> Any:
    shape = text_box(page, Box(left, top, room, runs.height(text, size, room)))
    runs.write(shape.text_frame.paragraphs[0], text, size, colour)
    return shape


def image(page: Any, data: Any, alt: str, box: Box) -> Any:
    shape = page.shapes.add_picture(data, *map(emu, box))
    shape._element.nvPicPr.cNvPr.set("descr", alt)
    return shape


def picture(page: Any, picture: deck.Picture, site: Path) -> Any:
    """As large as the left column allows."""
    with Image.open(site / picture.sharpest) as file:
        scale = min(deck.PICTURE_WIDTH / file.width, (deck.BOTTOM - deck.TOP) / file.height)
        width, height = scale * file.width, scale * file.height
    left = deck.MARGIN + (deck.PICTURE_WIDTH - width) / 2
    return image(page, str(site / picture.sharpest), picture.alt, Box(left, deck.TOP, width, height))


def code(page: Any, code: deck.Code) -> None:
    style, lines = get_style_by_name(deck.CODE_STYLE), len(code.text.splitlines())
    box = Box(deck.MARGIN, deck.TOP, deck.PICTURE_WIDTH, lines * deck.CODE_SIZE * runs.LINE + 2 * PADDING)
    if box.top + box.height > deck.BOTTOM:
        raise ValueError(f"fungsinya terlalu panjang: {lines} baris")
    paragraphs = iter(text_box(page, box, lines, colour=master.PALE).text_frame.paragraphs)
    paragraph = next(paragraphs)
    for token, text in PythonLexer(ensurenl=False).get_tokens(code.text):
        if text == "\n":
            paragraph = next(paragraphs)
        runs.write(paragraph, [Run(text.strip("\n"), level=runs.CODE)], deck.CODE_SIZE)
        paragraph.runs[-1].font.color.rgb = RGBColor.from_string(style.style_for_token(token)["color"])
