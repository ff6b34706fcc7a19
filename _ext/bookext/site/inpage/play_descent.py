"""The descent playground: a path over the contours of ε, from where the reader drops it."""

import math
from functools import cache, lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from mlbook import descent, least_squares
from mlbook.arrays import Array

from .scene import Choice, Playground, Scene, Slider, Steps, View, shape, shown

FRAME = (-3.0, 7.0, -3.0, 5.0)
MAX_STEPS = 500
DOTTED = 60  # later steps are too close together to mark
ARRIVED, LOST = 0.01, 1e4  # distances from the minimum
LINE = np.arange(11.0)
DATA = {
    "D": (np.arange(3.0), np.array([1.0, 3, 2])),
    "garis": (LINE, 1 + LINE / 2),
    "baku": ((LINE - LINE.mean()) / LINE.std(), 1 + LINE / 2),
}
RATES = [
    round(digits / scale, 4)
    for scale in (1000, 100, 10)
    for digits in (1, 1.2, 1.4, 1.6, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9)
    if digits / scale <= 0.3
]


class Valley(NamedTuple):
    X: Array
    y: Array
    bottom: tuple[float, float]
    eigenvalues: Array
    contours: dict[str, Any]


@cache
def valley(data: str) -> Valley:
    """Each contour is an ellipse, with four times the height above the bottom of the one inside it."""
    x, y = DATA[data]
    X, bottom = np.column_stack([np.ones(len(x)), x]), least_squares.fit_line(x, y)
    values, V = np.linalg.eigh(descent.hessian(X))
    turn = np.linspace(0, 2 * np.pi, 97)
    ellipse = (V * np.sqrt(values[0] / values) @ [np.cos(turn), np.sin(turn)]).T
    contours = shape("contour", *(bottom + ellipse * 2.0**k for k in range(-1, 7)))
    return Valley(X, y, bottom, values, contours)


@lru_cache(maxsize=1)
def walk(data: str, start: tuple[float, float], eta: float, momentum: float) -> tuple[Array, bool]:
    """The path, and whether it arrived: a ball that only rolls through the bottom has not."""
    X, y, bottom, *_ = valley(data)
    steps = descent.descend(
        lambda beta: descent.squared_error_gradient(beta, X, y),
        np.array(start),
        repeat(eta, MAX_STEPS),
        momentum,
    )
    path: list[list[float]] = []
    before = math.inf
    for beta in steps:
        point = beta.tolist()
        distance = math.dist(point, bottom)
        if max(before, distance) < ARRIVED:
            return np.array(path), True
        path.append(point)
        if distance > LOST:
            break
        before = distance
    return np.array(path), False


def head(point: Array) -> dict[str, Any]:
    """Where the walk stands. Outside the frame, a triangle at the edge points there, as in the figures."""
    edge = point.clip(FRAME[::2], FRAME[1::2])
    right, up = point - edge
    if right or up:
        return shape("outside", edge[None], angle=round(math.degrees(math.atan2(-right, up))))
    return shape("head", point[None])


def verdict(steps: int, arrived: bool, stable: bool) -> str:
    if arrived:
        return f"Tiba di dasar dalam {steps} langkah." if steps else "Titik awalnya sudah di dasar lembah."
    if stable:
        return f"Stabil, tetapi belum tiba sesudah {steps} langkah."
    return "Divergen: η melewati batas, jadi tiap ayunan lebih lebar daripada sebelumnya."


def view(scene: Scene, carry: None) -> View:
    X, y, bottom, eigenvalues, contours = valley(scene["data"])
    eta, momentum = scene["eta"], scene["mu"]
    whole, arrived = walk(scene["data"], tuple(scene["titik"][0]), eta, momentum)
    last = len(whole) - 1
    path = whole if scene["langkah"] is None else whole[: scene["langkah"] + 1]
    limit = descent.rate_limit(eigenvalues, momentum)
    (a, b), epsilon = path[-1], descent.squared_error(path[-1], X, y)
    lines = [f"a = {shown(a)}, b = {shown(b)}, ε = {shown(epsilon)}", f"Batas stabil: η < {limit:.4g}"]
    if len(path) == len(whole):
        lines.append(verdict(last, arrived, eta < limit))
    elif len(path) > 1:
        change = epsilon - descent.squared_error(path[-2], X, y)
        lines.append(f"Pada langkah ini ε {'naik' if change > 0 else 'turun'}.")
    dots = path[:DOTTED][(path[:DOTTED] == path[:DOTTED].clip(FRAME[::2], FRAME[1::2])).all(1)]
    shapes = [contours, shape("path", path), shape("step", dots), shape("bottom", np.array([bottom]))]
    shapes.append(head(path[-1]))
    return View("\n".join(lines), shapes, last)


def example(data: str, start: list[float], eta: float, momentum: float = 0) -> Scene:
    return {"titik": [start], "data": data, "mu": momentum, "eta": eta, "langkah": None}


PLAYGROUND = Playground(
    title="Menuruni lembah",
    axes=("a", "b"),
    frame=FRAME,
    marks={0: "start"},
    controls={
        "data": Choice("Data", {"D": "Data D", "garis": "Data Garis", "baku": "Garis, x baku"}),
        "mu": Slider("Momentum μ", [k / 20 for k in range(20)]),
        "eta": Slider("Laju belajar η", RATES),
        "langkah": Steps("Langkah", MAX_STEPS, interval_ms=150),
    },
    examples={
        "Zigzag": example("D", [-2, -2], 0.12),
        "Parit": example("garis", [6, 3], 0.002),
        "Mangkuk": example("baku", [-2, -2], 0.01),
        "Hitungan Bab 6": example("D", [0, 0], 0.1) | {"langkah": 1},
    },
    view=view,
    single=True,
)
