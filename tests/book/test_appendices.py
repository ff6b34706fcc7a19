"""The appendices agree with the book: links land, examples run, and quoted messages are the real ones."""

import inspect
import re
import runpy
import subprocess
import sys
import warnings
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import xlwt
from myst_parser.mdit_to_docutils.base import default_slugify
from sklearn.svm import SVC

import mlbook
from bookext import source
from bookext.notebook.install import install_cell
from bookext.site.inpage import explain
from bookext.source import formulas, reference
from mlbook import SVM, Check, GradientDescent, Lab, LeastSquares, LogSlider, Play, Slider, cli, figures, smo
from mlbook.exams.paper import prepare
from mlbook_projects.classification import data as classes
from mlbook_projects.classification import labelling
from mlbook_projects.classification.settings import ClassificationSettings
from mlbook_projects.forecast import series
from mlbook_projects.forecast.backtest import plan
from mlbook_projects.forecast.settings import ForecastSettings
from mlbook_projects.regression.data import load
from mlbook_projects.regression.settings import RegressionSettings

APPENDICES = ["notasi", "glosarium", "lembar-rumus", "rujukan-mlbook", "pesan-kesalahan", "daftar-pustaka"]


def text(name):
    return (source.CHAPTERS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, kind):
    return [block for block in source.blocks(source.CHAPTERS / f"{name}.md") if block.name == kind]


@pytest.mark.parametrize("name", APPENDICES)
def test_links_reach_a_page_and_a_section(name):
    links = re.findall(r"\]\((?:([\w-]+)\.md)?(?:#([\w-]+))?\)", text(name))
    assert links
    for page, anchor in links:
        prose = "\n".join(block.body for block in blocks(page or name, "prose"))
        assert anchor in ["", *map(default_slugify, re.findall(r"^#{2,3} (.*)", prose, re.M))], page


def test_glossary_entries_are_sorted_and_complete():
    (glossary,) = blocks("glosarium", "glossary")
    entries = [entry.splitlines() for entry in glossary.body.split("\n\n")]
    terms = [entry[0].lower() for entry in entries]
    assert terms == sorted(set(terms))
    for term, definition, *rest in entries:
        assert re.fullmatch(r"  \*.+?\*\. .+ Lihat \[Bab (\d+)\]\(0?\1-.+#.+\)\.", definition), term
        assert all(re.fullmatch(r"  (Disebut juga|Hindari): \*.+\*\.", line) for line in rest), term


def test_formula_sheet_follows_the_chapters():
    chapters = []
    for block in source.blocks(source.CHAPTERS / "lembar-rumus.md"):
        chapters += map(int, re.findall(r"^## Bab (\d+)", block.body, re.M))
        if block.name == "formula":
            page, _ = formulas.equation(block.options["equation"])
            assert source.prefix(page) == f"{chapters[-1]}.", block.argument
    lessons = [page for page in source.pages() if source.prefix(page) and "proyek" not in page.name]
    assert chapters == [int(page.name[:2]) for page in lessons]


def test_equation_is_found_by_its_whole_label(tmp_path, monkeypatch):
    page = tmp_path / "01-bab.md"
    page.write_text("$$\na\n$$\n\n$$\nb\n$$ (one-two)\n\n$$\nc \\\\\nd .\n$$ (one)\n", encoding="utf-8")
    monkeypatch.setattr(source, "pages", lambda: [page])
    assert formulas.equation("one") == (page, "c \\\\\nd")
    with pytest.raises(ValueError, match="'two'"):
        formulas.equation("two")


def test_reference_covers_the_interface_and_the_printed_functions():
    names = [name for b in blocks("rujukan-mlbook", "reference") for name in b.options["names"].split()]
    assert all(reference.resolve(name).__doc__ for name in names)
    wanted = set(mlbook.__all__) - {"datasets"}
    for module in (mlbook.datasets, figures):
        functions = [m for m in inspect.getmembers(module, inspect.isfunction) if m[0] != "__annotate__"]
        wanted |= {name for name, function in functions if function.__module__ == module.__name__}
    for page in (page for page in source.code_pages() if "-proyek-" not in page.stem):  # mlbook's own only
        for call in re.findall(r"^mlbook\.source\((.*?)\)", text(page.stem), re.M | re.S):
            wanted |= set(re.findall(r"(\w+)\s*(?:,|$)", call))
    assert "smo_step" in wanted
    assert wanted - {name.rpartition(".")[2] for name in names} == set()


def test_signatures_are_written_as_calls():
    assert reference.signature("LeastSquares") == "LeastSquares(*, degree=1, ridge=0.0, fit_intercept=True)"
    assert reference.signature("SVM.fit") == "fit(X, y)"
    assert reference.signature("SVM.alpha_") == "alpha_"


def test_docstrings_keep_their_paragraphs_and_stay_text():
    found = reference.paragraphs("*Satu* dua\nC = <b> `x_`.\n\na = x²\nb = ``y``\nsheet: nama\nlembar.")
    assert [p.astext() for p in found] == ["*Satu* dua C = <b> x_.", "a = x²", "b = y", "sheet: nama lembar."]
    assert [child.tagname for child in found[0]] == ["#text", "literal", "#text"]
    assert reference.paragraphs("coef0: suku tetap.")[0][1].tagname == "literal"


EXAMPLES = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", text("rujukan-mlbook"), re.S)


@pytest.mark.parametrize(("code", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example_runs_alone_and_prints_what_is_shown(code, output, capsys):
    plt.switch_backend("agg")
    exec(code, {})
    plt.close("all")
    assert capsys.readouterr().out == output
    assert max(map(len, code.splitlines())) <= 48


def install_cell_without_the_wheel():
    with (
        mock.patch("importlib.metadata.distributions", return_value=[]),
        pytest.raises(Exception, match="whl") as stop,
    ):
        exec(install_cell({"url": "", "branch": "main"}), {})
    return stop.value._render_traceback_()[0]


def import_without_the_package():
    command = [sys.executable, "-I", "-S", "-c", "import mlbook"]
    return subprocess.run(command, capture_output=True, text=True).stderr


def tasks_on_an_old_python():
    main = runpy.run_path(str(source.ROOT / "tasks.py"))["main"]
    with mock.patch.object(sys, "version_info", (3, 10)), mock.patch.object(sys, "argv", ["tasks.py"]):
        main()


def read(content, columns=("a", "b")):
    Path("data.csv").write_bytes(content)
    mlbook.read_table("data.csv", columns)


def read_sheets(names, values):
    book = xlwt.Workbook()
    for sheet in map(book.add_sheet, names):
        for row, value in enumerate(["a", *values]):
            sheet.write(row, 0, value)
    book.save("data.xls")
    mlbook.read_table("data.xls", "a")


def reviews(**settings):
    pd.DataFrame({"teks": ["bagus", "jelek"], "y": "a", "p": "a", "q": None}).to_csv("data.csv", index=False)
    labelling.load(ClassificationSettings(file="data.csv", target="y", text="teks", **settings))


def project(tahun=None, **cell):
    table = pd.DataFrame({"a": np.arange(12) % 5, "b": np.arange(12) % 7, "nama": np.repeat([*"PQRS"], 3)})
    table["c"] = np.arange(12) ** 2
    table.assign(**{"tahun": tahun} if tahun else {}).to_csv("data.csv", index=False)
    load(RegressionSettings.from_cell({"BERKAS": "data.csv", "TARGET": "a", "ANGKA": ["b"]} | cell))


def classify(labels):
    pd.DataFrame({"a": labels, "b": np.arange(len(labels)) ** 2}).to_csv("data.csv", index=False)
    settings = ClassificationSettings.from_cell({"BERKAS": "data.csv", "TARGET": "a", "ANGKA": ["b"]})
    classes.clean(labelling.load(settings))


def lab(draw=lambda ax, **_: None, **options):
    return Lab(draw, title="Lab", alt="Gambar", **options)


x, y, labels = np.array([0.0, 1, 2]), [1, 3, 2], [0, 1, 0]
TABLE = pd.DataFrame({"a": x, "b": [1, 0, 5]})


def yearly(years, written=str, **settings):
    with Path("runtun.csv").open("w", encoding="utf-8") as file:
        file.writelines(["t,y\n", *(f"{written(year)},{year % 7 + 1}\n" for year in years)])
    return plan(series.load(ForecastSettings(file="runtun.csv", time="t", target="y", **settings)))


def script(name):
    """The site's own messages need a browser, so here they are looked up."""
    return lambda: (source.ROOT / "_ext/bookext/site/static" / name).read_text(encoding="utf-8")


PROVOKE = {
    "Python tidak dapat berjalan pada buku yang dibuka dari folder": script("python.js"),
    "Salinan buku ini dibangun tanpa Python": script("python.js"),
    "Peramban ini belum dapat menjalankan Python": script("python.js"),
    "Unduhan terhenti": script("python.js"),
    "Python gagal dinyalakan": script("python.js"),
    "Di halaman ini hanya ada NumPy": lambda: explain.explanation("No module named 'pandas'"),
    "Selesai, tanpa keluaran": script("editor.js"),
    "Gambar gagal dimuat": script("lab.js"),
    "tidak dapat menyimpan kemajuan Anda": script("progress.js"),
    "Paket mlbook belum terpasang": install_cell_without_the_wheel,
    "No module named 'mlbook'": import_without_the_package,
    "Buku ini memerlukan Python 3.11": tasks_on_an_old_python,
    "sudah berisi, dan isinya tidak ditimpa": lambda: (Path("catatan").touch(), cli.init(Path())),
    "NameError: name … is not defined": lambda: exec("X", {"x": x}),
    "SyntaxError": lambda: exec("print((1)"),
    "invalid character": lambda: exec("a = −1"),
    "IndentationError": lambda: exec("def f():\nreturn 1"),
    "unsupported operand type(s) … 'tuple'": lambda: exec("eta = 0,5\n1 - eta"),
    "NoneType": lambda: exec("def f(x):\n    x + 1\n2 * f(1)"),
    "object is not callable": lambda: x(0),
    "can't multiply sequence by non-int": lambda: 0.5 * y,
    "ufunc 'bitwise_xor' not supported": lambda: x ^ 2,
    "truth value of an array": lambda: max(0, x),
    "Cannot cast ufunc": lambda: exec("w -= 0.5", {"w": np.array(y)}),
    "operands could not be broadcast together": lambda: np.ones((3, 2)) * x,
    "matmul: … mismatch in its core dimension": lambda: np.ones((3, 2)) @ x,
    "IndexError: index … is out of bounds": lambda: x[3],
    "KeyError": lambda: TABLE["a", "b"],
    "Singular matrix": lambda: np.linalg.solve(np.ones((2, 2)), [1, 2]),
    "overflow encountered": lambda: (1e200 * x) ** 2,
    "invalid value encountered": lambda: x / x,
    "Expected 2D array, got 1D array": lambda: SVC().fit(x, labels),
    "belum dilatih": lambda: SVM().predict(x),
    "berisi nilai kosong (NaN)": lambda: LeastSquares().fit([0, np.nan, 2], y),
    "berisi nilai tak hingga (inf)": lambda: LeastSquares().fit([0, np.inf, 2], y),
    "berisi teks": lambda: LeastSquares().fit([0, "1.250,5", 2], y),
    "berisi kategori, bukan besaran": lambda: LeastSquares().fit(TABLE.astype("category"), y),
    "nilai yang bukan bilangan real": lambda: LeastSquares().fit(pd.date_range("2020", periods=3), y),
    "Tiap baris X perlu satu nilai y": lambda: GradientDescent().fit(x[:2], y),
    "Indeks X dan y berbeda": lambda: LeastSquares().fit(TABLE[::-1], TABLE["a"]),
    "berisi bilangan di atas 1e308": lambda: LeastSquares().fit([0, 10**400, 2], y),
    "tidak punya baris": lambda: LeastSquares().fit(TABLE[x > 9], []),
    "Berikan satu kolom saja": lambda: LeastSquares().fit(y, TABLE),
    "Model dilatih dengan … kolom, tetapi X punya": lambda: LeastSquares().fit(TABLE, y).predict([3, 4]),
    "Samakan nama dan urutannya": lambda: LeastSquares().fit(TABLE, y).predict(TABLE[["b", "a"]]),
    "Parameter … harus … bukan": lambda: SVM(kernel="polinomial").fit(x, labels),
    "kolinear: yang satu dapat dihitung dari yang lain": lambda: LeastSquares().fit(np.c_[x, 2 * x], y),
    "konstan … pengaruhnya tidak dapat diukur": lambda: LeastSquares().fit(np.c_[x**0, x], y),
    "Data hanya … baris … kurang untuk": lambda: LeastSquares(degree=3).fit(x, y),
    "tidak cukup beragam untuk degree": lambda: LeastSquares(degree=2).fit([0, 1, 1], y),
    "Galat baku dan uji t memerlukan ridge=0": lambda: LeastSquares(ridge=1).fit(x, y).summary(),
    "memerlukan lebih banyak baris daripada koefisien": lambda: LeastSquares(degree=2).fit(x, y).summary(),
    "Semua nilai y sama": lambda: LeastSquares().fit(x, [1, 1, 1]).summary(),
    "Gradient descent divergen": lambda: GradientDescent(learning_rate=0.2).fit(x, y),
    "Gradient descent tidak konvergen dalam": lambda: GradientDescent(learning_rate=1e-9).fit(x, y),
    "Model ini divergen": lambda: GradientDescent(learning_rate=9, steps=500).fit(x, y).predict(x),
    "y hanya berisi satu kelas": lambda: SVM().fit(x, [1, 1, 1]),
    "y berisi bilangan kontinu": lambda: SVM().fit(x, x / 3),
    "Label y kosong": lambda: SVM().fit(x, ["a", None, "b"]),
    "Label y mencampur teks dan angka": lambda: SVM().fit(x, [1, "1", 0]),
    "memerlukan data yang terpisahkan": lambda: SVM(kernel="linear", C=np.inf).fit(x, labels),
    "Skala kolom … kali kolom lain": lambda: SVM().fit(TABLE * [1, 1000], labels),
    "Bakukan fitur (StandardScaler), atau perkecil C": lambda: SVM(kernel="poly", gamma=1, degree=50).fit(
        1e6 * x, labels
    ),
    "SVM ini menerima paling banyak": lambda: SVM().fit(range(500), range(500)),
    "Prediksi SVR ini hampir datar": lambda: mlbook.SVR().fit(x, 1e6 * x),
    "Data tidak dapat dibagi dengan cv": lambda: mlbook.SVMSearch().fit(x, labels),
    "tidak semua lipatan menilainya": lambda: mlbook.SVMSearch().fit(range(8), [0] * 5 + [1] * 3),
    "scoring … tidak cocok": lambda: mlbook.SVMSearch(scoring="f1").fit(range(15), [0, 1, 2] * 5),
    "gagal dilatih dan tidak ikut dinilai": lambda: mlbook.SVMSearch(C=[1, np.inf]).fit([0] * 10, [0, 1] * 5),
    "SMO belum konvergen": lambda: smo.smo(np.outer(x, x), np.array([1.0, -1, 1]), 100, max_steps=1),
    "Berkas … tidak ditemukan": lambda: mlbook.read_table("panen.xlsx", "a"),
    "rusak, terkunci, atau bukan berkas Excel": lambda: read(b"PK\x03\x04 terpotong"),
    "Penyandian (encoding) berkas ini tidak dikenali": lambda: read(b"a,b\n\x81,1\n"),
    "Kolom … tidak ditemukan": lambda: read(b"a,c\n1,2\n3,4\n"),
    "tampak seperti data, bukan nama kolom": lambda: read(b"5.1,3.5\n4.9,3.0\n"),
    "cocok dengan beberapa kolom": lambda: read(b"a,b,b\n1,2,3\n4,5,6\n"),
    "Kolom itu ada di lembar": lambda: read_sheets(["2022", "2023"], [1, 2]),
    "dapat dibaca dengan dua cara": lambda: read(b"a;b\n1;1.250\n2;3.400\n"),
    "bukan angka": lambda: read(b"a,b\n1,10\n2,2O\n3,30\n4,45\n"),
    "mungkin ribuan yang dikira desimal": lambda: read_sheets(["2022"], [12.345, "1.234.567"]),
    "jauh di luar nilai lain": lambda: read(b"a,b\n1,10\n2,8888\n3,30\n"),
    "sel, padahal kepala tabel hanya": lambda: read(b"a,b\n1,10\n2,20,5\n3,30\n4,45\n"),
    "mungkin jumlah atau rangkuman": lambda: read(b"a,b\nIndonesia,3\nAceh,1\nBali,2\n"),
    "Tulis skip=": lambda: read(b"a,b\nA,1\nB,2\n\nDiolah dari survei\n"),
    "dianggap jumlah atau rangkuman dan dilewati": lambda: read(b"a,b\nAceh,1\nBali,2\nRiau,4\nJumlah,7\n"),
    "dianggap catatan dan dilewati": lambda: read(b"a,b\n1,10\n2,20\n5,35\n\nSumber: rekaan\n"),
    "dihitung sebagai label berbeda": lambda: read(b"a,b\n1,Lulus\n2,lulus\n5,gagal\n"),
    "Pengaturan … tidak dikenal": lambda: project(KATAGORI=["b"]),
    "tidak dapat dipakai. Tulis": lambda: project(ANGKA="b"),
    "Hapus dari LOG": lambda: project(LOG=["pdb_per_kapita"]),
    "Pindahkan ke KATEGORI": lambda: project(ANGKA=["nama"]),
    "Tidak ada fitur": lambda: project(ANGKA=[]),
    "Berkas ini berisi panel": lambda: project(tahun=[2020, 2021, 2022] * 4),
    "hanya sebagian nama yang berulang": lambda: project([*range(11), 0], NAMA_BARIS="tahun"),
    "seperti pada runtun waktu": lambda: project(tahun=[*range(2001, 2013)], TARGET="c"),
    "Runtun waktu perlu diurutkan": lambda: project(URUT_WAKTU=True),
    "dapat dibaca dengan lebih dari satu cara": lambda: yearly(range(1, 13), "{}/04/2024".format),
    "tidak terbaca sebagai tanggal": lambda: yearly(range(1, 31), "{}/04/2O24".format),
    "tidak menunjuk kolom tertentu": lambda: project(BUTIR={"b": "?"}),
    "ujung skalanya tidak dapat dibaca": lambda: project(BUTIR={"b": 2}),
    "Skor jawaban … tidak dapat dipastikan": lambda: project(BUTIR={"b": "nama"}),
    "tidak ada di SKALA": lambda: project(BUTIR={"b": 2}, SKALA=(1, 5)),
    "terlalu banyak untuk menjadi kelas": lambda: classify(range(100)),
    "Perlu sedikitnya … baris dan dua kelas": lambda: classify(["ya", "tidak"] * 5),
    "Lembar pelabelan tersimpan": lambda: reviews(to_label=2),
    "Kedua kolom PENILAI harus terisi": lambda: reviews(raters=["p", "q"]),
    "memiliki lebih dari satu baris": lambda: yearly([*range(1990, 2020), 2000]),
    "Untuk melatih model lalu mengujinya": lambda: yearly(range(2015, 2024)),
    "tidak memiliki nilai; celah terpanjangnya": lambda: yearly([*range(1990, 2020), 2120]),
    "HORIZON = … tidak dapat diuji": lambda: yearly(range(1990, 2020), horizon=15),
    "Belum diisi": lambda: Check(((3,), 9)).verdict(lambda x: ...),
    "Belum tepat. Untuk masukan": lambda: Check(((3,), 9)).verdict(lambda x: 2 * x),
    "Fungsi Anda selesai tanpa hasil": lambda: Check(((3,), 9)).verdict(lambda x: x if x < 0 else None),
    "Awas: fungsi Anda mengubah isi masukan": lambda: Check((([3],), 3)).verdict(lambda v: v.pop()),
    "Nilai awal … tidak ada pada kendali": lambda: Slider("b", 0, 1, 0.5, value=0.3),
    "harus berupa kendali": lambda: lab(b=1),
    "berskala logaritma, jadi perlu": lambda: LogSlider("C", 0, 10),
    "Batas, judul, dan label sumbu termasuk latar": lambda: lab(lambda ax: ax.set_title("a"), setup=id),
    "tidak punya kendali Play": lambda: lab().gif(),
    "GIF tidak dapat disimpan": lambda: lab(k=Play("k", [0])).save_gif("tiada/lab.gif"),
    "Frasa harus terdiri atas": lambda: prepare("UTS", "rahasia", 1, "A", "8 Maret", 100),
    "VARIAN harus bilangan bulat": lambda: prepare("UTS", "tanya", range(1, 202), "A", "8 Maret", 100),
    "FRASA ikut tercetak di naskah": lambda: prepare("UTS", "kantin mencoba lima harga", 1, "A", "8", 100),
}


def test_every_quoted_message_is_provoked():
    assert re.findall(r"^`(.+)`\n: ", text("pesan-kesalahan"), re.M) == list(PROVOKE)


@pytest.mark.parametrize("phrase", PROVOKE)
def test_quoted_phrase_is_in_the_message(phrase, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            message = str(PROVOKE[phrase]())
        except (Exception, SystemExit) as error:
            message = f"{type(error).__name__}: {error}"
    shown = "\n".join([message, *(str(warning.message) for warning in caught)])
    assert re.search(".+".join(map(re.escape, phrase.split(" … "))), shown), shown
