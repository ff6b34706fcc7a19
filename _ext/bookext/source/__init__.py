"""Read a page's MyST source: its blocks, its quizzes and the numbers of its labels."""

import re
import textwrap
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from bookext.source import phrase

ROOT = Path(__file__).parents[3]
CHAPTERS = ROOT / "chapters"

FENCE = re.compile(r"^(`{3,}|:{3,})(?:\{([\w-]+)\})? *(.*)\n((?s:.*?))^\1 *$", re.M)
YAML_HEADER = re.compile(r"---\n(.*?)\n---\n", re.S)
OPTION_LINES = re.compile(r"(?::[\w-]+:.*\n)*")
DISPLAY_MATH = re.compile(r"\$\$((?s:.+?))\$\$(?: *\(([\w-]+)\))?")
OTHERWISE = "lainnya"
LEVELS = ["mudah", "sedang", "sukar"]


@dataclass
class Block:
    """A directive, or (named "prose" or "listing") what stands between directives."""

    name: str
    body: str
    argument: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def figure(self) -> dict[str, str]:
        return self.options.get("mystnb", {}).get("figure", {})


def split_options(text: str) -> tuple[dict[str, Any], str]:
    if match := YAML_HEADER.match(text):
        return yaml.safe_load(match[1]), text[match.end() :]
    match = OPTION_LINES.match(text)
    assert match is not None  # the pattern matches the empty string
    return yaml.safe_load(re.sub(r"^:", "", match[0], flags=re.M)) or {}, text[match.end() :]


def split_blocks(text: str) -> Iterator[Block]:
    _, text = split_options(text)
    end = 0
    for match in FENCE.finditer(text):
        yield Block("prose", text[end : match.start()].strip("\n"))
        if match[2] is None:
            yield Block("listing", match[0])
        else:
            options, body = split_options(match[4])
            yield Block(match[2], body.strip("\n"), match[3].strip(), options)
        end = match.end()
    yield Block("prose", text[end:].strip("\n"))


@cache
def parsed(text: str) -> tuple[Block, ...]:
    """Each page's export asks for the labels of every other page."""
    return tuple(split_blocks(text))


def blocks(page: Path) -> tuple[Block, ...]:
    return parsed(page.read_text(encoding="utf-8"))


def listed(entry: dict[str, Any]) -> Iterator[str]:
    yield from (entry[key] for key in ("root", "file") if key in entry)
    for key in ("parts", "chapters", "sections"):
        for child in entry.get(key, []):
            yield from listed(child)


def pages() -> list[Path]:
    """The pages of the table of contents. Any other file beside them is its owner's, and is never read."""
    contents = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    found = [ROOT / f"{name.removesuffix('.md')}.md" for name in listed(contents)]
    for page in found:  # whatever runs or publishes a page gets it from here
        if phrase.holds_phrase(page.read_text(encoding="utf-8")):
            raise SystemExit(phrase.refusal(page.name))
    return found


def outlines() -> list[Path]:
    """The slides' sources, each named by the number of a chapter in the table of contents."""
    return [path for number in chapters() if (path := ROOT / "slides" / f"{number:02}.md").exists()]


def deck_name(number: str) -> str:
    return f"salindia-{number}"


def deck_files(site: Path, suffix: str = ".*") -> list[Path]:
    return sorted(site.glob(f"chapters/{deck_name('[0-9][0-9]')}{suffix}"))


def config() -> dict[str, Any]:
    return yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))


def site_address() -> str:
    """Without a closing slash. Empty until the site is published."""
    return config().get("html", {}).get("baseurl", "").rstrip("/")


def code_pages() -> list[Path]:
    """The pages that run code, and so have a notebook."""
    return [p for p in pages() if "\n```{code-cell}" in p.read_text(encoding="utf-8")]


def prefix(page: Path) -> str:
    """The start of every number on a page: "6." for 06-gradient-descent.md, "" outside the chapters."""
    number = page.stem.split("-")[0]
    return f"{int(number)}." if number.isdigit() and int(number) else ""


def chapters() -> dict[int, Path]:
    return {int(prefix(page)[:-1]): page for page in pages() if prefix(page)}


def title(page: Path) -> str:
    return re.findall(r"^# (.*)", page.read_text(encoding="utf-8"), re.M)[0]


def quizzes(page: Path) -> dict[str, Block]:
    """Each quiz of a page, under the name that the site gives it."""
    found = (block for block in blocks(page) if block.name.startswith("quiz"))
    return {f"Kuis {prefix(page)}{count}": quiz for count, quiz in enumerate(found, 1)}


class Label(NamedTuple):
    kind: str
    number: str


def labels(page: Path) -> dict[str, Label]:
    """Each labelled equation, figure and exercise of a page, with the number that the site gives it."""
    found = []
    for block in blocks(page):
        if block.figure:
            found.append(("Gambar", block.figure["name"]))
        elif block.name in ("exercise", "exercise-start"):
            found.append(("Latihan", block.options["label"]))
        if block.name not in ("code-cell", "listing"):
            found += [("Persamaan", name) for _, name in DISPLAY_MATH.findall(block.body) if name]
    counts: Counter[str] = Counter()
    numbered = {}
    for kind, name in found:
        counts[kind] += 1
        numbered[name] = Label(kind, f"{prefix(page)}{counts[kind]}")
    return numbered


def level(classes: list[str]) -> str:
    """What an exercise's classes say of its difficulty, as the reader sees it."""
    depth = "; memakai Pendalaman" * ("pendalaman" in classes)
    return next((f"Tingkat: {name}{depth}." for name in LEVELS if name in classes), "")


class Option(NamedTuple):
    right: bool
    text: str
    feedback: str

    @property
    def verdict(self) -> str:
        return "Benar." if self.right else "Belum tepat."

    @property
    def key(self) -> str:
        """What a reader's choice is kept as: it follows the option's words, wherever the option moves."""
        return f"{zlib.crc32(''.join(self.text.split()).encode()):08x}"

    @property
    def number(self) -> float:
        return float(self.text.replace(",", ".").replace("−", "-"))


def parse_quiz(body: str, numeric: bool) -> tuple[str, list[Option]]:
    """The question, then each `- [ ] text` with its indented feedback."""
    question, *parts = re.split(r"^- \[([ x])\] (.*)\n?", body, flags=re.M)
    options = [
        Option(mark == "x", text.strip(), textwrap.dedent(feedback).strip())
        for mark, text, feedback in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
    if sum(o.right for o in options) != 1 or len(options) < 2 or not all(o.feedback for o in options):
        raise ValueError(f"A quiz needs one right option, a wrong one, and feedback on each: {question}")
    if numeric and options[-1].text != OTHERWISE:
        raise ValueError(f"A number quiz ends with the option '{OTHERWISE}': {question}")
    return question.strip(), options


def tolerance(options: dict[str, Any]) -> float:
    """A number quiz's absolute tolerance, widened so that rounding cannot reject its edge."""
    return float(options.get("tolerance", 0)) + 1e-9
