"""Estimator `SVR`: regresi sebagai masalah dual yang sama dengan SVM, dengan dua pengali per baris."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin

from mlbook.arrays import Array
from mlbook.errors import InputError
from mlbook.estimators import svm_settings as settings
from mlbook.estimators.progress import Progress
from mlbook.solvers.svm.certificate import Solution
from mlbook.solvers.svm.problem import Problem
from mlbook.validation import Checked, prediction_data, require, training_data

FLAT = 0.1  # Prediksi yang sebarannya di bawah sekian kali sebaran y tampak sebagai garis datar.
SCALE_TARGET = "bakukan y: TransformedTargetRegressor(model, transformer=StandardScaler())."


class SVR(Checked, settings.AcceptsSparse, RegressorMixin, BaseEstimator):
    """Support vector regression (bab 19). Parameter dan atributnya berarti sama seperti di scikit-learn.

    kernel: "linear", "poly", "rbf", atau "sigmoid" (bab 13).
    C: harga tiap satuan galat di luar tabung. Nilai yang wajar sebanding dengan sebaran y.
    epsilon: setengah lebar tabung, dalam satuan y. Galat yang lebih kecil tidak dihitung.
    gamma: seperti pada `SVM`.
    degree: seperti pada `SVM`.
    coef0: seperti pada `SVM`.
    tol: pelanggaran KKT yang masih diterima, dalam satuan y; disesuaikan jika y sangat kecil atau besar.

    Sesudah `fit` tersedia `support_`, `support_vectors_`, `dual_coef_` (α − α′), `intercept_`,
    `duality_gap_`, dan (pada kernel linear) `coef_`.
    """

    def __init__(
        self,
        *,
        kernel: str = "rbf",
        C: float = 1.0,
        epsilon: float = 0.1,
        gamma: Any = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.epsilon = epsilon
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tol = tol

    def fit(self, X: Any, y: Any) -> Self:
        """Cari fungsi terdatar yang tabungnya memuat y; yang di luar tabung dikenai harga C."""
        X, y = training_data(self, X, y, sparse=True)
        require(settings.positive(self.C), "C", self.C, settings.POSITIVE)
        settings.check_parameters(vars(self))
        settings.check_size(X, self.kernel)
        with settings.fitting(self, X) as self._kernel:
            signed, b, gap, w = self._solve(X, y)
        self.shape_fit_, self.support_, self.duality_gap_ = X.shape, np.flatnonzero(signed), float(gap)
        self.support_vectors_, self.dual_coef_ = X[self.support_], signed[None, self.support_]
        self.n_support_, self.intercept_ = np.array([len(self.support_)]), np.array([b])
        if self.kernel == "linear":
            self.coef_ = w[None]
        self._explain_flatness(X, y)
        return self

    def predict(self, X: Any) -> Array:
        """f(x) = Σ (αᵢ − αᵢ′) K(xᵢ, x) + b."""
        X = prediction_data(self, X, sparse=True)
        with settings.arithmetic():
            if self._kernel.name == "linear":
                f = X @ self.coef_[0]
            else:
                f = self._kernel.times(X, self.support_vectors_, self.dual_coef_[0])
        return settings.finite(f + self.intercept_)

    def _solve(self, X: Any, y: Array) -> Solution:
        """α − α′ tiap baris. Pengali α mengejar y − ε dari bawah, dan α′ mengejar y + ε dari atas."""
        half, middle, epsilon = y.max() / 2 - y.min() / 2, y.max() / 2 + y.min() / 2, float(self.epsilon)
        if half <= epsilon * (1 + 1e-6):  # Tabung datar sudah memuat semuanya.
            return Solution(np.zeros(len(y)), middle, 0.0, np.zeros(X.shape[1]))
        # Membagi y, ε, dan C dengan angka yang sama hanya mengganti satuan jawabannya.
        centre, unit, C, side = np.median(y), y.std(), float(self.C), np.repeat([1.0, -1], len(y))
        if not 1e-100 < unit < 1e100:
            raise InputError(settings.EXTREME.format("y"))
        target = (np.tile(y - centre, 2) - side * epsilon) / unit
        with Progress("Melatih SVR") as progress:
            tol = self.tol / np.clip(unit, 1, 1000)
            problem = Problem(self._kernel, X, side, np.full(len(side), C / unit), target, tol, progress.add)
            alpha, b, gap, w = problem.solve(start=np.zeros(len(side)))
        signed = np.clip(unit * problem.signed(alpha), -C, C)
        return Solution(signed, centre + unit * b, gap, None if w is None else unit * w)

    def _explain_flatness(self, X: Any, y: Array) -> None:
        spread, sample = abs(y - np.median(y)).mean(), X[:: 1 + len(y) // 100]
        if spread and not len(self.support_):
            cause = f"semua y muat di dalam tabung epsilon={float(self.epsilon):g}. Perkecil epsilon"
        elif spread > self.C / FLAT and self.predict(sample).std() < FLAT * spread:
            cause = f"C={float(self.C):g} terlalu kecil untuk y yang sebarannya {spread:.3g}. Perbesar C"
        else:
            return
        warnings.warn(f"Prediksi SVR ini hampir datar: {cause}, atau {SCALE_TARGET}", stacklevel=3)
