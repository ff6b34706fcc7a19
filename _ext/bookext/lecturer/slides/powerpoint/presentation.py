"""Put a deck's slides, their clicks and their notes into one file."""

from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from jinja2 import Template
from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml

from bookext.lecturer.slides.deck import (
    CREDIT,
    KINDS,
    MARGIN,
    TEXT_SIZE,
    TITLE_SIZE,
    Code,
    Deck,
    LiveLab,
    Picture,
    Slide,
    Text,
)
from bookext.lecturer.slides.powerpoint import master, runs, shapes
from bookext.lecturer.slides.powerpoint.column import Column
from bookext.lecturer.slides.text import words
from bookext.site.linear import Run

CLICKS = Template(Path(__file__).with_name("clicks.xml").read_text(encoding="utf-8"))


def add_page(presentation: Any, layout: str, title: list[Run], notes: list[str]) -> Any:
    page = presentation.slides.add_slide(presentation.slide_layouts.get_by_name(layout))
    runs.write(page.shapes.title.text_frame.paragraphs[0], title)
    page.notes_slide.notes_text_frame.text = "\n".join(notes)
    return page


def add_number(page: Any) -> None:
    """A new slide leaves out its layout's number."""
    *_, number = page.slide_layout.placeholders
    copy = deepcopy(number._element)
    copy.nvSpPr.cNvPr.id = max(shape.shape_id for shape in page.shapes) + 1
    page.shapes._spTree.append(copy)


def add_kind(page: Any, slide: Slide, address: str) -> None:
    lab = slide.visual if isinstance(slide.visual, LiveLab) else None
    text = [Run(lab.name if lab else slide.kind, bold=True)]
    (run,) = shapes.label(page, text, 22, None, MARGIN, 28, master.FULL).text_frame.paragraphs[0].runs
    run.font.color.rgb = RGBColor.from_string(KINDS[slide.kind])
    if lab and address:
        run.hyperlink.address = f"{address.rstrip('/')}/{lab.address}"


def add_slide(presentation: Any, deck: Deck, slide: Slide, site: Path, address: str) -> None:
    title = list(runs.runs(slide.title, bold=True))
    if runs.width(title, TITLE_SIZE) > master.FULL:
        raise ValueError("judulnya lebih dari satu baris")
    has_text = any(isinstance(b, Text) and b.node.type != "table" for step in slide.steps for b in step)
    page = add_page(presentation, master.CONTENT if has_text else master.TITLE_ONLY, title, slide.notes)
    add_kind(page, slide, address)
    if isinstance(slide.visual, Picture):
        shapes.picture(page, slide.visual, site)
    elif isinstance(slide.visual, Code):
        shapes.code(page, slide.visual)
    column = Column(page, slide, site)
    _, *steps = ([shape for block in step for shape in column.add(block)] for step in slide.steps)
    if clicks := [step for step in steps if step]:
        page._element.append(parse_xml(CLICKS.render(clicks=clicks, serial=count(1).__next__).strip()))
    shapes.label(page, [Run(deck.footer(slide))], 17, master.GREY, MARGIN, 682, master.FULL - 80)
    add_number(page)


def write(deck: Deck, site: Path, address: str) -> None:
    """With the site's `address`, each lab's name links to the live lab."""
    presentation = master.blank()
    about = presentation.core_properties
    about.title, about.author, about.language = f"{deck.occasion}: {deck.title}", deck.author, "id-ID"
    about.created = about.modified = datetime.now(UTC)
    about.last_modified_by = about.comments = ""
    opening = add_page(presentation, master.OPENING, [Run(deck.title, bold=True)], deck.notes)
    opening.placeholders[1].text = f"{deck.book}\n{deck.author}"
    shapes.label(opening, [Run(deck.occasion, bold=True)], TEXT_SIZE, master.GOLD, 96, 170, master.FULL - 80)
    shapes.label(opening, [Run(CREDIT)], 20, master.PALE, 96, 640, master.FULL - 80)
    for slide in deck.slides:
        try:
            add_slide(presentation, deck, slide, site, address)
        except ValueError as error:
            raise ValueError(f"salindia '{words(slide.title)}': {error}") from error
    presentation.save(site / "chapters" / f"{deck.name}.pptx")
