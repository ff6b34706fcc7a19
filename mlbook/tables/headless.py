"""Berkas tanpa kepala tabel, seperti iris.data: baris pertamanya sudah data."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from statistics import mode

from mlbook.tables.cells import Row, Rows, Sheet, filled, tidy
from mlbook.tables.header import Header, match
from mlbook.tables.numbers import YEAR, form, is_numeric, is_word

SHAPE = str.maketrans("123456789", "000000000")


def given_headers(sheets: list[Sheet], wanted: list[str], given: Row) -> Iterator[tuple[Sheet, Header]]:
    """Kepala pengganti untuk tiap lembar: nama dari pembaca, atau "kolom 1", "kolom 2", dan seterusnya."""
    for sheet in sheets:
        widths = [len(row) for row in sheet.head if filled(row)]
        if widths and sheet.splits_into(width := mode(widths)):
            names = list(map(str, given)) or [f"kolom {j + 1}" for j in range(width)]
            yield sheet, Header(*match([names], wanted), line=0, end=0, width=width)


def looks_like_data(sheet: Sheet, header: Header) -> bool:
    """Apakah baris yang dikira kepala itu serupa dengan baris-baris di bawahnya."""
    top = list(map(tidy, sheet.head[header.line - 1]))
    below = [row for row in sheet.head[header.end :] if filled(row) != filled(top)]
    numbers, classes, headings = [], 0, 0
    for name, cell, *under in zip_longest(header.names, top, *below, fillvalue=""):
        column = filled(under)
        if is_word(cell) and cell in column:  # Misalnya Iris-setosa.
            classes += 1
        elif is_word(name) and is_numeric(column):
            headings += 1
        elif column and form(cell) and (not YEAR.fullmatch(cell) or all(map(YEAR.fullmatch, column))):
            numbers.append(cell)  # Tahun hanya dihitung di atas tahun-tahun lain.
    values = 0 if are_codes(numbers, top, below) else len(numbers)
    return classes + values > 2 * headings  # Di antara banyak data, satu kata bisa saja salah ketik.


def are_codes(numbers: Row, top: Row, below: Rows) -> bool:
    """Nomor urut, atau kode seperti 3301 dan 1.2 di samping label, yang tiada bandingnya di bawah."""
    if counts_up(top) and all(map(str.isdigit, numbers)):
        return not any(map(counts_up, below))
    shapes = {cell.translate(SHAPE) for row in below for cell in filled(row)}
    stand_out = not any(cell.translate(SHAPE) in shapes for cell in numbers)
    return stand_out and not form(top[0]) and len(set(numbers)) == len(numbers) > 1


def counts_up(row: Row) -> bool:
    numbers = [int(cell) for cell in filled(row) if form(cell) and cell.isdigit()]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
