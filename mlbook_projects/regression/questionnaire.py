"""Butir-butir kuesioner: menemukan kolomnya, memberinya skor, dan menguji kekompakannya."""

import re
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from mlbook.errors import InputError
from mlbook.tables.cells import sheets
from mlbook.tables.header import key
from mlbook.tables.reader import listed, locate
from mlbook_projects.notes import require
from mlbook_projects.regression import likert
from mlbook_projects.regression.settings import RegressionSettings

LONGEST_CODE = 10


class Variable(NamedTuple):
    """`scores` berkolom judul tiap butir, dan butir yang ada di `reversed` sudah dibalik."""

    name: str
    code: str  # Y, X1, X2, …
    scale: likert.Scale
    scores: pd.DataFrame
    reversed: list[str]

    @property
    def item_codes(self) -> list[str]:
        """Judul yang sudah berupa kode, seperti X1.3, tidak diberi kode lain."""
        headings = list(self.scores)
        short = max(map(len, headings)) <= LONGEST_CODE
        return headings if short else [f"{self.code}.{i + 1}" for i in range(len(headings))]


def find_columns(settings: RegressionSettings) -> tuple[dict[str, list[str]], list[str]]:
    """Judul kolom di berkas untuk target dan tiap fitur, dan untuk BUTIR_BALIK."""
    sources = {name: [name] for name in [settings.target, *settings.features]}
    if not (settings.items or settings.aliases):
        return sources, []
    sheet, given = map(settings.read_options.get, ["sheet", "header"])
    _, header = locate(sheets(Path(settings.file).expanduser()), [], sheet, given)
    headings = list(filter(None, header.names))
    sources |= {
        name: chosen(parts, headings) for name, parts in {**settings.items, **settings.aliases}.items()
    }
    for name in settings.aliases:
        require(len(sources[name]) == 1, f"Di KOLOM, {name!r} harus menunjuk satu kolom saja.")
    every, turned = list(chain(*sources.values())), chosen(settings.reversed_items, headings)
    for heading in every:
        quoted = repr(heading[:60])
        require(headings.count(heading) < 2, f"Ada beberapa kolom berjudul {quoted}. Bedakan di berkas.")
        require(every.count(heading) == 1, f"Kolom {quoted} dipakai dua kali. Periksa BUTIR dan KOLOM.")
    for heading in turned:
        require(
            any(heading in sources[name] for name in settings.items),
            f"Kolom {heading[:60]!r} ada di BUTIR_BALIK, tetapi tidak di BUTIR.",
        )
    return sources, turned


def chosen(parts: Any, headings: list[str]) -> list[str]:
    """Tiap bagian adalah judul, nomor kolom, rentang seperti "3-7", atau penggalan dari satu judul."""
    found = []
    for part in listed(parts):
        text = str(part)
        exact = [heading for heading in headings if isinstance(part, str) and key(heading) == key(text)]
        if not exact and (span := re.fullmatch(r" *(\d{1,4}) *(?:[-–] *(\d{1,4}) *)?", text)):
            first, last = int(span[1]), int(span[2] or span[1])
            group = headings[first - 1 : last] if first >= 1 and last <= len(headings) else []
        else:
            group = exact or [heading for heading in headings if key(text) in key(heading)]
            group = group if len(set(group)) == 1 and any(map(str.isalnum, text)) else []
        if not group:
            numbered = "\n".join(f"{i}. {heading[:70]}" for i, heading in enumerate(headings[:200], 1))
            raise InputError(
                f"Tulisan {text[:60]!r} tidak menunjuk kolom tertentu. Di BUTIR, BUTIR_BALIK, dan KOLOM, "
                f'pakai nomor dari daftar ini, misalnya "3-7" atau [3, 5, 6]:\n{numbered}'
            )
        found += group
    return found


def variable(name: str, answers: pd.DataFrame, turned: list[str], settings: RegressionSettings) -> Variable:
    scale = likert.scale(name, answers, settings.scale_of(name))
    scores = answers.apply(lambda item: item.map(scale.scores)).astype(float)
    turned = [heading for heading in answers if heading in turned]
    scores[turned] = scale.low + scale.high - scores[turned]
    code = "Y" if name == settings.target else f"X{settings.numeric.index(name) + 1}"
    return Variable(name, code, scale, scores, turned)


def alpha(items: pd.DataFrame) -> float:
    """Alfa Cronbach; satu kolom per butir."""
    k = items.shape[1]
    total = items.sum(axis=1).var()
    if k < 2 or total == 0:
        return np.nan
    apart = items.var().sum()
    return k / (k - 1) * (1 - apart / total)


def validity(items: pd.DataFrame) -> pd.DataFrame:
    """Korelasi tiap butir dengan skor total (`r`) dan dengan jumlah butir lainnya (`corrected`)."""
    total = items.sum(axis=1)
    with np.errstate(invalid="ignore", divide="ignore"):  # Butir yang dijawab seragam tidak berkorelasi.
        table = pd.DataFrame(
            {"r": items.corrwith(total), "corrected": items.corrwith(items.rsub(total, axis=0))}
        )
    table["alpha_without"] = [alpha(items.drop(columns=heading)) for heading in items]
    return table.assign(valid=table["corrected"] > critical_r(len(items)))


def critical_r(n: int) -> float:
    """r tabel: korelasi terkecil yang signifikan pada taraf 5%, dua arah."""
    t = stats.t.ppf(0.975, n - 2)
    return float(t / np.sqrt(n - 2 + t**2))
