"""What can be checked in the built site without opening it."""

import json
import re
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from PIL import Image

from bookext import source
from bookext.site.downloads import colab_url


@cache
def text(path):
    return path.read_text(encoding="utf-8")


def test_figures_keep_their_white_background(site):
    """A palette that tints the white has merged some pale shading into it."""
    corners = set()
    for path in site.glob("_images/*.png"):
        with Image.open(path) as figure:
            corners.add(figure.convert("RGB").getpixel((0, 0)))
    assert corners == {(255, 255, 255)}


def test_the_bibliography_shows_its_addresses_whole(site):
    links = re.findall(r'href="(https://github[^"]*)">([^<]*)<', text(site / "chapters/daftar-pustaka.html"))
    assert links and all(address == shown for address, shown in links)


def test_no_link_is_broken(site):
    broken = []
    for page in site.rglob("*.html"):
        if "_static" in page.parts:
            continue
        for link in re.findall(r'(?:href|src)="([^"]*)"', text(page)):
            url = urlsplit(unescape(link))
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            if url.scheme:
                continue
            if not target.exists() or (url.fragment and f'id="{unquote(url.fragment)}"' not in text(target)):
                broken.append((page.name, link))
    assert broken == []


@pytest.mark.parametrize("page", source.code_pages(), ids=lambda page: page.stem)
def test_notebook_numbers_match_the_site_and_labs_are_light(site, page):
    html = text(site / "chapters" / f"{page.stem}.html")
    for name, (kind, number) in source.labels(page).items():
        anchor, shown = (
            (f"equation-{name}", r"\((.*?)\)") if kind == "Persamaan" else (name, kind + r" ([\d.]+)")
        )
        assert re.search(rf'id="{anchor}".*?class="(?:eqno|caption-number)">{shown}', html, re.S)[1] == number
    for data in re.findall(r'data-lab="([^"]*)"', html):
        files = set(json.loads(unescape(data))["files"])
        assert sum((site / "chapters" / file).stat().st_size for file in files) <= 1_000_000
    assert text(site / "chapters" / f"{page.stem}.ipynb") == text(page.with_suffix(".ipynb"))


def test_pdf_and_wheel_are_linked_exactly_when_built(site):
    html = text(site / "chapters" / "cara-memakai.html")
    assert set(re.findall(r'href="\.\./(mlbook[^"]*)"', html)) == {path.name for path in site.glob("mlbook*")}


def test_colab_needs_a_github_address():
    options = {"repository_url": "", "repository_branch": "main"}
    assert colab_url(options, "chapters/a.ipynb") is None
    found = colab_url(options | {"repository_url": "https://github.com/OWNER/NAME.git"}, "chapters/a.ipynb")
    assert found == "https://colab.research.google.com/github/OWNER/NAME/blob/main/chapters/a.ipynb"
