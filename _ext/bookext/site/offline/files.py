"""Which files each built page uses. Every address gets its file's hash, so two editions never share one."""

import gzip
import hashlib
import posixpath
import re
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from pathlib import Path

# A quoted address, also inside an attribute's JSON. `_python/` keeps its own files.
ADDRESS = re.compile(
    r"""(?<=["';])((?:\.\./)?(?:_(?!python/)\w+/[\w./-]+|[\w.-]+\.js(?:on)?))(?:\?v=\w+)?(?=["'&])"""
)
LOADED_AT_ONCE = re.compile(r'<(?:script|link)\b[^>]* (?:src|href)="([^"]+)"')
DOWNLOAD = re.compile(r'<a href="([^"]+)" download')
STAMP = re.compile(r'(?<=data-stamp=")\w*')
NAMED_BY_HASH = "_labs/"
COMPRESSED = (".png", ".gif", ".pdf", ".whl", ".docx")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def sizes(name: str, data: bytes) -> list[int]:
    """In bytes; and for text, also as a host that compresses sends it."""
    return [len(data)] if name.endswith(COMPRESSED) else [len(data), len(gzip.compress(data, 6))]


@dataclass
class Page:
    """Addresses are relative to the site, and map to their sizes."""

    title: str
    needs: dict[str, list[int]] = field(default_factory=dict)  # itself first, then its styles and scripts
    extras: dict[str, list[int]] = field(default_factory=dict)  # what it loads on demand
    downloads: list[str] = field(default_factory=list)


def stamp_pages(site: Path, names: list[str]) -> dict[str, Page]:
    """Rewrite the pages with a hash in each address, and with their own hash as `data-stamp`."""
    known: dict[str, list[int]] = {}

    @cache
    def version(name: str) -> str | None:
        if not (site / name).is_file():
            return None
        data = (site / name).read_bytes()
        query = "" if name.startswith(NAMED_BY_HASH) else f"?v={digest(data)}"
        known[name + query] = sizes(name, data)
        return query

    def stamp(name: str) -> Page:
        def resolve(address: str) -> str:
            return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))

        def with_version(match: re.Match[str]) -> str:
            if (query := version(resolve(match[1]))) is None:
                return match[0]
            used.append(resolve(match[1] + query))
            return match[1] + query

        used: list[str] = []
        html = STAMP.sub("", ADDRESS.sub(with_version, (site / name).read_text(encoding="utf-8")))
        if not STAMP.search(html):
            raise ValueError(f"{name} does not load offline.js, so no reader could keep it")
        own = digest(html.encode())
        data = STAMP.sub(own, html).encode()
        (site / name).write_bytes(data)
        page = Page(unescape(re.findall(r"<title>(.*?)(?: (?:&#8212;|-) [^<]*)?</title>", html, re.S)[0]))
        page.needs[f"{name}?v={own}"] = sizes(name, data)
        at_once = set(map(resolve, LOADED_AT_ONCE.findall(html)))
        for address in used:
            needed = address in at_once and not address.partition("?")[0].endswith((".svg", ".png"))
            (page.needs if needed else page.extras)[address] = known[address]
        page.downloads = [file for file in map(resolve, DOWNLOAD.findall(html)) if (site / file).is_file()]
        return page

    return {name: stamp(name) for name in names}
