"""What the site remembers for a reader: the place, the answers, the exercises, and a page that shows them."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import exercise_enumerable_node

from bookext import source
from bookext.site.quiz import html

OVERVIEW = "kemajuan"
QUIZ = re.compile(
    r'<form class="mlbook-quiz" id="(?P<anchor>[^"]+)" data-label="(?P<label>[^"]+)".*?'
    r'<legend>(?P<title>.*?)</legend>(?P<question>.*?)<div class="mlbook-(?:option|answer)',
    re.S,
)


def quiz_count(docname: str) -> int:
    page = source.ROOT / f"{docname}.md"  # the search and progress pages have none
    return len(source.quizzes(page)) if page.exists() else 0


def chapter_label(docname: str) -> str:
    """A chapter's number, which outlasts its file's name; the name of any other page with quizzes; or ""."""
    page = Path(docname)
    return source.prefix(page).rstrip(".") or (page.name if quiz_count(docname) else "")


def chapters(app: Sphinx) -> Iterator[dict[str, Any]]:
    for page in source.pages():
        docname = page.relative_to(source.ROOT).with_suffix("").as_posix()
        if label := chapter_label(docname):
            title = f"{source.prefix(page)} {app.env.titles[docname].astext()}".lstrip()
            yield {"label": label, "page": f"{docname}.html", "title": title}


def add_controls(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html" or not chapter_label(docname):
        return
    exercises = list(doctree.findall(exercise_enumerable_node))
    for exercise in exercises:
        box = f'<input type="checkbox" data-label="{escape(exercise["label"])}" autocomplete="off">'
        exercise += html(
            f'<label class="mlbook-done pst-js-only">{box}<span>Sudah saya kerjakan</span></label>'
        )
    if tasks := len(exercises) + quiz_count(docname):
        count = f'Selesai <span class="mlbook-count">0</span>/{tasks}'
        doctree.setdefault("buttons", []).append(
            f'<a href="../{OVERVIEW}.html" class="pst-js-only">{count}</a>'
        )


def offer_to_continue(app: Sphinx, context: dict[str, Any]) -> None:
    places = json.dumps([[c["label"], f"../{c['page']}", c["title"]] for c in chapters(app)])
    text = "<b>Lanjutkan membaca</b><span></span>"
    link = f'<a class="mlbook-continue" data-chapters="{escape(places)}" hidden>{text}</a>'
    context["body"] = context["body"].replace("</h1>", f"</h1>{link}", 1)
    app.add_js_file("continue.js", defer="defer", blocking="render")  # or the page would shift


def add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    chapter: dict[str, Any] = {"data-chapter": chapter_label(page)}
    app.add_js_file("place.js", defer="defer", **chapter)
    if page == app.config.root_doc:
        offer_to_continue(app, context)
    elif page == OVERVIEW:
        app.add_js_file("overview.js", defer="defer", priority=600)
        app.add_js_file("transfer.js", defer="defer", priority=600)
    elif "mlbook-count" in context.get("body", ""):
        app.add_js_file("progress.js", defer="defer", priority=600)  # after quiz.js, whose verdict it reads


def overview(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """The questions come from the written pages, where their maths and references are already set."""
    listed = list(chapters(app))
    for chapter in listed:
        page = (Path(app.outdir) / chapter["page"]).read_text(encoding="utf-8")
        without_links = re.sub(r"</?a\b[^>]*>", "", page)  # they would lead nowhere from the overview
        chapter["quizzes"] = [quiz.groupdict() for quiz in QUIZ.finditer(without_links)]
        chapter["exercises"] = re.findall(r'<input type="checkbox" data-label="([^"]+)"', page)
    yield OVERVIEW, {"title": "Kemajuan dan simpanan", "chapters": listed}, f"{OVERVIEW}.html"


def setup(app: Sphinx) -> None:
    app.add_css_file("companion.css", priority=900)
    app.add_js_file("store.js", defer="defer", priority=450)  # before the scripts that use it
    app.connect("doctree-resolved", add_controls, priority=460)
    app.connect("html-page-context", add_scripts)
    app.connect("html-collect-pages", overview)
