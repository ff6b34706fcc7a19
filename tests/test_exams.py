"""Exam keys against independent references over many variants; the files; the settings."""

import getpass
import hashlib
import re
import subprocess
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.api as sm
from equations.compare import agree
from scipy import stats
from sklearn import config_context
from sklearn.svm import SVC

from bookext import source
from mlbook.errors import InputError
from mlbook.exams import paper as paper_module
from mlbook.exams.paper import EXAMS, SAMPLE, make_paper, prepare
from mlbook.exams.typeset import article, html

PHRASE = "kucing oranye naik sepeda"
VARIANTS = 200
SETTINGS = {"phrase": PHRASE, "variants": 1, "course": "Kelas A", "date": "8 Maret", "minutes": 100}
both = pytest.mark.parametrize("exam", EXAMS)


@cache
def papers(exam):
    return [make_paper(exam, PHRASE, variant) for variant in range(1, VARIANTS + 1)]


def numbers(text):
    return [float(n.replace("{,}", ".")) for n in re.findall(r"-?\d+(?:\{,\}\d+)?", text)]


def cases(exam, number):
    """For each variant: the question's values as floats, and the table that the student sees."""
    for paper in papers(exam):
        question = paper.questions[number - 1]
        values = {
            name: value if isinstance(value, str) else np.array(value, dtype=float)
            for name, value in question.values.items()
            if name != "draw"
        }
        rows = [line.split("|", 2)[2] for line in question.setting.splitlines() if line.startswith("|")]
        yield SimpleNamespace(**values), [np.array(numbers(row)) for row in rows if "--" not in row]


def slope(f, at, h=1e-3):
    """Central differences, which are exact for a quadratic."""
    return np.array([(f(at + step) - f(at - step)) / (2 * h) for step in h * np.eye(len(at))])


def svc(X, y, **options):
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return SVC(tol=1e-9, **options).fit(X, y)


def test_line():
    for v, (x, y) in cases("UTS", 1):
        fit = sm.OLS(y, np.vander(x, 2, increasing=True)).fit()
        agree(([v.a, v.b], fit.params), (v.r, fit.resid), (v.r2, fit.rsquared), (v.syy, fit.centered_tss))
        agree((v.sxx, 5 * x.var()), (v.guess, fit.params @ [1, v.far]), (v.drop, -fit.params[1]))
        assert v.guess < 0 < min(*x, *y) and v.far > 1.5 * max(x) and 0 < v.r2 < 1


def test_multiple_regression():
    for v, (x1, x2, y) in cases("UTS", 2):
        X = np.column_stack([np.ones(4), x1, x2])
        beta, residual, rank, _ = np.linalg.lstsq(X, y, rcond=None)
        agree((v.X, X), (v.gram, X.T @ X), (v.xy, X.T @ y), (v.beta, beta))
        assert rank == 3 and residual[0] > 1 and all(v.beta) and v.s12 != 0


def test_inference():
    verdicts = set()
    for v, (degrees, table) in cases("UTS", 3):
        x = np.arange(v.n) - (v.n - 1) / 2  # data with the stated summaries
        noise = x**2 - np.mean(x**2)
        x *= np.sqrt(v.sxx / (x @ x))
        y = v.b * x + noise * np.sqrt(v.ssr / (noise @ noise))
        fit = sm.OLS(y, np.vander(x, 2)).fit()
        agree((v.se, fit.bse[0]), (v.t, fit.tvalues[0]), (v.s**2, fit.scale), (v.df, fit.df_resid))
        agree((table, stats.t.ppf(0.975, degrees)), ([v.low, v.high], fit.conf_int()[0]), tolerance=0.005)
        assert (v.verdict == "ditolak") == (v.sign == ">") == (fit.pvalues[0] < 0.05) and v.rho >= 0.5
        verdicts.add(v.verdict)
    assert len(verdicts) == 2


def test_ridge_and_cross_validation():
    for v, (_, *rows) in cases("UTS", 4):
        dx = np.array([-1, 1]) * np.sqrt(v.sxx / 2)
        X, y = np.vander(v.mx + dx, 2, increasing=True), v.my + dx * v.sxy / v.sxx
        ridge = np.linalg.lstsq([*X, [0, np.sqrt(v.penalty)]], [*y, 0], rcond=None)[0]
        train, cv = np.array(rows)[:, 0], np.array(rows)[:, 1:].mean(axis=1)
        agree(([v.a, v.b], ridge), (v.ordinary, np.linalg.solve(X, y)[1]), (v.cv, cv))
        assert v.degree == [1, 3, 6][cv.argmin()] and len(set(cv)) == 3
        assert train[0] > train[1] > train[2] and cv.argmax() == 2 and all(train < cv)


def test_descent():
    for v, _ in cases("UTS", 5):

        def loss(line, v=v):
            return np.sum((np.polyval(line[::-1], v.x) - v.y) ** 2)

        g = slope(loss, v.start)
        agree((v.g, g), (v.new, v.start - 0.1 * g), (v.loss, loss(v.start)), (v.after, loss(v.new)))
        assert 0 < v.after < v.loss and all(v.g)


def test_learning_rate():
    verdicts = set()
    for v, _ in cases("UTS", 6):
        H = 2 * np.array([[v.n, v.sx], [v.sx, v.sxx]])
        eigenvalues = np.linalg.eigvalsh(H)
        agree((v.H, H), ([v.low, v.high], eigenvalues), ([v.slow, v.fast], 1 - v.eta * eigenvalues))
        agree(([1, -v.trace, v.det], np.poly(H)))
        shrinks = np.abs(np.linalg.matrix_power(np.eye(2) - v.eta * H, 500)).max() < 0.01
        assert v.verdict.endswith("konvergen") == shrinks == (v.eta < v.limit)
        assert v.fast < 0 < v.slow < 1 and v.n * v.sxx > v.sx**2
        verdicts.add(v.verdict)
    assert len(verdicts) == 2


def test_momentum():
    for v, _ in cases("UAS", 1):
        a, velocity, path = np.array([v.a0]), 0, []
        for _ in range(2):
            velocity = v.mu * velocity - 0.05 * slope(lambda a, v=v: np.sum((a - v.y) ** 2), a)
            path += list(a := a + velocity)
        batch = v.y[[int(v.i) - 1, int(v.j) - 1]]
        agree(([v.a1, v.a2], path), (v.estimate, 8 * (v.a0 - batch.mean())))
        assert v.i != v.j and v.estimate != v.g0 != 0


def test_margin():
    for v, (_, x1, x2, y) in cases("UAS", 2):
        X, beta = np.column_stack([x1, x2, np.ones(4)]), np.array([*v.w, v.b])

        def primal(beta, X=X, y=y, C=v.C):
            return beta[:2] @ beta[:2] / 2 + C * np.maximum(0, 1 - y * (X @ beta)).sum()

        z, g = y * (X @ beta), slope(primal, beta)
        agree((v.z, z), (v.P, primal(beta)), ([*v.gw, v.gb], g), ([*v.w_new, v.b_new], beta - 0.1 * g))
        agree((v.distance, -z.min() / np.linalg.norm(v.w)))
        assert list(np.argsort(z)[:2] + 1) == [v.wrong, v.inside] and len(np.unique(X, axis=0)) == 4
        assert list(np.digitize(np.sort(z), [-0.01, 0.01, 0.99, 1.01])) == [0, 2, 4, 4]


def test_dual():
    for v, (_, x1, x2, y, shown) in cases("UAS", 3):
        X = np.column_stack([x1, x2])
        model, alpha = svc(X, y, kernel="linear", C=float(v.C)), np.zeros(4)
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        w, b = model.coef_[0], model.intercept_[0]
        z = y * (X @ w + b)
        P = w @ w / 2 + v.C * np.maximum(0, 1 - z).sum()
        agree((v.alpha, alpha), (shown, alpha[[0, 2, 3]]), (v.w, w), (v.b, b), (v.z, z), tolerance=1e-4)
        agree((v.P, P), (v.D, P), tolerance=1e-4)
        assert 0 < min(v.alpha[:2]) < max(v.alpha[:2]) < v.C == v.alpha[2] and v.z[2] < 1 < v.z[3]


def test_smo():
    for v, (_, x1, x2, y, alpha) in cases("UAS", 4):
        X, i, j = np.column_stack([x1, x2]), int(v.i) - 1, int(v.j) - 1
        r = y - X @ X.T @ (alpha * y)
        up, down = (np.where(s * y > 0, alpha < v.C, alpha > 0) for s in (1, -1))
        assert [numbers(v.up), numbers(v.down)] == [list(np.flatnonzero(side) + 1) for side in (up, down)]
        agree((v.r, r), (v.V, r[up].max() - r[down].min()), (v.V, r[i] - r[j]), (alpha @ y, 0))
        steps = np.linspace(0, 1, 201)  # search the whole feasible line for the highest D
        line = alpha + np.outer(steps, y * (np.eye(3)[i] - np.eye(3)[j]))
        line = line[((line > -1e-9) & (line < v.C + 1e-9)).all(axis=1)]
        best = np.argmax(line.sum(axis=1) - ((line * y @ X) ** 2).sum(axis=1) / 2)
        agree((v.new, line[best]), (v.t, steps[best]))
        assert v.t > 0 and v.clipped.startswith("terpotong") == (best == len(line) - 1)


def test_kernel():
    for v, _ in cases("UAS", 5):
        model = svc([v.u, v.v], [1, -1], kernel="poly", degree=2, gamma=1, coef0=float(v.c), C=1e6)
        f = model.decision_function([v.new])[0]
        agree((v.alpha, model.dual_coef_.max()), (v.b, model.intercept_[0]), (v.f, f), tolerance=1e-5)
        assert int(v.verdict) == np.sign(f) and abs(f) > 1e-3


def test_evaluation():
    for v, (_, *rows) in cases("UAS", 6):
        truth, guess = (np.repeat(axis.ravel(), np.ravel(rows).astype(int)) for axis in np.indices((3, 3)))
        k, right = "ABC".index(v.name), truth == guess
        precision, recall = right[guess == k].mean(), right[truth == k].mean()
        agree((v.n, len(truth)), (v.precision, precision), (v.recall, recall), (v.accuracy, right.mean()))
        agree((v.f1, 2 / (1 / precision + 1 / recall)), (v.se, right.std() / np.sqrt(v.n)))
        agree((v.baseline, np.bincount(truth).max() / v.n))
        assert v.baseline < v.low < v.high < 1 and precision != recall


@cache
def evaluate(latex):
    """The value of one side of a printed equation, or None if it has a symbol in it."""
    text = latex.replace("{,}", ".").replace(r"\times", "*").replace("^", "**")
    text = re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))", text)
    text = re.sub(r"\\sqrt\{(.*?)\}", r"(\1)**0.5", text)
    text = re.sub(r"\(([^()]*;[^()]*)\)", lambda match: f"A([{match[1].replace(';', ',')}])", text)
    return eval(text, {"A": np.array}) if re.fullmatch(r"([-+*/()\d., \]]|A\(\[)+", text) else None


@both
def test_every_printed_equality_between_numbers_holds(exam):
    checked = 0
    for latex in {latex for paper in papers(exam) for latex in re.findall(r"\$([^$]+)\$", paper.key)}:
        exact, *rounded = latex.split(r" \approx ")
        sides = [
            value for side in exact.split(" = ") if " = " in exact and (value := evaluate(side)) is not None
        ]
        agree(*((side, sides[0]) for side in sides[1:]))
        if sides and rounded:
            agree((evaluate(rounded[0]), sides[0]), tolerance=0.000501)
        checked += len(sides) > 1
    assert checked > 5 * VARIANTS


@both
def test_numbers_suit_a_pencil_and_variants_differ(exam):
    for paper in papers(exam):
        given = numbers(paper.sheet.split("**Soal", 1)[1])
        assert all(abs(n) <= 1400 and round(n, 2) == n for n in given) and "@" not in paper.key
    for number in range(6):
        asked = [paper.questions[number] for paper in papers(exam)]
        counts = Counter((q.setting, *(part.task for part in q.parts)) for q in asked).values()
        assert sum(n * (n - 1) for n in counts) / (VARIANTS * (VARIANTS - 1)) < 0.005
    assert len({paper.code[-5:] for paper in papers(exam)}) == VARIANTS


@pytest.mark.parametrize(
    "exam, page, chapters", [("UTS", "tengah", range(1, 8)), ("UAS", "akhir", range(8, 15))]
)
def test_points_chapters_and_sections_agree_with_the_book(exam, page, chapters):
    questions = papers(exam)[0].questions
    parts = [part for question in questions for part in question.parts]
    assert sum(part.points for part in parts) == 100 and {part.chapter for part in parts} == set(chapters)
    for part in parts:
        text = next(source.CHAPTERS.glob(f"{part.chapter:02}-*.md")).read_text(encoding="utf-8")
        assert part.section in re.findall(r"^#+ (.*)", text, re.M)
    text = (source.CHAPTERS / f"ujian-{page}-semester.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| \d \|.*\|(.*)\| (\d+) \|$", text, re.M)
    assert [({*map(int, re.findall(r"\[(\d+)\]", links))}, int(points)) for links, points in listed] == [
        ({part.chapter for part in q.parts}, sum(part.points for part in q.parts)) for q in questions
    ]
    assert f'FRASA = "{SAMPLE}"' in text


@both
def test_about_a_third_of_the_points_are_the_same_in_every_variant(exam):
    """The exam pages tell the lecturer so."""
    steps = [{s for q in paper.questions for part in q.parts for s in part.steps} for paper in papers(exam)]
    assert 28 <= sum(points for points, _ in set.intersection(*steps)) <= 38


def fingerprint(paper):
    asked = [numbers(" ".join([q.setting, *(part.task for part in q.parts)])) for q in paper.questions]
    return hashlib.sha256(repr([sorted(n) for n in asked]).encode()).hexdigest()[:8]


def test_released_papers_never_change():
    """Lecturers remake old keys from their phrases. See docs/exams.md before touching these values."""
    midterm, final = papers("UTS")[1], papers("UAS")[1]
    assert (midterm.code, final.code) == ("UTS-2-KYJUM", "UAS-2-XUXLT")
    assert "| $y_i$ | $24$ | $24$ | $19$ | $14$ | $4$ |" in midterm.sheet
    assert r"\mathbf y = (6; 5; 10; 3)" in final.sheet
    for exam, pinned in {"UTS": "f3fe505f1a9d2982", "UAS": "9d8122365476b2f4"}.items():
        every = "".join(paper.code + fingerprint(paper) for paper in papers(exam))
        assert hashlib.sha256(every.encode()).hexdigest()[:16] == pinned


def test_the_phrase_decides_the_paper_but_its_case_and_spacing_do_not():
    assert make_paper("UTS", "  Kucing  ORANYE naik\u00a0sepeda ", 1).sheet == papers("UTS")[0].sheet
    other = make_paper("UTS", PHRASE + "h", 1)
    assert all(
        a.setting != b.setting for a, b in zip(other.questions, papers("UTS")[0].questions, strict=True)
    )


def body(document):
    """Parse strictly, so that every tag must be closed."""
    text = document[document.index("<body>") : document.index("</html>")]
    return ElementTree.fromstring(text.replace("&ApplyFunction;", ""))


@both
def test_files_are_plain_html_with_all_maths_set(exam):
    for paper in papers(exam)[:10]:
        for markdown in (paper.sheet, paper.key):
            document = html(article(markdown, paper.code), paper.code)
            root = body(document)
            assert not re.search(r"[\\${}|^_]|\*\*", "".join(root.itertext()))
            assert [section.get("data-code") for section in root.iter("section")] == 7 * [paper.code]
            assert not re.search(r"<script|<link|src=|href=|url\(|@import", document)


@both
def test_files_hold_every_digit_and_minus_sign_of_the_text_in_order(exam):
    for paper in papers(exam)[:10]:
        written = re.sub(r"^\|--.*|^- ", "", paper.key, flags=re.M)
        printed = unicodedata.normalize(
            "NFKC", "".join(body(html(article(paper.key), paper.code)).itertext())
        )
        assert re.findall(r"[\d-]", printed.replace("−", "-")) == re.findall(r"[\d-]", written)


@pytest.fixture
def shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outputs = []
    monkeypatch.setattr(paper_module, "display", lambda data, raw: outputs.append(data["text/markdown"]))
    return outputs


def files():
    return {path: path.read_text(encoding="utf-8") for path in Path().rglob("*.html")}


@both
def test_a_private_phrase_writes_a_paper_and_a_key_for_each_variant(exam, shown, capsys):
    course = "<script>x</script> & $a_1$ *IF* \\beta | 3\n- Prodi Informatika"
    prepare(exam, **SETTINGS | {"variants": [2, 1, 2], "course": course, "minutes": 90})
    written = {path.name: text for path, text in files().items()}
    assert len(written) == 6 and shown == [] and PHRASE not in capsys.readouterr().out
    for paper in papers(exam)[:2]:
        sheet, key = (written[f"{kind}-{paper.code}.html"] for kind in ("soal", "kunci"))
        for document in (sheet, key):
            lines = ["".join(p.itertext()) for p in body(document).iter("p")]
            assert lines[:3] == [*course.splitlines(), "Tanggal: 8 Maret. Waktu: 90 menit."]
            assert paper.code in lines[3] and not re.search("kucing|CONTOH|<script", document)
        assert "Lihat Bab" in key and "Lihat Bab" not in sheet and "<li>" not in sheet


def test_a_large_class_gets_one_file_of_papers_and_one_of_answers(shown, capsys):
    prepare("UAS", **SETTINGS | {"variants": range(1, 201)})
    written = {path.stem: text for path, text in files().items()}
    assert len(written) == 402 and len(capsys.readouterr().out.splitlines()) == 1
    assert not any("kucing" in name + text for name, text in written.items())
    codes = [paper.code for paper in papers("UAS")]
    singles = [re.search("<article>.*</article>", written[f"soal-{code}"], re.S)[0] for code in codes]
    assert f"<body>{''.join(singles)}</body>" in written["semua-soal-UAS"]
    blocks = list(body(written["jawaban-akhir-UAS"]).iter("section"))[1:]
    assert [(block.findtext("h2"), len(block.find("ol"))) for block in blocks] == [(c, 6) for c in codes]


@both
def test_each_final_answer_stands_in_the_key_under_the_same_letter(exam):
    for question in (question for paper in papers(exam) for question in paper.questions):
        _, *pieces = re.split(r"\(([a-e])\) ", question.answers)
        assert pieces and "@" not in question.answers
        for letter, answer in zip(pieces[::2], pieces[1::2], strict=True):
            steps = " ".join(step for _, step in question.parts["abcde".index(letter)].steps)
            values = re.sub(r"\^\{\(\d\)\}|[_^]\d", "", answer)
            assert set(numbers(values)) <= set(numbers(steps)), (question.title, letter)


def test_the_sample_shows_three_variants_at_most(shown, capsys):
    prepare("UTS", **SETTINGS | {"phrase": SAMPLE, "variants": range(1, 11)})
    assert len(shown) == 3 and "tiga varian pertama" in capsys.readouterr().out


def test_nothing_is_overwritten(shown):
    Path("naskah-uts-2").write_text("catatan", encoding="utf-8")
    prepare("UTS", **SETTINGS)
    before = files()
    prepare("UTS", **SETTINGS | {"date": "9 Maret"})
    assert before.items() < files().items() and len(list(Path("naskah-uts-3").glob("*.html"))) == 4
    assert Path("naskah-uts-2").read_text(encoding="utf-8") == "catatan"


def test_git_ignores_the_keys_in_any_repository(shown):
    subprocess.run(["git", "init", "--quiet"], check=True)
    Path("catatan.txt").touch()
    prepare("UTS", **SETTINGS)
    status = subprocess.run(["git", "status", "--porcelain"], capture_output=True, text=True, check=True)
    assert len(files()) == 4 and status.stdout == "?? catatan.txt\n"


@pytest.fixture
def typed(monkeypatch):
    """What the lecturer will type at the prompts. With nothing left, there is no keyboard."""
    lines = []

    def answer(prompt):
        if not lines:
            raise EOFError
        return lines.pop(0)

    monkeypatch.setattr(getpass, "getpass", answer)
    return lines


def test_an_asked_phrase_gives_the_same_files_as_a_written_one(shown, typed, capsys):
    typed += [PHRASE, f" {PHRASE.upper()}"]
    prepare("UTS", **SETTINGS | {"phrase": "Tanya"})
    asked = sorted(files().values())
    prepare("UTS", **SETTINGS)
    assert len(asked) == 4 and sorted(files().values()) == sorted(2 * asked)
    assert "kucing" not in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    "lines, change, named",
    [
        ([PHRASE, PHRASE + "h"], {}, "tidak sama"),
        (["kucing oranye"], {}, "4 kata"),
        ([], {}, "tidak dapat ditanyakan"),
        ([], {"minutes": 0}, "MENIT"),  # before the lecturer types anything
        ([PHRASE, PHRASE], {"course": PHRASE}, "ikut tercetak"),
    ],
)
def test_a_mistake_at_the_prompt_writes_nothing_and_shows_no_phrase(lines, change, named, shown, typed):
    typed += lines
    with pytest.raises(InputError, match=named) as caught:
        prepare("UTS", **SETTINGS | {"phrase": "tanya"} | change)
    assert "kucing" not in str(caught.value) and list(Path().iterdir()) == []


def test_the_sample_is_marked_shown_and_not_written(shown):
    prepare("UAS", **SETTINGS | {"phrase": SAMPLE.upper()})
    sheet, key = shown[0].split("<details")
    assert "CONTOH" in sheet and "CONTOH" in key and "Lihat Bab" not in sheet
    assert list(Path().iterdir()) == []


def test_a_folder_that_cannot_be_written_is_explained(shown, monkeypatch):
    def refuse(self):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(InputError, match="tidak dapat disimpan"):
        prepare("UTS", **SETTINGS)


@pytest.mark.parametrize(
    "setting, values, named",
    [
        ("phrase", ["", None, 1234, "rahasia", "a b c d", "kata kata kata kata kata"], "Frasa harus"),
        ("phrase", ["Sebuah kantin mencoba lima harga"], "FRASA ikut tercetak"),
        ("course", [f"Kelas {PHRASE.title()}!"], "FRASA ikut tercetak"),
        ("variants", [0, 1000, "1", 1.5, True, None, [], [1, "2"], [[1]], range(1, 10**30)], "VARIAN"),
        ("variants", [range(1, 202)], "1 sampai 200"),
        ("phrase", ["langkah dan poinnya ada di kunci"], "FRASA ikut tercetak"),
        ("course", ["", " ", None, "x" * 301], "MATA_KULIAH"),
        ("date", ["", 8 / 3 / 2027], "TANGGAL"),
        ("minutes", [0, "100", 1.5, True, 601], "MENIT"),
    ],
)
def test_bad_settings_are_named_and_write_nothing(setting, values, named, shown):
    for value in values:
        with pytest.raises(InputError, match=named):
            prepare("UTS", **SETTINGS | {setting: value})
    assert list(Path().iterdir()) == []
