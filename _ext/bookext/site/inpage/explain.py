"""Python's common errors and NumPy's warnings, explained in Indonesian to a beginner."""

import difflib
import re
from collections.abc import Collection

NOTEBOOK = "Di halaman ini hanya ada NumPy dan rumus-rumus mlbook; selebihnya tersedia di notebook."
NO_RESULT = "Ada nilai yang ternyata None. Biasanya sebuah fungsi belum diisi atau selesai tanpa return."

# The first pattern found in "Kind: message" gives the explanation, with its groups filled in.
EXPLANATIONS = {
    r"expected an indented block": "Baris sesudah titik dua harus menjorok empat spasi lebih dalam.",
    r"unexpected indent": "Baris ini menjorok terlalu dalam. Luruskan dengan baris di atasnya.",
    r"^(IndentationError|TabError)": (
        "Jorokan baris ini tidak lurus dengan yang lain. Pakai kelipatan empat spasi."
    ),
    r"expected ':'": "Baris def, if, else, for, dan while harus diakhiri titik dua.",
    r"'(.)' was never closed": "Kurung {0} di baris ini belum ditutup.",
    r"unmatched '(.)'|closing parenthesis '(.)'": (
        "Kurung tutup di baris ini tidak cocok dengan kurung bukanya."
    ),
    r"unterminated .*string": "Tanda kutip di baris ini belum ditutup.",
    r"invalid character '(.)'": "Python tidak mengenal tanda {0}. Pakailah * / - ** dan tanda kutip lurus.",
    r"'return' outside function": "return harus menjorok di bawah def, sebagai bagian dari fungsi itu.",
    r"invalid \w+ literal": "Perkalian perlu tanda bintang: tulis 2 * x, bukan 2x.",
    r"Maybe you meant '=='": (
        "Tanda = memberi nilai kepada nama di kirinya. Untuk membandingkan, pakailah ==."
    ),
    r"forgot a comma": "Ada koma atau tanda operasi, misalnya *, yang terlewat.",
    r"^SyntaxError": "Python tidak dapat membaca baris ini. Periksa kurung, koma, titik dua, dan ejaannya.",
    r"^UnboundLocalError.*'(\w+)'": "{0} dipakai di dalam fungsi sebelum diberi nilai di fungsi itu.",
    r"No module named 'mlbook\.": "Bagian mlbook itu tidak tersedia di sini. " + NOTEBOOK,
    r"No module named '([\w.]+)'": "Modul {0} tidak ada. " + NOTEBOOK,
    r"^ImportError|mlbook tidak punya": "Periksa ejaan namanya. " + NOTEBOOK,
    r"NoneType": NO_RESULT,
    r"'ellipsis'|ellipsis object": "Masih ada tanda ... yang perlu diganti.",
    r"for \^|bitwise_xor": "Pangkat ditulis **, bukan ^.",
    r"'(int|float|numpy\.\w+)' object is not callable": (
        "Bilangan atau larik ini dipanggil seperti fungsi. Perkalian perlu *, dan indeks memakai [ ]."
    ),
    r"'(function|builtin_function_or_method)'|_ArrayFunctionDispatcher": (
        "Sebuah fungsi dipakai sebagai nilai. Panggil dengan kurung biasa, misalnya x.sum()."
    ),
    r"is not subscriptable|invalid index to scalar": (
        "Nilai ini bukan larik atau daftar, jadi tidak berindeks."
    ),
    r"'(int|float|numpy\.\w+)' object (is not iterable|has no len)": (
        "Di sini diperlukan larik atau daftar, bukan satu bilangan. "
        "Untuk mengulang n kali, pakailah range(n)."
    ),
    r"cannot be interpreted as an integer": "Di sini diperlukan bilangan bulat. Ukuran 2 × 3 ditulis (2, 3).",
    r"indices must be|valid indices": "Indeks harus bilangan bulat. Pembagian bulat ditulis //.",
    r"required positional argument|positional arguments? but|unexpected keyword": (
        "Masukan yang diberikan tidak cocok dengan baris def fungsinya. Periksa banyak dan namanya."
    ),
    r"multiply sequence|operand type.*'(list|tuple)'|concatenate (list|tuple)": (
        "Daftar dan tupel tidak dapat dihitung seperti vektor; ubah dahulu dengan np.array. "
        "Ingat pula bahwa desimal ditulis 0.5, bukan 0,5."
    ),
    r"Cannot cast ufunc": "Larik bilangan bulat tidak dapat menampung pecahan. Buatlah dengan dtype=float.",
    r"format string passed to": "Format seperti :.2f hanya untuk satu bilangan. Untuk larik ada np.round.",
    r"converted to Python scalars": "Fungsi ini hanya untuk satu bilangan. Pakailah versi NumPy-nya.",
    r"^TypeError": "Jenis nilainya tidak cocok dengan operasi ini. Periksa dengan print(type(nilai)).",
    r"could not be broadcast|could not broadcast": "Ukuran kedua larik tidak cocok. Cetak .shape keduanya.",
    r"matmul|not aligned": (
        "Pada A @ B, banyak kolom A harus sama dengan banyak baris B. Cetak .shape keduanya."
    ),
    r"truth value of an array": (
        "if, and, or, min, dan max bekerja pada satu nilai. Untuk larik, pakailah np.where, &, |, "
        "np.minimum, np.maximum, .any(), atau .all()."
    ),
    r"values to unpack|cannot unpack": "Banyaknya nama di kiri tanda = tidak sama dengan banyaknya nilai.",
    r"inhomogeneous shape": "Baris-baris sebuah larik harus sama panjang.",
    r"element with a sequence": "Satu unsur larik hanya memuat satu bilangan. Cetak .shape ruas kanannya.",
    r"cannot reshape": "Banyaknya isi larik harus sama dengan baris × kolom yang diminta.",
    r"too many indices|^AxisError": "Larik ini tidak punya dimensi sebanyak itu. Cetak .shape-nya.",
    r"boolean index did not match": "Larik True dan False harus sama panjang dengan larik yang disaring.",
    r"negative integer powers": "Pangkat negatif memerlukan pecahan. Buatlah lariknya dengan dtype=float.",
    r"math domain error|expected a (positive|nonnegative) input": (
        "Logaritma memerlukan bilangan positif, dan akar tidak menerima bilangan negatif."
    ),
    r"could not convert string|invalid literal": "Teks itu bukan bilangan. Desimal ditulis 0.5, bukan 0,5.",
    r"Singular matrix": "Matriks ini tidak punya invers: ada kolom yang merupakan kombinasi kolom lain.",
    r"^IndexError": "Indeksnya di luar larik. Larik dengan n isi bernomor 0 sampai n - 1.",
    r"^KeyError": "Kunci itu tidak ada di dalam dict.",
    r"has no attribute '(\w+)'": (
        "Nilai ini tidak punya {0}. Periksa ejaannya, dan apakah ia memang larik NumPy."
    ),
    r"^ZeroDivisionError|divide by zero": "Ada pembagian dengan nol, atau logaritma dari nol.",
    r"^OverflowError|overflow encountered": (
        "Bilangannya terlalu besar. Jika ini iterasi, mungkin ia divergen."
    ),
    r"invalid value encountered": "Hasilnya nan, misalnya dari 0/0, inf - inf, atau akar bilangan negatif.",
    r"^RecursionError": "Sebuah fungsi memanggil dirinya sendiri tanpa henti.",
    r"MemoryError|array is too big": "Lariknya terlalu besar untuk memori peramban. Perkecil ukurannya.",
    r"^EOFError": "input() tidak dapat dipakai di sini. Tulis nilainya langsung di dalam kode.",
    r"^FileNotFoundError": "Halaman ini tidak dapat membuka berkas Anda. Pakailah notebook.",
}


def unknown_name(name: str, known: Collection[str], in_notebook: Collection[str]) -> str:
    if name in in_notebook:
        return f"{name} hanya ada di notebook bab ini."
    close = [n for n in known if n.lower() == name.lower()] or difflib.get_close_matches(name, known, 1, 0.7)
    advice = f"Mungkin maksud Anda {close[0]}?" if close else "Periksa ejaannya, atau beri nilai dahulu."
    return f"Nama {name} belum dikenal. {advice}"


def explanation(message: str) -> str:
    """For a message such as "KeyError: 'a'". Empty for an uncommon one."""
    for pattern, text in EXPLANATIONS.items():
        if match := re.search(pattern, message):
            return text.format(*match.groups())
    return ""
