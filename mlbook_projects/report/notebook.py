"""Laporan sebagai keluaran sel, selebar layar ponsel."""

import re

import matplotlib.pyplot as plt

from mlbook_projects.formats import WIDTH, aligned, say
from mlbook_projects.report.blocks import NEXT_PICTURE, NEXT_TABLE, Block, Heading, Picture, Table, written

LONGEST_NAME = 22  # Jika ada yang lebih panjang, semua nama mendapat baris sendiri.
LONGEST_CELL = 24  # Sel yang lebih panjang adalah kalimat, dan tidak dapat dijajarkan.


def show(*blocks: Block) -> None:
    for i, block in enumerate(blocks):
        if i:
            print()
        if isinstance(block, Heading):
            say(block.text.upper())
        elif isinstance(block, Table):
            show_table(block)
        elif isinstance(block, Picture):
            say(block.title)
            block.draw()
            plt.show()
        else:
            say(unnumbered(block))


def unnumbered(text: str) -> str:
    """Notebook menampilkan laporan sepotong-sepotong, jadi tabel dan gambarnya tidak bernomor."""
    for mark, name in [(NEXT_TABLE, "tabel berikut"), (NEXT_PICTURE, "gambar berikut")]:
        text = re.sub(rf"(^|\. ){mark}", rf"\1{name.capitalize()}", text).replace(mark, name)
    return text


def show_table(table: Table) -> None:
    """Tabel yang terlalu lebar dipotong menurut kolom, dan kolom pertamanya diulang."""
    header, *body = rows = [
        [" ".join(written(c).split()) for c in row] for row in [table.header, *table.rows]
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    say(table.title)
    if max(widths, default=0) > LONGEST_CELL:
        for row in body:
            print()
            say(
                *(f"{name}: {cell}" if name else cell for name, cell in zip(header, row, strict=True) if cell)
            )
    else:
        for i, group in enumerate(side_by_side(widths, WIDTH - (first if first <= LONGEST_NAME else 0))):
            part = [[row[0], *(row[j] for j in group)] for row in rows]
            if part := [row for row in part if not i or any(row[1:])]:
                print("\n" * bool(i) + aligned(part))
    if table.note:
        say(table.note)


def side_by_side(widths: list[int], room: int) -> list[list[int]]:
    """Nomor kolom, mulai dari 1, dalam kelompok-kelompok yang muat."""
    groups: list[list[int]] = [[]]
    for j, width in enumerate(widths, 1):
        if sum(widths[k - 1] + 2 for k in groups[-1]) + width + 2 > room:
            groups.append([])
        groups[-1].append(j)
    return groups
