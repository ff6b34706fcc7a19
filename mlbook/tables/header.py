"""Menemukan kepala tabel dari nama kolom yang diminta."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple
from unicodedata import normalize

from mlbook.tables.cells import Row, Rows, Sheet, filled, tidy
from mlbook.tables.numbers import YEAR, form, has_values, is_numeric, is_word

MAX_DEPTH = 6  # Baris kepala.
NEAR, BELOW = 3, 11  # Baris tetangga yang dilihat, dan baris yang menunjukkan isi kolom.
SAME = str.maketrans("²³–—’", "23--'")
UNIT = re.compile(r"[(\[].*[)\]]|((ribu|juta|miliar) ?)?(%|°c|rp|persen|jiwa|orang|ha|ton|kg|[kcm]?m.?.?)")


class Header(NamedTuple):
    names: list[str]
    matches: dict[str, list[int]]  # Kolom yang cocok dengan tiap nama yang diminta.
    line: int  # Nomor baris tempat nama itu ditemukan.
    end: int  # Nomor baris terakhirnya.
    width: int  # Banyaknya sel, termasuk yang tak bernama.
    confirmed: bool = False  # Pembaca menulis header=True.


def headers(sheet: Sheet, wanted: list[str]) -> Iterator[Header]:
    """Calon kepala tabel dari atas ke bawah, sampai yang pertama memuat semua nama."""
    width = max(map(len, sheet.head), default=0)
    lines = [n for n, row in enumerate(sheet.head, 1) if filled(row)]
    rows = [[*map(tidy, sheet.head[n - 1]), *[""] * width][:width] for n in lines]
    asked = {piece for name in wanted for piece in pieces(name)}
    for i in candidates(rows, asked):
        top = i  # Baris yang menempel di atasnya ikut, selama tidak berisi angka.
        while top > max(i - NEAR, 0) and lines[top - 1] == lines[top] - 1 and not has_values(rows[top - 1]):
            top -= 1
        block, last = extend_down(rows, i, top + MAX_DEPTH, asked)
        names, matches = match(rows[top:i] + block, wanted)
        span = max(map(len, sheet.head[lines[i] - 1 : lines[last]]))
        if sheet.splits_into(span):
            yield Header(names, matches, lines[i], lines[last], span)
        if len(matches) == len(wanted):
            return


def candidates(rows: Rows, asked: set[str]) -> Iterator[int]:
    """Baris yang memuat nama yang diminta, dan baris kata (atau baris pertama) yang terlebar."""
    wordy = [row for row in rows if not has_values(row)]
    widest = max([*rows[:1], *wordy], key=lambda row: len(filled(row)), default=None)
    for i, row in enumerate(rows):
        if row is widest or keys(row) & asked:
            is_title = len(keys(row)) == 1 and any(keys(row) < keys(r) for r in rows[i + 1 :][:NEAR])
            is_data = i > 0 and has_values(row) and len(filled(rows[i - 1])) >= len(filled(row)) > 2
            if not (is_title or is_data):
                yield i


def extend_down(rows: Rows, first: int, limit: int, asked: set[str]) -> tuple[list[Row], int]:
    """Baris-baris kepala mulai dari ``first``, dan letak yang terakhir. Garis dilompati."""
    block, last = [rows[first]], first
    for k in range(first + 1, min(limit + 1, len(rows))):
        if continues(block, rows[k], rows[k + 1 :][:BELOW], asked):
            block.append(rows[k])
        elif not is_ruler(rows[k], rows[k + 1 :][:NEAR]):
            break
        last = k
    return block, last


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Nama tanpa beda huruf besar, spasi, titik akhir, dan tanda catatan kaki."""
    return re.sub(r"[\s_]|\*+\)?|[¹²³⁴]⁾|\.$", "", normalize("NFC", tidy(name))).casefold().translate(SAME)


def keys(row: Row) -> set[str]:
    return set(map(key, filled(row)))


def pieces(name: str) -> set[str]:
    words = re.split(r"[\s_]+", name)
    return {key("".join(words[a:b])) for a, b in combinations(range(len(words) + 1), 2)}


def is_ruler(row: Row, below: Rows) -> bool:
    """Garis Markdown, atau (1) (2) (3) khas BPS. Tanpa kurung, ia dikenali dari teks di bawahnya."""
    cells = filled(row)
    if len(cells) > 1 and all(re.fullmatch(r"[(\[]\d+[)\]]", cell) for cell in cells):
        return int(cells[0][1:-1]) in (1, int(cells[1][1:-1]) - 1)
    if len(cells) > 2 and all(cell.lstrip("-") == str(k) for k, cell in enumerate(cells, 1)):
        return any(all(map(is_word, rest)) for cell, *rest in zip(row, *below, strict=True) if cell and rest)
    return all(re.fullmatch(r":-+:?|-+:|---+", cell) for cell in cells)


def continues(block: Rows, row: Row, below: Rows, asked: set[str]) -> bool:
    """Apakah ``row`` masih kepala: satuan di atas angka, atau kata dan tahun di bawah sel gabungan."""
    if has_values(row) or not below:
        return False
    pairs = [(max(above), cell) for cell, *above in zip(row, *block, strict=True)]
    merged_down = next(cell in ("", above) for above, cell in pairs if above)
    merged_across = any(cell and not above for above, cell in pairs)
    tops = [(cell, under) for cell, *under in zip(row, *below, strict=True) if cell and is_numeric(under)]
    heads = [c for c, under in tops if is_word(c) or (form(c) and not YEAR.fullmatch(under[0]))]
    if not heads or 2 * len(heads) < len(tops):
        return merged_down and merged_across and has_values(below[0])
    if all(UNIT.fullmatch(cell.lower()) for cell in heads):
        return True
    if len(heads) > 1 or keys(row) & asked:
        return merged_down or merged_across
    return merged_down and not is_word(heads[0])  # Satu kata bisa salah ketik; "Teh, 2000" bisa harga.


def match(block: Rows, wanted: list[str]) -> tuple[list[str], dict[str, list[int]]]:
    """Nama lengkap didahulukan; sebagian nama juga cukup. Baris berisi satu sel adalah judul."""
    columns = [list(column) for column in zip(*block, strict=True)]
    while not any(columns[-1]):
        columns.pop()
    for left, column in pairwise(columns):  # Sel kosong mewarisi sel kirinya selama keduanya beranak.
        for i in range(len(block)):
            if column[:i] == left[:i] and not column[i] and any(left[i + 1 :]) and any(column[i + 1 :]):
                column[i] = left[i]
    kept = [i for i, row in enumerate(block) if len(filled(row)) > 1 or row is block[-1]]
    names, short, matches = [], [], {}
    for column in columns:
        own, parts = filled([column[i] for i in kept]), list(map(key, filled(column)))
        names.append(" ".join(" ".join(dict.fromkeys(own or column)).split()))
        short.append({"".join(some) for size in range(len(parts)) for some in combinations(parts, size + 1)})
    for name, asked in zip(wanted, map(key, wanted), strict=True):
        if found := [j for j in range(len(names)) if asked in short[j]]:
            exact = [j for j in found if names[j] == name]
            matches[name] = exact or [j for j in found if key(names[j]) == asked] or found
    return names, matches
