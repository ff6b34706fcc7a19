"""Read a meeting's outline into a deck. chapters/salindia.md describes the format."""

import re
from pathlib import Path
from string import ascii_uppercase

from markdown_it.tree import SyntaxTreeNode

from bookext import source
from bookext.lecturer.slides import equations, plan
from bookext.lecturer.slides.book import Book
from bookext.lecturer.slides.deck import KINDS, Block, Code, Deck, Equation, LiveLab, Picture, Slide, Text
from bookext.lecturer.slides.text import CITATION, COMMENT, PAUSE, line, parse, words

HEADING = re.compile(r"^#+ *(.*)$", re.M)
STOP = re.compile(r"`([^`]*)` *(.*)", re.S)


def items(node: SyntaxTreeNode) -> list[SyntaxTreeNode]:
    if any([child.type for child in item.children] not in ([], ["paragraph"]) for item in node.children):
        raise ValueError("satu butir daftar hanya boleh berisi satu paragraf, tanpa daftar di dalamnya")
    return [item.children[0].children[0] if item.children else line("") for item in node.children]


class SlideReader:
    def __init__(self, book: Book, heading: str) -> None:
        kind, _, title = heading.partition(": ")
        if kind not in KINDS or not title:
            raise ValueError(f"judul ditulis '## Jenis: judul'. Jenis yang ada: {', '.join(KINDS)}")
        self.book, self.slide = book, Slide(kind, line(title))
        self.cited_notes: list[str] = []
        self.unread: list[SyntaxTreeNode] = []

    def parse(self, text: str) -> list[SyntaxTreeNode]:
        return parse(self.book.references.spell_out(text))

    def note(self, text: str) -> None:
        """For the end of the notes, after the outline's own."""
        self.cited_notes += [words(node) for node in self.parse(text)]

    def click_through(self, blocks: list[Block]) -> None:
        first, *rest = blocks
        self.slide.steps[-1].append(first)
        self.slide.steps += [[block] for block in rest]

    def numbered(self) -> list[SyntaxTreeNode]:
        """Takes the items of a numbered list, if one comes next."""
        return items(self.unread.pop(0)) if self.unread and self.unread[0].type == "ordered_list" else []

    def read(self, text: str) -> None:
        self.unread = self.parse(text)
        while self.unread:
            node = self.unread.pop(0)
            content = node.children[0].content if node.type == "paragraph" else ""
            if node.type == "blockquote":
                self.slide.notes += map(words, node.children)
            elif PAUSE.fullmatch(content):
                self.slide.steps.append([])
            elif cited := CITATION.fullmatch(content):
                self.cite(cited[1], cited[2] or "")
            elif node.type == "math_block":
                self.equation(node.content.strip())
            elif node.type in ("paragraph", "bullet_list", "ordered_list", "table"):
                self.text(node)
            else:
                raise ValueError("isinya harus paragraf, daftar, tabel, persamaan, rujukan, atau catatan")

    def text(self, node: SyntaxTreeNode, style: str = "") -> None:
        if node.type.endswith("_list"):
            items(node)
        if any(part.type == "image" for part in node.walk()):
            raise ValueError("![](label) harus berdiri sendiri dalam satu baris")
        self.slide.steps[-1].append(Text(node, style))

    def equation(self, tex: str, number: str = "") -> None:
        reasons = self.numbered()
        tex = tex if self.slide.visual else equations.widened(tex)
        rows = equations.rows(tex) if len(reasons) > 1 else [tex]
        if reasons and len(reasons) != len(rows):
            raise ValueError(f"persamaan {number} punya {len(rows)} baris, tetapi alasannya {len(reasons)}")
        blocks = [Equation(row, equations.size(row)[0]) for row in rows]
        for block, reason in zip(blocks, reasons, strict=False):
            block.reason = reason
        blocks[-1].number = number
        self.click_through([*blocks])

    def cite(self, label: str, setting: str) -> None:
        book, slide = self.book, self.slide
        if label in book.equations:
            return self.equation(book.equations[label][1], f"({book.references.labels[label].number})")
        if label in book.quizzes:
            return self.quiz(*book.quizzes[label])
        visual = self.visual(label, setting)
        if slide.visual or slide.steps != [[]]:
            raise ValueError(f"'{label}' harus menjadi isi pertama, dan satu-satunya gambar atau kode")
        slide.visual = visual
        if isinstance(visual, LiveLab):
            self.stops(label)

    def visual(self, label: str, setting: str) -> Picture | LiveLab | Code:
        book = self.book
        if re.fullmatch(r"lab-\d+-\d+", label):
            return book.lab(label) if self.slide.kind == "Lab" else book.stop(label, setting).picture
        if label.startswith("mlbook."):
            return book.code(label)
        if label not in book.references.labels or book.references.labels[label].kind != "Gambar":
            advice = "Gambar Anda sendiri dapat disisipkan di PowerPoint"
            raise ValueError(f"'{label}' bukan label persamaan, gambar, lab, atau kuis di buku. {advice}")
        picture, caption = book.figure(label)
        self.note(f"{picture.name}. {caption}")
        return book.panel(picture, setting) if setting else picture

    def stops(self, label: str) -> None:
        found = [STOP.fullmatch(item.content) for item in self.numbered()]
        if not found or not all(found):
            raise ValueError(f"{label} harus diikuti daftar bernomor; tiap butirnya diawali `setelan`")
        stops = []
        for match in filter(None, found):
            stops.append(stop := self.book.stop(label, match[1]))
            stop.remark = line(match[2])
            self.cited_notes.append(f"{stop.setting}. {stop.readout} {words(stop.remark)}")
        self.click_through([*stops])

    def quiz(self, name: str, quiz: source.Block) -> None:
        numeric = quiz.name == "quiz-number"
        question, options = source.parse_quiz(quiz.body, numeric)
        shown = [
            option.text.replace("-", "−") if numeric else f"{letter}. {option.text}"
            for letter, option in zip(ascii_uppercase, options, strict=False)
        ]
        if any(isinstance(block, Text) and block.style == "answer" for block in self.slide.steps[-1]):
            self.slide.steps.append([])
        after, self.unread = self.unread, []
        self.read(question)
        self.unread = after
        if not numeric:
            self.text(self.parse("\n".join(f"1. {option.text}" for option in options))[0], "options")
        self.slide.steps.append([])
        self.note(f"{name} di buku.")
        for text, option in zip(shown, options, strict=True):
            self.note(f"{text.rstrip('.')}: {option.verdict} {option.feedback}")
            if option.right:
                self.text(self.parse(f"**Jawaban:** {text}")[0], "answer")


def read_slide(book: Book, heading: str, body: str) -> Slide:
    try:
        reader = SlideReader(book, heading.strip())
        reader.read(body)
    except ValueError as error:
        raise ValueError(f"salindia '{heading}': {error}") from error
    reader.slide.notes += reader.cited_notes
    return reader.slide


def read(path: Path, book: Book) -> Deck:
    """A fault in the outline raises ValueError, which names the slide."""
    number, config = int(path.stem), source.config()
    chapter = book.chapters[number]
    text = COMMENT.sub("", path.read_text(encoding="utf-8-sig")) + plan.homework(number, chapter)
    opening, *parts = HEADING.split(text)
    slides = [read_slide(book, *pair) for pair in zip(parts[::2], parts[1::2], strict=True)]
    notes = [words(node) for node in parse(book.references.spell_out(opening + plan.timetable(number)))]
    occasion = f"Pertemuan {number}" if plan.meeting(number) else f"Bab {number}"
    title = source.title(chapter)
    return Deck(chapter.stem, occasion, title, config["title"], config["author"], notes, slides)
