"""The book's cross-references in words, for text that is read outside it."""

import re

from bookext import source

ROLE = re.compile(r"\{([\w:-]+)\}`([^`]*)`")
PAGE_LINK = re.compile(r"\[([^\[\]]*)\]\([\w-]+\.md(?:#[\w-]+)?\)")


class References:
    """`number` and `link` are the forms for "Gambar 6.1" and for a link's words."""

    def __init__(self, number: str = "{}", link: str = "{}") -> None:
        self.labels = {name: label for page in source.pages() for name, label in source.labels(page).items()}
        self.number, self.link = number, link

    def role(self, match: re.Match[str]) -> str:
        role, name = match.groups()
        if role not in ("eq", "numref") or name not in self.labels:
            raise ValueError(f"{match[0]} bukan rujukan ke persamaan, gambar, atau latihan di buku ini")
        kind, number = self.labels[name]
        return f"({number})" if role == "eq" else self.number.format(f"{kind} {number}")

    def spell_out(self, text: str) -> str:
        return PAGE_LINK.sub(lambda match: self.link.format(match[1]), ROLE.sub(self.role, text))
