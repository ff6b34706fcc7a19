"""Memilih baris data: yang pasti bukan data dilewati, yang meragukan ditanyakan, dan sisanya dibaca."""

import csv
import re
import warnings
from itertools import pairwise, takewhile

import numpy as np

from mlbook.errors import InputError
from mlbook.tables.cells import Row, Rows, Sheet, Suspects, Table, filled, tidy
from mlbook.tables.header import Header, keys
from mlbook.tables.notes import notes
from mlbook.tables.numbers import SAMPLE, form, has_values, is_numeric, is_word
from mlbook.tables.total import totals

HEADER, NOTE, TOTAL = "kepala tabel", "catatan", "jumlah atau rangkuman"


def data_rows(sheet: Sheet, header: Header, total: bool | None, skip: list | None) -> Table:
    table, uneven = grid(sheet, header)
    if wrong := [n for n in skip or [] if type(n) is bool or n not in table.index]:
        raise InputError(f"skip menyebut {wrong}, yang bukan nomor baris di bawah kepala tabel.")
    table = table.drop(skip) if skip else table
    table, doubts = sifted(table, stray_headers(table, sheet.head[: header.end], header.names), HEADER)
    table, more = sifted(table, notes(table, header.names), NOTE)
    doubts |= more | shifted(table, uneven, header, sheet.separator)
    if skip is None:
        ask(table, doubts, f"skip={sorted(doubts)}", "skip=[]")

    found = {} if total is False else totals(table, header.names)
    if total:
        found = dict.fromkeys(found or table.index[-1:], True)
    table, doubts = sifted(table, found, TOTAL)
    gone = [*(skip or []), *sorted(found.keys() - doubts.keys())]
    ask(table, doubts, "total=True", f"total=False, skip={gone}" if gone else "total=False")
    if table.empty:
        raise InputError(f"Tidak ada data di bawah kepala tabel (baris {header.end}). Periksa isi berkasnya.")
    return table


def sifted(table: Table, suspects: Suspects, kind: str) -> tuple[Table, dict[int, str]]:
    """Tabel tanpa baris yang pasti bukan data, dan baris yang masih meragukan."""
    if sure := sorted(n for n in suspects if suspects[n]):
        more = f" beserta {len(sure) - 1} baris lagi" if len(sure) > 1 else ""
        advice = " Jika itu data, tulis total=False." if kind == TOTAL else ""
        first = quoted(sure[0], table.loc[sure[0]])
        warnings.warn(f"{first}{more} dianggap {kind} dan dilewati.{advice}", stacklevel=4)
        table = table.drop(sure)
    return table, {n: kind for n in suspects if not suspects[n]}


def ask(table: Table, doubts: dict[int, str], drop: str, keep: str) -> None:
    if lines := sorted(n for n in doubts if n in table.index):
        said = " ".join(f"{quoted(n, table.loc[n])} mungkin {doubts[n]}." for n in lines[:2])
        more = f" Seluruhnya {len(lines)} baris: {lines[:40]}." if len(lines) > 2 else ""
        raise InputError(f"{said}{more} Tulis {drop} untuk membuangnya, atau {keep} jika itu data.")


def quoted(n: int, row: Row) -> str:
    text = " | ".join(filled(row)).replace("\n", " ")
    return f"Baris {n} ({text[:60]})"


def grid(sheet: Sheet, header: Header) -> tuple[Table, dict[int, Row]]:
    """Tabel selebar kepalanya, dan bentuk asli tiap baris yang lebarnya lain atau berganti baris."""
    n, width = header.end, len(header.names)
    lines, uneven = [], {}
    cells: list[str] = []
    try:
        for n, row in enumerate(sheet.rows_after(header.end), header.end + 1):
            text = "".join(row)
            if len(row) != width or "\n" in text:
                uneven[n], row = row, [*row, *[""] * width][:width]
                text = "".join(row)
            if text[:1].isalnum() or tidy(text):
                lines.append(n)
                cells += row
    except csv.Error as error:
        advice = "Hapus petik itu, atau tulis dua kali di dalam sel yang diapit petik."
        raise InputError(f'Ada petik (") di baris {n + 1} yang nyasar. {advice}') from error
    array = np.array(cells, object).reshape(-1, width)
    left = next(j for j in range(width) if header.names[j] or any(array[:SAMPLE, j]))
    return Table(array, np.array(lines, int), dtype=object, copy=False).loc[:, left:], uneven


def stray_headers(table: Table, head: Rows, names: Row) -> Suspects:
    """Kepala yang terulang: pasti jika sama. Baris pertama tanpa nilai dan tanpa label juga meragukan."""
    stub, known, found = table.columns[0], list(map(keys, head)), {}
    starts = [case(row[stub]) for row in head if row[stub:] and any(row) for case in (str, str.upper)]
    for n, *row in table[table[stub].isin(starts)].itertuples():
        if keys(row) in known:
            found[n] = len(keys(row)) > 1 and not row[0].isdigit()
        elif is_word(row[0]) and any(map(form, row)) and not has_values(row):
            found[n] = False
    top = table.to_numpy()[:2].tolist()
    if list(map(has_values, top)) == [False, True] and not (top[0][0] and names[stub]):
        found.setdefault(int(table.index[0]), False)
    if not head and table.shape[1] > 1:  # Judul di atas tabel yang tanpa kepala.
        found |= dict.fromkeys(takewhile(lambda n: len(filled(table.loc[n])) < 2, table.index), False)
    return found


def shifted(table: Table, uneven: dict[int, Row], header: Header, separator: str) -> dict[int, str]:
    """Baris CSV yang selnya lebih atau kurang, atau yang menelan baris lain karena petik yang nyasar."""
    rows, doubts = {n: row for n, row in uneven.items() if separator and n in table.index}, {}
    all_alike = len(rows) == len(table) and len(set(map(len, rows.values()))) == 1
    all_cut = all_alike and separator == "," and all(map(may_be_cut, rows.values()))
    last = filled(table.to_numpy()[:SAMPLE, -1])
    numeric = is_numeric(last)
    for n, row in rows.items():
        spills = filled(row[header.width :])
        if spills or (all_cut and len(row) > header.width and not header.confirmed):
            otherwise = (
                "namai kolom tambahannya" if spills else "tulis header=True jika tak ada yang terbelah"
            )
            raise InputError(
                f"Baris {n} berisi {len(row)} sel, padahal kepala tabel hanya {header.width}: {row[:12]}. "
                f'Apit sel yang mengandung pemisah dengan petik, misalnya "1,5", atau {otherwise}.'
            )
        lost_a_cell = 1 < len(row) < len(header.names) and last and is_word(row[-1]) != numeric
        if lost_a_cell or (len(row) > header.width and not all_alike):
            doubts[n] = f"tergeser, sebab berisi {len(row)} sel"
        elif holds_rows(row, separator, table):
            doubts[n] = 'menelan baris lain karena petik (") yang nyasar'
    return doubts


def may_be_cut(row: Row) -> bool:
    """Adakah dua sel yang mungkin satu, tetapi terbelah oleh koma: 1,65 atau Bogor, Jawa Barat."""
    return any((a and form(f"{a},{b}")) or (is_word(a) and is_word(b)) for a, b in pairwise(row))


def holds_rows(row: Row, separator: str, table: Table) -> bool:
    """Apakah awal dan akhirnya tampak seperti dua baris data. Koma sebelum spasi milik kalimat."""
    lines = [re.split(f"[{separator}](?! )", line) for line in separator.join(row).split("\n")]
    if len(lines) == 1 or not len(lines[0]) == len(lines[-1]) == table.shape[1]:
        return False
    ends = zip(lines[0], lines[-1], table.to_numpy()[:SAMPLE].T, strict=True)
    return any((form(a) and form(b)) or (a and a in column and b in column) for a, b, column in ends)
