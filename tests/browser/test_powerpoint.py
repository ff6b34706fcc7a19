"""Each PowerPoint file against its deck in the browser."""

import re
from itertools import combinations

import pytest
from bs4 import BeautifulSoup
from pptx import Presentation

from bookext import source
from bookext.lecturer.slides import browser, outline
from bookext.lecturer.slides.book import Book
from bookext.lecturer.slides.powerpoint import master, presentation, runs, shapes
from bookext.lecturer.slides.text import line
from bookext.site.linear import Run

NAMES = [source.deck_name(path.stem) for path in source.outlines()]


def box(shape):
    return shape.left, shape.top, shape.left + shape.width, shape.top + shape.height


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1000 and min(a[3], b[3]) - max(a[1], b[1]) > 1000


def long_words(text):
    return set(re.findall(r"[A-Za-z]{4,}", text))


@pytest.mark.parametrize("name", NAMES)
def test_both_editions_hold_the_same_lecture(site, name):
    deck = Presentation(site / "chapters" / f"{name}.pptx")
    page = BeautifulSoup((site / "chapters" / f"{name}.html").read_text(encoding="utf-8"), "lxml")
    for slide, section in zip(deck.slides, page.select(".slides > section"), strict=True):
        notes = [paragraph.text for paragraph in section.select(".notes p")]
        assert slide.notes_slide.notes_text_frame.text == "\n".join(notes)
        assert slide.shapes.title.text

        xml = slide.element
        editable = " ".join(
            "".join(paragraph.xpath(".//*[local-name()='t']/text()")) for paragraph in xml.xpath("//a:p")
        )
        shown = " ".join(part.get_text(" ") for part in section.select("h1, h2, .blocks, pre"))
        assert [word for word in long_words(shown) if word not in editable] == []

        ids = xml.xpath("//p:cNvPr/@id")
        assert len(ids) == len(set(ids))
        assert set(xml.xpath("//p:spTgt/@spid")) <= set(ids)
        assert len(xml.xpath("//p:cTn[@nodeType='clickEffect']")) == len(section.select(".fragment"))
        assert all(picture.get("descr") for picture in xml.xpath("//p:pic//p:cNvPr"))

        boxes = {box(shape) for shape in slide.shapes}  # a lab's stops lie exactly on each other
        assert all(right <= deck.slide_width and bottom <= deck.slide_height for *_, right, bottom in boxes)
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)], slide.shapes.title.text


def test_text_is_measured_as_arial_sets_it():
    assert runs.width([Run("Wi 0")], 1000) == pytest.approx(944 + 222 + 278 + 556, rel=0.02)
    assert runs.height([Run("aaaa aaaa aaaa")], 10, 50) == 2 * 10 * runs.LINE


def test_a_line_break_and_a_link_reach_the_file():
    deck, text = master.blank(), list(runs.runs(line("A. satu\nB. [dua](https://example.org/)")))
    shape = shapes.label(deck.slides.add_slide(deck.slide_layouts[0]), text, 10, None, 0, 0, 500)
    (paragraph,) = shape.text_frame.paragraphs
    assert paragraph.text == "A. satu\vB. dua"
    assert paragraph.runs[-1].hyperlink.address == "https://example.org/"
    assert shape.height == master.emu(2 * 10 * runs.LINE)


def test_markup_stays_text_and_a_lab_links_to_the_site(site, tmp_path):
    markup = "<img src=x onerror=alert(1)> & <b>"
    text = f"## Gagasan: {markup}\n\n{markup}\n\n> {markup}\n\n"
    text += f"## Lab: Judul\n\n![](lab-6-3)\n\n1. `0.1` {markup}"
    (tmp_path / "06.md").write_text(text, encoding="utf-8")
    deck = outline.read(tmp_path / "06.md", Book(site))
    deck.book = deck.author = markup
    (tmp_path / "chapters").mkdir()
    (frame := tmp_path / deck.slides[1].steps[0][0].picture.sharpest).parent.mkdir()
    frame.write_bytes((site / frame.relative_to(tmp_path)).read_bytes())
    browser.write(deck, tmp_path)
    presentation.write(deck, tmp_path, "https://example.org/buku/")

    page = BeautifulSoup((tmp_path / "chapters" / "salindia-06.html").read_text(encoding="utf-8"), "lxml")
    assert not page.select("[onerror]")
    assert page.text.count(markup) == 7
    _, first, lab, _ = Presentation(tmp_path / "chapters" / "salindia-06.pptx").slides
    assert [shape.text for shape in first.placeholders][:2] == [markup, markup]
    links = [relation.target_ref for relation in lab.part.rels.values() if relation.is_external]
    assert links == ["https://example.org/buku/chapters/06-gradient-descent.html#lab-6-3"]
