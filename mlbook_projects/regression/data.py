"""Baris dan kolom yang dipakai regresi. Semua yang disisihkan dicatat."""

from dataclasses import dataclass, replace
from itertools import chain

import pandas as pd

from mlbook.errors import InputError
from mlbook_projects.columns import usable
from mlbook_projects.dataset import Dataset, arrange, read_with_context
from mlbook_projects.formats import exact, listing, number
from mlbook_projects.notes import Note, kept_twins, require, without
from mlbook_projects.regression.questionnaire import Variable, find_columns, variable
from mlbook_projects.regression.settings import RegressionSettings
from mlbook_projects.rows import is_panel

FEWEST_ROWS = 7


@dataclass(frozen=True)
class Data(Dataset[RegressionSettings]):
    variables: list[Variable]  # yang berasal dari kuesioner


def load(settings: RegressionSettings) -> Data:
    """Skor sebuah variabel kuesioner adalah jumlah butirnya, dan kosong jika ada butir yang terlewat."""
    sources, turned = find_columns(settings)
    numbers = [sources[name][0] for name in settings.quantities if name not in settings.items]
    read, notes = read_with_context(settings, list(chain(*sources.values())), numbers)
    variables = [variable(name, read[sources[name]], turned, settings) for name in settings.items]
    table = read.copy()
    for name in settings.aliases:
        table[name] = read[sources[name][0]]
    for v in variables:
        table[v.name] = v.scores.sum(axis=1, skipna=False)
    data = Data(**vars(arrange(settings, table, notes)), variables=variables)
    if (units := data.units) is not None:
        require(
            is_panel(units, settings),
            f"Di kolom {settings.row_name!r}, hanya sebagian nama yang berulang: "
            f"{listing(units[units.duplicated()].unique(), 3)}. Jika hanya kebetulan senama, tulis "
            "PANEL = False. Jika memang unit yang sama, tulis PANEL = True, atau hapus isian gandanya.",
        )
    return data


def clean(raw: Data) -> Data:
    """Kolom disaring lebih dahulu, supaya sel kosong di kolom yang tak terpakai tidak menggugurkan baris."""
    settings, target = raw.settings, raw.settings.target
    notes = [
        Note(advice=f"Satuan {column!r} belum ditulis di SATUAN.")
        for column in settings.quantities
        if column not in [*settings.measures, *settings.items]
    ]
    require(raw.y.notna().any(), f"Kolom {target!r} kosong. Periksa berkasnya, atau pilih TARGET lain.")
    table = raw.table if raw.times is None else one_row_per_time(raw.table, raw.times, notes)
    features = usable(table, settings.features, settings, notes)
    table = complete_rows(table[[target, *features]], target, settings.measure(target), notes)
    table = without_lone_rows(table, [k for k in features if k in settings.categorical], notes)
    require(
        len(table) >= FEWEST_ROWS,
        f"Hanya {len(table)} baris yang dapat dipakai; perlu sedikitnya {FEWEST_ROWS}. Tambah data, atau "
        "hapus dari pengaturan kolom yang banyak kosongnya atau yang tiap kategorinya hanya satu baris.",
    )
    features = usable(table, features, replace(settings, keep=features), notes)  # yang kini sama semua
    require(features, " ".join(["Tidak ada fitur yang dapat dipakai.", *(str(n) for n in notes if n.fact)]))
    require(
        table[target].nunique() > 2,
        f"Kolom {target!r} hanya punya satu atau dua nilai. Untuk kelas, pakai proyek klasifikasi.",
    )
    for column in [*settings.moderators, *settings.moderators.values()]:
        why = " ".join(str(note) for note in notes if note.fact.startswith(f"Kolom {column} "))
        require(column in features, f"Kolom {column!r} diperlukan oleh MODERASI. {why}")
    for column in (k for k in settings.log if k in [target, *features]):
        row = table[column].idxmin()
        require(
            table[column][row] > 0,
            f"Kolom {column!r} bernilai {table[column][row]:g} pada {raw.names[row]}, padahal logaritma "
            "memerlukan bilangan positif. Hapus kolom itu dari LOG.",
        )
    data = replace(
        raw,
        table=table[[target, *features]],
        numeric=[k for k in raw.numeric if k in features],
        categorical=[k for k in raw.categorical if k in features],
        variables=[v._replace(scores=v.scores.loc[table.index]) for v in raw.variables if v.name in table],
    )
    return replace(data, cleaning_notes=notes + remarks(data))


def complete_rows(table: pd.DataFrame, target: str, measure: str, notes: list[Note]) -> pd.DataFrame:
    """Baris lengkap saja. Catatannya membandingkan target yang hilang dengan yang tersisa."""
    holed = table.isna().any(axis=1)
    kept, lost = table[~holed], table[target][holed].dropna()
    if holed.any():
        blanks = listing(f"{count} di {column}" for column, count in table.isna().sum().items() if count)
        share = f"{exact(holed.sum())} dari {exact(len(table))}"
        fact = f"Sebanyak {share} baris dibuang karena tidak lengkap (sel kosong: {blanks})."
        if len(lost) and len(kept):
            fact += (
                f" Pada {len(lost)} di antaranya {target} tercatat, rata-rata {number(lost.mean())} "
                f"{measure}; pada baris yang lengkap, {number(kept[target].mean())} {measure}."
            )
        notes.append(Note(fact))
    return kept


def one_row_per_time(table: pd.DataFrame, times: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    copies = pd.concat([table, times["time"]], axis=1, ignore_index=True).duplicated()
    table = without(table, copies, "waktu dan isinya sama dengan baris lain", notes)
    repeated = times.loc[table.index][lambda t: t["time"].duplicated()]
    if len(repeated):
        raise InputError(
            f"Waktu {repeated['label'].iloc[0]!r} muncul lebih dari sekali dengan isi yang berbeda. Jika "
            "barisnya milik beberapa daerah atau barang, tulis kolom namanya di NAMA_BARIS. Jika waktunya "
            'terbagi ke beberapa kolom, sebut semuanya, misalnya WAKTU = ["tahun", "bulan"]. Jika salah '
            "catat, perbaiki berkasnya."
        )
    return table


def without_lone_rows(table: pd.DataFrame, categorical: list[str], notes: list[Note]) -> pd.DataFrame:
    """Baris yang sendirian dalam kategorinya selalu diprediksi tepat oleh dummy-nya sendiri."""
    for column in categorical:
        alone = ~table[column].duplicated(keep=False)
        if alone.any():
            reason = f"sendirian dalam kategori {column}: {listing(table[column][alone])}"
            return without_lone_rows(without(table, alone, reason, notes), categorical, notes)
    return table


def remarks(data: Data) -> list[Note]:
    notes, units = [], data.units
    if units is not None:
        notes.append(
            Note(
                advice=f"Kolom {data.settings.row_name} berulang ({units.nunique()} nama dalam {len(units)} "
                "baris), jadi datanya diolah sebagai panel. Jika barisnya saling bebas, tulis PANEL = False."
            )
        )
    if data.times is None and not data.variables:  # Skor kuesioner sering kebetulan sama.
        notes += kept_twins(data.table.join(data.names.rename("")) if data.settings.row_name else data.table)
    for column in data.categorical:
        sizes = data.table.groupby(column).size()
        if column != data.settings.row_name and (small := list(sizes.index[sizes < 5])):
            fact = f"Kategori {listing(small)} di kolom {column} berisi kurang dari 5 baris"
            notes.append(Note(f"{fact}, jadi selangnya sukar dipercaya."))
    return notes
