"""Copy what may be published of the book. Every wheel, source archive and `mlbook init` goes through here."""

import shutil
import sys
from pathlib import Path

from bookext import source
from bookext.notebook.stored import publish

BUILD_CODE = {".py", ".css", ".js", ".svg", ".html", ".xml", ".tex", ".po"}


def copy_book(folder: Path) -> None:
    """The listed pages, their notebooks without anyone's work, the slides, and what builds them."""
    code = [path for path in (source.ROOT / "_ext" / "bookext").rglob("*") if path.suffix in BUILD_CODE]
    settings = [source.ROOT / "_config.yml", source.ROOT / "_toc.yml"]
    for path in [*settings, *source.pages(), *source.outlines(), *code]:
        copy = folder / path.relative_to(source.ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    publish(folder / "chapters")


if __name__ == "__main__":
    copy_book(Path(sys.argv[1]))
