"""Lay out one slide's body, from the top down, as slides.css does in the browser."""

import io
from pathlib import Path
from typing import Any

import resvg_py
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.xmlchemy import OxmlElement
from pygments.lexers import PythonLexer
from pygments.styles import get_style_by_name

from bookext.lecturer.slides import deck, equations
from bookext.lecturer.slides.deck import GAP, GUTTER, MARGIN, NUMBER_WIDTH, REASON_SIZE, TEXT_SIZE, TOP, WIDTH
from bookext.lecturer.slides.powerpoint import master, runs
from bookext.lecturer.slides.powerpoint.master import emu, place
from bookext.site.linear import Run, formula
from bookext.site.typeset import typeset

INDENT, ITEM_GAP = 48, 12
READOUT_SIZE = 24
SHARPNESS = 3  # an equation's pixels for each of the slide's
ALIGNMENTS = {"text-align:right": PP_ALIGN.RIGHT, "text-align:center": PP_ALIGN.CENTER}


def mark(paragraph: Any, tag: str, **attributes: str) -> None:
    """Sets a paragraph's bullet. The schema wants it after the spacing, so this comes last."""
    properties, bullet = paragraph._p.get_or_add_pPr(), OxmlElement(f"a:{tag}")
    indent = emu(INDENT * (tag != "buNone"))
    properties.attrib.update({"marL": str(indent), "indent": str(-indent)})
    bullet.attrib.update(attributes)
    properties.append(bullet)


def fill(shape: Any, colour: Any) -> None:
    shape.fill.solid()
    shape.fill.fore_color.theme_color = colour


class Sheet:
    def __init__(self, page: Any, slide: deck.Slide, site: Path) -> None:
        self.shapes, self.slide, self.site = page.shapes, slide, site
        self.left, self.top = WIDTH - MARGIN - slide.room, float(TOP)
        self.body = next((shape for shape in page.placeholders if shape != page.shapes.title), None)

    def box(self, *box: float, shape: Any = None, padding: float = 0) -> Any:
        shape = shape or self.shapes.add_textbox(0, 0, 0, 0)
        place(shape, *box)
        frame = shape.text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = emu(padding)
        return shape

    def label(self, text: list[Run], size: float, colour: Any, left: float, top: float, room: float) -> Any:
        shape = self.box(left, top, room, runs.height(text, size, room))
        runs.write(shape.text_frame.paragraphs[0], text, size, colour)
        return shape

    def image(self, data: Any, alt: str, *box: float) -> Any:
        shape = self.shapes.add_picture(data, *map(emu, box))
        shape._element.nvPicPr.cNvPr.set("descr", alt)
        return shape

    def picture(self, picture: deck.Picture) -> Any:
        with Image.open(self.site / picture.file) as image:
            scale = min(deck.PICTURE_WIDTH / image.width, (deck.BOTTOM - TOP) / image.height)
            width, height = scale * image.width, scale * image.height
        left = MARGIN + (deck.PICTURE_WIDTH - width) / 2
        return self.image(str(self.site / picture.file), picture.alt, left, TOP, width, height)

    def code(self, code: deck.Code) -> None:
        style, lines = get_style_by_name(deck.CODE_STYLE), code.text.splitlines()
        height = len(lines) * deck.CODE_SIZE * runs.LINE + 28
        if height > deck.BOTTOM - TOP:
            raise ValueError(f"fungsinya terlalu panjang: {len(lines)} baris")
        shape = self.box(MARGIN, TOP, deck.PICTURE_WIDTH, height, padding=14)
        fill(shape, master.PALE)
        shape.text_frame.text = "\n" * (len(lines) - 1)
        paragraphs = iter(shape.text_frame.paragraphs)
        paragraph = next(paragraphs)
        for token, text in PythonLexer(ensurenl=False).get_tokens(code.text):
            if text == "\n":
                paragraph = next(paragraphs)
            runs.write(paragraph, [Run(text.strip("\n"), level=runs.CODE)], deck.CODE_SIZE)
            paragraph.runs[-1].font.color.rgb = RGBColor.from_string(style.style_for_token(token)["color"])

    def text(self, block: deck.Text) -> list[Any]:
        node, padding = block.node, 12 * (block.style == "answer")
        if node.type == "table":
            return [self.table(node)]
        listed = node.type != "paragraph"
        lines = [list(runs.runs(item)) for item in (node.children if listed else [node])]
        room = self.slide.room - INDENT * listed - 2 * padding
        height = sum(runs.height(line, TEXT_SIZE, room) + ITEM_GAP for line in lines) - ITEM_GAP + 2 * padding
        shape = self.box(self.left, self.top, self.slide.room, height, shape=self.body, padding=padding)
        self.body = None
        if block.style == "answer":
            fill(shape, master.GREEN)
        for i, line in enumerate(lines):
            paragraph = shape.text_frame.add_paragraph() if i else shape.text_frame.paragraphs[0]
            runs.write(paragraph, line, TEXT_SIZE)
            paragraph.space_before = emu(ITEM_GAP * bool(i))
            if node.type == "ordered_list":
                scheme = "alphaUcPeriod" if block.style == "options" else "arabicPeriod"
                mark(paragraph, "buAutoNum", type=scheme, startAt=str(node.attrs.get("start", 1)))
            elif listed:
                mark(paragraph, "buChar", char="•")
            else:
                mark(paragraph, "buNone")
        return [shape]

    def table(self, node: Any) -> Any:
        rows = [row.children for part in node.children for row in part.children]
        texts = [[list(runs.runs(cell, bold=cell.type == "th")) for cell in row] for row in rows]
        wanted = [
            max(runs.width(text, REASON_SIZE) for text in column) for column in zip(*texts, strict=True)
        ]
        spare = self.slide.room - 36 * len(wanted)
        widths = [min(width, spare / len(wanted)) for width in wanted]  # narrow columns never wrap
        share = min(1, (spare - sum(widths)) / max(1, sum(wanted) - sum(widths)))
        widths = [width + share * (whole - width) + 4 for width, whole in zip(widths, wanted, strict=True)]
        shape = self.shapes.add_table(len(rows), len(widths), emu(self.left), emu(self.top), 0, 0)
        for column, width in zip(shape.table.columns, widths, strict=True):
            column.width = emu(width + 32)
        for row, sources, line in zip(shape.table.rows, rows, texts, strict=True):
            row.height = emu(14 + max(map(runs.height, line, [REASON_SIZE] * len(line), widths)))
            for cell, source, text in zip(row.cells, sources, line, strict=True):
                cell.margin_left = cell.margin_right = emu(16)
                cell.margin_top = cell.margin_bottom = emu(7)
                paragraph = cell.text_frame.paragraphs[0]
                paragraph.alignment = ALIGNMENTS.get(source.attrs.get("style"))
                runs.write(paragraph, text, REASON_SIZE)
        return shape

    def equation(self, block: deck.Equation) -> list[Any]:
        indent, start = GUTTER * (not self.slide.visual), self.slide.reasons_at
        room, (width, height) = self.slide.room - NUMBER_WIDTH, equations.size(block.tex)
        scale = min(1, (room - indent) / width)
        width, height, middle = scale * width, scale * height, self.top + scale * height / 2
        shapes = []
        if block.reason:
            reason = list(runs.runs(block.reason))
            if start:
                tall = runs.height(reason, REASON_SIZE, room - start)
                middle = self.top + max(height, tall) / 2
                box = self.left + start, middle - tall / 2, room - start
            else:
                box = self.left + indent, self.top + height + 8, room - indent
            shapes.append(self.label(reason, REASON_SIZE, master.BLUE, *box))
        if block.number:
            shapes.append(
                self.label([Run(block.number)], 20, master.GREY, self.left + room, middle - 12, NUMBER_WIDTH)
            )
            shapes[-1].text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT
        svg = typeset(block.tex, True, "svg").replace("currentColor", f"#{master.COLOURS['dk1']}")
        png = resvg_py.svg_to_bytes(svg, width=round(SHARPNESS * width), skip_system_fonts=True)
        top = middle - height / 2
        return [
            self.image(io.BytesIO(png), formula(block.tex), self.left + indent, top, width, height),
            *shapes,
        ]

    def stop(self, block: deck.Stop) -> list[Any]:
        """The picture and the readout cover those of the stop before; the remarks add up."""
        stops = [stop for step in self.slide.steps for stop in step if isinstance(stop, deck.Stop)]

        def lines(stop: deck.Stop) -> list[list[Run]]:
            return [[Run(stop.description, bold=True)], *([Run(line)] for line in stop.readout.splitlines())]

        room = self.slide.room - 24
        height = 24 + max(
            sum(runs.height(line, READOUT_SIZE, room) for line in lines(stop)) for stop in stops
        )
        picture, readout = (
            self.picture(block.picture),
            self.box(self.left, TOP, room + 24, height, padding=12),
        )
        fill(readout, master.PALE)
        for i, line in enumerate(lines(block)):
            frame = readout.text_frame
            runs.write(frame.add_paragraph() if i else frame.paragraphs[0], line, READOUT_SIZE)
        top = max(self.top - ITEM_GAP, TOP + height + GAP)
        remark = [Run(f"{' · '.join(block.setting.values())}: ", bold=True), *runs.runs(block.remark)]
        return [picture, readout, self.label(remark, READOUT_SIZE, master.BLUE, self.left, top, room + 24)]

    def add(self, block: deck.Block) -> list[Any]:
        """Returns the block's shapes."""
        match block:
            case deck.Text():
                shapes = self.text(block)
            case deck.Equation():
                shapes = self.equation(block)
            case deck.Stop():
                shapes = self.stop(block)
        column = [shape for shape in shapes if shape.left >= emu(self.left)]
        bottom = max(shape.top + shape.height for shape in column) / emu(1)
        if bottom > deck.BOTTOM + 1:
            raise ValueError("isinya tidak muat; ringkas, atau bagi menjadi dua salindia")
        self.top = bottom + GAP
        return shapes
