"""Stack a slide's blocks from the top down, as slides.css does in the browser."""

import io
from pathlib import Path
from typing import Any

import resvg_py
from pptx.enum.text import PP_ALIGN
from pptx.oxml.xmlchemy import OxmlElement

from bookext.lecturer.slides import deck, equations
from bookext.lecturer.slides.deck import GAP, GUTTER, MARGIN, NUMBER_WIDTH, REASON_SIZE, TEXT_SIZE, TOP, WIDTH
from bookext.lecturer.slides.powerpoint import master, runs, shapes
from bookext.lecturer.slides.powerpoint.master import emu
from bookext.lecturer.slides.powerpoint.shapes import PADDING, Box
from bookext.lecturer.slides.powerpoint.table import table
from bookext.site.linear import Run, formula

INDENT, ITEM_GAP = 48, 12
READOUT_SIZE, NUMBER_SIZE = 24, 20
SHARPNESS = 3  # an equation's pixels for each of the slide's


def set_bullet(paragraph: Any, block: deck.Text) -> None:
    """The schema wants the bullet after the spacing, so this comes last."""
    if block.node.type == "ordered_list":
        bullet = OxmlElement("a:buAutoNum")
        bullet.set("type", "alphaUcPeriod" if block.style == "options" else "arabicPeriod")
        bullet.set("startAt", str(block.node.attrs.get("start", 1)))
    elif block.node.type == "bullet_list":
        bullet = OxmlElement("a:buChar")
        bullet.set("char", "•")
    else:
        return
    properties = paragraph._p.get_or_add_pPr()
    properties.attrib.update({"marL": str(emu(INDENT)), "indent": str(-emu(INDENT))})
    properties.append(bullet)


def readout(stop: deck.Stop) -> list[list[Run]]:
    controls = [[Run(control, bold=True)] for control in stop.setting.split(" | ")]
    return controls + [[Run(line)] for line in stop.readout.splitlines()]


class Column:
    """The first text goes into the page's own placeholder, and so shows in PowerPoint's outline."""

    def __init__(self, page: Any, slide: deck.Slide, site: Path) -> None:
        self.page, self.slide, self.site = page, slide, site
        self.left, self.top, self.room = WIDTH - MARGIN - slide.room, float(TOP), slide.room
        self.placeholder = next((shape for shape in page.placeholders if shape != page.shapes.title), None)

    def text(self, block: deck.Text) -> Any:
        listed, colour = block.node.type != "paragraph", master.GREEN if block.style == "answer" else None
        lines = [list(runs.runs(item)) for item in (block.node.children if listed else [block.node])]
        padding = 2 * PADDING if colour else 0
        heights = [runs.height(line, TEXT_SIZE, self.room - INDENT * listed - padding) for line in lines]
        box = Box(self.left, self.top, self.room, sum(heights) + ITEM_GAP * (len(lines) - 1) + padding)
        shape = shapes.text_box(self.page, box, len(lines), colour=colour, placeholder=self.placeholder)
        self.placeholder = None
        for i, paragraph in enumerate(shape.text_frame.paragraphs):
            runs.write(paragraph, lines[i], TEXT_SIZE)
            paragraph.space_before = emu(ITEM_GAP if i else 0)
            set_bullet(paragraph, block)
        return shape

    def equation(self, block: deck.Equation) -> list[Any]:
        left, right = self.left + (0 if self.slide.visual else GUTTER), self.left + self.room - NUMBER_WIDTH
        width, height = equations.size(block.tex)
        scale = min(1, (right - left) / width)
        box, made = Box(left, self.top, scale * width, scale * height), []
        if block.reason:
            reason, top = list(runs.runs(block.reason)), box.top + box.height + 8
            if self.slide.reasons_at:  # beside the row, and level with its middle
                left = self.left + self.slide.reasons_at
                taller = runs.height(reason, REASON_SIZE, right - left) - box.height
                box, top = box._replace(top=self.top + max(0, taller) / 2), self.top + max(0, -taller) / 2
            made.append(shapes.label(self.page, reason, REASON_SIZE, master.BLUE, left, top, right - left))
        if block.number:
            top, number = box.top + (box.height - NUMBER_SIZE * runs.LINE) / 2, [Run(block.number)]
            made.append(shapes.label(self.page, number, NUMBER_SIZE, master.GREY, right, top, NUMBER_WIDTH))
            made[-1].text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT
        svg = equations.drawn(block.tex).replace("currentColor", f"#{master.COLOURS['dk1']}")
        png = resvg_py.svg_to_bytes(svg, width=round(SHARPNESS * box.width), skip_system_fonts=True)
        return [shapes.image(self.page, io.BytesIO(png), formula(block.tex), box), *made]

    def stop(self, block: deck.Stop) -> list[Any]:
        """The picture and the readout cover those of the stop before; the remarks add up."""
        stops = [stop for step in self.slide.steps for stop in step if isinstance(stop, deck.Stop)]
        inside = self.room - 2 * PADDING
        tallest = max(sum(runs.height(line, READOUT_SIZE, inside) for line in readout(s)) for s in stops)
        box, lines = Box(self.left, TOP, self.room, tallest + 2 * PADDING), readout(block)
        panel = shapes.text_box(self.page, box, len(lines), colour=master.PALE)
        for paragraph, line in zip(panel.text_frame.paragraphs, lines, strict=True):
            runs.write(paragraph, line, READOUT_SIZE)
        top = max(self.top - ITEM_GAP, TOP + box.height + GAP)
        text = [Run(f"{stops.index(block) + 1}. ", bold=True), *runs.runs(block.remark)]
        remark = shapes.label(self.page, text, READOUT_SIZE, master.BLUE, self.left, top, self.room)
        return [shapes.picture(self.page, block.picture, self.site), panel, remark]

    def add(self, block: deck.Block) -> list[Any]:
        """Returns the block's shapes."""
        match block:
            case deck.Text() if block.node.type == "table":
                made = [table(self.page, block.node, self.left, self.top, self.room)]
            case deck.Text():
                made = [self.text(block)]
            case deck.Equation():
                made = self.equation(block)
            case deck.Stop():
                made = self.stop(block)
        bottom = max(shape.top + shape.height for shape in made if shape.left >= emu(self.left)) / emu(1)
        if bottom > deck.BOTTOM + 1:
            raise ValueError("isinya tidak muat; ringkas, atau bagi menjadi dua salindia")
        self.top = bottom + GAP
        return made
