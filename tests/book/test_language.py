"""Spelling, by hunspell-id and the project's word list, and the variants that the glossary rules out."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bookext import source

PAGES = source.pages() + source.outlines()
GLOSSARY = source.CHAPTERS / "glosarium.md"
WORD_LIST = Path(__file__).with_name("words.txt")
NOT_WORDS = r"\$\$.*?\$\$(?: *\([\w-]+\))?|\$.*?\$|(?:\{\w+\})?`.*?`|\]\(.*?\)|<http.*?>|- \[[ x]\]"


def prose(page):
    parts = []
    for block in source.blocks(page):
        if block.name == "code-cell":
            parts += [
                block.figure.get("caption", ""),
                block.options.get("mystnb", {}).get("image", {}).get("alt", ""),
            ]
        elif block.name != "listing":
            parts += [block.body, "" if block.name.startswith("solution") else block.argument]
    return re.sub(NOT_WORDS, " ", "\n".join(parts), flags=re.S)


def unknown_words(text):
    if shutil.which("hunspell") is None:
        pytest.skip("hunspell and hunspell-id are not installed, so spelling was not checked")
    known = set(WORD_LIST.read_text(encoding="utf-8").split())
    words = {word for word in re.findall(r"\b[A-Za-z]{3,}\b", text) if word.lower() not in known}
    command = ["hunspell", "-d", "id_ID", "-l"]
    found = subprocess.run(command, input="\n".join(words), capture_output=True, text=True, check=True)
    return sorted({word.lower() for word in found.stdout.split()})


def other_names(heading):
    lists = re.findall(rf"{heading}: (.*)", GLOSSARY.read_text(encoding="utf-8"))
    return [variant for line in lists for variant in re.findall(r"\*(.+?)\*", line)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_spelling(page):
    assert unknown_words(prose(page)) == [], f"fix the word, or add it to {WORD_LIST.name}"


def test_spelling_check_finds_common_mistakes():
    assert unknown_words("Kita menganalisa resiko dalam praktik.") == ["menganalisa", "resiko"]


def test_campus_terms_are_other_names_and_not_mistakes():
    campus = {"standar deviasi", "variabel independen", "interval kepercayaan", "normalisasi", "data testing"}
    assert campus <= set(other_names("Disebut juga")) - set(other_names("Hindari"))


def test_no_variant_that_the_glossary_rules_out():
    variants = other_names("Hindari")
    assert "masalah ganda" in variants
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, variants))})(?:nya)?\b", re.I)
    files = [page for page in PAGES if page != GLOSSARY] + list(source.ROOT.glob("mlbook*/**/*.py"))
    assert [(file.name, word) for file in files for word in pattern.findall(file.read_text("utf-8"))] == []
