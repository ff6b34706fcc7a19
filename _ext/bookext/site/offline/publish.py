"""Give each page its button and script; after the build, write the worker, its list of files and the ZIP."""

import json
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookext import source
from bookext.site.downloads import DOWNLOADS_PAGE
from bookext.site.offline import archive, files, home_screen
from bookext.site.progress import OVERVIEW, chapter_label

WORKER, LISTING = "sw.js", "offline.json"


def publish(site: Path, title: str, contents: list[str]) -> None:
    """`contents` names the book's pages, the welcome page first."""
    companions = [contents[0], f"{OVERVIEW}.html", "search.html"]  # saved along with any chapter
    overview = site / f"{OVERVIEW}.html"
    archive.state_size(overview, "")  # the ZIP holds this page's hash, so the hash cannot hold the ZIP's size
    pages = files.stamp_pages(site, [*contents, *companions[1:]])
    listed = {name: {"title": p.title, "needs": p.needs, "extras": p.extras} for name, p in pages.items()}
    edition = {"id": files.digest(json.dumps(listed).encode()), "companions": companions, "pages": listed}
    (site / LISTING).write_text(json.dumps(edition, separators=(",", ":")), encoding="utf-8")
    shutil.copyfile(Path(__file__).with_name("worker.js"), site / WORKER)
    archive.write(site, pages, ["index.html", WORKER, LISTING, *home_screen.write(site, title, contents[0])])
    archive.state_size(overview, f" ({(site / archive.NAME).stat().st_size / 1e6:.0f} MB)")


def add_button(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if chapter_label(docname):
        button = '<button type="button" class="mlbook-save pst-js-only">Simpan bab</button>'
    elif docname == DOWNLOADS_PAGE:
        button = f'<a href="../{OVERVIEW}.html#tanpa-internet">Simpan buku atau unduh ZIP</a>'
    else:
        return
    doctree.setdefault("buttons", []).append(button)


def add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    attributes: dict[str, Any] = {"data-page": f"{page}.html", "data-stamp": ""}
    app.add_js_file("offline.js", defer="defer", **attributes)
    context["metatags"] = context.get("metatags", "") + home_screen.tags("../" * page.count("/"))


def finish(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format == "html" and error is None:
        contents = [page.relative_to(source.ROOT).with_suffix(".html").as_posix() for page in source.pages()]
        decks = [f"chapters/{path.name}" for path in source.deck_files(Path(app.outdir), ".html")]
        publish(Path(app.outdir), app.config.html_title, contents + decks)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", add_button, priority=450)
    app.connect("html-page-context", add_script)
    app.connect("build-finished", finish, priority=900)  # after all that writes to the site
