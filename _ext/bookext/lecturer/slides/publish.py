"""Write every deck into the site, and link them from the lecturer's pages."""

import re
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from bookext import source
from bookext.lecturer import word
from bookext.lecturer.slides import browser, outline
from bookext.lecturer.slides.book import Book
from bookext.lecturer.slides.powerpoint import presentation

logger = logging.getLogger(__name__)
PAGE = "chapters/salindia"


def write(path: Path, book: Book) -> None:
    """A fault raises ValueError before anything is written, so the deck's last good build stays."""
    try:
        deck = outline.read(path, book)
        presentation.write(deck, book.site, source.site_address())
    except UnicodeDecodeError as error:
        raise ValueError(f"slides/{path.name}: simpan ulang dengan penyandian (encoding) UTF-8") from error
    except ValueError as error:
        raise ValueError(f"slides/{path.name}, {error}") from error
    browser.write(deck, book.site)


def save(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format != "html" or error is not None:
        return
    book, outlines = Book(Path(app.outdir)), source.outlines()
    browser.copy_scripts(book.site)
    for earlier in source.deck_files(book.site):
        if earlier.stem not in [source.deck_name(path.stem) for path in outlines]:
            earlier.unlink()
    for path in (source.ROOT / "slides").glob("[0-9].md"):
        logger.warning("slides/%s dilewati. Namai dengan dua angka: 0%s", path.name, path.name)
    for path in outlines:
        try:
            write(path, book)
        except ValueError as fault:  # the rest of the site is still finished
            logger.warning("%s", fault)


def links(number: str) -> str:
    name = source.deck_name(number)
    return f'<a href="{name}.html">Buka salindia</a><a href="{name}.pptx" download>Unduh PowerPoint</a>'


def add_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Under each meeting of the plan, and as a list in the first section of the slides' own page."""
    if app.builder.format != "html" or docname not in (word.PAGE, PAGE):
        return
    rows = {
        int(path.stem): f'<p class="mlbook-downloads">{links(path.stem)}</p>' for path in source.outlines()
    }
    if docname == PAGE:
        titles = {number: escape(source.title(page)) for number, page in source.chapters().items()}
        html = "".join(f"<p><b>Bab {number}. {titles[number]}</b></p>{row}" for number, row in rows.items())
        doctree.next_node(nodes.section).next_node(nodes.section).append(nodes.raw("", html, format="html"))
    for section in doctree.findall(nodes.section):
        meeting = re.match(r"Pertemuan (\d+):", section[0].astext())
        if meeting and (row := rows.get(int(meeting[1]))):
            section.insert(1, nodes.raw("", row, format="html"))


def note_outlines(app: Sphinx, config: Config) -> None:
    """As a config value, so that Sphinx rewrites the links when an outline comes or goes."""
    config.bookext_outlines = [path.name for path in source.outlines()]


def setup(app: Sphinx) -> None:
    app.add_config_value("bookext_outlines", [], "html")
    app.connect("config-inited", note_outlines)
    app.connect("doctree-resolved", add_links)
    app.connect("build-finished", save, priority=800)  # once the figures are final; before the offline list
