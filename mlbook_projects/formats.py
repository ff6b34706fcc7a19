"""Angka, daftar, dan tabel seperti yang ditulis dalam laporan berbahasa Indonesia."""

import math
import textwrap
from collections.abc import Iterable, Sequence

WIDTH = 48  # huruf; selebar layar ponsel
INDONESIAN = str.maketrans(",.-", ".,−")


def places(x: float, digits: int) -> int:
    """Banyaknya angka di belakang koma untuk `digits` angka penting."""
    rounded = abs(float(f"{x:.{digits}g}"))
    return max(0, digits - 1 - math.floor(math.log10(rounded))) if 0 < rounded < math.inf else 0


def number(x: float, decimals: int | None = None) -> str:
    """Titik ribuan dan koma desimal. Tanpa `decimals`: tiga angka penting, atau seluruh bagian bulatnya."""
    decimals = places(x, 3) if decimals is None else decimals
    return f"{x:z,.{decimals}f}".translate(INDONESIAN) if math.isfinite(x) else "–"


def estimate(middle: float, low: float, high: float) -> list[str]:
    """Taksiran dan selangnya, cukup teliti untuk membedakan ketiganya."""
    return [number(x, max(places(x, 3), places(high - low, 2))) for x in (middle, low, high)]


def exact(x: float | str) -> str:
    """Nilai sebuah pengaturan atau hitungan cacah, tanpa nol tambahan: 0,001 atau 1.000."""
    return x if isinstance(x, str) else f"{x:,.15g}".translate(INDONESIAN)


def percent(share: float) -> str:
    return number(100 * share, 1) + "%"


def difference_measure(measure: str) -> str:
    """Satuan sebuah selisih. Dari 10% ke 12% bedanya 2 poin persen, bukan 2%."""
    return "poin persen" if measure in ("%", "persen") else measure


def p_number(p: float) -> str:
    """Di dekat 0,05, satu desimal lagi menunjukkan di sisi mana nilainya jatuh."""
    return "<0,001" if p < 0.001 else number(p, 4 if round(p, 3) == 0.05 else 3)


def p_value(p: float) -> str:
    """Spasinya tidak dapat dipatahkan, supaya tetap sebaris."""
    return "nilai-p\xa0<\xa00,001" if p < 0.001 else f"nilai-p\xa0=\xa0{p_number(p)}"


def spoken(column: str) -> str:
    """Nama kolom di dalam kalimat."""
    return column.replace("_", " ")


def listing(items: Iterable[str], limit: int = 10) -> str:
    """Daftar seperti "a, b, dan c". Yang melebihi `limit` hanya dihitung."""
    words = list(items)
    if len(words) > limit + 1:
        words = [*words[:limit], f"{len(words) - limit} lainnya"]
    return " dan ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])}, dan {words[-1]}"


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Tabel teks. Jika ada nama di kolom pertama yang tidak muat, tiap nama mendapat baris sendiri."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    room, lines = max(0, WIDTH - sum(widths) - 2 * len(widths)), []
    for name, *cells in rows:
        *above, last = [name] if first <= room else [*textwrap.wrap(name, WIDTH), ""]
        numbers = "".join(cell.rjust(width + 2) for cell, width in zip(cells, widths, strict=True))
        lines += [*above, last.ljust(min(first, room)) + numbers]
    return "\n".join(lines)


def say(*paragraphs: object, gap: bool = False) -> None:
    """Cetak tiap paragraf selebar layar ponsel; dengan `gap`, diselingi baris kosong."""
    for paragraph in paragraphs:
        text = textwrap.fill(str(paragraph), WIDTH, break_on_hyphens=False)
        print(text.replace("\xa0", " "), end="\n\n" if gap else "\n")
