"""Where a notebook's references to other pages lead. It may be opened alone, so never to a file beside it."""

from collections import defaultdict
from pathlib import Path

from bookext import source

# Colab finds the name, JupyterLab the heading and VS Code the id.
CLOSING = """\
<a id="Rujukan" name="Rujukan"></a>

## Rujukan

Notebook ini merujuk halaman-halaman berikut. Semuanya ada di situs dan PDF buku."""


class References:
    def __init__(self, page: Path) -> None:
        self.page = page
        self.pages, self.notebooks = source.pages(), source.code_pages()
        self.labels = {name: (p, label) for p in self.pages for name, label in source.labels(p).items()}
        self.site = source.site_address()
        self.cited: dict[Path, set[str]] = defaultdict(set)

    def number(self, role: str, name: str) -> str:
        if role not in ("eq", "numref") or name not in self.labels:
            raise ValueError(f"{self.page.name}: a notebook cannot resolve {{{role}}}`{name}`")
        page, (kind, number) = self.labels[name]
        if page != self.page:
            self.cited[page].add(name)
        return f"({number})" if role == "eq" else f"{kind} {number}"

    def address(self, stem: str) -> str:
        """The page on the site if the site has an address, or else this notebook's closing section."""
        self.cited.setdefault(self.page.with_stem(stem), set())
        return f"{self.site}/chapters/{stem}.html" if self.site else "#Rujukan"

    def entry(self, page: Path) -> str:
        text = page.read_text(encoding="utf-8")
        title = source.title(page)
        name = f"Bab {source.prefix(page)} {title}" if source.prefix(page) else title
        name = f"[{name}]({self.address(page.stem)})" if self.site else name
        notebook = f", notebook `{page.stem}.ipynb`" * (page in self.notebooks)
        equations = [
            one_line(tex, self.labels[label][1].number)
            for tex, label in source.DISPLAY_MATH.findall(text)
            if label in self.cited[page]
        ]
        return "\n\n".join([f"**{name}**{notebook}", *equations])

    def closing_section(self) -> str:
        """Each page that was referred to, with the equations cited from it."""
        entries = [self.entry(page) for page in self.pages if page in self.cited]
        return "\n\n".join([CLOSING, *entries]) if entries else ""


def one_line(tex: str, number: str | None) -> str:
    """A display equation as every notebook front end renders it."""
    tag = rf" \tag{{{number}}}" if number else ""
    return f"$${' '.join(tex.split())}{tag}$$"
