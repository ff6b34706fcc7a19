"""Which rows are data. A row goes only on sure evidence; a doubtful one stops the read."""

import re

import numpy as np
import pandas as pd
import pytest
from tables.files import read, save

from mlbook.errors import InputError
from mlbook.tables import read_table


@pytest.mark.parametrize(
    "text, kept",
    [
        ("nama|x / A|1 / B|2 / C|2 / J u m l a h|5", [1, 2, 2]),
        ("nama|x / A|1 / B|2 / C|3 / Jumlah/Total|6", [1, 2, 3]),
        ("nama|x / A|1 / B|2 / C|2 / TOTAL|5", [1, 2, 2]),
        ("nama|x|rasio|laju / A|10|0,5|3 / B|25|0,7|1 / Total|35|0,6|2", [10, 25]),
        ("nama|y|x / A|1,250|1 / B|980|2 / Total|2,230|1,5", [1, 2]),
        ("nama|x / A|4 / B|7 / Total|11 / Diolah|", [4, 7]),
        ("nama|x / A|4,5 / B|7,5 / Jumlah|6,1", [4.5, 7.5]),
        ("No|nama|x / 1|A|4 / 2|B|7 / Jumlah||11", [4, 7]),
        ("nama|x / Aceh|70 / Bali|75 / Jawa Barat|72 / INDONESIA|71,9", [70, 75, 72]),
        ("Kabupaten/Kota|x / Jakarta Barat|9 / Jakarta Timur|7 / DKI Jakarta|8", [9, 7]),
        ("Kabupaten|x / Lahat|9 / Muara_Enim|7 / Sumatera_Selatan|8 / Access_Time:_May|", [9, 7]),
        ("Kecamatan|x / Ciawi|9 / Parung|7 / Kabupaten Bogor|8", [9, 7]),
    ],
)
def test_a_plain_total_is_left_out_and_the_reader_told(table, text, kept):
    values, told = read(table(text), "x")
    assert values == kept and "total=False" in told
    assert len(read(table(text), "x", total=False)[0]) > len(kept)


@pytest.mark.parametrize(
    "text",
    [
        "nama|x / Malaysia|33 / Laos|7 / Vietnam|98 / Indonesia|275",
        "nama|x / Aceh|5 / Bali|4 / Riau|6 / Papua|4",
        "Kota|x / Medan|5 / Padang|4 / Palu|6 / Jambi|4",
        "Kabupaten|x / Boalemo|66 / Gorontalo Utara|65 / Pohuwato|66 / Gorontalo|67",
        "Kabupaten/Kota|x / Boalemo|66 / Gorontalo|65 / Pohuwato|66 / Kota Gorontalo|77",
        "Kabupaten/Kota|x / Kota Gorontalo|66 / Boalemo|65 / Kabupaten Gorontalo|67",
        "nama|x / A|10 / B|20 / C|30 / D|60",
        "nama|x / Ani|80 / Minah|70 / Sumarni|60 / Maxi|75",
        "Pulau|x / Sumatera|5 / Jawa|9 / Bali|2 / Sulawesi|4",
        "Kecamatan|x / Weru|70 / Plered|65 / Sumber|90",
        "Mapel|x / Matematika|80 / Inggris|70 / Indonesia|90",
        "hari|x / Kam|11 / Jum|18 / Sab|30 / Min|30",
        "nama|x / Ani|Bogor / Budi|Depok /  / Siti Nur Aini|Medan / Eko|Solo",
        "nama|x / Ani|80 / Budi|70 / Cici|- / Dodi|",
        "x / bagus / jelek / note: sering error / mantap / keren",
        "waktu|kabupaten|x / 1 Mei|Garut|3 / 2 Mei|Bogor|4 / 3 Mei|Jawa Barat|5",
    ],
)
def test_ordinary_rows_stay_without_a_word(table, text):
    values, told = read(table(text), "x")
    assert (len(values), told) == (len([row for row in text.split(" / ") if row.strip()]) - 1, "")


@pytest.mark.parametrize(
    "text, option, doubtful",
    [
        ("toko|x / A|1250 / B|2131 / C|1740 / D|5121", "total", [5]),
        ("merek|x / Pertamina|5500 / Shell|170 / Vivo|20 / Total|18", "total", [5]),
        ("merek|x / Pertamina|12950 / Shell|12990 / Vivo|12910 / Total|12950", "total", [5]),
        ("No|merek|x / 1|Shell|170 / 2|BP|40 / 3|Total|18", "total", [4]),
        ("tahun|gerhana|x / 2019|Cincin|220 / 2021|Sebagian|0 / 2023|Total|76", "total", [4]),
        ("merek|x / Shell|18 / Total|18", "total", [3]),
        ("toko|x / Semua|5121 / A|1250 / B|2131 / C|1740", "total", [2]),
        ("bulan|x / Jan|104 / Feb|127 / Mar|93 / Tahun 2023|324", "total", [5]),
        ("nama|x / A|1 / B|2 / C|3 / Rata-rata|2", "total", [5]),
        ("nama|x / A|1 / B|2 / C|2 / Total Panen|5", "total", [5]),
        ("nama|x / Ani|80 / Budi|70 / Cici|60 / Max|75", "total", [5]),
        ("Provinsi|x / Aceh|72 / Riau|76 / Sumatera|73 / Banten|71", "total", [4]),
        ("nama|x / A|11 / B|25 / C|37 / |73", "total", [5]),
        ("Kabupaten|x / PROVINSI JAWA TENGAH|870 / Kabupaten Cilacap|450 / Kota Tegal|240", "total", [2]),
        ("Provinsi|x / Indonesia|9 / Aceh|5 / Bali|3", "total", [2]),
        ("nama|x / Ani|80 / Budi|70 / Cici|90 / Nilai Tertinggi|90 / Nilai Terendah|70", "total", [5, 6]),
        ("nama|x / Ani|80 / Budi|70 / Cici|90 / Max|90", "total", [5]),
        ("th|Desa|x / 22|A|10 / 22|B|20 / 22|Jumlah|30 / 23|A|5 / 23|B|7 / 23|Jumlah|12", "total", [4, 7]),
        ("nama|x / Astra|5 / Antam|3 / Total Bangun Persada|4", "total", [4]),
        ("mutu|x / Baik|5 / Buruk|6 / Rata-rata|40", "total", [4]),
        ("Kecamatan|x / Gisting|9 / Pugung|7 / Kota Agung|8", "total", [4]),
        ("Desa|x / Sukamaju|9 / Mekarsari|7 / Bali|8", "total", [4]),
        ("Kabupaten|x / A|1 / B|3 / C|5 / D|4 / E|7 / Indonesia|2 / F|6", "total", [7]),
        ("|x / Teh|2000 / Kopi|3500 / Susu|4500", "skip", [2]),
        ("No|teks|x / ||Positif / 1|bagus|a / 2|jelek|b", "skip", [2]),
        ("Desa|x / A|2 / B|4 /  / Diolah dari survei", "skip", [5]),
        ("y|x / 1|2 / 3|4 / Diolah dari survei", "skip", [4]),
        ("tgl|x / 1-1-2024|2 / 2-1-2024|4 / Diolah dari survei", "skip", [4]),
        ("nama|y|x / |absen| / Budi|80|3 / Cici|70|4", "skip", [2]),
        ("x / bagus / jelek / note: sering error", "skip", [4]),
        ("Desa|x / A|2 / Sumber: BPS| / B|4", "skip", [3]),
        ("nama|x / Ani|Bogor / Budi|Depok /  / Catatan: susulan| / Siti|Medan", "skip", [5]),
        ("nama|x / Ani|80 / Budi|70 /  / Catatan: susulan| / Siti|-", "skip", [5]),
        ("Desa|x|y / A|2|3 / Desa|2022|2023 / B|4|9", "skip", [3]),
    ],
)
def test_a_doubtful_row_stops_the_read_and_either_answer_settles_it(table, text, option, doubtful):
    path, count = table(text), len([row for row in text.split(" / ") if row.strip()]) - 1
    with pytest.raises(InputError, match=f"Baris {doubtful[0]} .*{option}=") as question:
        read_table(path, "x")
    drop, keep = re.search("Tulis (.+) untuk membuangnya, atau (.+) jika", str(question.value)).groups()
    assert len(read(path, "x", **eval(f"dict({keep})"))[0]) == count
    assert len(read(path, "x", **eval(f"dict({drop})"))[0]) == count - len(doubtful)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_keeping_a_doubtful_row_does_not_bring_back_a_sure_total(table):
    path = table("nama|x / Total Bangun Persada|3 / Astra|5 / Antam|4 / Jumlah|12")
    with pytest.raises(InputError, match=r"total=False, skip=\[5\]"):
        read_table(path, "x")
    assert read(path, "x", total=False, skip=[5])[0] == [3, 5, 4]


def test_a_row_under_the_company_total_is_no_note(table):
    path = table("merek|x / Shell|170 / BP|40 / Total|18 / Vivo|")
    with pytest.raises(InputError, match=r"Baris 5 .*skip=\[\]"):
        read_table(path, "x")
    assert read(path, "merek", skip=[], total=False) == (["Shell", "BP", "Total", "Vivo"], "")


def test_provinces_among_their_regencies_go_but_their_namesakes_stay(table):
    names = (
        "ACEH,Pidie,RIAU,Siak,JAMBI,Kota Jambi,BALI,Badung,BANTEN,Lebak,GORONTALO,Gorontalo,Kota Gorontalo"
    )
    path = table("Kabupaten|x / " + " / ".join(f"{name}|{i % 4}" for i, name in enumerate(names.split(","))))
    assert read(path, "Kabupaten", total=True)[0] == [name for name in names.split(",") if name.istitle()]


def test_total_true_takes_the_last_row_when_nothing_looks_like_a_total(table):
    assert read(table("nama|x / A|1 / B|5 / C|2 / Sukamaju|9"), "x", total=True)[0] == [1, 5, 2]


@pytest.mark.parametrize(
    "text, name, expected",
    [
        ("ulasan|label / bagus|pos / ulasan|label / jelek|neg", "label", ["pos", "neg"]),
        ("Nama|Kota / Ani|Bogor / NAMA|KOTA / Budi|Solo", "Kota", ["Bogor", "Solo"]),
        ("Desa|2022|2023 / A|5|7 / B|6|9 / Desa|2022|2023 / C|4|8", "2022", [5, 6, 4]),
        ("Desa|Luas / (1)|(2) / A|5 / B|6 / Desa|Luas / (1)|(2) / C|4", "Luas", [5, 6, 4]),
    ],
)
def test_a_repeated_header_is_left_out(table, text, name, expected):
    values, told = read(table(text), name)
    assert values == expected and "kepala tabel" in told


@pytest.mark.parametrize("n", [5, 30, 1500])
def test_an_unnamed_sum_is_asked_about_and_never_dropped(tmp_path, n):
    values = np.random.default_rng(n).integers(0, 5000, (n, 4))
    with pytest.raises(InputError, match=f"Baris {n + 2} .*total=True"):
        read_table(save(tmp_path / "t.csv", [list("abcd"), *values, values.sum(axis=0)]), "a")


def plain_table(rng):
    """Marks, Likert answers, counts, prices or measurements; narrow or wide; labelled or not."""
    shape = (
        rng.choice([3, 5, 12, 35, 60]),
        rng.choice([1, 2, 3, 8, 40, 365], p=[0.2, 0.2, 0.2, 0.2, 0.15, 0.05]),
    )
    values = [
        rng.normal(75, 8, shape).round(),
        (rng.normal(3.5, 0.6, (shape[0], 1)) + rng.normal(0, 0.5, shape)).round().clip(1, 5),
        rng.poisson(0.7, shape),
        rng.integers(1, 60, shape) * 500,
        rng.lognormal(3, 1.5, shape).round(2),
    ][rng.integers(5)]
    frame = pd.DataFrame(values, dtype=float).add_prefix("t")
    words = ["Ani", "Siti", "Nur", "Aini", "Sumber", "Jaya", "Min", "Kota", "Baru", "bagus,", "2", "(lama)"]
    if rng.integers(2):
        frame.insert(0, "nama", ["Si " + " ".join(rng.choice(words, rng.integers(1, 5))) for _ in values])
    return frame


@pytest.mark.filterwarnings("error")
@pytest.mark.filterwarnings("ignore::mlbook.tables.spelling.SpellingWarning")
@pytest.mark.parametrize("seed", range(6))
def test_random_plain_tables_come_back_whole(tmp_path, seed):
    rng, path = np.random.default_rng(seed), tmp_path / "t.csv"
    for _ in range(40):
        frame = plain_table(rng)
        style = [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}][rng.integers(3)]
        frame.to_csv(path, index=False, float_format="%.10g", **style)
        pd.testing.assert_frame_equal(read_table(path, frame.columns, missing=None), frame, check_dtype=False)
