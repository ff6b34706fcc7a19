"""What a deck holds, and the measures that both of its editions share. Lengths are pixels of 1280 × 720."""

from dataclasses import dataclass, field
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from bookext import source

WIDTH, HEIGHT = 1280, 720
MARGIN, TOP, BOTTOM = 56, 136, 668  # of the room under the title
GUTTER, GAP = 36, 26  # between columns, and between blocks
PICTURE_WIDTH = 660
TEXT_SIZE, MATHS_SIZE, REASON_SIZE, CODE_SIZE = 35, 38, 29, 23
TITLE_SIZE = 44
CODE_STYLE = "a11y-high-contrast-light"
NUMBER_WIDTH = 84  # for an equation's number
NARROWEST_REASON = 340

CREDIT = "Berlisensi CC BY 4.0. Sumber datanya tercantum di daftar pustaka buku."

# What a slide can be for, and the colour of that word above its title.
KINDS = {
    "Pertanyaan": "8A4F00",
    "Ingat": "55606C",
    "Contoh tangan": "00704F",
    "Gagasan": "0063A0",
    "Penurunan": "0063A0",
    "Kode": "55606C",
    "Tebak dahulu": "8A4F00",
    "Lab": "00704F",
    "Data nyata": "0063A0",
    "Salah kaprah": "B03A00",
    "Kuis": "8A4F00",
    "Ringkasan": "0063A0",
    "Tugas": "55606C",
}


@dataclass
class Text:
    """A paragraph, a list or a table. `style` is "options" or "answer" in a quiz."""

    node: SyntaxTreeNode
    style: str = ""


@dataclass
class Equation:
    """A whole equation, or one row of a derivation with the reason for it."""

    tex: str
    width: float
    number: str = ""
    reason: SyntaxTreeNode | None = None


@dataclass
class Picture:
    """`file` is relative to the site."""

    file: Path
    alt: str
    name: str

    @property
    def sharpest(self) -> Path:
        """A lab's frame has a large twin."""
        return Path("_labs-large", self.file.name) if self.file.parent.name == "_labs" else self.file


@dataclass
class Stop:
    """A setting of a lab's controls that the lecturer clicks to."""

    positions: list[int]
    setting: str
    picture: Picture
    readout: str
    remark: SyntaxTreeNode = field(default_factory=SyntaxTreeNode)


@dataclass
class LiveLab:
    """`html` is the lab as its chapter has it, and `address` leads there from the site's root."""

    html: str
    name: str
    address: str


@dataclass
class Code:
    text: str


Block = Text | Equation | Stop


@dataclass
class Slide:
    """`visual` stands to the left of the blocks. Each list in `steps` appears on one click."""

    kind: str
    title: SyntaxTreeNode
    visual: Picture | LiveLab | Code | None = None
    steps: list[list[Block]] = field(default_factory=lambda: [[]])
    notes: list[str] = field(default_factory=list)

    @property
    def room(self) -> float:
        """The width that the blocks have."""
        return WIDTH - 2 * MARGIN - (PICTURE_WIDTH + GUTTER) * bool(self.visual)

    @property
    def reasons_at(self) -> float:
        """How far right a derivation's reasons start. At 0, each goes under its row."""
        rows = [block for step in self.steps for block in step if isinstance(block, Equation)]
        start = max((row.width for row in rows if row.reason), default=0) + 2 * GUTTER
        return start if self.room - NUMBER_WIDTH - start >= NARROWEST_REASON else 0


@dataclass
class Deck:
    """`chapter` is its page's name; `occasion` is "Pertemuan 6"."""

    chapter: str
    occasion: str
    title: str
    book: str
    author: str
    notes: list[str]
    slides: list[Slide]

    @property
    def name(self) -> str:
        return source.deck_name(self.chapter[:2])

    def footer(self, slide: Slide) -> str:
        pictured = [slide.visual.name] if isinstance(slide.visual, Picture) else []
        return " · ".join([self.occasion, self.title, *pictured])
