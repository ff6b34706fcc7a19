"""Cut the theme's and MathJax's styles and fonts down to what the finished pages use."""

import io
import logging
import re
import shutil
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import tinycss2
from fontTools import subset
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx

from bookext.site import typeset

# What `_static/theme.css` replaces, in the order of the cascade.
THEME_SHEETS = [
    "basic.css",
    "styles/pydata-sphinx-theme.css",
    "pygments.css",
    "styles/sphinx-book-theme.css",
    "mystnb.*.css",
    "copybutton.css",
    "exercise.css",
]
THEME_FOLDERS = ["images", "locales", "scripts", "styles", "vendor"]  # no page loads them
FONT_FACE = re.compile(r'@font-face[^{]*\{\s*font-family: ([\w-]+);\s*src: url\("\./([^"]+)"\)[^}]*\}')
STRETCHY_FONTS = ["MJXTEX", "MJXTEX-S1", "MJXTEX-S4", "MJXTEX-A"]  # hold the pieces of tall brackets
LICENCE_NAMES = [0, 13, 14]  # a font's copyright and licence; its reserved name may not go on a subset


def names_in_use(pages: Iterable[str], scripts: Iterable[str]) -> set[str]:
    """The pages' classes and ids, and any word that a script could make one of. icons.css draws `fa-*`."""
    attributes = {value for page in pages for value in re.findall(r' (?:class|id)="([^"]*)"', page)}
    words = re.findall(r"[\w-]+", " ".join([*attributes, *scripts]))
    return {word for word in words if not word.startswith("fa-")}


def alternatives(tokens: list[Any]) -> Iterator[list[Any]]:
    """Each selector of a list, with `:is()` written out for browsers that lack it."""
    for selector in (list(run) for comma, run in groupby(tokens, lambda token: token == ",") if not comma):
        i = next((i for i, t in enumerate(selector) if t.type == "function" and t.name == "is"), None)
        if i is None:
            yield tinycss2.parse_component_value_list(tinycss2.serialize(selector).strip())
        else:
            for choice in alternatives(selector[i].arguments):
                yield from alternatives([*selector[: i - 1], *choice, *selector[i + 1 :]])


def can_match(selector: list[Any], names: set[str]) -> bool:
    needed = {token.value for token in selector if token.type == "hash"}
    needed |= {token.value for before, token in pairwise(selector) if before == "."}
    return needed <= names


def prune(css: str | list[Any], names: set[str]) -> Iterator[str]:
    """The rules that can apply where only these classes and ids occur, less fonts; licences stay."""
    for rule in tinycss2.parse_stylesheet(css, skip_whitespace=True):
        if rule.type == "qualified-rule":
            if kept := [tinycss2.serialize(s) for s in alternatives(rule.prelude) if can_match(s, names)]:
                yield f"{','.join(kept)}{{{tinycss2.serialize(rule.content)}}}"
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "supports"):
            if inside := "".join(prune(rule.content, names)):
                yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{inside}}}"
        elif rule.type == "comment" and rule.value.startswith("!"):
            yield rule.serialize()


def font_face(family: str, file: str, characters: str) -> str:
    font = TTFont(typeset.FONTS / file, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(name_IDs=LICENCE_NAMES, hinting=False, drop_tables=["FFTM"]))
    cutter.populate(text=f" {characters}")
    cutter.subset(font)
    outlines = font["CFF "].cff
    outlines[0].FullName = outlines[0].FamilyName = outlines.fontNames[0] = family
    font.save(data := io.BytesIO())
    url = f"data:font/woff;base64,{b64encode(data.getvalue()).decode()}"
    return f"@font-face{{font-family:{family};src:url({url})}}"


def maths_css(names: set[str]) -> str:
    """With its fonts inside, so that a formula is drawn with the first line of text."""
    whole = typeset.stylesheet()
    rules = "\n".join(prune(whole, names))
    wanted = defaultdict(str, MJXZERO="\ueffc")  # its only character; this font just sets the line's height
    for selector, content in re.findall(r'^(.*)\{[^{}]*content: (".*");', rules, re.M):
        own = [f"MJX{name}" for name in re.findall(r"\.(TEX-\w+)", selector)] or ["MJXTEX"]
        for family in STRETCHY_FONTS if "mjx-stretchy" in selector else own:
            wanted[family] += tinycss2.parse_one_component_value(content).value
    faces = [font_face(name, file, wanted[name]) for name, file in FONT_FACE.findall(whole) if name in wanted]
    return "\n".join(["/*! From MathJax 3, Apache License 2.0 */", *faces, rules])


def drop_theme_files(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """theme.js does the work of the theme's scripts."""
    for kind, patterns in (("css_files", THEME_SHEETS), ("script_files", ["scripts/*"])):
        context[kind] = [f for f in context[kind] if not any(map(Path(f.filename or "-").match, patterns))]


def write_styles(app: Sphinx, error: Exception | None) -> None:
    static = Path(app.outdir) / "_static"
    if app.builder.format != "html" or error is not None or not (static / "styles").exists():
        return  # without styles/, Sphinx found nothing to write
    paths = [path for path in Path(app.outdir).rglob("*.html") if static not in path.parents]
    pages = [path.read_text(encoding="utf-8") for path in paths]
    names = names_in_use(pages, (path.read_text(encoding="utf-8") for path in static.glob("*.js")))
    theme = (path.read_text(encoding="utf-8") for pattern in THEME_SHEETS for path in static.glob(pattern))
    sheets = {"theme.css": "\n".join(prune("".join(theme), names)), "maths.css": maths_css(names)}
    for name, css in sheets.items():
        (static / name).write_text(css, encoding="utf-8")
    for folder in THEME_FOLDERS:
        shutil.rmtree(static / folder, ignore_errors=True)


def setup(app: Sphinx) -> None:
    logging.getLogger("fontTools").setLevel(logging.WARNING)  # a theme turns on every library's chatter
    app.connect("html-page-context", drop_theme_files, priority=900)
    app.connect("build-finished", write_styles, priority=700)  # after all that writes a page or a sheet
