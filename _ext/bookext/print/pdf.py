"""Arrange the book for print: parts, the site's numbers, and each chapter's answers at its end."""

import shutil
from pathlib import Path
from typing import Any

import matplotlib
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.texescape import escape
from sphinx_exercise.nodes import exercise_latex_number_reference

from bookext import source
from bookext.print.answers import move_answers, separate_exams
from bookext.print.layout import lay_out
from bookext.print.tex import latex, page_of

HERE = Path(__file__).parent
GLOSSARY = "chapters/glosarium"
NOTICE = (
    "Buku ini juga terbit sebagai situs dan notebook, dengan penomoran yang sama. Di sanalah lab dapat "
    "digeser dan kode dapat dijalankan; ajakan untuk menekan tombol atau membuka lipatan berlaku di sana.",
    "Di PDF ini, tiap lab diwakili dua gambar diam. Kode yang terlipat di situs, yaitu persiapan di awal bab "
    "dan kode penggambar, tidak dicetak. Petunjuk, kunci kuis, dan pembahasan dikumpulkan di akhir bab. "
    "Tulisan biru adalah tautan: sentuh nomor halaman di samping soal untuk melihat jawabannya, lalu nomor "
    "soalnya untuk kembali.",
)


def configure(app: Sphinx, config: Config) -> None:
    config.today = config.copyright
    config.latex_show_urls = "footnote"
    config.latex_elements |= {
        "papersize": "a4paper",
        "pointsize": "12pt",
        "extraclassoptions": "oneside,openany",
        "passoptionstopackages": r"\PassOptionsToPackage{no-math}{fontspec}",
        "babel": r"\usepackage[indonesian]{babel}",
        "fontpkg": "",
        "fncychap": "",
        "figure_align": "!htbp",
        "pxunit": "0.62bp",  # a figure of 440 px is 9.6 cm wide
        "preamble": (HERE / "preamble.tex").read_text(encoding="utf-8"),
        "fvset": r"\fvset{fontsize=\fontsize{12}{12.5}\selectfont}",
        "makeindex": "",
        "printindex": "",
    }


def set_title(app: Sphinx, env: Any) -> None:
    """Jupyter Book passes the title on as TeX, once the builder has started."""
    title = escape(app.config.html_title, "xelatex").replace(": ", r":\texorpdfstring{\\}{ }")
    ((root, target, _, *rest),) = app.config.latex_documents
    app.config.latex_documents = [(root, target, title, *rest)]


def copy_fonts(app: Sphinx) -> None:
    """Matplotlib's DejaVu has the Greek letters and subscripts of the code, so TeX needs no more fonts."""
    if app.builder.format == "latex":
        for font in Path(matplotlib.get_data_path()).glob("fonts/ttf/DejaVuSans*.ttf"):
            shutil.copyfile(font, Path(app.outdir) / font.name)


def pin_numbers(page: Any, labels: dict[str, source.Label]) -> None:
    """Moving the solutions changes the order of equations and figures, but must not change their numbers."""
    for node in list(page.findall(lambda n: isinstance(n, nodes.math_block | nodes.figure))):
        for name in {node.get("label"), *node["ids"]} & labels.keys():
            counter = "figure" if isinstance(node, nodes.figure) else "equation"
            before = int(labels[name].number.split(".")[-1]) - 1
            command = latex(rf"\setcounter{{{counter}}}{{{before}}}")
            node.parent.insert(node.parent.index(node), nodes.inline("", "", command))  # no blank line


def link_exercises(doctree: nodes.document) -> None:
    """Sphinx would ask LaTeX for an exercise's number, but LaTeX does not count exercises."""
    for link in list(doctree.findall(addnodes.number_reference)):
        if link.astext().startswith("Latihan"):
            label = link.get("refid") or link["refuri"].split("#")[-1]
            link.parent.replace(link, exercise_latex_number_reference("", link.astext(), refid=label))


def cite_pages(page: Any) -> None:
    """On paper a link must say where it leads. One with a number does; the glossary is the index too."""
    for link in list(page.findall(nodes.reference)):
        uri = f"%{page['docname']}#{link['refid']}" if "refid" in link else link.get("refuri", "")
        if uri.startswith("%") and (page["docname"] == GLOSSARY or not any(map(str.isdigit, link.astext()))):
            name, _, anchor = uri[1:].partition("#")
            cited = [nodes.Text(" ("), page_of(f"{name}:{anchor or ':doc'}"), nodes.Text(")")]
            link.parent.insert(link.parent.index(link) + 1, cited)


def notice(config: Config) -> nodes.admonition:
    """What the reader of the PDF must know first, and where the rest of the book is."""
    box = nodes.admonition("", nodes.title("", "Tentang edisi PDF ini"))
    box += [nodes.paragraph("", text) for text in NOTICE]
    if site := config.html_baseurl:
        box[1] += [nodes.Text(" Alamat situsnya "), nodes.reference("", site, refuri=site), nodes.Text(".")]
    else:
        box[1] += nodes.Text(
            " Mintalah alamat atau salinan situsnya kepada dosen Anda atau pemberi berkas ini."
        )
    box += nodes.paragraph("", config.html_theme_options.get("extra_footer", ""))
    return box


def drop_folded_code(doctree: nodes.document) -> None:
    """Also the checker's reply to an exercise that nobody has filled in."""
    for cell in list(doctree.findall(nodes.container)):
        if "tag_hide-output" in cell["classes"] or (
            "cell_output" in cell["classes"] and cell.astext().startswith("Belum diisi")
        ):
            cell.clear()
        elif "tag_hide-input" in cell["classes"]:
            cell[:] = [child for child in cell.children if "cell_input" not in child["classes"]]


def arrange(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Here the doctree is the whole book: the welcome page, with every other page inside it."""
    if app.builder.format != "latex":
        return
    drop_folded_code(doctree)
    link_exercises(doctree)
    pages = {page["docname"]: page for page in doctree.findall(addnodes.start_of_file)}
    for wrapper in list(doctree.findall(nodes.compound)):
        if "toctree-wrapper" in wrapper["classes"]:
            wrapper.parent.remove(wrapper)
    book: Any = doctree.next_node(nodes.section)  # LaTeX takes this section's title for the book's
    title, *welcome = book.children
    book[:] = [title, latex(r"\setcounter{secnumdepth}{-2}")]
    book += nodes.section(
        "", nodes.title("", "Selamat datang"), notice(app.config), *welcome, docname=docname
    )
    cite_pages(book[-1])
    for number, part in enumerate(app.config.external_site_map.root.subtrees):
        book += latex(rf"\setcounter{{secnumdepth}}{{{2 if part.numbered else -2}}}")
        if number:
            book += latex(rf"\part{{{part.caption}}}")
        for name in part.items:
            labels = source.labels(source.ROOT / f"{name}.md")
            move_answers(pages[name], labels)
            pin_numbers(pages[name], labels)
            cite_pages(pages[name])
            book += pages[name]
    lay_out(book)
    separate_exams(book)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("builder-inited", copy_fonts)
    app.connect("env-updated", set_title)
    app.connect("doctree-resolved", arrange, priority=900)
