"""Baris yang merangkum baris lain. Angka saja hanya mencurigakan; untuk pasti, labelnya harus mendukung."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from mlbook.tables.cells import Row, Suspects, Table, tidy
from mlbook.tables.numbers import SAMPLE, Column, form, is_word

LABEL_COLUMNS, NUMBER_COLUMNS = 4, 30  # Yang diperiksa, dari kiri.
TELLING = re.compile(r"[1-9]\D?\d.*[1-9]")  # Tiga angka penting; 60 dan 4.500 mudah cocok secara kebetulan.
NONZERO = re.compile("[1-9]")
ROUNDING = 5e-4  # Jumlah dari angka yang dibulatkan meleset kira-kira sebesar ini.
PROSE = 100  # Sel sepanjang ini menandakan kolom ulasan.
MAX_SUMMED = 10_000  # Baris. Menjumlahkan tabel yang lebih panjang terlalu lama.

SUM = r"(grand |sub-? ?)?total|jumlah|jml"
SUM_LABEL = re.compile(f"({SUM})([ /]+({SUM}|keseluruhan))?")
SUMMARY = (
    rf"{SUM}|rata-? ?(rata|2)|rerata|rataan|average|mean|median|modus|sum|σ|∑|standar deviasi|std\.? ?dev"
    r"|simpangan baku|(nilai |skor )?(ter(tinggi|endah|besar|kecil)|(min|maks|max)(imum|imal)?)"
)
CITY = "jambi|bengkulu|gorontalo|jakarta|yogyakarta"  # Nama provinsi yang juga nama kota.
ISLAND = "sumate?ra|jawa|kalimantan|sulawesi|nusa tenggara"
PROVINCE = (
    r"pro[vp](insi|\.)? .+|aceh|bali|banten|lampung|(kep(ulauan|\.)? )?(riau|bangka belitung)|maluku( utara)?"
    rf"|({ISLAND}|papua) (barat( daya)?|timur|tengah|utara|selatan|tenggara|pegunungan)|papua"
    rf"|(d\.? ?k?\.? ?i\.? |daerah istimewa )?({CITY})"
)
# Tingkat wilayah 0 sampai 5 menurut judul kolom, dan 1 sampai 5 menurut label.
HEADINGS = ["desa|kelurahan", r"kecamatan|\bkec\b", r"kabupaten|\bkab\b", "pro[vp]in", "pulau", "negara|suku"]
REGIONS = [r"kec(amatan|\.)? .+", r"(kota|kab(upaten|\.)?) .+", PROVINCE, ISLAND, "indonesia|nasional"]
REGENCY, NATION = 2, 5
NAMESAKE = re.compile(f"{CITY}|kota .+")  # Gorontalo bisa kabupaten, dan Kota Agung kecamatan.
ANY_LABEL = f"(j u m|t o t|{SUMMARY}|{'|'.join(REGIONS)})".replace("(", "(?:").replace(".+", "")


def totals(table: Table, names: Row) -> Suspects:
    """Sebuah rangkuman pasti hanya jika labelnya tegas, tidak berulang, dan menutup tabel."""
    found: Suspects = {}
    for j in table.columns[:LABEL_COLUMNS]:
        if labels := telling_labels(table[j]):
            counts = Counter(labels.values())
            for n, sure in [*summaries(table, j, labels), *regions(table, j, labels, names[j].lower())]:
                found[n] = sure and counts[labels[n]] == 1
    data = table.drop(list(found)) if found else table
    return {n: sure and n > data.index.max() for n, sure in found.items()} | unnamed(data)


def telling_labels(column: pd.Series) -> dict[int, str]:
    """Saringan awal. Satu teks panjang tanpa grup penangkap lebih cepat dicari daripada sel demi sel."""
    if not any(map(is_word, column.tail(SAMPLE))):
        return {}
    text = "\0".join(["", *column.tolist()]).lower().replace("_", " ")
    hits = set(re.findall(rf"\0([\d. ]*+{ANY_LABEL}[^\0]*)", text))
    cells = zip(column.index, text.split("\0")[1:], strict=True) if hits else []
    return {n: plain(cell) for n, cell in cells if cell in hits}


def plain(cell: str) -> str:
    """Label tanpa nomor urut dan tanda catatan kaki; "J U M L A H" menjadi "jumlah"."""
    text = re.sub(r"^[\d.\s]+|( \d)?[\s:*)]*$", "", " ".join(tidy(cell).split()))
    return text.replace(" ", "") if re.fullmatch(r"(\w )+\w", text) else text


def names_its_row(row: pd.Series, j: int) -> bool:
    return not any(map(is_word, row.loc[: j - 1])) and any(map(form, row))


def summaries(table: Table, j: int, labels: dict[int, str]) -> Iterator[tuple[int, bool]]:
    """Label "Total Panen" dan "Rata-rata" tidak pernah pasti: bisa saja nama perusahaan atau golongan."""
    sample = [cell.lower() for cell in table[j].tail(SAMPLE)]
    is_prose = max(map(len, sample)) > PROSE
    last = {label: n for n, label in labels.items()}
    for n, label in labels.items():
        if SUM_LABEL.fullmatch(label):
            yield n, n == last[label] and any(map(form, table.loc[n])) and ends_in_sum(table.loc[:n])
        elif is_prose or (label == "min" and "sab" in sample):  # Sabtu, Minggu.
            continue
        elif re.match(rf"({SUMMARY})(?!\w)", label) and names_its_row(table.loc[n], j):
            yield n, False


def ends_in_sum(table: Table) -> bool:
    """Label "Jumlah" sudah cukup. "Total" juga merek bensin, jadi angka di kanannya harus membuktikan."""
    cells = table.to_numpy()
    for j, cell in enumerate(cells[-1, :LABEL_COLUMNS]):
        if SUM_LABEL.fullmatch(label := plain(cell.lower())):
            return label != "total" or is_sum(cells[:, j + 1 :], -1, NONZERO)
    return False


def regions(table: Table, j: int, labels: dict[int, str], heading: str) -> Iterator[tuple[int, bool]]:
    """Wilayah yang lebih luas daripada isi kolomnya, misalnya provinsi di antara kabupaten."""
    levels = {n: k for k, names in enumerate(REGIONS, 1) for n in labels if re.fullmatch(names, labels[n])}
    stated = [k for k, pattern in enumerate(HEADINGS) if re.search(pattern, heading)]
    own = min(stated or levels.values(), default=0)  # Tingkat kolom ini.
    lists_regions = bool(stated) or 2 * len(levels) > len(table)
    wider = {n: table.at[n, j] for n in levels if levels[n] > own and names_its_row(table.loc[n], j)}
    known, spelt = set(labels.values()), set(wider.values())
    for n, cell in wider.items():
        if not NAMESAKE.fullmatch(labels[n]):  # Pasti hanya jika setingkat di atas: ada juga desa Bali.
            yield n, lists_regions and levels[n] in (own + 1, NATION)
        elif own < REGENCY or f"kota {labels[n]}" in known:  # Petunjuknya tinggal letak dan huruf besar.
            among_provinces = len(spelt) > 5 and cell.upper() not in spelt - {cell}
            if among_provinces or n in table.index[[0, -1]]:
                yield n, False


def unnamed(data: Table) -> Suspects:
    """Baris ujung yang sama dengan jumlah baris lain, dan baris akhir yang sendirian tanpa label."""
    cells = data.to_numpy()[:, :NUMBER_COLUMNS]
    ends = [i for i in (0, -1) if 2 < len(cells) <= MAX_SUMMED and is_sum(cells, i, TELLING)]
    if len(cells) > 2 and not cells[-1, 0] and all(cells[:-1, 0]) and any(map(form, cells[-1])):
        ends.append(-1)
    return dict.fromkeys(data.index[ends], False)


def is_sum(cells: np.ndarray, i: int, counted: re.Pattern) -> bool:
    """Sepertiga dari angka yang berpola ``counted`` cukup, sebab kolom seperti rasio tidak dijumlahkan."""
    sums = [adds_up(Column(c.tolist()), i) for c in cells.T if form(c[i]) and counted.search(c[i])]
    return any(sums) and 3 * sum(sums) >= len(sums)


def adds_up(column: Column, i: int) -> bool:
    readings = map(column.values, ".," if column.doubtful else ".")  # 1.250 dicoba dengan kedua cara baca.
    return any(
        abs(np.nansum(x) - 2 * x[i]) < ROUNDING * abs(x[i]) and np.sum(abs(x) > 0) > 2 for x in readings
    )
