"""One report in the notebook, in Word and in a workbook; the workbook is read back by another library."""

import docx
import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pytest
from python_calamine import CalamineWorkbook

import mlbook
from mlbook.errors import InputError
from mlbook_projects.report.blocks import (
    NEXT_PICTURE,
    NEXT_TABLE,
    Heading,
    Picture,
    Table,
    fixed,
    probability,
    share,
)
from mlbook_projects.report.files import save
from mlbook_projects.report.notebook import show

ROWS = [["a", np.int64(1200), 1234.5678, fixed(-0.5, 2), share(0.125), probability(2e-5)]]
ROWS += [["b", None, np.nan, fixed(np.inf), share(np.nan), probability(0.25)]]
NUMBERS = Table("Angka", ["Nama", "n", "Rata-rata", "t", "Bagian", "p"], ROWS, "Sebuah catatan.")
TEXTS = ["=1+1", "+62812", "@a", "#N/A", "007", "_x0041_", "<b>&amp;", "dua\nbaris", "😀"]


def saved(tmp_path, *blocks):
    save(blocks, tmp_path / "data.v2.csv")
    book = CalamineWorkbook.from_path(tmp_path / "laporan-data.v2.xlsx")
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    return docx.Document(tmp_path / "laporan-data.v2.docx"), sheets


def cells(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_word_has_indonesian_numbers_and_the_workbook_has_whole_ones(tmp_path, capsys):
    picture = Picture("Garis", lambda: plt.figure(figsize=(4, 30)))
    text = f"Lihat {NEXT_TABLE} dan {NEXT_PICTURE}."
    word, (first, _) = saved(tmp_path, Heading("Hasil"), NUMBERS, text, picture, NUMBERS)
    assert cells(word.tables[0])[1:] == [
        ["a", "1.200", "1.235", "−0,50", "12,5%", "<0,001"],
        ["b", "", "–", "–", "–", "0,250"],
    ]
    assert first[3:5] == [["a", 1200, 1234.5678, -0.5, 0.125, 2e-5], ["b", "", "", "", "", 0.25]]
    assert "Lihat Tabel\xa02 dan Gambar\xa01." in [paragraph.text for paragraph in word.paragraphs]
    assert word.inline_shapes[0].height.cm == pytest.approx(20, abs=0.01) and not plt.get_fignums()
    assert str(tmp_path) in capsys.readouterr().out


def test_a_students_text_stays_text(tmp_path):
    title = "='a'/[b]:*?\\\x00" * 5
    table = Table(title, ["=A1"], [[text] for text in [*TEXTS, "a\x00b\x0bc\ud800"]], "=B1")
    word, (sheet, _) = saved(tmp_path, Heading(title), title, table, table)
    expected = [[text] for text in ["=A1", *TEXTS, "a b c "]]
    assert cells(word.tables[0]) == expected and sheet[2:-2] == expected
    book = openpyxl.load_workbook(tmp_path / "laporan-data.v2.xlsx")
    assert {cell.data_type for row in book.active for cell in row if cell.value} == {"s"}
    assert all(len(name) <= 31 and name.replace(" ", "").isalnum() for name in book.sheetnames)


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "laporan-data.xlsx").write_text("milik saya", encoding="utf-8")
    for _ in range(2):
        save([NUMBERS], tmp_path / "data.csv")
    assert (tmp_path / "laporan-data.xlsx").read_text(encoding="utf-8") == "milik saya"
    endings = {path.name.removeprefix("laporan-data") for path in tmp_path.iterdir()}
    assert endings == {".xlsx", "-2.docx", "-2.xlsx", "-3.docx", "-3.xlsx"}
    with pytest.raises(InputError, match="tidak dapat ditulis"):
        save([NUMBERS], tmp_path / "tiada" / "data.csv")


def test_the_books_data_is_saved_only_on_request(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = mlbook.datasets.path("countries")
    save([NUMBERS], example)
    assert not [*tmp_path.iterdir(), *example.parent.glob("laporan*")]
    save([NUMBERS], example, folder=".")
    assert len(list(tmp_path.iterdir())) == 2


def test_any_table_fits_a_phone_and_loses_no_cell(capsys):
    rng = np.random.default_rng(0)
    for _ in range(50):
        columns, longest = rng.integers(1, 12), rng.choice([2, 5, 30])
        rows = [[f"s{i}x{j}z" + " ab" * rng.integers(longest) for j in range(columns)] for i in range(4)]
        show(f"{NEXT_TABLE} dan {NEXT_PICTURE}.", Table("Judul", rows[0], rows[1:]))
        out = capsys.readouterr().out
        assert max(map(len, out.splitlines())) <= 48 and out.startswith("Tabel berikut dan gambar berikut.")
        assert all(cell.split()[0] in out for row in rows for cell in row)


@pytest.mark.parametrize("length", [20, 45])
def test_names_share_their_numbers_line_in_every_row_or_in_none(capsys, length):
    show(Table("Judul", ["Nama", *"ABCD"], [[name, *[123456.5] * 4] for name in ("a", "b" * length)]))
    named = [line.split() for line in capsys.readouterr().out.splitlines() if line[:1] in ("a", "b")]
    assert {len(words) > 1 for words in named} == {length == 20}
