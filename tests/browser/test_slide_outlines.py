"""The outlines make whole lectures, and their reader takes from the book what they cite."""

import re
from html import unescape

import pytest

from bookext import source
from bookext.lecturer.slides import equations, outline, plan, publish
from bookext.lecturer.slides.book import Book
from bookext.lecturer.slides.deck import KINDS, Equation, LiveLab, Stop, Text
from bookext.lecturer.slides.text import words
from bookext.site.linear import Run, formula, styled

MEETINGS = range(1, 15)
PARTS = {"Pertanyaan", "Contoh tangan", "Penurunan", "Tebak dahulu", "Lab", "Salah kaprah", "Kuis", "Tugas"}
WRITTEN = re.compile(r"\$\$(.+?)\$\$", re.S)


@pytest.fixture(scope="module")
def book(site):
    return Book(site)


@pytest.fixture
def read(book, tmp_path):
    def read(text, name="06.md"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return outline.read(tmp_path / name, book)

    return read


def path_of(number):
    return source.ROOT / "slides" / f"{number:02}.md"


def bare(tex):
    return re.sub(r"[\s,.;()]", "", formula(tex))


def decimals(text):
    return set(re.findall(r"\d+\.\d+", re.sub(r"(?<=\d)(?:,|\{,\})(?=\d)", ".", text)))


@pytest.mark.parametrize("number", MEETINGS)
def test_a_deck_is_a_whole_lecture(book, number):
    deck = outline.read(path_of(number), book)
    kinds = [slide.kind for slide in deck.slides]
    assert 15 <= 1 + len(kinds) <= 25
    assert set(kinds) >= PARTS
    assert {kinds[i - 1] for i, kind in enumerate(kinds) if kind == "Lab"} == {"Tebak dahulu"}
    assert [words(slide.title) for slide in deck.slides if not slide.notes] == []
    assert sum(int(note.split()[0]) for note in deck.notes if re.match(r"\d+ menit:", note)) == 100
    shown = {slide.visual.name for slide in deck.slides if isinstance(slide.visual, LiveLab)}
    assert set(re.findall(r"^(?:- |\*\*Peragaan\.\*\* )\[(Lab .*?)\]", plan.meeting(number), re.M)) <= shown


@pytest.mark.parametrize("number", MEETINGS)
def test_no_equation_of_the_book_is_retyped(book, number):
    labelled = {bare(tex): label for label, (_, tex) in book.equations.items()}
    written = map(bare, WRITTEN.findall(path_of(number).read_text(encoding="utf-8")))
    assert [labelled[text] for text in written if text in labelled] == []


@pytest.mark.parametrize("number", MEETINGS)
def test_each_decimal_is_the_books_or_is_worked_out_on_a_slide(site, number):
    """So a number that changes in a chapter cannot stay behind in its slides."""
    text, chapter = path_of(number).read_text(encoding="utf-8"), source.chapters()[number]
    page = unescape((site / "chapters" / f"{chapter.stem}.html").read_text(encoding="utf-8"))
    known = decimals(
        " ".join([chapter.read_text("utf-8"), page, plan.meeting(number), *WRITTEN.findall(text)])
    )
    stated = decimals(re.sub(r"(?<=\d)\.(?=\d)", "", text))  # a point parts thousands, or numbers a section
    rounded = {f"{float(value):.{places}f}" for value in known for places in (1, 2, 3, 4)}
    assert (
        sorted(value for value in stated - known - rounded if len(value.replace(".", "").strip("0")) > 2)
        == []
    )


def test_the_rows_of_every_equation_say_what_the_whole_says(book):
    for _, tex in book.equations.values():
        assert "".join(map(bare, equations.rows(equations.widened(tex)))) == bare(tex)


def test_rows_line_up_and_a_matrix_stays_whole():
    rows = equations.rows(r"\begin{aligned} a + b + c &= 1, \\[2pt] d &= 1 . \end{aligned}")
    assert equations.size(rows[0])[0] == pytest.approx(equations.size(rows[1])[0], abs=0.1)
    matrix = r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"
    assert [
        matrix in row for row in equations.rows(rf"\begin{{aligned}} A &= {matrix} \\ b &= 1 \end{{aligned}}")
    ] == [
        True,
        False,
    ]


def test_a_formula_keeps_its_styles_as_editable_text():
    assert styled(r"\mathbf w_i^2") == [
        Run("w", bold=True),
        Run("i", italic=True, level="_"),
        Run("2", level="^"),
    ]


def test_a_derivation_takes_one_click_a_row(read):
    slide = read("## Penurunan: Judul\n\n![](gd-gradient)\n\n1. Satu\n2. Dua\n\n. . .\n\nTiga").slides[0]
    (first,), (second,), _ = slide.steps
    assert isinstance(first, Equation)
    assert (formula(first.tex), words(first.reason), first.number) == ("g_a = ∂ε/∂a = 2∑ᵢeᵢ", "Satu", "")
    assert second.number == "(6.3)"


def test_a_lab_stops_at_the_chapters_values(read):
    slide = read("## Lab: Judul\n\n![](lab-6-2)\n\n1. `0` Awal\n2. `200` Parit").slides[0]
    assert all(isinstance(stop, Stop) for (stop,) in slide.steps)
    assert "a = 2.444, b = 0.292, ε = 6.557" in slide.steps[1][0].readout


def test_a_quiz_hides_its_answer_for_one_click(read):
    slide = read("## Kuis: Judul\n\n![](gd-quiz-direction)\n\nSebabnya.").slides[0]
    question, answer = ([words(block.node) for block in step] for step in slide.steps)
    assert len(question[1].splitlines()) == 3
    assert answer == ["Jawaban: B. Menurunkan a dan menaikkan b", "Sebabnya."]
    assert [("Benar." in note) for note in slide.notes[1:]] == [False, True, False]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Harga $5 dan $10, atau US$5,5", [["Harga $5 dan $10, atau US$5,5"]]),
        ("Tanya?\n. . .\nJawab.", [["Tanya?"], ["Jawab."]]),
        ("- Tanya?\n...\nJawab.", [["Tanya?"], ["Jawab."]]),
        ("Tanya?\n> Catatan\n…\nJawab.", [["Tanya?"], ["Jawab."]]),
        ("Rumusnya:\n$$\ny = a\n$$\nJadi.", [["Rumusnya:", "y = a", "Jadi."]]),
        ("Tanya? <!-- jawabannya\n4 -->", [["Tanya?"]]),
    ],
)
def test_an_outline_is_read_as_its_writer_meant(read, text, steps):
    slide = read(f"###Gagasan: Judul\n{text}").slides[0]
    assert [[words(b.node) if isinstance(b, Text) else b.tex for b in step] for step in slide.steps] == steps


def test_the_lecturers_page_names_every_kind_and_its_example_works(read):
    page = (source.CHAPTERS / "salindia.md").read_text(encoding="utf-8")
    assert re.split(", (?:atau )?", re.findall(r"Jenisnya (.*?)\.", page)[0]) == list(KINDS)
    assert len(read(re.findall(r"```text\n(.*?)```", page, re.S)[0]).slides[0].steps) == 3


def test_a_chapter_without_a_meeting_gets_no_homework(read):
    deck = read("## Gagasan: Judul\n\nIsi", "17.md")
    assert (deck.occasion, deck.title, len(deck.slides)) == ("Bab 17", "Regresi logistik", 1)


def test_an_outline_saved_by_notepad_reads_the_same(book, tmp_path):
    (tmp_path / "06.md").write_bytes(b"\xef\xbb\xbf" + path_of(6).read_bytes().replace(b"\n", b"\r\n"))
    saved, clean = (outline.read(path, book) for path in (tmp_path / "06.md", path_of(6)))
    assert [saved.notes, *(s.notes for s in saved.slides)] == [clean.notes, *(s.notes for s in clean.slides)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("## Judul", "Jenis yang ada"),
        ("## Gagasan: Judul\n\nTeks\n\n![](gd-updat)", "'gd-updat' bukan label"),
        ("## Gagasan: Judul\n\n{eq}`gd-updat`", "bukan rujukan"),
        ("## Gagasan: Judul\n\n![](lab-6-9)", "tidak ada di buku"),
        ("## Gagasan: Judul\n\n![](mlbook.descent.nothing)", "tidak ada"),
        ("## Gagasan: Judul\n\nLihat ![](gd-update)", "berdiri sendiri"),
        ("## Gagasan: Judul\n\nTeks\n\n![](gd-fig-parabola)", "isi pertama"),
        ('## Gagasan: Judul\n\n![](gd-fig-parabola "3/2")', "panel ditulis"),
        ("## Gagasan: Judul\n\n![Foto](gambar/foto.png)", "disisipkan di PowerPoint"),
        ("# Judul", "Jenis yang ada"),
        ("## Gagasan: Judul\n\n|a|b|\n|-|-|\n|$P(y|x)$|1|", "kelebihan sel"),
        ("## Gagasan: Judul\n\n$$y \\tag{1}$$", "tidak dapat dipakai"),
        ("## Gagasan: Judul\n\n$$30 ‰$$", "tidak punya '‰'"),
        ("## Gagasan: Judul\n\n" + "panjang" * 20, "terlalu lebar"),
        ("## Gagasan: Judul\n\n- a\n  - b", "satu paragraf"),
        ("## Gagasan: Judul\n\n$\\frak{$", "missing close brace"),
        ("## Gagasan: Judul\n\n" + "Baris.\n\n" * 12, "tidak muat"),
        ("## Gagasan: Judul" + " panjang" * 9, "lebih dari satu baris"),
        ("## Penurunan: Judul\n\n![](gd-update)\n\n1. a\n2. b\n3. c", "2 baris, tetapi alasannya 3"),
        ("## Lab: Judul\n\n![](lab-6-3)", "daftar bernomor"),
        ("## Lab: Judul\n\n![](lab-6-3)\n\n1. `0,1` a", "Yang tersedia: Laju belajar η: 0.005, "),
    ],
)
def test_a_fault_names_its_slide_and_its_cause(site, tmp_path, text, cause):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters" / "06-gradient-descent.html").write_bytes(
        (site / "chapters" / "06-gradient-descent.html").read_bytes()
    )
    (tmp_path / "06.md").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=f"slides/06.md, salindia '.*Judul.*{re.escape(cause)}"):
        publish.write(tmp_path / "06.md", Book(tmp_path))
    assert source.deck_files(tmp_path) == []
