"""Runtun waktu dan panel yang lupa dinyatakan. Dianggap baris bebas, hasilnya tampak terlalu meyakinkan."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import pandas as pd

from mlbook.errors import InputError
from mlbook_projects.dates import parse_dates, split
from mlbook_projects.formats import listing
from mlbook_projects.notes import require
from mlbook_projects.rows import TIME_NAME, time_labels, written
from mlbook_projects.settings import NEWEST_FIRST, NOT_A_SERIES, OLDEST_FIRST, Settings

TIME_WORD = re.compile(rf"(?<![a-z])({TIME_NAME.pattern}|minggu|pekan|week|hari|day|jam|hour)(?![a-z])", re.I)
# Hasil `dates.split` yang memuat tahun, nama bulan, atau tiga bilangan pendek.
CALENDAR = re.compile(r"(m?\d\d? )*((19|20)\d\d|m\d+)( m?\d\d?)*|\d\d? \d\d? \d\d")
SAMPLE, MOST_COLUMNS, FEWEST_PERIODS = 30, 6, 10


def looks_dated(column: pd.Series) -> bool:
    """Cukup sebagian besar selnya: satu salah ketik tidak menyembunyikan kolom tanggal."""
    cells = written(column.dropna().head(SAMPLE))
    return sum(bool(CALENDAR.fullmatch(split(cell)[0])) for cell in cells) > 0.8 * len(cells)


def possible_times(table: pd.DataFrame, settings: Settings) -> list[str]:
    """Kolom yang judulnya atau isinya menandakan waktu. Ini hanya dasar untuk bertanya."""

    def is_time(k: str) -> bool:  # Sebagai fitur, "Jam Belajar" adalah besaran.
        named = TIME_NAME.fullmatch(k) if k in settings.features else TIME_WORD.search(k)
        return bool(named) or k in settings.time_columns or looks_dated(table[k])

    return [k for k in table if k != settings.target and is_time(k) and table[k].nunique() > 1]


def alone_and_together(columns: list[str]) -> Iterator[list[str]]:
    """Waktu dapat tertulis di satu kolom, atau terbagi ke kolom tahun, bulan, dan hari."""
    yield from ([k] for k in columns)
    for size in (2, 3):
        yield from map(list, combinations(columns[:MOST_COLUMNS], size))


def check_not_a_panel(table: pd.DataFrame, times: list[str], settings: Settings) -> None:
    """Buktinya: tiap unit tercatat satu kali pada hampir tiap waktu."""
    counts = table.drop(columns=[*times, *settings.quantities]).nunique()
    units = [k for k in counts.index if counts[k] > 2 and k not in (settings.target, settings.row_name)]
    units.sort(key=lambda k: str(table[k].dropna().iloc[0]).isdigit())  # Nama lebih pasti daripada nomor.
    for time in alone_and_together(times):
        periods = len(table[time].dropna().drop_duplicates())
        for unit in (k for k in units if periods > 1 and 0.8 * counts[k] * periods <= len(table)):
            cells = len(table[[unit, *time]].dropna().drop_duplicates())
            require(
                cells < max(0.9 * len(table), 0.8 * counts[unit] * periods),
                f"Berkas ini berisi panel: {counts[unit]} {unit}, masing-masing dicatat sampai {periods} "
                f"kali menurut {listing(time)}. Tulis NAMA_BARIS = {unit!r}. Jika kolom itu hanya golongan "
                "dan barisnya saling bebas, tulis PANEL = False.",
            )


def check_not_a_series(table: pd.DataFrame, times: list[str], settings: Settings) -> None:
    """Buktinya: barisnya dapat diurutkan menurut waktu, dan target mirip dengan target sebelumnya."""
    for column, order, advice in time_orders(table, times, settings):
        target = table[settings.target][order].dropna()
        require(
            target.nunique() < 2 or persistence(target) < max(0.5, 2 / len(target) ** 0.5),
            f"Menurut kolom {column!r}, tiap {settings.target!r} mirip dengan nilai sebelumnya, seperti "
            f"pada runtun waktu. Tulis URUT_WAKTU = {advice}. Jika barisnya memang saling bebas, tulis "
            f'URUT_WAKTU = "{NOT_A_SERIES}".',
        )


def time_orders(
    table: pd.DataFrame, times: list[str], settings: Settings
) -> Iterator[tuple[str | list[str], pd.Index, str]]:
    """Kolom waktu, urutan baris menurut kolom itu, dan cara menyatakannya. Yang paling pasti didahulukan."""
    coarse = []
    for columns in alone_and_together(times):
        column = columns[0] if len(columns) == 1 else columns
        periods = table.groupby(columns, sort=False, dropna=False).ngroup()
        if periods.nunique() >= 0.95 * len(table):
            dates = time_labels(table, columns)
            steps = pd.to_numeric(dates, errors="coerce").sort_values()
            counted = (steps.diff() == 1).mean() > 0.8  # minggu ke-1, 2, …
            if counted or looks_dated(dates):
                with suppress(InputError):  # Jika tanggalnya meragukan, urutan berkas cukup sebagai petunjuk.
                    dates = steps if counted else parse_dates(dates, settings.date_layout).sort_values()
                yield column, dates.index, f"True dan WAKTU = {column!r}"
        elif periods.is_monotonic_increasing and periods.nunique() >= FEWEST_PERIODS:
            coarse.append((column, time_labels(table, columns)))
    for column in (k for k, dates in coarse if looks_dated(dates)):  # beberapa baris per tanggal
        yield column, table.index, f'"{OLDEST_FIRST}" atau "{NEWEST_FIRST}", sesuai dengan urutan di berkas'


def persistence(target: pd.Series) -> float:
    """Autokorelasi pertama; untuk label, gabungan autokorelasi dummy-nya."""
    values = (target.to_frame() if target.dtype == float else pd.get_dummies(target)).to_numpy(dtype=float)
    centred = values - values.mean(axis=0)
    return float((centred[1:] * centred[:-1]).sum() / (centred**2).sum())
