"""The question bank, read by the paths that Moodle's importer reads, against the pages' own text."""

import re
from html import unescape
from xml.etree import ElementTree

import pytest

from bookext import source
from bookext.lecturer import moodle
from bookext.site.typeset import typeset

MATHS = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]")


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    moodle.write(path := tmp_path_factory.mktemp("moodle") / moodle.FILE)
    return ElementTree.parse(path).getroot()


@pytest.fixture(scope="module")
def questions(bank):
    return {q.findtext("idnumber"): q for q in bank if q.get("type") != "category"}


def written():
    """Each quiz's page, kind, label and body, found without the book's parser."""
    for page in source.pages():
        text = page.read_text(encoding="utf-8")
        for _, kind, body in re.findall(r"^(:{3,}|`{3,})\{(quiz[\w-]*)\}\n(.*?)^\1$", text, re.M | re.S):
            yield page, kind, re.search(r":label: (\S+)", body)[1], body


def test_every_quiz_is_in_its_chapters_category_under_its_label(bank):
    found, category = [], None
    for question in bank:
        if question.get("type") == "category":
            top, _, category = question.findtext("category/text").split("/")
            assert top == "top"
        else:
            chapter = re.match(r"Bab (\d\d)|", category)[1] or "00"
            found.append((chapter, question.findtext("idnumber")))
    assert bank.tag == "quiz" and len(found) > 80
    assert found == [(page.stem[:2], label) for page, _, label, _ in written()]


def test_marks_feedback_and_tolerances_are_the_books(questions):
    for _, kind, label, body in written():
        answers, options = questions[label].findall("answer"), re.findall(r"^- \[(.)\] (.*)", body, re.M)
        assert questions[label].get("type") == {"quiz": "multichoice", "quiz-number": "numerical"}[kind]
        for answer, (mark, text) in zip(answers, options, strict=True):
            fraction, verdict = ("100", "Benar.") if mark == "x" else ("0", "Belum tepat.")
            assert answer.get("fraction") == fraction and verdict in answer.findtext("feedback/text")
            if kind == "quiz-number":
                value = text.replace(",", ".").replace("−", "-")
                exported = answer.findtext("text")
                assert (exported, text) == ("*", "lainnya") or float(exported) == float(value)
                tolerance = re.search(r":tolerance: (\S+)|\Z", body)[1] or 0
                assert float(answer.findtext("tolerance")) == float(tolerance)


def test_all_text_is_html_whose_maths_mathjax_can_set(bank):
    formulas = set()
    for text in (element.findtext("text") for element in bank.iterfind(".//*[@format='html']")):
        prose = "".join(ElementTree.fromstring(f"<div>{MATHS.sub('', text)}</div>").itertext())
        assert not re.search(r"[$\\`]|\]\(|\{\w+\}", prose), prose
        formulas |= {inline or display for inline, display in MATHS.findall(text)}
    assert len(formulas) > 300 and not any("<" in tex for tex in formulas)
    assert all("<mjx-" in typeset(unescape(tex), True) for tex in formulas)


def test_a_question_brings_the_data_and_equations_that_it_names(questions):
    question = questions["gd-quiz-one-step"]
    assert MATHS.findall(question.findtext("questiontext/text"))[:3] == [
        (point, "") for point in ("(0; 1)", "(1; 3)", "(2; 2)")
    ]
    last = question.findall("answer")[-1].findtext("feedback/text")
    assert "Persamaan (6.3) di buku" in last and r"2\sum_i e_i x_i" in last


def test_a_reference_that_moodle_cannot_show_stops_the_build():
    with pytest.raises(ValueError, match="bukan rujukan"):
        moodle.Renderer().html("Lihat {eq}`tidak-ada`.")
