"""What a deck takes from its meeting in the semester plan: the timetable and the homework."""

import re
from pathlib import Path

from bookext import source
from bookext.lecturer.word import PAGE


def meeting(number: int) -> str:
    """Empty for a chapter that has no meeting."""
    text = (source.ROOT / f"{PAGE}.md").read_text(encoding="utf-8")
    found = re.search(rf"^### Pertemuan {number}: .*?\n(.*?)^##", text, re.S | re.M)
    return found[1] if found else ""


def sentences(number: int, heading: str) -> list[str]:
    found = re.search(rf"^\*\*{heading}\.\*\* (.*)", meeting(number), re.M)
    return re.split(r"(?<=\.) (?=[A-Z])", found[1]) if found else []


def timetable(number: int) -> str:
    return "".join(f"\n\n{part}" for part in re.findall(r"^- (\d+ menit: .*)", meeting(number), re.M))


def homework(number: int, chapter: Path) -> str:
    """The closing slide, as an outline. After its first sentence, each paragraph speaks to the lecturer."""
    tasks, reading = sentences(number, "Tugas"), sentences(number + 1, "Bacaan awal")
    if not tasks:
        return ""
    titles = {block.options.get("label"): block.argument for block in source.blocks(chapter)}
    labels = re.findall(r"\{numref\}`([\w-]+)`", tasks[0])
    parts = [
        "## Tugas: Sesudah kuliah ini",
        f"Tamatkan jalur inti dan kuis Bab {number}, lalu kerjakan:",
        "\n".join(f"- **{{numref}}`{label}`.** {titles.get(label, '')}" for label in labels),
        *(f"**Bacaan untuk pertemuan {number + 1}.** {sentence}" for sentence in reading[:1]),
        f"> Tugas: {' '.join(tasks)}",
        *([f"> Bacaan: {' '.join(reading)}"] if reading else []),
    ]
    return "\n\n" + "\n\n".join(parts)
