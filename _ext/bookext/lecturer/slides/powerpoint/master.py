"""python-pptx's blank presentation, restyled as the book's: 16:9, with its font and colours in the theme."""

import re
from typing import Any

from pptx import Presentation
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu

from bookext.lecturer.slides.deck import BOTTOM, HEIGHT, MARGIN, TEXT_SIZE, TITLE_SIZE, TOP, WIDTH

DARK, PALE = MSO_THEME_COLOR.TEXT_2, MSO_THEME_COLOR.BACKGROUND_2
BLUE, GREY = MSO_THEME_COLOR.ACCENT_1, MSO_THEME_COLOR.ACCENT_3
GOLD, GREEN = MSO_THEME_COLOR.ACCENT_4, MSO_THEME_COLOR.ACCENT_5
COLOURS = {
    "dk1": "1B2430",
    "dk2": "0B3F60",
    "lt2": "F3F6F8",
    "accent1": "0063A0",
    "accent2": "00704F",
    "accent3": "55606C",
    "accent4": "FFC857",
    "accent5": "E0F3EC",
    "accent6": "D55E00",
}
OPENING, CONTENT, TITLE_ONLY = "Judul", "Judul dan isi", "Judul saja"
LAYOUTS = {0: OPENING, 1: CONTENT, 5: TITLE_ONLY}
THUMBNAIL = RELATIONSHIP_TYPE.THUMBNAIL
FULL = WIDTH - 2 * MARGIN


def emu(pixels: float) -> Emu:
    return Emu(round(pixels * 9525))


def place(shape: Any, *box: float) -> None:
    shape.left, shape.top, shape.width, shape.height = map(emu, box)


def style(
    shape: Any, box: tuple[float, ...], size: float, colour: str, *, bold: bool = False, align: str = "l"
) -> None:
    """Sets a placeholder's place and the look of its first level, which slides inherit."""
    place(shape, *box)
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    body, levels = frame._txBody[:2]
    body.set("anchor", "t")
    level = (
        f'<a:lvl1pPr {nsdecls("a")} algn="{align}" marL="0" indent="0"><a:buNone/>'
        f'<a:defRPr sz="{size * 75:.0f}" b="{bold:d}">'
        f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill></a:defRPr></a:lvl1pPr>'
    )
    levels[:] = [parse_xml(level)]


def set_theme(master: Any) -> None:
    part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = part.blob.decode().replace('<a:latin typeface="Calibri"', '<a:latin typeface="Arial"')
    for name, colour in COLOURS.items():
        xml = re.sub(rf"(<a:{name}>).*?(</a:{name}>)", rf'\1<a:srgbClr val="{colour}"/>\2', xml, flags=re.S)
    part._blob = xml.encode()


def add_notes_master(presentation: Any) -> None:
    """python-pptx makes one for 4:3 slides, and does not list it in the presentation."""
    notes = presentation.notes_master
    picture = next(s for s in notes.placeholders if s.placeholder_format.type == PP_PLACEHOLDER.SLIDE_IMAGE)
    place(picture, 40, 72, WIDTH / 2, HEIGHT / 2)
    link = presentation.part.relate_to(notes.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listed = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
    presentation.element.sldMasterIdLst.addnext(parse_xml(listed))


def blank() -> Any:
    presentation: Any = Presentation()
    presentation.slide_width, presentation.slide_height = emu(WIDTH), emu(HEIGHT)
    del presentation.element.sldSz.attrib["type"]
    for index, layout in enumerate(list(presentation.slide_layouts)):
        if index in LAYOUTS:
            layout.name = LAYOUTS[index]
        else:
            presentation.slide_layouts.remove(layout)
    package = presentation.part.package
    package.drop_rel(package.relate_to(package.part_related_by(THUMBNAIL), THUMBNAIL))  # of a blank slide
    add_notes_master(presentation)
    master = presentation.slide_master
    set_theme(master)
    title, body, date, footer, number = master.placeholders
    style(title, (MARGIN, 58, FULL, 56), TITLE_SIZE, "tx2", bold=True)
    style(body, (MARGIN, TOP, FULL, BOTTOM - TOP), TEXT_SIZE, "tx1")
    style(footer, (MARGIN, 682, 900, 24), 17, "accent3")
    style(date, (MARGIN + 900, 682, 180, 24), 17, "accent3")
    style(number, (WIDTH - MARGIN - 80, 682, 80, 24), 17, "accent3", align="r")
    opening = presentation.slide_layouts.get_by_name(OPENING)
    opening.background.fill.solid()
    opening.background.fill.fore_color.theme_color = DARK
    title, subtitle, *_ = opening.placeholders
    style(title, (96, 218, WIDTH - 192, 170), 68, "bg1", bold=True)
    style(subtitle, (96, 400, WIDTH - 192, 160), 28, "bg1")
    return presentation
