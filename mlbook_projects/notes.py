"""Apa yang dilakukan terhadap data pembaca, dan apa yang perlu ia ketahui."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from mlbook.errors import InputError
from mlbook_projects.formats import exact


class Note(NamedTuple):
    """`fact` diulang di draf laporan. `advice` berbicara tentang pengaturan, jadi hanya ada di notebook."""

    fact: str = ""
    advice: str = ""

    def __str__(self) -> str:
        return f"Catatan: {self.fact} {self.advice}".strip() if self.fact else f"Pemberitahuan: {self.advice}"


def facts(notes: Iterable[Note]) -> list[str]:
    return list(dict.fromkeys(note.fact for note in notes if note.fact))


def require(condition: object, message: str) -> None:
    """Berhenti dengan sebuah pesan, tanpa traceback, jika syaratnya tidak terpenuhi."""
    if not condition:
        raise InputError(message)


def kept_twins(table: pd.DataFrame) -> list[Note]:
    twins = table.duplicated().sum()
    fact = (
        f"Sebanyak {exact(twins)} baris mengulang baris lain pada kolom yang dianalisis, dan tetap dipakai."
    )
    return [Note(fact, "Pastikan itu bukan salinan.")] if twins else []


def without(table: pd.DataFrame, marked: pd.Series, reason: str, notes: list[Note]) -> pd.DataFrame:
    """Tabel tanpa baris yang ditandai. Baris tidak pernah dibuang tanpa catatan."""
    if marked.any():
        notes.append(Note(f"Sebanyak {exact(marked.sum())} baris dibuang karena {reason}."))
    return table[~marked].copy()
