"""Hubungan antarbaris: urutan waktunya, dan unit yang tercatat berkali-kali."""

import re

import numpy as np
import pandas as pd

from mlbook.errors import InputError
from mlbook_projects.dates import NotDates, parse_dates, split
from mlbook_projects.notes import Note, require, without
from mlbook_projects.settings import NEWEST_FIRST, OLDEST_FIRST, Settings

PART_NAME = re.compile(r"triwulan|kuartal|quarter|tw|semester", re.I)
TIME_NAME = re.compile(
    r"tanggal|tgl|date|datetime|waktu|time|timestamp|periode?|tahun|thn|year|bulan|bln|month|"
    + PART_NAME.pattern,
    re.I,
)


def written(column: pd.Series) -> pd.Series:
    """Sel yang menyebut sebuah nama atau waktu, sebagai teks; tahun 2020.0 menjadi "2020"."""
    cells = column.dropna().astype(str)
    return cells[cells.map(lambda cell: any(map(str.isalnum, cell))).astype(bool)].str.replace(
        r"^(\d+)\.0$", r"\1", regex=True
    )


def holds_dates(column: pd.Series) -> bool:
    """Tanggal yang bermakna ganda pun tetap tanggal."""
    cells = written(column)
    if cells.empty:
        return False
    try:
        parse_dates(cells)
    except InputError as error:
        return not isinstance(error, NotDates)
    return True


def time_columns(table: pd.DataFrame, settings: Settings) -> list[str]:
    """WAKTU; jika tidak disebut, NAMA_BARIS yang berisi tanggal, atau satu-satunya kolom tanggal di tabel."""
    if settings.time_columns:
        return settings.time_columns
    if settings.row_name and holds_dates(table[settings.row_name]):
        return [settings.row_name]
    named = [k for k in table if TIME_NAME.fullmatch(k) and k != settings.target]
    dated = [k for k in named if table[k].dropna().is_unique and holds_dates(table[k])]
    return dated if len(dated) == 1 else []


def names_periods(table: pd.DataFrame, settings: Settings) -> bool:
    """Pada satu runtun, nama yang berulang bukan unit: ia tanggal, nama bulan, atau nama hari."""
    columns, names = time_columns(table, settings), written(table[settings.row_name])
    one_series = bool(columns) and not table[columns].dropna().duplicated().any()
    calendar = all(re.fullmatch(r"(m\d+)?", split(name)[0]) for name in names.unique())
    return one_series or calendar or settings.row_name in columns


def row_times(table: pd.DataFrame, settings: Settings, notes: list[Note]) -> pd.DataFrame:
    """Kolom `time` dan `label` untuk tiap baris yang diketahui waktunya, dari yang paling lama."""
    columns = time_columns(table, settings)
    if not columns:
        require(
            settings.order is not True,
            "Runtun waktu perlu diurutkan, sebab banyak berkas menaruh data terbaru di atas. Sebut kolom "
            'tanggalnya, misalnya WAKTU = "tanggal". Jika tidak ada, nyatakan urutan barisnya dari atas ke '
            f'bawah: URUT_WAKTU = "{OLDEST_FIRST}" atau URUT_WAKTU = "{NEWEST_FIRST}".',
        )
        order = table.index[::-1] if settings.order == NEWEST_FIRST else table.index
        notes.append(Note(f"Baris di berkas dianggap berurutan dari {settings.order}."))
        return pd.DataFrame({"time": np.arange(len(order)), "label": order + 1}, order)
    labels = recorded_times(table, columns, notes)
    counted = settings.time and labels.str.fullmatch(r"\d{1,5}").all()  # tahun, atau minggu ke-1, 2, …
    times = labels.astype(int) if counted else parse_dates(labels, settings.date_layout)
    ordered = pd.DataFrame({"time": times, "label": labels}).sort_values("time", kind="stable")
    first, last = ordered["label"].iloc[[0, -1]]
    notes.append(Note(f"Baris diurutkan menurut {labels.name}, dari {first} sampai {last}."))
    return ordered


def time_labels(table: pd.DataFrame, columns: list[str]) -> pd.Series:
    """Waktu tiap baris sebagai satu teks. Di samping tahun, angka 2 di kolom Triwulan bukan Februari."""
    parts = [written(table[column]) for column in columns]
    for i, column in enumerate(columns):
        if len(columns) > 1 and (part := PART_NAME.match(column)):
            parts[i] = parts[i].str.replace(r"^([1-4]|[IViv]+)$", rf"{part[0]} \1", regex=True)
    cells = pd.concat(parts, axis=1, join="inner")
    return pd.Series(map(" ".join, cells.to_numpy()), cells.index, object, " dan ".join(columns))


def recorded_times(table: pd.DataFrame, columns: list[str], notes: list[Note]) -> pd.Series:
    labels = time_labels(table, columns)
    require(
        len(labels) > len(table) / 2,
        f"Kolom {labels.name!r} banyak kosongnya. Jika satu tahun berlaku untuk beberapa baris, tulis di "
        "tiap barisnya; jika tidak, sebut kolom tanggal yang lain di WAKTU.",
    )
    without(table, ~table.index.to_series().isin(labels.index), "waktunya tidak tercatat", notes)
    return labels


def repeats(names: pd.Series) -> bool:
    """Ada nama yang berulang. Satu nama untuk semua baris hanyalah judul, bukan panel."""
    return 1 < names.nunique() < names.count()


def is_panel(names: pd.Series, settings: Settings) -> bool:
    """Pada panel, hampir semua nama berulang. Beberapa nama saja bisa jadi hanya kebetulan sama."""
    return repeats(names) and bool(settings.panel or (names.value_counts() > 1).mean() >= 0.8)


def check_no_future(table: pd.DataFrame, settings: Settings) -> None:
    """Kolom "kemarin" yang dibuat dari baris di atasnya berisi *besok* jika data terbaru ada di atas."""
    target = table[settings.target]
    following = target.shift(-1)
    changes = target.notna() & following.notna() & (target != following)
    for column in settings.features:
        same = table[column][changes].astype(object) == following[changes].astype(object)
        known = table[column][changes].astype(object) == target.shift()[changes].astype(object)
        require(
            len(same) < 10 or same.mean() < 0.95 or known.mean() > 0.9,  # Pola berselang-seling itu sah.
            f"Kolom {column!r} berisi nilai {settings.target!r} dari waktu sesudahnya, yang belum diketahui "
            "ketika memprediksi. Urutkan berkas dari yang paling lama, lalu buat ulang kolom itu.",
        )
