"""read_table on the layouts that people publish, each as CSV, xlsx and xls where it can be."""

import datetime
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from tables.files import read, save

from mlbook import datasets
from mlbook.errors import InputError
from mlbook.tables import cells, read_table
from mlbook.tables.spelling import SpellingWarning

SAMPLES = Path(__file__).parent
NAN = np.nan


def column(cells):
    return "no|x / " + " / ".join(f"r|{cell}" for cell in cells)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("case", json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8")))
def test_samples(case):
    arguments = SAMPLES / case["file"], case["columns"]
    if "refusal" in case:
        with pytest.raises(InputError, match=case["refusal"]):
            read_table(*arguments)
    else:
        found = read_table(*arguments, **case.get("options", {}))
        assert list(found) == case["columns"]
        assert (len(found), found.iloc[:, -1].sum()) == (case["rows"], pytest.approx(case["sum"]))


@pytest.mark.parametrize("name", ["cities", "population", "countries", "indonesia", "penguins", "reviews"])
def test_the_books_files_read_as_in_pandas(name):
    expected = getattr(datasets, name)()
    pd.testing.assert_frame_equal(
        read_table(datasets.path(name), expected.columns), expected, check_dtype=False
    )


@pytest.mark.parametrize(
    "written, expected",
    [
        (["1,5", "2.25", "3"], [1.5, 2.25, 3]),
        (["1.234.567", "1.234", "12"], [1234567, 1234, 12]),
        (["1,234.5", "1,234"], [1234.5, 1234]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1 234,5", "2\xa0000", "3\u202f000\u202f000"], [1234.5, 2000, 3e6]),
        (["Rp -1.000", "-Rp2.000", "Rp (3.000)", "4.000,-", "IDR 500"], [-1000, -2000, -3000, 4000, 500]),
        (["−1,5", "–2", "(3,5)", "+4", "'5", ",5"], [-1.5, -2, -3.5, 4, 5, 0.5]),
        (["1,5*", "2,5 **)", "3,5¹⁾", "4,5 1)", "5,5 %"], [1.5, 2.5, 3.5, 4.5, 5.5]),
        (["1,5E+03", "1e-2"], [1500, 0.01]),
        (["1", "–", "…", "", "NA", "#DIV/0!", "2"], [1, NAN, NAN, NAN, NAN, NAN, 2]),
        (["7500", "8888", "9999"], [7500, 8888, 9999]),
        (["01", "02", "11"], ["01", "02", "11"]),
        (["3201234567890123", "3201234567890124"], ["3201234567890123", "3201234567890124"]),
        (["+", "-", "+"], ["+", "-", "+"]),
        (["ya", "-", " tidak\xa0", "None"], ["ya", NAN, "tidak", "None"]),
        (["bagus", "5", "jelek"], ["bagus", "5", "jelek"]),
    ],
)
def test_cells(table, written, expected):
    np.testing.assert_equal(read(table(column(written)), "x"), (expected, ""))


@pytest.mark.parametrize(
    "text, message",
    [
        (column(["950", "1.234"]), "baris 3: '1.234'.*decimal="),
        (column(["1,5", "2.125"]), "decimal="),
        (column(["950,5", "1.234"]), "decimal="),
        (column(["1,5", "2.5", "1.234"]), "decimal="),
        (column(["1", "1.2.3", "4"]), "baris 3: '1.2.3'"),
        (column(["1", "2", "4O"]), "baris 4: '4O'"),
        (column(["1", "2", "nihil", "nihil", "nihil"]), "missing=.'nihil'"),
        (column(["3", "8888,0"]), "missing="),
        (column(["8888", "9999"]), "missing="),
        ("x|X|x / 1|2|3", "kolom ke-1.*kolom ke-3"),
        ("Desa|x| / |2020|2021 / A|1|2", "x 2020.*x 2021"),
        ("Judul /  / Desa|Luas| / |2020|2021 / A|1|2", "'Desa', 'Luas 2020', 'Luas 2021'"),
        ("Desa|y|z / x|1|2 / B|3|4", "tidak ditemukan"),
        (column(["3 juta", "4 juta", "500"]), "'3 juta'"),
        ("x|y", "Tidak ada data"),
    ],
)
def test_refusals(table, text, message):
    with pytest.raises(InputError, match=message):
        read_table(table(text), ["x"])


def test_options_settle_each_refusal(table):
    path = table("a|b|c|d / 1.234|1.234|8888,0|1 / 5|5|nihil|2 / 6|6|2|3+")
    found = read_table(path, list("abcd"), decimal={"a": ",", "b": "."}, missing=[8888, "Nihil"], text="d")
    expected = {"a": [1234, 5, 6], "b": [1.234, 5, 6], "c": [NAN, NAN, 2], "d": ["1", "2", "3+"]}
    np.testing.assert_equal(found.to_dict("list"), expected)
    assert read(table(column(["5", "9999"])), "x", missing=None) == ([5, 9999], "")


BPS = "Provinsi|Penduduk Miskin (Persen) / |Kota||Desa / |2022|2023*|2022|2023* / ACEH|1|2|3|4 / BALI|5|6|7|8"


@pytest.mark.parametrize(
    "text, name, expected",
    [
        (BPS, "desa  2023", [4, 8]),
        (BPS, "Penduduk Miskin (Persen) Kota 2023", [2, 6]),
        (BPS, "Provinsi", ["ACEH", "BALI"]),
        ("Provinsi|| / |TPT / |2023| / |Februari|Agustus / ACEH|5,7|6 / BALI|3,7|2", "2023 Agustus", [6, 2]),
        ("Provinsi|IPM / |2021 / Aceh|72,1 / Bali|75,6", "IPM", [72.1, 75.6]),
        ("|Luas| / Desa|2020|2021 / A|1|2", "Luas 2021", [2]),
        ("Desa|2020|2021 / A|1|2", 2021, [2]),
        ("Desa|Luas\n(km²) / (1)|(2) / A|7 / B|9", "luas (km2)", [7, 9]),
        ("No|Desa|Luas / 1|2|3 / 1|A|7 / 2|B|9", "Luas", [7, 9]),
        ("No|Desa|Luas / -1|-2|-3 / 1|A|7 / 2|B|9", "Luas", [7, 9]),
        ("a|b|c / 1|2|3 / 4|5|6", "c", [3, 6]),
        ("Luas|Panen / (ha)|(ton) / 1|2", "Panen", [2]),
        ("harga|berat / 2000|1950 / 5000|3000", "harga", [2000, 5000]),
        ("nama|tahun / |2021 / B|2022", "tahun", [2021, 2022]),
        ("Panen /  / Desa|Luas|Panen / A|1|2 / B|3|4", "Panen", [2, 4]),
        ("x|X / 1|2", "X", [2]),
        ("Kelas| /  / teks|Kelas / bagus|pos / jelek|neg", "Kelas", ["pos", "neg"]),
        ("a|b / 1|2 / x|3", "b", [2, 3]),
        ("a|b|c / A|1|2 / B|3|4 / Access Time: June 1|2021|3:04 pm", "c", [2, 4]),
        ("teks|y / bagus|1 / jelek|0 / *edit: oke|1 / #promo|0", "y", [1, 0, 1, 0]),
        ("tgl|y / 01-01-2024|1 / 02-01-2024|2 /  / 03-01-2024|", "y", [1, 2, NAN]),
        ("Kabupaten|y / Bogor|70 / Garut|66 / Jawa Barat|68,1", "y", [70, 66]),
        ("Luas Panen|y / 1|2", "luas_panen", [1]),
        ("No|X1||X2| / |1|2|1|2 / 1|4|5|3|4 / 2|3|3|2|5", "X2 1", [3, 2]),
        ("Desa|y / A|2 / B|4 / Jumlah|6 / Diolah|", "y", [2, 4]),
        ("|x|y / 0|5|6 / 1|7|8", "x", [5, 7]),
        ("x|y||| / 1|2||Catatan / 3|4||rerata|3 / |||lain", "y", [2, 4]),
        ("ID WMO|: 96745 /  / TANGGAL|RR / 01-01-2024|3 / 02-01-2024|0 /  / Keterangan : / "
         "8888|: data tidak terukur / RR: Curah hujan (mm)", "RR", [3, 0]),
        ("x|y / 1|2 / 3|4 / Sumber: BPS|2021", "y", [2, 4]),
        ("Desa|y / A|2 / B|4 / Sumber|5", "y", [2, 4, 5]),
        ("Desa|y / A|2 / B|4 / Suka Maju|", "y", [2, 4, NAN]),
        ("Desa|y / A|2 / B|4 /  / C|5", "y", [2, 4, 5]),
        ("teks|y / bagus|pos / jelek|neg / Catatan: cepat|pos", "y", ["pos", "neg", "pos"]),
        ("teks|y / bagus|1 / jelek|0 / *edit: rusak| / 1) murah|", "y", [1, 0, NAN, NAN]),
        ("teks|y / kirimnya cepat dan barangnya juga bagus|1 / jelek|0 /  / lumayan|", "y", [1, 0, NAN]),
        ("teks|y / bagus|1 / jelek|0 /  / oke|", "y", [1, 0, NAN]),
        ("Desa|y* / A|2 / B|4 / * Angka sementara", "y", [2, 4]),
        ("Desa|y / A|2 1) / B|4 / 1) Angka sementara", "y", [2, 4]),
        ("No|Kelas| / |Positif|Negatif / 1|a|b / 2|c|d", "Kelas Negatif", ["b", "d"]),
        ("Desa|y / A|2 / B|4 / Jumlah|6 / |Bogor, 3 Mei / |Kepala Desa", "y", [2, 4]),
        ("Desa|Luas|Panen / Satuan|ribu ha|% / A|1|2 / B|3|4", "Desa", ["A", "B"]),
        ("No|Suhu|Angin / -|°C|m/s / 1|25|2 / 2|27|4", "Suhu °C", [25, 27]),
        ("Luas|Panen / [m2]|[ikat] / 1|2", "Panen", [2]),
        ("Desa|Luas|Jiwa / |(000 ha)|(000) / A|1|2", "Jiwa", [2]),
        ("Desa|Luas / (1)|(2) / |(ha) / A|7 / B|9", "Luas (ha)", [7, 9]),
        ("Desa|y / A|2000 / B|4 / C|5", "y", [2000, 4, 5]),
        ("Desa|y / A|nihil / B|4 / C|5", "Desa", ["A", "B", "C"]),
    ],
)  # fmt: skip
def test_layouts(table, text, name, expected):
    np.testing.assert_equal(read(table(text), name)[0], expected)


@pytest.mark.parametrize(
    "text",
    ["Ini datanya:\n```csv\nt,x\na,1\nb,2\n```\nSelesai.", "| t | x |\n|---|--:|\n| a | 1 |\n| b | 2 |"],
)
def test_markdown_around_the_data(raw, text):
    assert (read(raw(text), "t")[0], read(raw(text), "x")[0]) == (["a", "b"], [1, 2])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_odd_text_keeps_its_characters(raw, encoding):
    rng = np.random.default_rng(0)
    letters = list("ab!?#é°“…–" + "😀−中ا" * (encoding != "cp1252"))
    for n in [1, 2, 5, 300] * 8:
        labels = ["k" + "".join(rng.choice(letters, 5)) for _ in range(n)]
        assert read(raw("\n".join(["x", *labels]), encoding), "x")[0] == labels


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ";\t|,")
def test_what_windows_saves(raw, encoding, separator):
    text = 'sep=;\r\nkafé;suhu °C\r\n"“A”; b\r\n""c""";"1,5"\r\nB;–\r\nC\r\n'.replace(";", separator)
    found = read_table(raw(text, encoding), ["kafé", "suhu °C"])
    expected = {"kafé": [f'“A”{separator} b\n"c"', "B", "C"], "suhu °C": [1.5, NAN, NAN]}
    np.testing.assert_equal(found.to_dict("list"), expected)


def test_utf8_is_not_mistaken_for_windows_text(raw):
    assert read(raw("kota,x\n" + "Jakarta,−6.21462\n" * 10), "x") == ([-6.21462] * 10, "")


def test_a_data_row_never_completes_a_broken_header(table):
    with pytest.raises(InputError, match="tidak ditemukan"):
        read_table(
            table("Desa|Luas||Panen| / ||2021|2020|2021 / A|1.5|1.5|7|7.25 / B|2|2|9|9.5"), "Luas 2021"
        )


def test_doubtful_columns_are_pointed_out(table):
    with pytest.warns(SpellingWarning, match="'Positif', 'positif'"):
        read_table(table(column(["positif", "negatif", "Positif"])), "x")
    assert "kosong" in read(table(column(["", "-"])), "x")[1]


def test_one_column_keeps_its_commas(raw):
    assert read(raw("x\n1,5\n2,25\n"), "x") == ([1.5, 2.25], "")
    assert read(raw("x\nbagus, murah\njelek\n"), "x") == (["bagus, murah", "jelek"], "")


@pytest.mark.parametrize(
    "text, message",
    [
        ("a,x\n1,2\n1,5,2\n", "Baris 3 berisi 3 sel"),
        ("a,x\nbagus,pos\nbagus, murah,pos\n", "Baris 3 berisi 3 sel"),
        ('a,x\n"bagus,pos\njelek,neg\n', "petik.*baris 2"),
        ("a,b,x,ket\nAni,30,5000,\nBudi, S.Kom,41,7000,\nCici,25,4000,\n", "Baris 3 .*5 sel"),
        ("a,b,x,ket\nAni,30,5000,a\nBudi, S.Kom,41,7000,\nCici,25,4000,b\n", "Baris 3 .*5 sel"),
        ("a;x\n1;2;;\n3;4\n", "Baris 2 .*4 sel"),
        ('x,a\n5,"bagus\n7,jelek\n8,layar 5"\n9,ok\n', "Baris 2 .*petik"),
        ("a,x,kota\nA,1,65,Bogor\nB,1,70,Depok\n", "Baris 2 berisi 4 sel"),
        ("x\tkelas\n1\t10.5\tp\n2\t30.1\tq\n", "Baris 2 berisi 3 sel"),
        ("a,b,x\nAni,30,5000\nBudi,7000\nCici,25,4000\n", "Baris 3 .*tergeser"),
        ('a\tx\n"bagus\tpos\njelek\tneg\nlayar 5"\tpos\nok\tpos\n', "Baris 2 .*petik"),
        ("", "kosong"),
        ("<html><table>", "simpan sebagai .xlsx"),
        ("PK\x03\x04 rusak", "rusak"),
    ],
)
def test_broken_files(raw, text, message):
    with pytest.raises(InputError, match=message):
        read_table(raw(text), ["x"])


def test_a_review_of_several_lines_is_not_taken_for_a_stray_quote(raw):
    assert read(raw('a,x\n"murah, 12\nribu",5\nsepi,1\n'), "x") == ([5, 1], "")
    assert read(raw('a,x\n"hari Minggu, 26\nramai",pos\nsepi,neg\n'), "x") == (["pos", "neg"], "")


def test_the_listed_columns_come_from_the_files_own_separator(raw):
    with pytest.raises(InputError, match=r"\['a', 'b'\]"):
        read_table(raw("a,b\n1,p;q;r;s\n2,t\n"), "x")


def test_rows_of_odd_spaces_are_empty(raw):
    assert read(raw("x\n5\n\u2003\n7\n\u200b\xa0\n"), "x") == ([5, 7], "")


def test_a_title_wider_than_the_header(raw):
    assert read(raw("Panen;;;2024\nDesa;x;\nA;1;cek\nB;2\n"), "x")[0] == [1, 2]


def test_bad_arguments(raw):
    path = raw("x\n1\n")
    for options, message in [
        ({"decimal": ";"}, "decimal"),
        ({"sheet": "A"}, "Lembar"),
        ({"text": "y"}, "text"),
        ({"total": "ya"}, "True atau False"),
        ({"header": 0}, "True, False, atau daftar"),
        ({"header": "x"}, "True, False, atau daftar"),
        ({"header": [""]}, "True, False, atau daftar"),
        ({"header": ["x", "y"]}, "2 nama, padahal ada 1 kolom"),
        ({"skip": [1]}, "bukan nomor baris"),
        ({"skip": "2"}, "bukan nomor baris"),
    ]:
        with pytest.raises(InputError, match=message):
            read_table(path, "x", **options)
    with pytest.raises(InputError, match="tidak ditemukan"):
        read_table(path.with_name("lain.csv"), "x")


def test_the_size_limit_counts_unpacked_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "MAX_MB", 1)
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 1_000_001)
    with pytest.raises(InputError, match="batas 1 MB"):
        read_table(tmp_path / "t.xlsx", "x")


def test_typed_and_merged_cells_on_several_sheets(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "t.xlsx"
    sheet = book.create_sheet("Data")
    day = datetime.date(2024, 1, 31)
    for row in [
        ["Pulau", "Hari", "Luas", None, "Laju", "Salah"],
        [None, None, 2020, 2021],
        ["Jawa", day, 1.234, 0, 0.025, 1],
        [None, day, "2,5", "#DIV/0!", 0.5, day],
        ["Timor", day, 3, 4, "5%", 2],
    ]:
        sheet.append(row)
    for cells_ in ("A1:A2", "B1:B2", "C1:D1", "A3:A4"):
        sheet.merge_cells(cells_)
    book.save(path)
    found = read_table(path, ["Pulau", "Hari", "Luas 2020", "Luas 2021"]).to_numpy().T.tolist()
    np.testing.assert_equal(
        found, [["Jawa", "Jawa", "Timor"], ["2024-01-31"] * 3, [1.234, 2.5, 3], [0, NAN, 4]]
    )
    with pytest.raises(InputError, match="baris 4: '2024-01-31'"):
        read_table(path, "Salah")
    book.create_chartsheet("Grafik").add_chart(openpyxl.chart.BarChart())
    book.copy_worksheet(sheet)["C3"] = 9
    book.save(path)
    with pytest.raises(InputError, match="sheet='Data'"):
        read_table(path, "Luas 2020")
    assert read(path, "Luas 2020", sheet="Data Copy")[0] == [9, 2.5, 3]


def test_a_stray_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD1048576"] = "x", 1, "."
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="juta sel"):
        read_table(tmp_path / "t.xlsx", "x")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(90))
def test_random_tables_come_back(tmp_path, seed):
    rng = np.random.default_rng(seed)
    n, places = rng.integers(4, 40), rng.choice([1, 2, 4])
    values = (rng.normal(1, 1, (n, 3)) * 10.0 ** rng.integers(1, 8, 3)).round(places)
    values[1:][rng.random((n - 1, 3)) < 0.1] = NAN
    labels = ["".join(rng.choice(list('ab,;"|\n é😀'), 6)).join("<>") for _ in range(n)]
    marks = str.maketrans(*[(",.", ",."), (",.", ".,"), (",.", " ,")][rng.integers(3)])
    pattern, blank = rng.choice(["{}", "Rp {}", "{}%", " {}*"]), str(rng.choice(["", "-", "..."]))

    def written(row):
        return [blank if np.isnan(v) else pattern.format(f"{v:,.{places}f}".translate(marks)) for v in row]

    rows = [["Tabel 1. Hasil, 2024"], []] * rng.integers(2) + [["Nama", "A", "B", "C"]]
    rows += [[label, *written(row)] for label, row in zip(labels, values, strict=True)]
    rows += [["Jumlah", *written(np.nansum(values, axis=0))]] * rng.integers(2)
    rows += [[], ["Sumber: rekaan"]] * rng.integers(2)
    found = read_table(
        save(tmp_path / f"t.{['csv', 'xlsx', 'xls'][seed % 3]}", rows), ["nama", "a", "b", "c"]
    )
    assert list(found.nama) == labels
    np.testing.assert_array_equal(found[["a", "b", "c"]], values)


@pytest.mark.parametrize("data", [b"a,x\n\x81\x8d,1\n", "a,x\n1,2\n".encode("utf-32-le")])
def test_text_that_will_not_decode_is_an_encoding_problem(tmp_path, data):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(InputError, match="encoding"):
        read_table(tmp_path / "t.csv", "x")


@pytest.mark.parametrize(
    "text, name, shifted",
    [
        ("nama,tinggi,ket\nAni,1,65,\nBudi,1,70,\n", "tinggi", [1, 1]),
        ("nama,tinggi,ket,\nAni,1,65,,\nBudi,1,70,,\n", "tinggi", [1, 1]),
        ("a,b,ket\n-1,5,2,\n0,75,3,\n", "b", [5, 75]),
        ("nama,harga,ket\nTeh,Rp 1.250,50,\nKopi,Rp 3.000,25,\n", "ket", [50, 25]),
        ("alamat,x,ket\nBogor, Jawa Barat,5,\nSolo, Jawa Tengah,7,\n", "ket", [5, 7]),
    ],
)
def test_a_comma_that_may_have_cut_every_row_stops_the_read(raw, text, name, shifted):
    with pytest.raises(InputError, match="Baris 2 berisi .*petik.*header=True"):
        read_table(raw(text), name)
    assert read(raw(text), name, header=True) == (shifted, "")


def test_quoting_the_cut_cells_gives_their_values(raw):
    assert read(raw('nama,tinggi,ket\nAni,"1,65",\nBudi,"1,70",\n'), "tinggi") == ([1.65, 1.7], "")


@pytest.mark.parametrize(
    "text",
    [
        "a;x\n1;2;\n3;4;\n",
        "a,x\nAni,2,\nBudi,4,\n",
        "a,x\n1.5,2.0,\n3.5,4.0,\n",
        "a,x,ket\n1,2\n3,4,cek\n",
        'a,x\n"b, c\nd",2\ne,4\n',
    ],
)
def test_uneven_rows_that_cannot_have_shifted(raw, text):
    assert read(raw(text), "x") == ([2, 4], "")


def workbook(path, values, styles=()):
    """One column; `styles` are the number formats of its first cells."""
    formats = [*styles, *["General"] * len(values)]
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Data")
        sheet.write(1, 1, "x")
        for i, value in enumerate(values):
            sheet.write(i + 2, 1, value, xlwt.easyxf(num_format_str=formats[i]))
    else:
        book = openpyxl.Workbook()
        book.active["B2"] = "x"
        for i, value in enumerate(values):
            book.active.cell(i + 3, 2, value).number_format = formats[i]
    book.save(str(path))
    return path


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
@pytest.mark.parametrize(
    "values, styles, expected",
    [
        ([0.05, 0.07, -0.12345], ["0%", "0.00%", "0.0%;[Red]-0.0%"], [5, 7, -12.345]),
        ([1, "75%", "80,5 %"], ["0%"], [100, 75, 80.5]),
        ([5, 6, 7], ['0"%"', "0\\%", "0_%"], [5, 6, 7]),
        ([2786400000000000, 3096312345678912], [], [2.7864e15, 3096312345678912]),
    ],
)
def test_a_workbook_number_is_what_its_owner_sees(tmp_path, suffix, values, styles, expected):
    assert read(workbook(tmp_path / f"t.{suffix}", values, styles), "x") == (expected, "")


def test_thousands_that_excel_took_for_decimals_are_refused(tmp_path):
    path = workbook(tmp_path / "t.xlsx", [12.345, "1.234.567", 987.654])
    with pytest.raises(InputError, match="baris 3: '12.345' mungkin ribuan"):
        read_table(path, "x")
    assert read(path, "x", decimal=".")[0] == [12.345, 1234567, 987.654]


def test_dotted_codes_stay_distinct(table):
    assert read(table("Kode Wilayah|y / 32.1|1 / 32.10|5"), "Kode Wilayah")[0] == ["32.1", "32.10"]


def test_a_dash_survives_in_a_column_asked_for_as_text(table):
    path = table(column(["A", "-", "", "B"]))
    np.testing.assert_equal(read(path, "x", text="x")[0], ["A", "-", NAN, "B"])
    np.testing.assert_equal(read(path, "x", text="x", missing="-")[0], ["A", NAN, NAN, "B"])


def test_a_csv_loads_no_workbook_library():
    program = "import sys, mlbook; mlbook.read_table(sys.argv[1], 'luas'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, SAMPLES / "clean.csv"], text=True)
    assert not {"python_calamine", "openpyxl", "xlrd"} & set(loaded.split())


def test_the_result_names_the_files_other_columns(table):
    assert read_table(table("a|b|c / 5|6|7"), "b").attrs["columns"] == ["a", "b", "c"]
