"""Kuadrat terkecil, gradient descent, dan SVM: paket pendamping buku.

Tiap bagian baru dimuat ketika pertama kali dipakai, sehingga rumus-rumus buku hanya memerlukan NumPy.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # untuk pelengkap otomatis di editor dan untuk mypy
    from mlbook import datasets as datasets
    from mlbook.check import Check as Check
    from mlbook.estimators.gradient_descent import GradientDescent as GradientDescent
    from mlbook.estimators.least_squares import LeastSquares as LeastSquares
    from mlbook.estimators.svm import SVM as SVM
    from mlbook.estimators.svm_search import SVMSearch as SVMSearch
    from mlbook.estimators.svr import SVR as SVR
    from mlbook.figures import use_style as use_style
    from mlbook.labs.controls import Choice as Choice
    from mlbook.labs.controls import LogSlider as LogSlider
    from mlbook.labs.controls import Play as Play
    from mlbook.labs.controls import Slider as Slider
    from mlbook.labs.lab import Lab as Lab
    from mlbook.listing import source as source
    from mlbook.tables import read_table as read_table

__version__ = "0.3.0"
_HOMES = {
    "Check": "check",
    "Choice": "labs.controls",
    "GradientDescent": "estimators.gradient_descent",
    "Lab": "labs.lab",
    "LeastSquares": "estimators.least_squares",
    "LogSlider": "labs.controls",
    "Play": "labs.controls",
    "SVM": "estimators.svm",
    "SVMSearch": "estimators.svm_search",
    "SVR": "estimators.svr",
    "Slider": "labs.controls",
    "read_table": "tables",
    "source": "listing",
    "use_style": "figures",
}
__all__ = [*_HOMES, "datasets"]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"mlbook.{_HOMES[name]}"), name)
    if name.isidentifier() and find_spec(f"mlbook.{name}"):
        return import_module(f"mlbook.{name}")
    raise AttributeError(f"mlbook tidak punya '{name}'. Lihat halaman Rujukan mlbook.", name=name)


def __dir__() -> list[str]:
    return __all__
