"""The TeX that is written for the PDF, on a book of three small pages. No test here needs TeX itself."""

import io
import re
from base64 import b64encode
from types import SimpleNamespace

import pytest
from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from bookext import source
from bookext.print import labs, pdf
from mlbook import Check

CONF = """
extensions = ["myst_parser", "sphinx_exercise", "sphinx_external_toc", "bookext.source.quiz",
              "bookext.source.route", "bookext.print.pdf"]
myst_enable_extensions, myst_heading_anchors = ["colon_fence"], 2
project, html_title, latex_engine = "buku", "Buku", "xelatex"
html_baseurl, html_theme_options = "https://buku.example/ml", {"extra_footer": "Lisensi bebas."}
"""
TOC = """
format: jb-book
root: awal
parts:
- {caption: Isi, numbered: true, chapters: [file: 03-garis]}
- {caption: Main, chapters: [file: arena]}
"""
LONG = "panjang = 1\n" * 30
CHAPTER = f"""# Garis

## Dasar

Seperti di Bab 2, tulis `Bab 2` saja. Pilihannya:

| Nama | Arti |
|---|---|
| `SUSUNAN_TANGGAL` | Urutan hari dan bulan pada tanggal yang bermakna ganda |
| | Kosong |

```python
pendek = 1
```

```python
{LONG}
```

:::{{quiz-number}}
:label: hitung
Berapa hasilnya?

- [ ] 6
  Tandanya terbalik.
- [x] -6
  Tandanya negatif.
- [ ] lainnya
  Hitung lagi.
:::

:::{{exercise}} Bukti
:label: bukti
:class: sukar
Buktikanlah.
:::

:::{{admonition}} Petunjuk
:class: dropdown
Pakai induksi.
:::

:::{{solution}} bukti
Terbukti sudah.
:::

:::{{admonition}} Selingan
:class: dropdown
Tetap di tempat.
:::
"""
ARENA = """# Arena

**1. Geser.** Apa akibatnya?

:::{admonition} Yang terjadi
:class: dropdown
Garisnya miring.
:::

**Tantangan.** Coba sendiri.
"""
WELCOME = "# Buku\n\nBaca [dasarnya](03-garis.md#dasar), [arena](arena.md), dan [Bab 3](03-garis.md).\n"


@pytest.fixture(scope="module")
def tex(tmp_path_factory):
    folder = tmp_path_factory.mktemp("print")
    files = {"conf.py": CONF, "_toc.yml": TOC, "awal.md": WELCOME, "03-garis.md": CHAPTER, "arena.md": ARENA}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch, docutils_namespace():
        patch.setattr(source, "ROOT", folder)
        Sphinx(folder, folder, folder / "out", folder / "trees", "latex", status=None).build()
    return (folder / "out" / "buku.tex").read_text(encoding="utf-8").partition(r"\begin{document}")[2]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_hints_keys_and_solutions_come_after_the_last_question(tex):
    questions = ["Berapa hasilnya", "Buktikanlah", "Tetap di tempat"]
    assert in_order(tex, *questions, r"\mlbookturn", "Pakai induksi", "Tandanya negatif", "Terbukti sudah")


def test_what_happens_in_a_playground_is_not_beside_its_question(tex):
    assert in_order(tex[tex.index("Apa akibatnya") :], "Coba sendiri", r"\mlbookturn", "1. Geser.", "miring")


def test_a_number_quiz_gives_its_right_answer_first(tex):
    assert in_order(tex, "Jawaban \N{MINUS SIGN}6:", "Jawaban 6:", "Jawaban lainnya:")


def test_questions_and_links_without_a_number_name_a_page_that_exists(tex):
    cited = re.findall(r"\\mlbookpage\{(.*?)\}", tex)
    answers = ["Kunci:hitung", "Petunjuk:bukti", "Pembahasan:bukti", "Jawaban:arena-0"]
    assert cited == ["03-garis:dasar", "arena::doc", *answers]
    labels = re.findall(r"\\label\{(?:\\detokenize\{)?(.*?)\}", tex)
    assert {*cited, *re.findall(r"\\hyperref\[(soal:.*?)\]", tex)} <= set(labels)


def test_only_long_code_may_be_split_by_a_page(tex):
    kept = re.findall(r"\\begin\{sphinxuseclass\}\{mlbookwhole\}(.*?)\\end\{sphinxuseclass\}", tex, re.S)
    for text in ("pendek", "Berapa hasilnya", "Buktikanlah", "Tetap di tempat"):
        assert sum(text in part for part in kept) == 1
    assert not any("panjang" in part for part in kept)


def test_a_table_follows_its_sentence_and_keeps_a_name_whole(tex):
    assert re.search(r"Pilihannya:\s*\\par\\nopagebreak\s*\\begin\{savenotes\}", tex)
    assert r"\begin{tabulary}{\linewidth}[t]{lL}" in tex


def test_a_number_is_tied_to_its_word_but_code_is_untouched(tex):
    assert "di Bab\N{NO-BREAK SPACE}2, tulis" in tex
    assert r"\sphinxupquote{Bab 2}" in tex


def test_the_first_page_says_where_the_site_is(tex):
    assert in_order(tex, "Tentang edisi PDF ini", "https://buku.example/ml", "Lisensi bebas.", "dasarnya")


def test_the_checker_does_not_answer_an_empty_exercise_in_print(capsys):
    Check(((1,), 1))(lambda x: None)
    texts = [capsys.readouterr().out, "Benar"]
    outputs = [nodes.container("", nodes.literal_block("", t), classes=["cell_output"]) for t in texts]
    pdf.drop_folded_code(nodes.container("", *outputs))
    assert texts[0] and [output.astext() for output in outputs] == ["", "Benar"]


@pytest.mark.parametrize(
    ("greys", "expected"),
    [
        ([[0, 50, 100], [0, 120, 90]], [0, 2]),  # the farther end shows enough
        ([[0, 100, 5], [10, 100, 5]], [0, 1]),  # a full turn ends where it began
        ([[0, 5, 10], [200, 200, 200]], [1, 0]),  # the first control is the one that matters
    ],
)
def test_a_labs_second_still_differs_from_its_first(greys, expected):
    def frame(grey):
        Image.new("L", (16, 16), grey).save(png := io.BytesIO(), "png")
        return {"png": b64encode(png.getvalue())}

    controls = [{"texts": "ab"}, {"texts": "abc"}]
    lab = {"controls": controls, "frames": [frame(grey) for row in greys for grey in row]}
    assert labs.contrast(lab, [0, 0]) == expected


@pytest.mark.parametrize("address", ["", "https://buku.example/ml/"])
def test_a_lab_links_to_its_live_version_once_the_site_has_an_address(address):
    lab = nodes.container(ids=["lab-3-1"])
    nodes.compound("", nodes.section("", lab), docname="chapters/03-garis")
    line = labs.live_version(SimpleNamespace(config=SimpleNamespace(html_baseurl=address)), lab)
    assert "situs buku" in line.astext()
    links = [link["refuri"] for link in line.findall(nodes.reference)]
    assert links == ["https://buku.example/ml/chapters/03-garis.html#lab-3-1"] * bool(address)


def test_the_preamble_defines_every_command_that_is_written(tex):
    preamble = (pdf.HERE / "preamble.tex").read_text(encoding="utf-8")
    used = set(re.findall(r"\\(mlbook[a-z]+)", tex))
    assert used and used <= set(re.findall(r"\\newcommand\{\\(\w+)\}", preamble))
