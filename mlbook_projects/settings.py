"""Sel pengaturan: nama tiap pengaturan, nilai bawaannya, dan pemeriksaannya sebelum berkas dibuka."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from difflib import get_close_matches
from numbers import Real
from os import PathLike
from typing import Any, Self

from mlbook import read_table
from mlbook_projects.dates import LAYOUTS
from mlbook_projects.notes import require

OLDEST_FIRST, NEWEST_FIRST, NOT_A_SERIES = "lama ke baru", "baru ke lama", "bukan"
COLUMNS = 'daftar nama kolom dalam kurung siku, masing-masing dalam petik, misalnya ["luas", "2023"], atau []'
COLUMN = 'satu nama kolom dalam petik, tanpa kurung siku, misalnya "nama"'


def setting(name: str, valid: Callable[[Any], object], expected: str, default: Any = MISSING) -> Any:
    """Satu pengaturan: namanya di notebook, syaratnya, dan cara menulisnya yang benar."""
    about = {"name": name, "valid": valid, "expected": expected}
    return field(default_factory=MISSING if default is MISSING else lambda: default, metadata=about)


def is_column(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_optional_column(value: Any) -> bool:
    return value is None or is_column(value)


def are_columns(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(map(is_column, value))


def are_options(value: Any) -> bool:
    """Tiap pilihan berupa satu nilai atau sederet nilai. Artinya diperiksa oleh `read_table`."""

    def parts(option: Any) -> Any:
        if isinstance(option, Mapping):
            return option.values()
        return option if isinstance(option, list | tuple | set | range) else [option]

    return isinstance(value, Mapping) and all(
        isinstance(part, str | Real | None) for option in value.values() for part in parts(option)
    )


@dataclass(frozen=True, kw_only=True)
class FileSettings:
    """Pengaturan yang dimiliki semua proyek."""

    file: str | PathLike[str] = setting(
        "BERKAS",
        lambda v: is_column(v) or isinstance(v, PathLike),
        'nama berkas dalam petik, misalnya "panen.xlsx"',
    )
    read_options: Mapping[str, Any] = setting(
        "OPSI_BACA", are_options, 'pilihan seperti dict(decimal=","), atau {}', {}
    )
    target: str = setting("TARGET", is_column, COLUMN)
    time: str | list[str] | None = setting(
        "WAKTU",
        lambda v: is_optional_column(v) or are_columns(v),
        'nama kolom seperti "tanggal", daftar seperti ["tahun", "bulan"], atau None',
        None,
    )
    date_layout: str | None = setting(
        "SUSUNAN_TANGGAL",
        lambda v: v is None or isinstance(v, str) and v in LAYOUTS,
        f"None atau salah satu dari {list(LAYOUTS)}",
        None,
    )

    @classmethod
    def from_cell(cls, names: Mapping[str, Any]) -> Self:
        """Ambil pengaturan dari variabel notebook, yaitu `globals()`."""
        known = {f.metadata["name"]: f for f in fields(cls)}
        strangers = {name.upper(): name for name in names if name not in known and name[0].isupper()}
        for name in [name for name in known if name not in names]:
            for typo in get_close_matches(name, strangers, n=1, cutoff=0.8):
                require(False, f"Pengaturan {strangers[typo]} tidak dikenal. Apakah maksud Anda {name}?")
            optional = known[name].default_factory is not MISSING
            require(optional, f"Pengaturan {name} belum ada. Tulis di sel pengaturan, lalu jalankan sel itu.")
        return cls(**{f.name: names[name] for name, f in known.items() if name in names})

    def __post_init__(self) -> None:
        for f in fields(self):
            value, about = getattr(self, f.name), f.metadata
            wrong = f"{about['name']} = {value!r:.60} tidak dapat dipakai. Tulis {about['expected']}."
            require(about["valid"](value), wrong)
        self._check_read_options()

    def _check_read_options(self) -> None:
        parameters = inspect.signature(read_table).parameters.values()
        allowed = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY and p.name != "text"]
        for option in self.read_options:
            require(
                option in allowed,
                f"Pilihan {option!r} di OPSI_BACA tidak dikenal; yang ada hanya {', '.join(allowed)}. "
                "Pemisah kolom dan letak kepala tabel dikenali sendiri, dan kolom label ditulis di KATEGORI.",
            )

    @property
    def time_columns(self) -> list[str]:
        return [self.time] if isinstance(self.time, str) else list(self.time or [])


@dataclass(frozen=True, kw_only=True)
class Settings(FileSettings):
    """Pengaturan proyek yang memprediksi target dari kolom-kolom lain."""

    numeric: list[str] = setting("ANGKA", are_columns, COLUMNS, [])
    categorical: list[str] = setting("KATEGORI", are_columns, COLUMNS, [])
    log: list[str] = setting("LOG", are_columns, COLUMNS, [])
    keep: list[str] = setting("PERTAHANKAN", are_columns, COLUMNS, [])
    row_name: str | None = setting("NAMA_BARIS", is_optional_column, f"{COLUMN}, atau None", None)
    panel: bool | None = setting(
        "PANEL", lambda v: isinstance(v, bool | None), "True, False, atau None, tanpa petik", None
    )
    order: bool | str = setting(
        "URUT_WAKTU",
        lambda v: (
            isinstance(v, bool) or isinstance(v, str) and v in (OLDEST_FIRST, NEWEST_FIRST, NOT_A_SERIES)
        ),
        f'True atau False (tanpa petik), "{OLDEST_FIRST}", "{NEWEST_FIRST}", atau "{NOT_A_SERIES}"',
        False,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        used = [self.target, *self.features]
        for column in used:
            require(
                used.count(column) == 1, f"Sebut kolom {column!r} satu kali saja: target atau satu fitur."
            )
        require(
            self.features,
            "Tidak ada fitur. Tulis sedikitnya satu kolom, misalnya di ANGKA. Jika berkas Anda hanya berisi "
            "tanggal dan satu kolom angka, pakai proyek peramalan di Bab 20.",
        )
        for name, columns, allowed, where in [
            ("LOG", self.log, self.quantities, "kolom angka yang dipakai"),
            ("PERTAHANKAN", self.keep, self.features, "fitur"),
        ]:
            for column in columns:
                require(column in allowed, f"Kolom {column!r} bukan {where}. Hapus dari {name}.")
        require(
            self.target not in [self.row_name, *self.time_columns],
            f"Kolom {self.target!r} adalah TARGET, jadi tidak dapat menjadi NAMA_BARIS atau WAKTU.",
        )
        require(self.row_name or not self.panel, "PANEL = True memerlukan kolom unitnya di NAMA_BARIS.")
        require(
            not self.time or self.order is True,
            "WAKTU hanya dipakai bersama URUT_WAKTU = True. Tulis itu, atau tulis WAKTU = None.",
        )

    @property
    def features(self) -> list[str]:
        return [*self.numeric, *self.categorical]

    @property
    def quantities(self) -> list[str]:
        """Kolom yang harus berisi angka."""
        return list(self.numeric)

    @property
    def in_time_order(self) -> bool:
        return self.order not in (False, NOT_A_SERIES)
