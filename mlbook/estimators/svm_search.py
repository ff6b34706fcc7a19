"""Estimator `SVMSearch`: pencarian kisi yang melatih semua calon dan lipatan bersama-sama."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.stats import rankdata
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.metrics import get_scorer, get_scorer_names
from sklearn.model_selection import ParameterGrid, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, indexable

from mlbook.arrays import Array
from mlbook.errors import InputError
from mlbook.estimators import svm_settings as settings
from mlbook.estimators.progress import Progress
from mlbook.estimators.svm import SVM
from mlbook.solvers.svm.pairs import Pairs, started
from mlbook.solvers.svm.problem import NotConvergedError, NotSeparableError
from mlbook.validation import Checked, forget, require, require_fitted, require_paired, training_data

SEARCHED = "C", "class_weight", "coef0", "degree", "gamma", "kernel"


class SVMSearch(Checked, settings.AcceptsSparse, ClassifierMixin, BaseEstimator):
    """Pencarian kisi untuk `SVM` (bab 14): jawaban `GridSearchCV`, dalam waktu yang lebih singkat.

    C: daftar nilai yang dicoba, atau satu nilai tetap.
    gamma: begitu pula. Juga `kernel`, `degree`, `coef0`, dan `class_weight`; artinya seperti pada `SVM`.
    preprocessor: pengolah seperti StandardScaler() atau TfidfVectorizer(), yang dilatih ulang di dalam tiap
    lipatan supaya data validasi tidak bocor. Daftar berisi beberapa pengolah ikut dicari.
    cv: banyaknya lipatan berstrata, atau pembagi dari scikit-learn seperti StratifiedKFold.
    scoring: ukuran pemenang, misalnya "f1_macro" atau "balanced_accuracy". None berarti akurasi.
    tol: seperti pada `SVM`.

    Sesudah `fit` tersedia `best_params_`, `best_score_`, `cv_results_`, dan `best_estimator_`, yaitu
    pemenang yang dilatih ulang pada seluruh data: sebuah `SVM`, atau Pipeline "preprocessor" lalu "svm".
    """

    def __init__(
        self,
        *,
        C: Any = (0.1, 1, 10, 100),
        gamma: Any = ("scale", 0.01, 0.1, 1),
        kernel: Any = "rbf",
        degree: Any = 3,
        coef0: Any = 0.0,
        class_weight: Any = None,
        preprocessor: Any = None,
        cv: Any = 5,
        scoring: Any = None,
        tol: float = 1e-3,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.kernel = kernel
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.preprocessor = preprocessor
        self.cv = cv
        self.scoring = scoring
        self.tol = tol

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Nilai tiap calon dengan validasi silang, lalu latih ulang pemenangnya. `groups` untuk cv."""
        forget(self)
        require_paired(X, y=y, groups=groups)
        grid = list(ParameterGrid({name: self._values(name) for name in SEARCHED}))
        steps = self._values("preprocessor")
        self._check(grid, steps)
        for step in steps:  # Hanya memeriksa, supaya data yang keliru ditolak sebelum pencarian dimulai.
            Z = X if step is None else clone(step).fit_transform(X, y)
            Z, labels = training_data(self if step is None else SVM(), Z, y, sparse=True, labels=True)
            classes = np.unique(labels)
            for candidate in grid:
                settings.check_size(Z, candidate["kernel"], len(classes))
                settings.check_weights(candidate["class_weight"], classes)
        (data,) = indexable(Z if self.preprocessor is None else X)
        folds = make_folds(self.cv, data, labels, groups)
        with explained(self.scoring), Progress("Menilai SVM") as progress, settings.arithmetic():
            scores = [self._scores(grid, split(step, data, labels, folds), progress) for step in steps]
        candidates = [{**candidate, "preprocessor": step} for step in steps for candidate in grid]
        self._rank(candidates, np.vstack(scores))
        step = steps[self.best_index_ // len(grid)]
        svm = SVM(tol=self.tol, **grid[self.best_index_ % len(grid)])
        best = svm if step is None else Pipeline([("preprocessor", clone(step)), ("svm", svm)])
        self.best_estimator_, self.classes_ = best.fit(X, labels), best.classes_
        return self

    def predict(self, X: Any) -> Array:
        """Prediksi `best_estimator_`."""
        require_fitted(self)
        return self.best_estimator_.predict(X)

    def decision_function(self, X: Any) -> Array:
        """Fungsi keputusan `best_estimator_`."""
        require_fitted(self)
        return self.best_estimator_.decision_function(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Skor `best_estimator_` menurut `scoring`."""
        require_fitted(self)
        require_paired(X, y=y, sample_weight=sample_weight)
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        with explained(self.scoring):
            return get_scorer(self.scoring or "accuracy")(self.best_estimator_, X, y, **weights)

    def _values(self, name: str) -> list[Any]:
        value = getattr(self, name)
        values = list(value) if is_list(value) else [value]
        require(values, name, value, "berisi sedikitnya satu nilai")
        return values

    def _check(self, grid: list[dict[str, Any]], steps: list[Any]) -> None:
        for candidate in grid:
            settings.check_parameters({**candidate, "tol": self.tol})
        for step in steps:
            valid = step is None or hasattr(step, "fit_transform") and not isinstance(step, type)
            require(valid, "preprocessor", step, "pengolah seperti StandardScaler()")
        named = settings.one_of(self.scoring, *get_scorer_names())
        valid = named or self.scoring is None or callable(self.scoring)
        require(valid, "scoring", self.scoring, "nama ukuran seperti 'f1_macro' atau 'balanced_accuracy'")

    def _scores(self, grid: list[dict[str, Any]], folds: Iterator[Any], progress: Progress) -> Array:
        """Satu baris per calon, satu kolom per lipatan. Calon yang gagal dilatih bernilai NaN."""
        scores: list[Array] = []
        waiting: dict[Pairs, Any] = {}

        def models() -> Iterator[Pairs]:
            for X, y, *validation in folds:
                classes, labels = np.unique(y, return_inverse=True)
                scores.append(np.full(len(grid), np.nan))
                for (kernel, *_), same in distinct(grid, settings.column_moments(X)):
                    svm = SVM(**grid[same[0]])
                    pairs = svm._pairs(kernel, X, classes, labels)
                    waiting[pairs] = svm, classes, validation, len(scores) - 1, same
                    yield pairs

        for pairs in started(models(), self.tol, progress.add):
            svm, classes, (X, y), fold, same = waiting.pop(pairs)
            progress.title = f"Menilai SVM, lipatan {fold + 1}"
            try:
                pairs.finish(self.tol, progress.add)
            except (NotConvergedError, NotSeparableError) as error:
                warnings.warn(f"Calon {svm!r} gagal dilatih dan tidak ikut dinilai. {error}", stacklevel=3)
            else:
                scores[fold][same] = self._score(svm._store(pairs, classes), X, y)
        return np.column_stack(scores)

    def _score(self, svm: SVM, X: Any, y: Array) -> float:
        if self.scoring is None:
            return float(np.mean(svm.predict(X) == y))
        try:
            return get_scorer(self.scoring)(svm, X, y)
        except (ValueError, AttributeError) as error:
            raise InputError(f"scoring={self.scoring!r} tidak cocok; coba 'f1_macro'. ({error})") from None

    def _rank(self, candidates: list[dict[str, Any]], scores: Array) -> None:
        mean, names = scores.mean(axis=1), [name for name in candidates[0] if is_list(getattr(self, name))]
        if np.isnan(mean).all():
            raise InputError("Tidak ada calon yang dapat dinilai pada semua lipatan; lihat peringatannya.")
        rank = rankdata(-np.nan_to_num(mean, nan=-np.inf), method="min")
        params = [{name: candidate[name] for name in names} for candidate in candidates]
        self.cv_results_ = {
            **{f"param_{name}": np.fromiter((p[name] for p in params), object) for name in names},
            "params": params,
            **{f"split{k}_test_score": column for k, column in enumerate(scores.T)},
            "mean_test_score": mean,
            "std_test_score": scores.std(axis=1),
            "rank_test_score": rank,
        }
        self.best_index_, self.n_splits_ = int(rank.argmin()), scores.shape[1]
        self.best_params_, self.best_score_ = params[self.best_index_], float(mean[self.best_index_])


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


@contextmanager
def explained(scoring: Any) -> Iterator[None]:
    """Keluhan sklearn.metrics, yang berulang pada tiap calon dan lipatan, menjadi satu peringatan."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", module="sklearn.metrics")
        yield
    undefined = (
        f"Ada kelas yang tidak pernah diprediksi atau tidak ada di data yang dinilai, jadi sebagian skor "
        f"{scoring!r} tidak terdefinisi. Coba scoring='f1_macro', kecilkan cv, atau tambah data kelas itu."
    )
    said = [undefined if Path(w.filename).match("sklearn/metrics/*") else w.message for w in caught]
    for message in dict.fromkeys(said):
        warnings.warn(message, stacklevel=4)


def make_folds(cv: Any, X: Any, y: Array, groups: Any) -> list[tuple[Array, Array]]:
    """Baris latih dan validasi tiap lipatan. `groups` yang diabaikan berarti kebocoran, jadi ditolak."""
    refusal = f"Data tidak dapat dibagi dengan cv={cv!r}."
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The least populated class")
            warnings.filterwarnings("error", "The groups parameter is ignored")
            splitter = check_cv(cv, y, classifier=True)
            folds = list(splitter.split(X, y, groups))
    except (ValueError, UserWarning) as error:
        advice = "Pakai sedikitnya 2 lipatan, tetapi tidak lebih daripada banyaknya baris tiap kelas."
        if "groups" in str(error):
            advice = "Berikan groups dan pembaginya bersama-sama, misalnya cv=StratifiedGroupKFold(5)."
        raise InputError(f"{refusal} {advice} ({error})") from None
    if any(len(np.unique(y[train])) < 2 for train, _ in folds):
        raise InputError(f"{refusal} Data latih salah satu lipatan hanya berisi satu kelas.")
    classes, counts = np.unique(y, return_counts=True)
    if counts.min() < getattr(splitter, "n_splits", 0):
        rare = f"Kelas '{classes[counts.argmin()]}' hanya punya {counts.min()} baris"
        warnings.warn(f"{rare}, jadi tidak semua lipatan menilainya. Kecilkan cv.", stacklevel=3)
    return folds


def split(step: Any, X: Any, y: Array, folds: list[tuple[Array, Array]]) -> Iterator[tuple[Any, ...]]:
    """Data latih dan data validasi tiap lipatan. Pengolahnya hanya belajar dari data latih."""
    for train, test in folds:
        known, new = _safe_indexing(X, train), _safe_indexing(X, test)
        if step is not None:
            fitted = clone(step)
            known, new = fitted.fit_transform(known, y[train]), fitted.transform(new)
        yield *training_data(SVM(), known, y[train], sparse=True, labels=True), new, y[test]


def distinct(grid: list[dict[str, Any]], moments: tuple[Array, Array]) -> list[tuple[Any, list[int]]]:
    """Nomor calon yang modelnya sama (gamma tak berarti bagi kernel linear), urut menurut kernelnya."""
    same: dict[Any, list[int]] = {}
    for k, candidate in enumerate(grid):
        kernel = settings.choose_kernel(candidate, *moments)
        same.setdefault((kernel, candidate["C"], str(candidate["class_weight"])), []).append(k)
    return sorted(same.items())
