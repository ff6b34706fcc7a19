"""Dari berkas pembaca menjadi tabel yang labelnya seragam dan barisnya terurut."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import pandas as pd

from mlbook import read_table
from mlbook.errors import InputError
from mlbook.tables.header import key
from mlbook.tables.spelling import SpellingWarning
from mlbook_projects import rows, undeclared
from mlbook_projects.columns import labels
from mlbook_projects.notes import Note, require
from mlbook_projects.settings import Settings

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Dataset(Generic[S]):
    """Indeks `table` adalah urutan baris di berkas, dan dipakai juga oleh `names` dan `times`."""

    settings: S
    table: pd.DataFrame
    numeric: list[str]
    categorical: list[str]
    names: pd.Series
    named_units: bool  # NAMA_BARIS menamai orang atau daerah, bukan waktu
    times: pd.DataFrame | None  # hanya pada runtun waktu; lihat `rows.row_times`
    source: pd.DataFrame  # `table` sebelum dibersihkan
    reading_notes: list[Note]
    cleaning_notes: list[Note]

    @property
    def rows_read(self) -> int:
        return len(self.names)

    @property
    def y(self) -> pd.Series:
        return self.table[self.settings.target]

    @property
    def units(self) -> pd.Series | None:
        """Unit tiap baris, jika NAMA_BARIS berulang."""
        names = self.names[self.table.index]
        return names if self.named_units and rows.repeats(names) else None

    @property
    def notes(self) -> list[Note]:
        return self.reading_notes + self.cleaning_notes


def read(file: Any, columns: Iterable[str], **options: Any) -> tuple[pd.DataFrame, list[Note]]:
    """`read_table`, dengan peringatannya sebagai catatan."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        warnings.simplefilter("ignore", SpellingWarning)  # Ejaan diseragamkan oleh `labels`.
        table = read_table(file, columns, **options)
    return table, [Note(advice=str(w.message)) for w in caught if w.category is UserWarning]


def read_with_context(
    settings: Settings, wanted: list[str], numbers: list[str]
) -> tuple[pd.DataFrame, list[Note]]:
    """Kolom `wanted`, lalu sisanya, yang mungkin memuat waktu atau unit. Selain `numbers`, semuanya teks."""

    def read_columns(columns: list[str]) -> tuple[pd.DataFrame, list[Note]]:
        return read(
            settings.file, columns, text=[k for k in columns if k not in numbers], **settings.read_options
        )

    name = settings.row_name
    columns = list(dict.fromkeys([*wanted, *settings.time_columns, *([name] if name else [])]))
    table, notes = read_columns(columns)
    headings = table.attrs["columns"]
    more = [k for k in headings if headings.count(k) == 1 and key(k) not in map(key, columns)]
    return read_columns(columns + more) if more else (table, notes)


def arrange(settings: S, table: pd.DataFrame, notes: list[Note]) -> Dataset[S]:
    used, name = [settings.target, *settings.features], settings.row_name
    check_quantities(table, settings)
    for column in settings.categorical:
        table[column] = labels(table[column], notes)

    named_units = bool(name) and settings.panel is not False
    named_units = named_units and not (settings.in_time_order and rows.names_periods(table, settings))
    names, times = row_names(table, settings, notes), None
    is_panel = named_units and rows.is_panel(names, settings)
    clues = undeclared.possible_times(table, settings)
    if settings.panel is None and (not is_panel or name in clues):  # Tahun pun berulang, tetapi bukan unit.
        undeclared.check_not_a_panel(table, clues, settings)
    if is_panel and settings.in_time_order:
        notes.append(Note(advice="URUT_WAKTU tidak dipakai, sebab NAMA_BARIS berulang: datanya panel."))
    elif settings.in_time_order:
        times = rows.row_times(table, settings, notes)
        table = table.loc[times.index]
        rows.check_no_future(table, settings)
    elif not is_panel and settings.order is False:
        undeclared.check_not_a_series(table, clues, settings)
    return Dataset(
        settings=settings,
        table=table[used],
        numeric=list(settings.numeric),
        categorical=list(settings.categorical),
        names=names,
        named_units=named_units,
        times=times,
        source=table[used],
        reading_notes=notes,
        cleaning_notes=[],
    )


def row_names(table: pd.DataFrame, settings: Settings, notes: list[Note]) -> pd.Series:
    names = pd.Series([f"data ke-{i + 1}" for i in range(len(table))], dtype=object)
    if settings.row_name:
        given = rows.written(table[settings.row_name])
        require(
            len(given) > table[settings.target].count() / 2,
            f"Kolom {settings.row_name!r} di NAMA_BARIS banyak kosongnya. Jika satu nama berlaku untuk "
            "beberapa baris, tulis nama itu di tiap barisnya; jika tidak perlu, tulis NAMA_BARIS = None.",
        )
        names.loc[given.index] = labels(given, notes, placeholders=False)
    return names


def check_quantities(table: pd.DataFrame, settings: Settings) -> None:
    for column in settings.quantities:
        values = table[column].dropna()
        if len(values) and values.dtype != float:
            advice = (
                "Untuk memprediksi label, pakai proyek klasifikasi."
                if column == settings.target
                else "Pindahkan ke KATEGORI jika itu golongan, atau ke WAKTU jika itu tanggal."
            )
            raise InputError(f"Kolom {column!r} berisi teks, misalnya {values.iloc[0][:40]!r}. {advice}")
