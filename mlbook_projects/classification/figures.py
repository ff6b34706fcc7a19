"""Gambar proyek klasifikasi."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from sklearn.metrics import roc_curve

from mlbook.figures import WIDTH
from mlbook_projects.captions import shortened
from mlbook_projects.classification.scores import Scores
from mlbook_projects.classification.selection import Selection
from mlbook_projects.classification.settings import KERNELS
from mlbook_projects.classification.split import Split
from mlbook_projects.formats import number, spoken


def draw_training_data(split: Split) -> Figure:
    """Sebaran tiap kelas pada empat fitur angka pertama; tanpa fitur angka, ukuran kelasnya."""
    columns, classes = split.data.numeric[:4], split.classes
    count = max(1, len(columns))
    figure, panels = plt.subplots(count, squeeze=False, figsize=(WIDTH, count * (0.7 + 0.25 * len(classes))))
    for ax, column in zip(panels[:, 0], columns, strict=False):
        for i, label in enumerate(classes):
            values = split.X_train.loc[split.y_train == label, column].dropna()
            if len(values):
                low, left, middle, right, high = values.quantile([0, 0.25, 0.5, 0.75, 1])
                ax.plot([low, high], [i, i], color="C5", lw=1)
                ax.barh(i, right - left, 0.6, left, color="C0", zorder=3)
                ax.plot(middle, i, "|", color="C1", mew=2, ms=12, zorder=4)
        logged = column in split.data.settings.log
        ax.set_xlabel(f"ln(1 + {shortened(spoken(column), 28)})" if logged else shortened(spoken(column), 36))
        ax.use_sticky_edges = False
    if not columns:
        panels[0, 0].barh(range(len(classes)), [np.sum(split.y_train == label) for label in classes])
        panels[0, 0].set_xlabel("banyaknya baris latih")
    for ax in panels[:, 0]:
        ax.set_yticks(range(len(classes)), map(shortened, classes))
        ax.set_ylim(len(classes) - 0.4, -0.6)
    return figure


def heat_map(
    ax: Axes, shade: np.ndarray, text: Any, rows: Sequence[str], columns: Sequence[str], **limits: Any
) -> None:
    image = ax.imshow(shade, cmap="Blues", aspect="auto", **limits)
    for (i, j), depth in np.ndenumerate(np.asarray(image.norm(shade), dtype=float)):
        color = "white" if depth > 0.6 else "black"
        ax.text(
            j, i, text[i][j], ha="center", va="center", fontsize=11 if len(columns) < 8 else 7, color=color
        )
    ax.set_yticks(range(len(rows)), rows)
    ax.set_xticks(range(len(columns)), columns)


def draw_search(split: Split, chosen: Selection) -> Figure:
    """Skor validasi silang menurut C dan γ pada kernel terpilih; untuk teks, menurut C dan kernel."""
    settings, results, best = split.data.settings, chosen.svm.cv_results_, chosen.svm.best_params_
    name = "kernel" if settings.text else "gamma"
    c_values, others = settings.grid["C"], settings.grid[name]
    scores = np.array(
        [
            [results["mean_test_score"][results["params"].index(best | {"C": C, name: v})] for v in others]
            for C in c_values
        ]
    )

    def ticks(values: list[Any]) -> list[str]:
        return [
            KERNELS.get(value, value) if isinstance(value, str) else f"{value:.4g}".replace(".", ",")
            for value in values
        ]

    figure, ax = plt.subplots(figsize=(WIDTH, 3))
    heat_map(ax, scores, [[number(x, 2) for x in row] for row in scores], ticks(c_values), ticks(others))
    i, j = c_values.index(best["C"]), others.index(best[name])
    ax.add_patch(Rectangle((j - 0.5, i - 0.5), 1, 1, fill=False, color="C1", lw=4, clip_on=False))
    ax.set(xlabel="kernel" if settings.text else "γ", ylabel="C")
    return figure


def draw_roc(split: Split, scores: Scores) -> Figure:
    """Tiap kelas melawan semua kelas lain. Pada dua kelas, satu kurva sudah memuat semuanya."""
    shown = list(enumerate(split.classes))[len(split.classes) == 2 :]
    figure, ax = plt.subplots(figsize=(WIDTH, 3.4 + 0.25 * len(shown)))
    ax.plot([0, 1], [0, 1], color="C5", lw=1)
    for (k, label), style in zip(shown, cycle(["-", "--", "-.", ":"])):
        false, true, _ = roc_curve(split.y_test == label, scores.decision[:, k])
        ax.plot(false, true, style, label=f"kelas {shortened(label)}")
    ax.set(xlabel="laju positif palsu", ylabel="recall")
    figure.legend(loc="outside lower center")
    return figure


def draw_confusion(split: Split, scores: Scores) -> Figure:
    """Angkanya banyak baris; warnanya bagian dari kelas yang sebenarnya."""
    counts, labels = scores.confusion, [shortened(label) for label in split.classes]
    figure, ax = plt.subplots(figsize=(WIDTH, min(6, 2 + 0.4 * len(labels))))
    heat_map(ax, counts / counts.sum(axis=1, keepdims=True), counts, labels, labels, vmin=0, vmax=1)
    ax.tick_params(axis="x", rotation=90 if len(labels) > 2 else 0)
    ax.set(xlabel="prediksi", ylabel="kelas sebenarnya")
    return figure
