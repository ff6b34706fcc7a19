"""Urutan kerja ``read_table``: cari kepala, pisahkan data, lalu baca tiap kolom."""

import re
import warnings
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from mlbook.errors import InputError
from mlbook.tables.cells import STORED, Row, Sheet, filled, sheets, tidy
from mlbook.tables.header import Header, headers, key
from mlbook.tables.headless import given_headers, looks_like_data
from mlbook.tables.numbers import BLANK, OTHER, SAMPLE, Column, is_word, is_wordy
from mlbook.tables.rows import data_rows, quoted
from mlbook.tables.spelling import SpellingWarning

CODES = [8888, 9999, -9999]  # Lazim dipakai untuk data kosong, misalnya oleh BMKG.
FAR_FROM_CODES = 2500  # Jika ada nilai lain sebesar ini, 8888 pun masuk akal sebagai angka biasa.
FEW_LABELS = 50  # Lebih dari ini, isinya nama, bukan golongan.
LIKE_THOUSANDS = re.compile(rf"-?1\d?\d?\.\d{{3}}{STORED}")
CODED = f"jauh di luar nilai lain. Tulis missing={CODES} jika itu kode data kosong, missing=None jika bukan."
NOT_NUMBER = "bukan angka. Perbaiki, tulis missing=[{!r}] jika artinya kosong, atau text=[{!r}] jika label."
HALF = 'mungkin ribuan yang dikira desimal oleh Excel. Ketik ulang tanpa titik, atau tulis decimal=".".'
TWO_WAYS = 'dapat dibaca dengan dua cara. Tulis decimal="," jika desimalnya koma, decimal="." jika titik.'
NO_HEADER = (
    'Jika berkas ini tanpa kepala tabel, tulis header=False lalu sebut kolomnya "kolom 1", "kolom 2", dan '
    'seterusnya; atau namai semua kolomnya, header=["a", "b", …]. Jika itu memang nama, tulis header=True.'
)


def read_table(
    path: str | Path,
    columns: str | Iterable[str | int],
    *,
    decimal: str | Mapping[str, str] | None = None,
    missing: float | str | Iterable[float | str] | None = (),
    text: str | Iterable[str] = (),
    sheet: str | None = None,
    header: bool | Row | None = None,
    total: bool | None = None,
    skip: int | Iterable[int] | None = None,
) -> pd.DataFrame:
    """Baca kolom ``columns`` dari berkas CSV, xlsx, atau xls: angka sebagai float, label sebagai teks.

    Sel kosong menjadi NaN. Catatan dan baris jumlah yang sudah pasti dilewati dengan pemberitahuan;
    yang meragukan ditanyakan. Pilihan berikut baru diperlukan jika sebuah pesan memintanya.

    decimal: "," atau ".", untuk angka seperti 1.234; boleh per kolom, misalnya {"harga": ","}.
    missing: kode atau kata yang berarti kosong, misalnya [8888, 9999]. None: 8888 dan 9999 angka biasa.
    text: kolom yang dibaca apa adanya sebagai teks, termasuk tanda "-".
    sheet: nama lembar Excel.
    header: False jika tidak ada kepala tabel, sehingga kolomnya bernama "kolom 1", "kolom 2", dan seterusnya;
        atau daftar nama untuk semua kolom berkas seperti itu. True: kepala yang diragukan sudah benar.
    total: True membuang baris yang tampak seperti jumlah, False mempertahankannya.
    skip: nomor baris lain yang bukan data, misalnya [2, 40]. Dengan [], yang meragukan tetap dibaca.
    """
    asked = {str(name): name for name in listed(columns)}
    as_text = set(map(str, listed(text)))
    given = decimal if isinstance(decimal, Mapping) else dict.fromkeys(asked, decimal)
    marks = {str(name): mark for name, mark in given.items()}
    if not asked or not {*as_text, *marks} <= asked.keys():
        raise InputError("Sebut tiap kolom di columns, termasuk yang disebut di text dan decimal.")
    if any(mark not in (None, ",", ".") for mark in marks.values()):
        raise InputError(f'decimal harus "," atau ".", bukan {decimal!r}.')
    if not isinstance(total, bool | None):
        raise InputError(f"total harus True atau False, bukan {total!r}. Nomor baris ditulis di skip.")
    if not (isinstance(header, bool | None) or isinstance(header, list | tuple) and any(header)):
        raise InputError(f"header harus True, False, atau daftar nama kolom, bukan {header!r}.")
    source, head = locate(sheets(Path(path).expanduser()), list(asked), sheet, header)
    rows = data_rows(source, head, total, None if skip is None else listed(skip))
    codes = None if missing is None else listed(missing)
    read = {}
    for name, [j] in head.matches.items():
        read[asked[name]] = read_column(rows[j].rename(name), marks.get(name), codes, name in as_text)
    table = pd.DataFrame(read)
    table.attrs["columns"] = filled(head.names)
    return table


def listed(value: object) -> list:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def locate(
    sources: list[Sheet], names: list[str], sheet: str | None, given: bool | Row | None = None
) -> tuple[Sheet, Header]:
    """Lembar dan kepala tabel yang memuat semua nama, masing-masing tepat satu kali."""
    titles = filled(source.name for source in sources)
    chosen = [source for source in sources if sheet in (None, source.name)]
    if given is None or given is True:
        found = [(s, header) for s in chosen for header in headers(s, names)]
    else:
        found = list(given_headers(chosen, names, given or []))
    if not found:
        raise InputError(f"Tidak ada tabel. Lembar di berkas ini: {titles or 'tidak ada (CSV)'}.")
    source, header = max(found, key=lambda pair: len(pair[1].matches))
    if given is None and looks_like_data(source, header):
        row = source.head[header.line - 1]
        raise InputError(f"{quoted(header.line, row)} tampak seperti data, bukan nama kolom. {NO_HEADER}")
    if absent := [name for name in names if name not in header.matches]:
        hint = f"{filled(header.names)[:100]}." + (f" Lembar: {titles}." if len(titles) > 1 else "")
        raise InputError(f"Kolom {absent} tidak ditemukan. Pilih dari kolom yang ada: {hint}")
    options = [s.name for s, other in found if s.name and len(other.matches) == len(names)]
    if len(options) > 1:
        raise InputError(f"Kolom itu ada di lembar {options}. Pilih satu, misalnya sheet={options[0]!r}.")
    if isinstance(given, list | tuple) and len(given) != header.width:
        advice = 'Namai semuanya dari kiri, dengan "" untuk yang tidak dipakai, atau tulis header=False.'
        raise InputError(f"header berisi {len(given)} nama, padahal ada {header.width} kolom. {advice}")
    for name, places in header.matches.items():
        if len(places) > 1:
            listing = ", ".join(f"{header.names[j]} (kolom ke-{j + 1})" for j in places)
            advice = "Tulis nama lengkapnya; jika sama, ubah salah satunya di berkas."
            raise InputError(f"Nama {name!r} cocok dengan beberapa kolom: {listing}. {advice}")
    return source, header._replace(confirmed=given is True)


def read_labels(name: object, cells: list[str], as_text: bool) -> list[str | float]:
    """Tanda "-" berarti kosong, kecuali di kolom yang diminta sebagai teks dan di samping kelas "+"."""
    texts = list(map(str.strip, tidy("\0".join(cells)).split("\0")))
    signs = [text for text in texts if not text[:1].isalnum()]
    blanks = {""} if as_text or "+" in signs else set(filter(BLANK.fullmatch, signs))
    classes = set(texts) - blanks if len(set(texts[:SAMPLE])) <= FEW_LABELS else []
    for _, group in groupby(sorted(classes, key=key), key):
        if len(same := sorted(group)) > 1:
            advice = "yang dihitung sebagai label berbeda. Jika sama, seragamkan ejaannya."
            warnings.warn(f"Kolom {name!r} memuat {same}, {advice}", SpellingWarning, stacklevel=4)
    return [np.nan if text in blanks else text for text in texts]


def read_column(source: pd.Series, decimal: str | None, missing: list | None, as_text: bool) -> Iterable:
    """Satu kolom sebagai angka atau label. Yang meragukan ditolak, dengan menyebut barisnya."""
    name, cells = source.name, source.tolist()
    if words := {str(code).strip().casefold() for code in missing or []}:
        cells = ["" if tidy(cell).casefold() in words else cell for cell in cells]
    dotted_code = re.match(r"(?i)(kode|code|kd)(\b|_)", name) and "." in "".join(cells)  # 32.1 bukan 32.10.
    if as_text or dotted_code or is_wordy(cells) or (column := Column(cells)).holds_codes():
        return read_labels(name, cells, as_text)

    def refuse(shapes: set[str], reason: str) -> None:
        if shapes:
            i = next(i for i, shape in enumerate(column.shapes) if shape in shapes)
            cell = tidy(cells[i])[:60]
            raise InputError(f"Kolom {name!r}, baris {source.index[i]}: {cell!r} {reason.format(cell, name)}")

    refuse(set(filter(is_word, column.distinct)), NOT_NUMBER)
    if decimal != "." and any(OTHER.get(f.marks, "?") in f.digits for f in column.forms.values()):
        refuse(set(filter(LIKE_THOUSANDS.fullmatch, column.forms)), HALF)
    if column.doubtful and not (decimal or column.shown_decimal()):
        refuse(column.doubtful, TWO_WAYS)
    values = column.values(decimal)
    values[np.isin(values, [code for code in missing or [] if not isinstance(code, str)])] = np.nan
    coded = np.isin(values, CODES)
    if missing is not None and coded.any() and not (np.abs(values[~coded]) > FAR_FROM_CODES).any():
        raise InputError(f"Kolom {name!r}, baris {source.index[coded][0]}: {values[coded][0]:.0f} {CODED}")
    if np.isnan(values).all():
        warnings.warn(f"Kolom {name!r} kosong. Jika berisi rumus, simpan ulang dari Excel.", stacklevel=3)
    return values
