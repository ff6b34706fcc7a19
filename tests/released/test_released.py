"""What users stored with a release still works.

`record.py` wrote each folder: 0.1.0 from commit 6a13d1f, and 0.2.0 from 20ab204.
"""

import pickle
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from released.record import answers, equation_numbers
from sklearn.base import clone

HERE = Path(__file__).parent
MODELS = {
    f"{path.parent.name} {name}": record
    for path in HERE.glob("*/estimators.pickle")
    for name, record in pickle.loads(path.read_bytes()).items()
}


@pytest.mark.parametrize("name", MODELS)
def test_a_pickled_estimator_gives_its_old_answers_and_can_be_fitted_again(name):
    stored, X, expected = MODELS[name]
    model = pickle.loads(stored)
    found = answers(model, X)
    for attribute, value in expected.items():
        if attribute == "predict" and hasattr(model, "classes_"):
            assert found[attribute] == value
        else:
            np.testing.assert_allclose(found[attribute], value, rtol=1e-7, atol=1e-9, err_msg=attribute)
    assert clone(model).fit(X, [0, 1] * 4).predict(X).shape == (8,)


@pytest.mark.parametrize("path", sorted(HERE.glob("*/names.txt")), ids=lambda path: path.parent.name)
def test_every_name_that_a_saved_notebook_uses_is_in_its_place(path):
    names = path.read_text(encoding="utf-8").split()
    assert "mlbook.quiz.NumberQuiz" in names
    for name in names:
        pkgutil.resolve_name(name)


@pytest.mark.parametrize("path", sorted(HERE.glob("*/equations.txt")), ids=lambda path: path.parent.name)
def test_equations_keep_the_numbers_that_lecturers_cite(path):
    assert set(path.read_text(encoding="utf-8").splitlines(keepends=True)) - set(equation_numbers()) == set()
