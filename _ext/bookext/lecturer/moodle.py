"""Save the book's quizzes as a question bank in Moodle XML, with a category for each chapter."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from docutils import nodes
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from bookext import source
from bookext.lecturer.references import ROLE, References
from bookext.source.formulas import equations

PAGE = "chapters/kuis-moodle"
FILE = "kuis-moodle.xml"
# In English, Moodle may drop a comma as a thousands separator. A point is decimal in every language.
HOW_TO_TYPE = "*Tulis satu bilangan, tanpa pemisah ribuan. Untuk desimal, pakai titik, misalnya 0.5.*"
EXAMPLE = re.compile(r"^\| Data ([A-Z]) \| (.*) \|$", re.M)  # a row of the notation page


def delimited(tex: str, options: dict[str, Any]) -> str:
    """As Moodle's MathJax filter expects it."""
    tex = escape(" ".join(tex.split()), quote=False)
    return rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)"


class Renderer:
    """A quiz's MyST as HTML that needs no book beside it."""

    def __init__(self) -> None:
        self.references = References(number="{} di buku", link="“{}” di buku")
        self.equations = equations()
        self.examples = dict(EXAMPLE.findall((source.CHAPTERS / "notasi.md").read_text(encoding="utf-8")))
        self.markdown = MarkdownIt("js-default").use(dollarmath_plugin, renderer=delimited)

    def html(self, text: str) -> str:
        """Each cited equation is written out below the text."""
        cited = dict.fromkeys(name for role, name in ROLE.findall(text) if role == "eq")
        text = self.references.spell_out(text)
        for name in cited:
            number = self.references.labels[name].number
            text += f"\n\nPersamaan ({number}) di buku:\n\n$${self.equations[name][1]}$$"
        return self.markdown.render(text).strip()


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def question(quiz: source.Block, name: str, renderer: Renderer) -> Element:
    numeric = quiz.name == "quiz-number"
    asked, options = source.parse_quiz(quiz.body, numeric)
    named = dict.fromkeys(re.findall(r"\b[Dd]ata ([A-Z])\b", asked))  # the book's running examples
    notes = [
        f"**Data {letter}.** {renderer.examples[letter]}." for letter in named if letter in renderer.examples
    ]
    element = Element("question", type="numerical" if numeric else "multichoice")
    add_text(element, "name", name)
    text = "\n\n".join([*notes, asked, HOW_TO_TYPE * numeric])
    add_text(element, "questiontext", renderer.html(text), format="html")
    settings = {"idnumber": quiz.options["label"], "defaultgrade": "1"}
    if not numeric:
        settings |= {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}
    for tag, value in settings.items():
        SubElement(element, tag).text = value
    for option in options:  # Moodle takes the first number that matches, as the book does
        fraction = "100" if option.right else "0"
        if numeric:
            value = "*" if option.text == source.OTHERWISE else f"{option.number:.15g}"
            answer = add_text(element, "answer", value, fraction=fraction)
            SubElement(answer, "tolerance").text = str(quiz.options.get("tolerance", 0))
        else:
            answer = add_text(element, "answer", renderer.html(option.text), fraction=fraction, format="html")
        add_text(answer, "feedback", renderer.html(f"**{option.verdict}** {option.feedback}"), format="html")
    return element


def chapter(page: Path, renderer: Renderer) -> Iterator[Element]:
    quizzes = source.quizzes(page)
    if quizzes:
        title = source.title(page)
        name = f"Bab {page.stem[:2]}. {title}" if source.prefix(page) else title  # two digits sort rightly
        category = Element("question", type="category")
        add_text(category, "category", f"top/Kuis mlbook/{name.replace('/', '//')}")
        yield category
    for name, quiz in quizzes.items():
        yield question(quiz, name, renderer)


def write(path: Path) -> None:
    bank, renderer = Element("quiz"), Renderer()
    for page in source.pages():
        bank.extend(list(chapter(page, renderer)))
    indent(bank)
    ElementTree(bank).write(path, encoding="UTF-8", xml_declaration=True)


def add_button(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if docname == PAGE:
        doctree.setdefault("buttons", []).append(f'<a href="{FILE}" download>Unduh kuis (Moodle XML)</a>')


def save(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format == "html" and error is None:
        write((Path(app.outdir) / PAGE).with_name(FILE))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", add_button, priority=450)  # before the row of buttons is made
    app.connect("build-finished", save)
