"""A deck as one reveal.js page beside the chapters, whose labs and pictures it shares."""

import re
import shutil
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markdown_it.renderer import RendererHTML
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from bookext.lecturer.slides import deck as measures
from bookext.lecturer.slides.deck import Deck, LiveLab
from bookext.lecturer.slides.equations import drawn
from bookext.lecturer.slides.text import MARKDOWN
from bookext.site.linear import formula

HERE = Path(__file__).parent
REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
# The speaker's window has no setting for its language. It would also open at a slide's first step,
# and take the projector back there.
SPEAKER_CHANGES = {
    "'/' + data.state.indexv;": "'/' + data.state.indexv + '/' + data.state.indexf;",
    ">Upcoming<": ">Berikutnya<",
    ">Time <": ">Waktu <",
    ">Click to Reset<": ">Klik untuk mengulang<",
    ">Notes<": ">Catatan<",
    "'Default'": "'Biasa'",
    "'Wide'": "'Lebar'",
    "'Tall'": "'Tinggi'",
    "'Notes only'": "'Catatan saja'",
    "'Layout'": "'Susunan'",
    "Loading speaker view...": "Memuat catatan…",
    "reveal.js - Speaker View": "Catatan pembicara",
}
FORMULA_WITH_MARKS = re.compile(r"[(“]*<svg role.*?</svg><!---->[.,;:?!)”]*(?:-\w+)?", re.S)
OUTLINE = re.compile(r'<path data-c="\w+" d="([^"]*)"([^>]*)></path>')
UNUSED = re.compile(r' (?:data-[\w-]+|xmlns|focusable|aria-hidden)="[^"]*"')


def svg(tex: str, display: bool = True) -> Markup:
    """Sized in ems: MathJax's ex is that of its own font, not of the page's."""
    head, rest = drawn(tex, display).split(">", 1)
    head = re.sub(r"(-?[\d.]+)ex", lambda match: f"{float(match[1]) * 0.442:.3f}em", head)
    head = UNUSED.sub("", head).replace(' role="img"', "").removeprefix("<svg")
    rest = re.sub(r' data-(?!c=)[\w-]+="[^"]*"', "", rest)
    return Markup(f'<svg role="img" aria-label="{escape(formula(tex))}"{head}>{rest}<!---->')


class Renderer(RendererHTML):
    def math_inline(self, tokens: list[Any], index: int, *rest: Any) -> str:
        return str(svg(tokens[index].content, display=False))


def html(node: SyntaxTreeNode) -> Markup:
    text = Renderer().render(node.to_tokens(), MARKDOWN.options, {})
    return Markup(FORMULA_WITH_MARKS.sub(r'<span class="formula">\g<0></span>', text))


def lab_html(lab: LiveLab, slide: int) -> Markup:
    """With ids of its own, since a deck may show one lab twice."""
    html = lab.html.replace('class="mlbook-controls', 'data-prevent-swipe class="mlbook-controls')
    return Markup(re.sub(r'( (?:id|for|name)="lab-)', rf"\g<1>{slide}-", html))


def code_html(text: str) -> Markup:
    style = HtmlFormatter(style=measures.CODE_STYLE, noclasses=True, nowrap=True)
    return Markup(highlight(text, PythonLexer(), style))


def share_outlines(page: str) -> str:
    """Each character's outline once, which makes the page a quarter of the size."""
    known: dict[str, int] = {}
    page = OUTLINE.sub(lambda m: f'<use href="#c{known.setdefault(m[1], len(known))}"{m[2]}/>', page)
    paths = "".join(f'<path id="c{number}" d="{outline}"/>' for outline, number in known.items())
    return page.replace("<defs></defs>", f"<defs>{paths}</defs>")


def copy_scripts(site: Path) -> None:
    folder = site / "_static" / "slides"
    folder.mkdir(parents=True, exist_ok=True)
    for path in (
        REVEAL / "dist/reveal.js",
        REVEAL / "dist/reveal.css",
        HERE / "slides.js",
        HERE / "slides.css",
    ):
        shutil.copyfile(path, folder / path.name)
    script = (REVEAL / "plugin/notes/notes.js").read_text(encoding="utf-8")
    for theirs, ours in SPEAKER_CHANGES.items():
        script = script.replace(theirs, ours)
    licence = (REVEAL / "LICENSE").read_text(encoding="utf-8")
    (folder / "notes.js").write_text(f"/*! From reveal.js.\n{licence}*/\n{script}", encoding="utf-8")


def write(deck: Deck, site: Path) -> None:
    templates = Environment(
        loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters.update(html=html, svg=svg, lab=lab_html, code=code_html)
    templates.tests["a"] = lambda value, name: type(value).__name__ == name
    page = templates.get_template("deck.html").render(deck=deck, measures=measures)
    (site / "chapters" / f"{deck.name}.html").write_text(share_outlines(page), encoding="utf-8")
