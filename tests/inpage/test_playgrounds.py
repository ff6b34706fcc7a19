"""The playgrounds' Python: against scikit-learn and exact arithmetic, in odd scenes, and through links."""

import json
import re
from itertools import product

import numpy as np
import pytest
import sympy
from matplotlib.path import Path
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from bookext import source
from bookext.site import inpage
from bookext.site.inpage import play_descent, play_fit, play_svm
from bookext.site.inpage.contours import outlines
from bookext.site.inpage.playground import PLAYGROUNDS, finished, open_link, update
from bookext.site.inpage.scene import MAX_POINTS, Choice, Slider
from bookext.source.playgrounds import STYLES


def view(name, example=None, **changes):
    playground = PLAYGROUNDS[name]
    return finished(name, playground.examples.get(example, playground.start) | changes)


def paths(shown, *styles):
    return [np.array(p) for s in shown["shapes"] if s["style"] in styles for p in s["paths"] if p]


def read(shown, name):
    return float(re.search(rf"{name} = ([−\d.]+\d)", shown["text"])[1].replace("−", "-"))


def enclosed(loops, points):
    return sum(Path(loop).contains_points(points) for loop in loops) % 2 == 1


def cloud(seed, n=40):
    rng = np.random.default_rng(seed)
    X = rng.uniform([-4.5, -3.5], [4.5, 3.5], (n, 2)).round(1)
    y = np.where(X[:, 0] + 2 * np.sin(X[:, 1]) + rng.normal(size=n) > 0, 1, -1)
    return X, y, [[*x, label] for x, label in zip(X.tolist(), y.tolist(), strict=True)]


@pytest.mark.parametrize("degree", range(1, 10))
def test_the_curve_and_its_residuals_are_scikit_learns(degree):
    x, y = np.random.default_rng(degree).uniform(0, [10, 8], (30, 2)).round(1).T
    shown = view("fit", titik=np.column_stack([x, y]).tolist(), derajat=degree)
    peer = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression()).fit(x[:, None], y)
    predicted, (curve,) = peer.predict(x[:, None]), paths(shown, "model")
    assert curve[:, 1] == pytest.approx(peer.predict(curve[:, :1]), abs=1e-3)
    assert pytest.approx(np.array([y, predicted]), abs=1e-3) == np.array(paths(shown, "residual"))[:, :, 1].T
    assert read(shown, "ε") == pytest.approx(np.sum((y - predicted) ** 2), abs=0.006)
    assert read(shown, "R²") == pytest.approx(r2_score(y, predicted), abs=0.0006)


@pytest.mark.parametrize("extra", [0, 3])
def test_huddled_points_keep_their_digits(extra):
    tenths = [*range(-5, 4 + extra), 105]
    y = np.random.default_rng(0).integers(0, 8, len(tenths))
    X = sympy.Matrix([[t**k for k in range(10)] for t in tenths])
    exact = np.array(X * (X.T * X).LUsolve(X.T * sympy.Matrix(y)), dtype=float).ravel()
    shown = view("fit", titik=np.column_stack([np.array(tenths) / 10, y]).tolist(), derajat=9)
    assert np.array(paths(shown, "residual"))[:, 1, 1] == pytest.approx(exact, abs=2e-3)


def test_the_squares_add_up_to_epsilon():
    shown = view("fit", residu="persegi")
    areas = [np.prod(np.ptp(square, axis=0)) for square in paths(shown, "square")]
    assert sum(areas) == pytest.approx(read(shown, "ε"), abs=0.01)


@pytest.mark.parametrize("points", [[[2, 3]], [[2, 3], [2, 5]], [[1, 1], [4, 6], [4, 2], [7, 3]]])
def test_rival_curves_are_as_good_and_different(points):
    shown = view("fit", titik=points, derajat=5)
    (model,), rivals, (x, _) = paths(shown, "model"), paths(shown, "rival"), np.transpose(points)
    assert len(rivals) == 2
    for rival in rivals:
        assert np.interp(x, *rival.T) == pytest.approx(np.interp(x, *model.T), abs=2e-3)
        assert abs(rival - model).max() > 1


@pytest.mark.parametrize("data", play_descent.DATA)
def test_descent_follows_its_recurrence_over_level_contours_to_scikit_learns_line(data):
    x, y = play_descent.DATA[data]
    peer = LinearRegression().fit(x[:, None], y)
    shown = view("descent", data=data, eta=0.003, mu=0.7, titik=[[5, -2]])
    (path,), (bottom,) = paths(shown, "path"), paths(shown, "bottom")
    assert bottom[0] == pytest.approx([peer.intercept_, *peer.coef_], abs=1e-3)
    assert np.linalg.norm(path[-1] - bottom) < 0.011 and f"dalam {len(path) - 1} langkah" in shown["text"]
    beta, velocity = np.array([5.0, -2]), 0
    for point in path:
        assert point == pytest.approx(beta, abs=1e-3)
        e = beta[0] + beta[1] * x - y
        velocity = 0.7 * velocity - 0.003 * 2 * np.array([e.sum(), e @ x])
        beta = beta + velocity
    for contour in paths(shown, "contour"):
        loss = ((contour[:, :1] + contour[:, 1:] * x - y) ** 2).sum(1)
        assert np.ptp(loss) < 0.04 * loss.mean()


@pytest.mark.parametrize(
    ("kernel", "settings"),
    [
        ("linear", {"kernel": "linear"}),
        ("poli2", {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 0.2}),
        ("poli3", {"kernel": "poly", "degree": 3, "coef0": 1, "gamma": 0.05}),
        ("rbf", {"gamma": 0.5}),
        ("sigmoid", {"kernel": "sigmoid", "gamma": 0.02}),
    ],
)
def test_boundary_margins_and_support_vectors_are_svcs(kernel, settings):
    X, y, points = cloud(1)
    shown = view("svm", titik=points, kernel=kernel, C=3, gamma=settings.get("gamma", 1))
    peer = SVC(C=3, tol=1e-6, **settings).fit(X, y)
    for style, level in (("boundary", 0), ("margin", 1)):
        # Midpoints, as a straight line has few corners. On the grid's border, a path only closes itself.
        line = np.vstack([(p[1:] + p[:-1]) / 2 for p in paths(shown, style)])
        f = peer.decision_function(line[(abs(line) < [5.19, 4.19]).all(1)])
        assert abs(f) == pytest.approx(level, abs=0.06)
    probes = cloud(2, 500)[0]
    probes = probes[abs(peer.decision_function(probes)) > 0.04]
    assert (enclosed(paths(shown, "second-region"), probes) == (peer.predict(probes) > 0)).all()
    assert sorted(np.vstack(paths(shown, "ring", "capped")).tolist()) == sorted(X[peer.support_].tolist())
    assert len(paths(shown, "capped")[0]) == np.isclose(abs(peer.dual_coef_), 3).sum()
    assert f"salah {(peer.predict(X) != y).sum()} dari 40" in shown["text"]
    assert read(shown, "b") == pytest.approx(peer.intercept_[0], abs=0.015)


def test_each_smo_step_moves_the_marked_pair_and_never_lowers_the_dual():
    points = np.array(PLAYGROUNDS["svm"].start["titik"])
    steps = [view("svm", langkah=k) for k in range(view("svm")["last"])]
    for before, after in zip(steps, steps[1:], strict=False):
        moved = points[before["carry"] != after["carry"], :2]
        assert sorted(paths(after, "pair")[0].tolist()) == sorted(moved.tolist())
        assert read(after, "D") >= read(before, "D")


def test_slices_and_drags_reach_the_same_model(monkeypatch):
    points = cloud(3)[2]
    scene = PLAYGROUNDS["svm"].examples["Cincin"] | {"titik": points}
    whole = finished("svm", scene)
    before = finished("svm", scene | {"titik": [[points[0][0] + 0.1, *points[0][1:]], *points[1:]]})
    while (dragged := update("svm", scene, before["carry"].tolist()))["unfinished"]:
        pass
    assert dragged["last"] < whole["last"] and read(dragged, "D") == pytest.approx(read(whole, "D"), abs=0.01)
    monkeypatch.setattr(play_svm, "SLICE", 0)
    first = update("svm", scene)
    assert (first["last"], first["unfinished"]) == (1, True) and "masih menghitung" in first["text"]
    assert finished("svm", scene)["shapes"] == whole["shapes"]


@pytest.mark.parametrize("seed", range(10))
def test_outlines_enclose_exactly_the_nodes_above_the_level(seed):
    f = np.random.default_rng(seed).normal(size=(7, 9))
    inner = np.array(list(product(range(1, 8), range(1, 6))))
    loops = outlines(np.arange(9.0), np.arange(7.0), f, 0.2)
    assert (enclosed(loops, inner) == (f[inner[:, 1], inner[:, 0]] > 0.2)).all()


TWINS = [[1, 1, -1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("name", "changes", "sentence", "drawn"),
    [
        ("fit", {"titik": []}, "Belum ada titik", set()),
        ("fit", {"titik": [[2, 3]]}, "Satu titik belum", {"residual", "rival", "model"}),
        ("fit", {"titik": [[2, 3], [2, 6]]}, "Semua x sama", {"residual", "rival", "model"}),
        ("fit", {"titik": [[1, 0.1], [2, 0.1], [4, 0.1]]}, "R² tidak terdefinisi", {"residual", "model"}),
        ("fit", {"derajat": 9}, "perlu 10 nilai x yang berbeda; baru ada 7", {"residual", "rival", "model"}),
        ("descent", {"eta": 0.3}, "Divergen", {"contour", "path", "step", "bottom", "outside"}),
        ("descent", {"eta": 0.001}, "belum tiba sesudah 500", {"contour", "path", "step", "bottom", "head"}),
        ("descent", {"titik": [[1.5, 0.5]]}, "sudah di dasar", {"contour", "path", "step", "bottom", "head"}),
        ("svm", {"titik": []}, "Belum ada titik", set()),
        ("svm", {"titik": [[1, 1, 1]]}, "Tambahkan titik kelas −1", {"second-region"}),
        ("svm", {"titik": [[1, 1, -1], [2, 1, -1]]}, "Tambahkan titik kelas +1", {"first-region"}),
        ("svm", {"titik": TWINS}, "berimpit", {"capped"}),
        ("svm", {"titik": TWINS, "kernel": "rbf"}, "berimpit", {"capped"}),
        ("svm", {"langkah": 0}, "Semua α masih nol", set()),
    ],
)
def test_a_degenerate_scene_gets_a_picture_and_a_sentence(name, changes, sentence, drawn):
    shown = view(name, **changes)
    assert sentence in shown["text"]
    assert {style for style in STYLES if paths(shown, style)} == drawn


def test_smo_that_does_not_converge_says_so_and_shows_how_far_it_got():
    shown = view("svm", titik=cloud(4, 60)[2], kernel="poli3", C=1000, gamma=5)
    assert "belum konvergen" in shown["text"] and shown["last"] == 5000 and paths(shown, "boundary")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PLAYGROUNDS)
def test_any_scene_survives_its_link_and_gives_finite_numbers(name, monkeypatch):
    monkeypatch.setattr(play_svm, "MAX_STEPS", 100)
    playground, rng = PLAYGROUNDS[name], np.random.default_rng(0)
    for _ in range(80):
        n = 1 if playground.single else rng.choice([1, 2, 3, 5, 12, MAX_POINTS])
        places = rng.uniform(playground.frame[::2], playground.frame[1::2], (n, 2)) * rng.choice([0.03, 1])
        labels = rng.choice([-1, 1], (n, int(name == "svm"))).tolist()
        scene = {"titik": [p + label for p, label in zip(places.round(1).tolist(), labels, strict=True)]}
        for key, control in playground.controls.items():
            values = control[1] if isinstance(control, Slider | Choice) else [None, 0, 3, 400]
            scene[key] = list(values)[rng.integers(len(values))]
        text = inpage.call("playground.finished", json.dumps({"name": name, "scene": scene}), None)
        shown = json.loads(text)
        assert "null" not in json.dumps(shown["shapes"]) and not re.search(r"\b(nan|inf)\b", shown["text"])
        escaped = shown["link"].replace(",", "%2C").replace(";", "%3B")
        assert open_link(name, escaped) == {"scene": scene}


@pytest.mark.parametrize(
    ("name", "link", "readout"),
    [
        ("fit", "v=1&titik=0,1;1,3;2,2&derajat=1&residu=persegi", "ŷ = 1.50 + 0.50x"),
        ("descent", "v=1&titik=0,0&data=D&mu=0&eta=0.1&langkah=1", "a = 1.20, b = 1.40"),
        ("descent", "v=1&titik=6,0&data=garis&mu=0&eta=0.001&langkah=40", "a = 4.88, b = −0.06, ε = 47.35"),
        ("descent", "v=1&titik=6,0&data=baku&mu=0&eta=0.04545&langkah=akhir", "dalam 1 langkah"),
        ("svm", "v=1&titik=0,0,-1;2,2,1;3,3,1&kernel=linear&C=10&gamma=1&langkah=akhir", "w = (0.50, 0.50)"),
        ("svm", "v=1&titik=0,0,-1;2,0,1&kernel=linear&C=0.25&fbclid=x", "w = (0.50, 0.00)"),
    ],
)
def test_links_of_version_1_keep_opening(name, link, readout):
    """Never edit these links: readers hold ones like them. The readouts are the chapters' hand examples."""
    assert readout in finished(name, open_link(name, link)["scene"])["text"]


@pytest.mark.parametrize(
    ("name", "link", "cause"),
    [
        ("fit", "v=2&titik=1,1", "edisi"),
        ("fit", "v=1&titik=" + "1,1;" * 101, "lebih dari 100"),
        ("fit", "v=1&titik=" + "1" * 5000, "terlalu panjang"),
        ("fit", "v=1&titik=1,1;2", "tidak lengkap"),
        ("fit", "v=1&titik=1,nan", "y harus berupa angka"),
        ("fit", "v=1&titik=1e999,1", "x harus berupa angka"),
        ("fit", "v=1&derajat=1000000", "Derajat harus berupa angka dari 0 sampai 9"),
        ("fit", "v=1&residu=<b>halo</b>", "tidak dikenal"),
        ("descent", "v=1&titik=", "tepat satu"),
        ("descent", "v=1&langkah=-1", "dari 0 sampai 500"),
        ("svm", "v=1&titik=1,1,0", "salah tulis"),
        ("svm", "v=1&C=<b>halo</b>", "C harus berupa angka"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_is_refused_with_its_cause_and_never_quoted(name, link, cause):
    (fault,) = open_link(name, link).values()
    assert cause in fault and "halo" not in fault


def moved(index, dy):
    points = np.array(play_fit.PLAYGROUND.start["titik"])
    points[index, 1] += dy
    return points.tolist()


@pytest.mark.parametrize(
    ("name", "example", "changes", "readout", "prose"),
    [
        ("fit", "Tujuh titik", {"titik": moved(3, 2)}, "+ 0.61x", "tetap 0,61"),
        ("fit", "Tujuh titik", {"titik": moved(0, 2)}, "+ 0.39x", "sampai 0,39"),
        ("fit", "Satu titik jauh", {}, "R² = 0.944", "0,944"),
        (
            "fit",
            "",
            {"titik": play_fit.PLAYGROUND.examples["Satu titik jauh"]["titik"][:5]},
            "= 0.000",
            "Nol.",
        ),
        ("fit", "Lengkung", {}, "R² = 0.000", "0,000"),
        ("fit", "Lengkung", {"derajat": 2}, "R² = 0.978", "0,978"),
        ("fit", "Lengkung", {"derajat": 8}, "ε = 0.00", "derajat 8 nilainya nol"),
        ("descent", "Hitungan Bab 6", {}, "a = 1.20, b = 1.40", r"(1{,}2;\ 1{,}4)"),
        ("descent", "Zigzag", {}, " 23 langkah", " 23 langkah"),
        ("descent", "Zigzag", {"eta": 0.14}, "0.1396\nDivergen", "0,1396"),
        ("descent", "Zigzag", {"eta": 0.14, "mu": 0.25}, " 11 langkah", " 11 langkah"),
        ("descent", "Parit", {}, " 495 langkah", " 495 langkah"),
        ("descent", "Parit", {"mu": 0.8}, " 61 langkah", " 61 langkah"),
        ("descent", "Parit", {"mu": 0.95}, " 240 langkah", "perlu 240"),
        ("descent", "Mangkuk", {"eta": 0.045}, " 2 langkah", " 2 langkah"),
        ("descent", "Mangkuk", {"eta": 0.09}, "0.09091\nTiba di dasar dalam 322", " 322 langkah"),
        ("svm", "Dua kelompok", {}, "3 support vector, salah 0 dari 14", "Sebelas"),
        ("svm", "Dua kelompok", {"langkah": 1}, "dualitas 1.176", "dari 1,176"),
        ("svm", "Dua kelompok", {"langkah": 2}, "dualitas 1.762", "menjadi 1,762"),
        ("svm", "Penyusup", {}, "margin: 0.25", "menjadi 0,25"),
        ("svm", "Penyusup", {"C": 1}, "margin: 2.79", "kembali 2,79"),
        ("svm", "XOR", {"C": 1000}, "tidak ada batas", "tidak menolong"),
        ("svm", "XOR", {"kernel": "poli2"}, "salah 0", "tanda tambah"),
        ("svm", "Cincin", {}, "salah 0", "tetap nol"),
        ("svm", "Cincin", {"gamma": 5}, "24 support vector, salah 0 dari 24", "Semua titik"),
    ],
)
def test_the_pages_quote_what_the_reader_will_see(name, example, changes, readout, prose):
    pages = (page.read_text(encoding="utf-8") for page in source.pages())
    (page,) = (text for text in pages if f"{{playground}} {name}\n" in text)
    assert readout in view(name, example, **changes)["text"] and prose in page
    assert not example or f"*{example}*" in page
    controls = PLAYGROUNDS[name].controls
    assert all(v in controls[k].stops for k, v in changes.items() if isinstance(controls.get(k), Slider))
