"""Catatan: teks tanpa data, di bawah tabel atau di sela-selanya."""

import re

from mlbook.tables.cells import Row, Rows, Suspects, Table, tidy
from mlbook.tables.header import keys
from mlbook.tables.numbers import SAMPLE, has_values, is_numeric, is_word
from mlbook.tables.total import ends_in_sum

MAX_NOTES = 60  # Baris terakhir yang diperiksa; catatan kaki tidak sepanjang ini.
SENTENCE, REVIEW = 3, 9  # Banyaknya kata paling sedikit dalam sebuah kalimat, dan dalam sebuah ulasan.
OPENER = r"(?i)(sumber|catatan|keterangan|ket|source|notes?|nb|access|diakses)([ /._].{0,14})?:"
MARK = re.compile(OPENER + r"|(catatan|keterangan|notes?)$|\*+\)|[¹²³⁴]⁾")


def notes(table: Table, names: Row) -> Suspects:
    """Dari bawah ke atas, sampai bertemu data. Sebuah catatan membawa serta semua baris di bawahnya."""
    cells = table.to_numpy()
    unfinished = table.iloc[cells[:, -1] == "", 0]
    found = {n: False for n, cell in unfinished.items() if re.match(OPENER, cell)}  # Di sela-sela data.
    for i in range(len(cells) - 1, 0, -1)[:MAX_NOTES]:
        columns = cells[: min(i, SAMPLE)].T.tolist()
        (text, column), *rest = [(tidy(x), c) for x, c in zip(cells[i], columns, strict=True) if tidy(x)]
        if not any(map(is_word, cells[i])) or any(is_data(cell, above, text) for cell, above in rest):
            break
        marked = is_marked(text, [names, *columns])
        longest = max(len(cell.split()) for cell in column)
        is_lone_sentence = not rest and len(text.split()) >= max(longest + 1, SENTENCE)
        if len(columns) == 1 and not is_numeric(column):  # Di satu kolom teks, semuanya mungkin ulasan.
            sure, doubtful = False, marked and i == len(cells) - 1
        else:
            sure = (marked and longest < REVIEW) or ends_in_sum(table.iloc[:i])
            doubtful = marked or is_lone_sentence or "total" in keys(cells[i - 1])
        if sure or text == "```":
            found |= dict.fromkeys(table.index[i:], True)
        elif doubtful:
            found = dict.fromkeys(table.index[i:], False) | found
    return found


def is_data(cell: str, column: Row, opening: str) -> bool:
    """Apakah sel ini isi kolomnya, bukan sambungan kalimat yang diawali ``opening``."""
    if MARK.match(opening):  # Koma pada "Sumber: BPS, 2021" melempar tahunnya ke kolom lain.
        return has_values([cell]) or cell in column
    return not (is_word(cell) and is_numeric(column))


def is_marked(text: str, columns: Rows) -> bool:
    """Tanda "*" dan "1)" baru membuka catatan jika dipakai di dalam tabel."""
    sign = re.match(r"\*+|\d\)", text)
    used = sign and any(cell.endswith(sign[0]) for column in columns for cell in column)
    return bool(used or MARK.match(text))
