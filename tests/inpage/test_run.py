"""The Python that runs a reader's code in the page."""

import json
import random

import numpy as np
import pytest

from bookext.site import inpage
from bookext.site.inpage import editor, explain
from bookext.site.inpage.output import Output

ABOVE = ["import numpy as np", "from mlbook import Check", "x = np.arange(3)", "periksa = Check(((2,), 4))"]


def run(code, above=ABOVE, check=""):
    printed = []
    report = editor.run(code, above, check, printed.append)
    return "".join(printed), report


MISTAKES = [
    ("def f():\nreturn 1", 2, "harus menjorok"),
    ("a = 1\n  b = 2", 2, "terlalu dalam"),
    ("if x.any():\n    a = 1\n  b = 2", 3, "tidak lurus"),
    ("a = 1\nfor i in x\n    a += i", 2, "titik dua"),
    ("a = (1 +\nb = 2", 1, "Kurung ( di baris ini belum ditutup"),
    ("a = x[0)", 1, "Kurung tutup"),
    ("print('a)", 1, "kutip"),
    ("a = 2 × 3", 1, "tanda ×"),
    ("def f():\n    a = 1\nreturn a", 3, "di bawah def"),
    ("a = 2x", 1, "2 * x"),
    ("if x = 1:\n    pass", 1, "=="),
    ("print(x x)", 1, "koma"),
    ("a = 1 +", 1, "tidak dapat membaca"),
    ("def f():\n    x += 1\nf()", 2, "x dipakai di dalam fungsi"),
    ("import tidak_ada", 1, "Modul tidak_ada"),
    ("from numpy import tidak_ada", 1, "ejaan"),
    ("a, b = print()", 1, "tanpa return"),
    ("a = ... + 1", 1, "tanda ..."),
    ("(x / 2) ^ 2", 1, "**"),
    ("a = 2\na(x + 1)", 2, "Perkalian"),
    ("x.sum / 3", 1, "kurung biasa"),
    ("x.sum()[0]", 1, "tidak berindeks"),
    ("for i in 3:\n    pass", 1, "range(n)"),
    ("range(4 / 2)", 1, "bilangan bulat"),
    ("x[2 / 2]", 1, "//"),
    ("def f(a): pass\nf(1, 2)", 2, "baris def"),
    ("[1, 2] * 0.5", 1, "np.array"),
    ("eta = 0,1\n1 - eta", 2, "bukan 0,5"),
    ("x -= 0.5", 1, "dtype=float"),
    ("1 + 'a'", 1, "Jenis nilainya"),
    ("x + np.ones(2)", 1, "Ukuran kedua larik"),
    ("x @ np.ones(2)", 1, "banyak kolom"),
    ("max(0, x)", 1, "np.maximum"),
    ("a, b = x", 1, "Banyaknya nama"),
    ("np.array([[1], [1, 2]])", 1, "sama panjang"),
    ("def f(A):\n    return np.linalg.inv(A)\nf(np.ones((2, 2)))", 2, "invers"),
    ("import mlbook.tidak_ada", 1, "Bagian mlbook"),
    ("f'{x:.2f}'", 1, "np.round"),
    ("import math\nmath.exp(x)", 2, "satu bilangan"),
    ("np.zeros(2)[0] = x", 1, "Satu unsur"),
    ("x.reshape(2, 2)", 1, "baris × kolom"),
    ("x[:, 0]", 1, "dimensi"),
    ("x.sum(axis=1)", 1, "dimensi"),
    ("x[[True]]", 1, "disaring"),
    ("(x + 1) ** -1", 1, "Pangkat negatif"),
    ("import math\nmath.log(0)", 2, "Logaritma"),
    ("float('0,5')", 1, "bukan bilangan"),
    ("x[3]", 1, "0 sampai n - 1"),
    ("{}['a']", 1, "Kunci"),
    ("[1].shape", 1, "tidak punya shape"),
    ("1 / 0", 1, "pembagian dengan nol"),
    ("10.0 ** 400", 1, "terlalu besar"),
    ("def f():\n    f()\nf()", 2, "dirinya sendiri"),
    ("np.ones((2**31, 2**31))", 1, "memori"),
    ("input()", 1, "input()"),
    ("open('tidak-ada.csv')", 1, "berkas"),
    ("def f(galat):\n    return galt\nf(1)", 2, "Mungkin maksud Anda galat?"),
    ("print(x, X)", 1, "Mungkin maksud Anda x?"),
    ("np.ones(2) + sqrt(2)", 1, "np.sqrt"),
]


@pytest.mark.parametrize(("code", "line", "advice"), MISTAKES)
def test_an_error_has_its_line_and_an_explanation(code, line, advice):
    error = run(code)[1]["error"]
    assert error["line"] == line and advice in error["explanation"]


def test_an_uncommon_error_keeps_its_own_words_and_what_was_printed():
    printed, report = run("print(1)\nraise RuntimeError('Belum konvergen.' * 99)")
    assert printed == "1\n" and report["error"]["explanation"] == ""
    assert (
        report["error"]["message"].startswith("RuntimeError: Belum")
        and len(report["error"]["message"]) == 300
    )


def test_a_warning_is_explained_once_in_each_run():
    for _ in range(2):
        (warning,) = run("for _ in x:\n    a = np.sqrt(x - 9.0)")[1]["warnings"]
        assert warning["line"] == 2 and "nan" in warning["explanation"]


def test_an_error_that_the_check_catches_is_explained_too():
    printed, report = run("def f(v):\n    return v[0]\nperiksa(f)", check="periksa(f)")
    assert printed.count("Belum tepat") == 1 and "return v[0]" in printed and report["passed"] is False
    assert report["error"]["line"] == 2 and "tidak berindeks" in report["error"]["explanation"]


def test_the_last_expression_is_shown_and_exit_is_no_error():
    assert run("a = 1\nx + a")[0] == "array([1, 2, 3])\n"
    assert run("print(1)\nraise SystemExit\nprint(2)") == run("print(1)")
    assert run("")[1]["error"] is None


def test_code_above_runs_unseen_and_only_if_needed():
    above = ["a = 1\nprint('a')", "b = 1 / 0", "def f(:", "for c in [a]:\n    print(c)"]
    printed, report = run("print(c + 1)", above)
    assert (printed, report["used"]) == ("2\n", [0, 3])
    assert run("b", above)[1]["error"]["line"] is None


def test_an_earlier_verdict_is_not_this_exercise_s():
    above = [*ABOVE, "for g in [lambda v: 4]:\n    periksa(g)"]
    assert run("def f(v):\n    return g(v) + 1", above, "periksa(f)")[1]["passed"] is False


def test_one_run_leaves_nothing_to_the_next():
    run("a = 1\nx[0] = 9\nnp.sum = 3\nnp.set_printoptions(precision=1)\nnp.seterr(all='raise')")
    assert run("print(np.sum(x), x / 8)")[0] == "3 [0.    0.125 0.25 ]\n"
    assert run("a")[1]["error"]["message"].startswith("NameError") and np.geterr()["divide"] == "warn"


@pytest.mark.parametrize("flood", ["for i in range(50_000):\n    print(i)", "print('ab' * 10**6)"])
def test_a_flood_is_cut_but_the_verdict_shows(flood):
    printed, report = run(f"{flood}\ndef f(v):\n    return 4", check="periksa(f)")
    assert len(printed) < 5100 and printed.count("\n") < 250 and "dipotong" in printed
    assert "Benar" in printed.splitlines()[-1] and report["passed"]


def test_output_is_whole_or_says_that_it_is_cut():
    chance = random.Random(0)
    for _ in range(200):
        parts = [
            "".join(chance.choices("abcdefg\n", k=chance.randrange(300))) for _ in range(chance.randrange(14))
        ]
        sent = []
        output = Output(sent.append)
        output.writelines(parts)
        output.finish()
        head, cut, tail = "".join(sent).partition("\n[… keluaran terlalu panjang, dipotong …]\n")
        whole = "".join(parts)
        assert whole.startswith(head) and whole.endswith(tail) and bool(cut) == (head != whole)


def test_a_call_gives_json_even_for_arrays_and_nan(monkeypatch):
    monkeypatch.setattr(explain, "explanation", lambda message: [np.array([1, np.nan]), -np.inf, message])
    answer = inpage.call("explain.explanation", '{"message": "NaN"}', None)
    assert json.loads(answer) == [[1, None], None, "NaN"]
