"""Dari berkas CSV atau Excel menjadi baris-baris berisi teks. Pustaka Excel baru dimuat jika diperlukan."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from charset_normalizer import from_bytes

from mlbook.errors import InputError

MAX_MB, MAX_CELLS = 100, 20_000_000  # Seluruh berkas dimuat ke memori, dan tiap sel menjadi teks.
HEAD_ROWS, HEAD_LETTERS = 100, 120_000  # Kepala tabel dicari sejauh ini.
STORED = "\u2063"  # Tanda tak terlihat di belakang angka yang disimpan Excel: titiknya pasti desimal.
NO_SEPARATOR = "\x1f"  # Tidak pernah diketik orang: "pemisah" untuk berkas satu kolom.
# Dua baris pertama berisi angka-angka yang hanya dipisahkan spasi, seperti di housing.data.
SPACED = re.compile(r"(\s*+(\w++ ++)?([-\d.]++ ++){2}[^;,|\n]*+\n){2}")
TOO_MANY_CELLS = "Ada lembar yang terbentang lebih dari 20 juta sel. Salin tabelnya saja ke berkas baru."
SAVE_AGAIN = "Buka di Excel atau Google Sheets, lalu simpan sebagai .xlsx tanpa kata sandi."

Row = Sequence[str]
Rows = Sequence[Row]
Table = pd.DataFrame  # Berisi teks; indeksnya nomor baris di berkas.
Suspects = dict[int, bool]  # Baris yang tampak bukan data, dengan True jika pasti.


class Sheet(NamedTuple):
    name: str
    head: Rows
    rows_after: Callable[[int], Iterable[Row]]
    separator: str = ""

    def splits_into(self, width: int) -> bool:
        """Pemisah yang tidak memisahkan apa pun bukanlah pemisah berkas ini."""
        return width > 1 or self.separator in ("", NO_SEPARATOR)


def sheets(path: Path) -> list[Sheet]:
    """Lembar-lembar Excel, atau satu bacaan CSV untuk tiap pemisah, mulai dari yang paling rata."""
    if not path.is_file():
        raise InputError(f"Berkas '{path}' tidak ditemukan. Periksa namanya; folder kerja: {Path.cwd()}.")
    try:
        parts = zipfile.ZipFile(path).infolist() if zipfile.is_zipfile(path) else []
        if max(path.stat().st_size, sum(part.file_size for part in parts)) > MAX_MB * 1e6:
            raise InputError(f"Isi berkas melebihi batas {MAX_MB} MB. Pecah berkas itu, atau pakai pandas.")
        data = path.read_bytes()
    except (PermissionError, zipfile.BadZipFile) as error:
        raise InputError(f"'{path.name}' rusak atau sedang dibuka. Tutup dulu di Excel.") from error
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # xlsx, xls
        return excel_sheets(data)
    # Contoh satu bita: yang dinilai hanya sah atau tidaknya penyandian.
    decoded = from_bytes(data, steps=1, chunk_size=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("Penyandian (encoding) berkas ini tidak dikenali. Simpan ulang sebagai CSV UTF-8.")
    if text.lstrip()[:1] in ("", "<"):
        raise InputError(f"Berkas kosong, atau isinya bukan CSV, xlsx, maupun xls. {SAVE_AGAIN}")
    separators = ";\t|," + NO_SEPARATOR
    if SPACED.match(text[:HEAD_LETTERS]):
        text, separators = "\n".join(map(str.strip, text.replace("\t", " ").split("\n"))), " "
    return sorted((text_sheet(text, mark) for mark in separators), key=evenness, reverse=True)


def text_sheet(text: str, separator: str) -> Sheet:
    def parsed(lines: io.StringIO, strict: bool = False) -> Iterator[Row]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    def rows_after(count: int) -> Iterator[Row]:
        lines = io.StringIO(text, newline=None)
        list(islice(parsed(lines), count))  # Judul boleh berpetik sesukanya.
        return parsed(lines, strict=True)

    head = islice(parsed(io.StringIO(text[:HEAD_LETTERS], newline=None)), HEAD_ROWS)
    return Sheet("", list(head), rows_after, separator)


def evenness(sheet: Sheet) -> int:
    return max(Counter(len(row) for row in sheet.head if len(row) > 1).values(), default=0)


def excel_sheets(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        return [excel_sheet(book.get_sheet_by_name(name, load_merged_cells=True), data) for name in names]
    except CalamineError as error:
        broken = f"Berkas ini rusak, terkunci, atau bukan berkas Excel. {SAVE_AGAIN}"
        raise InputError(TOO_MANY_CELLS if "Cell limit" in str(error) else broken) from error


def excel_sheet(sheet: Any, data: bytes) -> Sheet:
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
        raise InputError(TOO_MANY_CELLS)

    def texts(count: int | None = None) -> list[list[str]]:
        return [list(map(as_text, row)) for row in sheet.to_python(skip_empty_area=False, nrows=count)]

    def rows_after(count: int) -> Rows:
        rows = texts()
        for i, j, value, style in number_formats(data, sheet.name):
            if "%" in re.sub(r'"[^"]*"|[\\_*].', "", style):  # Excel menyimpan 5% sebagai 0,05.
                rows[i][j] = f"{100 * value:.15g}%{STORED}"
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for row in filter(any, rows[top + 1 : bottom + 1]):
                if top >= count and left < len(row):  # Sel yang digabung ke bawah berlaku di tiap barisnya.
                    row[left] = rows[top][left]
        return rows[count:]

    return Sheet(sheet.name, texts(HEAD_ROWS), rows_after)


def number_formats(data: bytes, name: str) -> Iterator[tuple[int, int, float, str]]:
    """Baris, kolom, nilai, dan format tiap sel angka. Calamine cepat, tetapi tidak membaca format."""
    if not data.startswith(b"PK"):
        import xlrd

        book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
        styles = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
        for i, row in enumerate(book.sheet_by_name(name).get_rows()):
            numbers = ((j, cell) for j, cell in enumerate(row) if cell.ctype == xlrd.XL_CELL_NUMBER)
            yield from ((i, j, cell.value, styles[cell.xf_index]) for j, cell in numbers)
        return
    part = zipfile.Path(io.BytesIO(data), "xl/styles.xml")
    if part.exists() and re.search(rb'%|numFmtId="(9|10)"', part.read_bytes()):  # Ada format persen.
        import openpyxl

        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
        sheet.reset_dimensions()
        cells = (cell for row in sheet.rows for cell in row if type(cell.value) in (int, float))
        yield from ((cell.row - 1, cell.column - 1, cell.value, cell.number_format) for cell in cells)


def as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    if not value.is_integer():
        return repr(value) + STORED
    return str(int(value)) + (STORED if value >= 1e15 else "")  # Supaya 16 digit tidak dikira NIK.


def tidy(cell: str) -> str:
    """Isi sel seperti yang dilihat orang."""
    return cell.replace(STORED, "").replace("\u200b", "").replace("\xa0", " ").strip()


def filled(row: Iterable[str]) -> list[str]:
    return list(filter(None, map(tidy, row)))
