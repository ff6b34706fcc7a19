"""A Markdown table as an editable one."""

from typing import Any

from pptx.enum.text import PP_ALIGN

from bookext.lecturer.slides.deck import REASON_SIZE
from bookext.lecturer.slides.powerpoint import runs
from bookext.lecturer.slides.powerpoint.master import emu

ALIGNMENTS = {"text-align:right": PP_ALIGN.RIGHT, "text-align:center": PP_ALIGN.CENTER}
SIDE, ABOVE = 16, 7  # a cell's margins
SLACK = 4  # so that rounding wraps no cell


def column_widths(wanted: list[float], room: float) -> list[float]:
    """Narrow columns get what they want, and the wide ones share the rest."""
    fair = [min(width, room / len(wanted)) for width in wanted]
    share = min(1, (room - sum(fair)) / max(1, sum(wanted) - sum(fair)))
    return [least + share * (width - least) for least, width in zip(fair, wanted, strict=True)]


def table(page: Any, node: Any, left: float, top: float, room: float) -> Any:
    rows = [row.children for part in node.children for row in part.children]
    texts = [[list(runs.runs(cell, bold=cell.type == "th")) for cell in row] for row in rows]
    columns = list(zip(*texts, strict=True))
    wanted = [SLACK + max(runs.width(text, REASON_SIZE) for text in column) for column in columns]
    widths = column_widths(wanted, room - 2 * SIDE * len(columns))
    shape = page.shapes.add_table(len(rows), len(columns), emu(left), emu(top), 0, 0)
    for column, width in zip(shape.table.columns, widths, strict=True):
        column.width = emu(width + 2 * SIDE)
    for row, sources, line in zip(shape.table.rows, rows, texts, strict=True):
        heights = (runs.height(text, REASON_SIZE, width) for text, width in zip(line, widths, strict=True))
        row.height = emu(max(heights) + 2 * ABOVE)
        for cell, source, text in zip(row.cells, sources, line, strict=True):
            cell.margin_left = cell.margin_right = emu(SIDE)
            cell.margin_top = cell.margin_bottom = emu(ABOVE)
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = ALIGNMENTS.get(source.attrs.get("style"))
            runs.write(paragraph, text, REASON_SIZE)
    return shape
