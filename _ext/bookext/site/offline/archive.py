"""The site as one ZIP, to be unpacked and read from a folder."""

import re
import zipfile
from pathlib import Path

from bookext.site.offline.files import COMPRESSED, Page

NAME = "buku-mlbook.zip"
# The copy holds neither itself, Python nor the PowerPoint files, so its pages offer none of them.
NOT_IN_THE_COPY = re.compile(
    rb'<section id="zip">.*?</section>|(?<=data-runtime=")[^"]+|<a href="[^"]+\.pptx".*?</a>', re.S
)
SIZE = re.compile(r'(?<=<span class="mlbook-zip-size">)[^<]*')


def write(site: Path, pages: dict[str, Page], others: list[str]) -> None:
    """Only the pages, what they use or offer, and `others`: a build folder also holds leftovers."""
    used = {name for page in pages.values() for name in (*page.needs, *page.extras, *page.downloads)}
    names = {name.partition("?")[0] for name in used if not name.endswith(".pptx")} - {NAME} | set(others)
    with zipfile.ZipFile(site / NAME, "w") as archive:
        for name in sorted(names):
            data = (site / name).read_bytes()
            method = zipfile.ZIP_STORED if name.endswith(COMPRESSED) else zipfile.ZIP_DEFLATED
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, NOT_IN_THE_COPY.sub(b"", data) if name in pages else data, method)


def state_size(page: Path, size: str) -> None:
    page.write_bytes(SIZE.sub(size, page.read_text(encoding="utf-8")).encode())
