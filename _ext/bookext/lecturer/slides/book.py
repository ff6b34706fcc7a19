"""What an outline can cite. Figures and labs come from the built site, so nothing runs twice."""

import inspect
import json
import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from bs4 import BeautifulSoup, SoupStrainer
from PIL import Image

from bookext import source
from bookext.lecturer.references import References
from bookext.lecturer.slides.deck import Code, LiveLab, Picture, Stop
from bookext.source.formulas import equations
from bookext.source.labs import frame_index

DOCSTRING = re.compile(r'^ +""".*?"""\n', re.S | re.M)


def in_site(address: str) -> Path:
    return Path(address.removeprefix("../").partition("?")[0])


class Book:
    def __init__(self, site: Path) -> None:
        self.site, self.references, self.equations = site, References(), equations()
        self.chapters = source.chapters()
        self.drawn: dict[int, Any] = {}

    @cached_property
    def quizzes(self) -> dict[str, tuple[str, source.Block]]:
        """For each label, the quiz's name and its source."""
        return {
            quiz.options["label"]: (name, quiz)
            for page in source.pages()
            for name, quiz in source.quizzes(page).items()
        }

    def element(self, chapter: int, label: str) -> Any:
        if chapter in self.chapters and chapter not in self.drawn:
            html = (self.site / "chapters" / f"{self.chapters[chapter].stem}.html").read_text("utf-8")
            self.drawn[chapter] = BeautifulSoup(html, "lxml", parse_only=SoupStrainer("figure"))
        if chapter in self.drawn and (found := self.drawn[chapter].find(id=label)):
            return found
        raise ValueError(f"'{label}' tidak ada di buku")

    def figure(self, label: str) -> tuple[Picture, str]:
        """The picture and its caption."""
        kind, number = self.references.labels[label]
        chapter = int(number.split(".")[0])
        image = self.element(chapter, label).img
        figure = next(
            b.figure for b in source.blocks(self.chapters[chapter]) if b.figure.get("name") == label
        )
        return Picture(in_site(image["src"]), image["alt"], f"{kind} {number}"), figure["caption"]

    def panel(self, picture: Picture, which: str) -> Picture:
        """One of a figure's stacked panels, as a file beside it. "1/3" is the top one of three."""
        match = re.fullmatch(r"([1-9])/([1-9])", which)
        if not match or match[1] > match[2]:
            raise ValueError(f"panel ditulis seperti 1/3 (yang pertama dari tiga), bukan '{which}'")
        place, count = int(match[1]), int(match[2])
        file = picture.file.with_stem(f"{picture.file.stem}-{place}-{count}")
        with Image.open(self.site / picture.file) as whole:
            top, bottom = (whole.height * edge // count for edge in (place - 1, place))
            whole.crop((0, top, whole.width, bottom)).save(self.site / file)
        return replace(picture, file=file)

    def lab(self, label: str) -> LiveLab:
        chapter = int(label.split("-")[1])
        lab = self.element(chapter, label)
        return LiveLab(str(lab), lab.figcaption.text, f"chapters/{self.chapters[chapter].stem}.html#{label}")

    def stop(self, label: str, setting: str) -> Stop:
        """`setting` gives each control's value as the lab shows it, with | between. Empty is the start."""
        lab = self.element(int(label.split("-")[1]), label)
        data, controls = json.loads(lab["data-lab"]), lab.select(".mlbook-control")
        names, choices = [control.find(["legend", "label"]).text for control in controls], data["texts"]
        starts = [int(control.select_one("[type=range], [checked]")["value"]) for control in controls]
        values = setting.split(" | ") if setting else [t[i] for t, i in zip(choices, starts, strict=True)]
        if len(values) != len(choices) or any(v not in t for v, t in zip(values, choices, strict=True)):
            offered = " | ".join(f"{name}: {', '.join(t)}" for name, t in zip(names, choices, strict=True))
            raise ValueError(f"{label} tidak punya setelan '{setting}'. Yang tersedia: {offered}")
        positions = [texts.index(value) for value, texts in zip(values, choices, strict=True)]
        index = frame_index({"controls": [{"texts": texts} for texts in choices]}, positions)
        name = lab.figcaption.text.partition(":")[0]  # its title may give a prediction away
        picture = Picture(in_site(data["files"][index]), lab.img["alt"], name)
        described = " | ".join(f"{name}: {value}" for name, value in zip(names, values, strict=True))
        return Stop(positions, described, picture, data["captions"][index])

    def code(self, name: str) -> Code:
        try:
            return Code(DOCSTRING.sub("", inspect.getsource(resolve_name(name)), count=1).rstrip())
        except (ImportError, AttributeError, TypeError) as error:
            raise ValueError(f"fungsi '{name}' tidak ada") from error
