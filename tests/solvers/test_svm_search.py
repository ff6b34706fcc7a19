import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import datasets
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, GroupKFold, ShuffleSplit, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator
from solvers.test_regressors import EXPECTED_FAILURES

import mlbook
from mlbook import SVM, SVMSearch
from mlbook.errors import InputError
from mlbook.solvers.svm import cost, pairs

WINE, GRAPE = datasets.load_wine(return_X_y=True)
BAKU = scale(WINE)
GRID = {"C": [0.3, 3, 30], "gamma": ["scale", 0.01]}
pytestmark = pytest.mark.filterwarnings("error")


def assert_agrees(X, y, grid, groups=None, **settings):
    ours = SVMSearch(**grid, **settings, tol=1e-6).fit(X, y, groups)
    theirs = GridSearchCV(SVC(tol=1e-6), grid, **settings).fit(X, y, groups=groups)
    assert ours.cv_results_["params"] == theirs.cv_results_["params"]
    for name in [name for name in theirs.cv_results_ if name.endswith("_score")]:
        assert_allclose(ours.cv_results_[name], theirs.cv_results_[name], atol=1e-12, err_msg=name)
    assert (ours.best_params_, ours.best_score_) == (theirs.best_params_, pytest.approx(theirs.best_score_))
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


@pytest.mark.parametrize("seed", range(8))
def test_random_searches_agree_with_grid_search_over_svc(seed):
    classes = [2, 3, 4, 7][seed % 4]
    X, y = datasets.make_classification(130, 6, n_informative=4, n_classes=classes, random_state=seed)
    scoring = [None, "f1_macro", "balanced_accuracy"][seed % 3]
    grid = GRID | {"kernel": ["linear", "poly", "rbf"][seed % 3 :]}
    assert_agrees(sparse.csr_matrix(X) if seed > 4 else X, y.astype(str), grid, scoring=scoring, cv=3)


def test_weights_groups_and_a_score_from_the_decision_function():
    grid = {"C": [1, 10], "gamma": [0.1], "class_weight": [None, "balanced", {True: 5}]}
    assert_agrees(BAKU[:, :3], GRAPE == 2, grid, np.arange(178) % 9, scoring="roc_auc", cv=GroupKFold(3))
    assert_agrees(BAKU, GRAPE, GRID, cv=ShuffleSplit(2, test_size=0.4, random_state=0))


@pytest.mark.parametrize(
    "module, name, value",
    [(pairs, "MAX_TABLES", 50_000), (pairs, "MAX_ENTRIES", 1000), (pairs, "MAX_TABLES", 0)]
    + [(cost, "alone", lambda n, d: n)],
    ids=["few tables", "few entries", "no stack", "early handover"],
)
def test_the_answer_does_not_depend_on_how_the_work_is_divided(module, name, value, monkeypatch):
    monkeypatch.setattr(module, name, value)
    assert_agrees(BAKU[:, :4], GRAPE, GRID, cv=3)


def test_a_rare_class_is_named_and_may_be_weighted_though_a_fold_lacks_it():
    y, weights = np.where(np.arange(178) == 0, 7, GRAPE), {7: 3}
    with pytest.warns(UserWarning, match="Kelas '7' hanya punya 1 baris"):
        ours = SVMSearch(C=1, gamma=0.1, class_weight=weights).fit(BAKU, y)
    with warnings.catch_warnings(action="ignore"):
        theirs = cross_val_score(SVC(gamma=0.1, class_weight={0: 1, 1: 1, 2: 1} | weights), BAKU, y)
    assert ours.best_score_ == pytest.approx(theirs.mean())


@pytest.mark.parametrize(
    "cv, y, groups, message",
    [
        (3, GRAPE, np.arange(178) % 9, "groups dan pembaginya"),
        (GroupKFold(3), GRAPE, None, "groups dan pembaginya"),
        (3, np.arange(178) == 0, None, "salah satu lipatan hanya berisi satu kelas"),
    ],
)
def test_folds_that_would_leak_or_cannot_be_trained_are_refused(cv, y, groups, message):
    with pytest.raises(InputError, match=message):
        SVMSearch(cv=cv).fit(BAKU, y, groups)


def test_the_preprocessor_learns_inside_each_fold():
    X, y = np.random.default_rng(0).normal(size=(60, 2000)), np.arange(60) % 2
    assert SVMSearch(preprocessor=SelectKBest(k=20)).fit(X, y).best_score_ < 0.7
    assert SVMSearch().fit(SelectKBest(k=20).fit_transform(X, y), y).best_score_ > 0.85


def test_several_vectorisers_on_raw_text():
    reviews = mlbook.datasets.reviews()
    text, y = reviews.iloc[:, 0], reviews.iloc[:, -1]
    steps = [TfidfVectorizer(), TfidfVectorizer(ngram_range=(1, 2))]
    fixed = {"kernel": "linear", "class_weight": "balanced", "tol": 1e-6}
    ours = SVMSearch(C=[1, 10], gamma="scale", preprocessor=steps, scoring="f1_macro", cv=3, **fixed)
    pipeline = Pipeline([("preprocessor", None), ("svm", SVC(**fixed))])
    theirs = GridSearchCV(pipeline, {"preprocessor": steps, "svm__C": [1, 10]}, scoring="f1_macro", cv=3)
    ours, theirs = ours.fit(text, y), theirs.fit(text, y)
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert ours.best_params_["preprocessor"] is theirs.best_params_["preprocessor"]
    assert_array_equal(pickle.loads(pickle.dumps(ours)).predict(text), theirs.predict(text))
    assert not hasattr(steps[0], "vocabulary_") and len(pd.DataFrame(ours.cv_results_)) == 4


def test_a_search_can_itself_be_cross_validated():
    search = SVMSearch(C=np.logspace(0, 1, 2), gamma=0.1, preprocessor=StandardScaler(), cv=2)
    assert cross_val_score(search, pd.DataFrame(WINE), pd.Series(GRAPE), cv=3).min() > 0.9


@pytest.mark.parametrize("scoring", ["precision_macro", "recall_macro", "balanced_accuracy"])
def test_an_undefined_score_is_explained_once_in_indonesian(scoring):
    rows = np.arange(178)
    folds = [(rows[k::2], rows[1 - k : 100 : 2]) for k in (0, 1)]  # the third class is never scored
    y, settings = GRAPE, {"scoring": scoring, "cv": folds}
    X, grid = BAKU[:, 2:4], {"C": [1e-3, 1, 10], "gamma": [1]}
    with warnings.catch_warnings(action="ignore"):
        theirs = GridSearchCV(SVC(tol=1e-6), grid, **settings).fit(X, y)
    with pytest.warns(UserWarning, match="tidak terdefinisi") as said:
        ours = SVMSearch(**grid, **settings, tol=1e-6).fit(X, y)
        ours.score(X, np.where(y == 0, 7, y))
    assert [w.filename for w in said] == [__file__] * 2
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])


def test_a_scorers_own_warning_is_kept():
    def scorer(model, X, y):
        warnings.warn("milik saya", RuntimeWarning, stacklevel=1)
        return model.score(X, y)

    with pytest.warns(RuntimeWarning, match="milik saya"):
        SVMSearch(C=1, gamma=1, cv=2, scoring=scorer).fit(BAKU, GRAPE)


def test_a_candidate_that_cannot_be_trained_is_reported_and_loses():
    X, y = BAKU[:, :1], GRAPE == 0
    with pytest.warns(UserWarning, match="C=inf.*tidak ikut dinilai"):
        search = SVMSearch(kernel="linear", C=[np.inf, 1], gamma=1).fit(X, y)
        with pytest.raises(InputError, match="Tidak ada calon"):
            SVMSearch(kernel="linear", C=np.inf).fit(X, y)
    assert search.best_params_ == {"C": 1} and np.isnan(search.cv_results_["mean_test_score"][0])
    assert isinstance(search.best_estimator_, SVM)


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"C": []}, "Parameter C harus"),
        ({"C": [1, -1]}, "Parameter C harus"),
        ({"gamma": [["scale"]]}, "Parameter gamma harus"),
        ({"tol": [1]}, "Parameter tol harus"),
        ({"scoring": "akurasi"}, "Parameter scoring harus"),
        ({"scoring": "f1"}, "scoring='f1' tidak cocok"),
        ({"scoring": "neg_log_loss"}, "tidak cocok"),
        ({"preprocessor": StandardScaler}, "Parameter preprocessor harus"),
        ({"class_weight": [None, {"0": 2}]}, "berkunci kelas di y"),
        ({"cv": 1}, "tidak dapat dibagi"),
        ({"cv": 500}, "tidak dapat dibagi"),
        ({"cv": "lima"}, "tidak dapat dibagi"),
    ],
)
def test_a_bad_setting_is_named_and_leaves_no_model(settings, message):
    search = SVMSearch(C=1, gamma=1, cv=2).fit(BAKU, GRAPE)
    with pytest.raises(InputError, match=message):
        search.set_params(**settings).fit(BAKU, GRAPE)
    with pytest.raises(NotFittedError):
        search.predict(BAKU)


@pytest.mark.parametrize("step", [None, StandardScaler()])
def test_bad_data_is_refused_before_the_search_by_its_own_row_number(step):
    X = pd.DataFrame(BAKU)
    with pytest.raises(InputError, match="Indeks X dan y"):
        SVMSearch(preprocessor=step).fit(X[::-1], pd.Series(GRAPE))
    with pytest.raises(InputError, match="100001 baris"):
        SVMSearch(preprocessor=step).fit(np.zeros((100_001, 1)), np.arange(100_001) % 2)
    X.iloc[170, 2] = np.nan
    with pytest.raises(InputError, match="baris ke-171"):
        SVMSearch(preprocessor=step).fit(X, GRAPE)


def test_scikit_learn_conventions():
    with warnings.catch_warnings(action="ignore"):
        check_estimator(SVMSearch(C=[1, 10], gamma="scale", cv=2), expected_failed_checks=EXPECTED_FAILURES)
