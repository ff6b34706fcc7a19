"""A file without a header row never loses its first row, and a header of numbers needs no option."""

import numpy as np
import pandas as pd
import pytest
from tables.files import read

from mlbook.errors import InputError
from mlbook.tables import read_table
from mlbook_projects.regression.data import load
from mlbook_projects.regression.settings import RegressionSettings

QUESTION = "tampak seperti data.*header=False.*header=True"


@pytest.mark.parametrize(
    "text, second",
    [
        ("5.1|3.5|setosa / 4.9|3.0|setosa / 6.3|3.3|virginica", [3.5, 3, 3.3]),
        ("1|14.23|127 / 1|13.2|100 / 2|12.37|88", [14.23, 13.2, 12.37]),
        ("Ani|80|75 / Budi|70|60 / Cici|90|85", [80, 70, 90]),
        ("Ani|3|4|5 / Budi|2|3|4 / Cici|5|5|1", [3, 2, 5]),
        ("1|2|3 / 4|5|6 / 7|8|9", [2, 5, 8]),
        ("0|1 / 0.5|0.88 / 1.5|0.07", [1, 0.88, 0.07]),
        ("2019|5.02 / 2020|-2.07 / 2021|3.7", [5.02, -2.07, 3.7]),
        ("Aceh|2019 / Bali|2020 / Riau|2019", [2019, 2020, 2019]),
        ("1949-01|9 / 1949-02|118 / 1949-03|132", [9, 118, 132]),
        ("3|2.5|7|? / 1|2.7|5|164 / 2|3.1|6|158", [2.5, 2.7, 3.1]),
        ("bagus|1 / jelek|0 / mantap|1 / entah|", [1, 0, 1, np.nan]),
        ("bagus|pos / jelek|neg / mantap|pos", ["pos", "neg", "pos"]),
    ],
)
def test_a_first_row_of_data_stops_the_read_and_either_answer_settles_it(table, text, second):
    path, first = table(text), text.split(" / ")[0].split("|")
    for name in (first[1], "panjang", "kolom 2"):
        with pytest.raises(InputError, match=f"Baris 1 .*{QUESTION}"):
            read_table(path, name)
    np.testing.assert_equal(read(path, "kolom 2", header=False), (second, ""))
    np.testing.assert_equal(read(path, "y", header=["x", "y", "", ""][: len(first)]), (second, ""))
    np.testing.assert_equal(read(path, first[1], header=True), (second[1:], ""))


@pytest.mark.parametrize(
    "text, name, expected",
    [
        ("Provinsi|2019|2020 / Aceh|2015|1980 / Bali|3400|3500", "2020", [1980, 3500]),
        ("Provinsi|2023* / Aceh|72,1 / Bali|75,6", "2023", [72.1, 75.6]),
        ("2019|2020 / 5|6 / 7|8", "2020", [6, 8]),
        ("Provinsi|2023|2024 / Aceh|5| / Bali|7|", "2023", [5, 7]),
        ("Kota|1|2|3 / Bogor|4|1|2 / Solo|3|3|5", "3", [2, 5]),
        ("|0|1|2 / 0|5|2|7 / 1|3|3|1", "2", [7, 1]),
        ("Bulan|3301|3302|3303 / Jan|4100|3900|5200 / Feb|4000|3700|5100", "3302", [3900, 3700]),
        ("Bulan|3301|3372 / Jan|71,5|120 / Feb|70,2|135", "3372", [120, 135]),
        ("Nama|1.1|1.2|2.1 / Ani|4|5|3 / Budi|2|3|3", "1.2", [5, 3]),
        ("No|0.5|1.5 / 1|2.5|3.5 / 2|4.5|5.5", "1.5", [3.5, 5.5]),
        ("Kota|x / Kota|5 / Desa|7", "Kota", ["Kota", "Desa"]),
    ],
)
def test_a_header_of_years_or_codes_is_read_unasked(table, text, name, expected):
    assert read(table(text), name) == (expected, "")


@pytest.mark.parametrize("ending", ["\n", " \r\n"])
def test_numbers_lined_up_with_spaces(raw, ending):
    path = raw(ending.join([' 0.0063  18.00   2\t"ford torino"', '12.0273   0.00  17\t"fiat"', ""]))
    with pytest.raises(InputError, match=QUESTION):
        read_table(path, "a")
    found = read_table(path, list("acd"), header=list("abcd")).to_dict("list")
    assert found == {"a": [0.0063, 12.0273], "c": [2, 17], "d": ["ford torino", "fiat"]}


def test_whole_numbers_between_spaces(raw):
    assert read(raw("6 0 66 50\n6 1 70 50\n6 0 69 100\n"), "kolom 3", header=False) == ([66, 70, 69], "")


def test_a_later_row_of_words_is_not_offered_as_the_header(raw):
    with pytest.raises(InputError, match=f"Baris 1 .*{QUESTION}"):
        read_table(raw("low,2,unacc\nmed,4,acc\nlow,2,acc\nhigh,more,good\n"), "harga")


def test_a_title_of_numbers_does_not_make_spaces_the_separator(raw):
    assert read(raw("Tabel 4.1 2023 Panen\nDesa;Luas Panen\nA;1\nB;3\n"), "Luas Panen") == ([1, 3], "")


def test_rows_keep_their_numbers_without_a_header(raw):
    path = raw("Hasil ukur\n1,5;2\n2,5;4\n3,5;6\n")
    with pytest.raises(InputError, match=r"Baris 1 .*skip=\[1\]"):
        read_table(path, "kolom 2", header=False)
    assert read(path, "kolom 1", header=False, skip=[1]) == ([1.5, 2.5, 3.5], "")


@pytest.mark.parametrize("seed", range(3))
def test_random_files_without_a_header_ask_and_then_come_back_whole(tmp_path, seed):
    rng, path = np.random.default_rng(seed), tmp_path / "t.data"
    for _ in range(20):
        shape = rng.choice([8, 30, 150]), rng.choice([2, 4, 13])
        frame = pd.DataFrame(rng.lognormal(2, 1, shape).round(rng.integers(3))).add_prefix("t")
        if rng.integers(2):
            frame.insert(rng.choice([0, shape[1]]), "kelas", rng.choice(["M", "B"], shape[0]))
        frame.to_csv(path, header=False, index=False, float_format="%g", sep=rng.choice(list(",;\t")))
        with pytest.raises(InputError, match=QUESTION):
            read_table(path, f"{frame.t0[0]:g}")
        found = read_table(path, frame.columns, header=list(frame.columns), total=False)
        pd.testing.assert_frame_equal(found, frame, check_dtype=False)


@pytest.mark.parametrize("columns", [{}, {"KOLOM": {"panen": "y"}, "TARGET": "panen"}])
def test_a_project_takes_the_answer_in_its_settings(tmp_path, columns):
    values = np.random.default_rng(0).normal(50, 9, (30, 2)).round(1)
    np.savetxt(tmp_path / "t.data", values, "%.1f", delimiter=",")
    cell = {"BERKAS": tmp_path / "t.data", "TARGET": "y", "ANGKA": ["x"]} | columns
    with pytest.raises(InputError, match=QUESTION):
        load(RegressionSettings.from_cell(cell))
    data = load(RegressionSettings.from_cell(cell | {"OPSI_BACA": {"header": ["x", "y"]}}))
    np.testing.assert_array_equal(data.y, values[:, 1])
