"""Record what a release's users may have stored. Run it once, on that release: record.py CHECKOUT VERSION."""

import ast
import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix


def answers(model, X):
    """What a program reads from a fitted model, as plain lists."""
    calls = [name for name in ("predict", "decision_function") if hasattr(model, name)]
    found = {name: getattr(model, name)(X) for name in calls}
    for name in ("coef_", "intercept_", "stderr_", "history_", "alpha_", "support_", "dual_coef_"):
        if hasattr(model, name):
            found[name] = getattr(model, name)
    if hasattr(model, "summary") and not model.ridge:
        found["f_pvalue"] = model.summary().f_pvalue
    return {
        name: np.asarray(v.toarray() if hasattr(v, "toarray") else v).tolist() for name, v in found.items()
    }


def fitted_models():
    from mlbook import SVM, SVR, GradientDescent, LeastSquares, SVMSearch

    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 3))
    y = X @ [1, -2, 3] + rng.normal(size=30)
    three = np.array(["rendah", "sedang", "tinggi"])[np.digitize(y, [-2, 2])]
    for name, (model, features, target) in {
        "least squares": (LeastSquares(), pd.DataFrame(X, columns=["a", "b", "c"]), y),
        "polynomial": (LeastSquares(degree=3), X[:, :1] + 2000, y),
        "ridge": (LeastSquares(ridge=2.0), X, y),
        "no intercept": (LeastSquares(fit_intercept=False), X, y),
        "descent": (GradientDescent(), X, y),
        "descent by hand": (GradientDescent(learning_rate=0.001, steps=5), X, y),
        "two classes": (SVM(), X, y > 0),
        "sparse linear": (SVM(kernel="linear"), csr_matrix(X), three),
        "sparse rbf": (SVM(), csr_matrix(X), three),
        "tube": (SVR(), X, y),
        "linear tube": (SVR(kernel="linear"), X, y),
        "search": (SVMSearch(C=[1, 10], gamma=[0.1, 1], cv=2), X, three),
        **{kernel: (SVM(kernel=kernel), X, three) for kernel in ("linear", "poly", "rbf", "sigmoid")},
    }.items():
        model.fit(features, target)
        stored = pickle.dumps(model)  # before any attribute is computed on demand
        rows = features.toarray() if hasattr(features, "toarray") else np.asarray(features)
        yield name, (stored, rows[:8].tolist(), answers(model, rows[:8]))


def equation_numbers():
    from bookext import source

    labels = [item for page in source.code_pages() for item in source.labels(page).items()]
    return [f"{name} {number}\n" for name, (kind, number) in labels if kind == "Persamaan"]


def names_used(notebook):
    """Each dotted name that a notebook imports from mlbook or reaches through such an import."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    nodes = list(ast.walk(ast.parse(code.replace("%pip", "pass  #"))))
    imported = {"mlbook": "mlbook"}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("mlbook"):
            imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    yield from imported.values()
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            if first in imported and all(part.isidentifier() for part in rest):
                yield ".".join([imported[first], *rest])


if __name__ == "__main__":
    checkout, target = Path(sys.argv[1]), Path(__file__).with_name(sys.argv[2])
    sys.path[:0] = [str(checkout), str(checkout / "_ext")]
    target.mkdir()
    (target / "equations.txt").write_text("".join(equation_numbers()), encoding="utf-8")
    (target / "estimators.pickle").write_bytes(pickle.dumps(dict(fitted_models())))
    names = sorted({name for path in checkout.glob("chapters/*.ipynb") for name in names_used(path)})
    (target / "names.txt").write_text("\n".join(names) + "\n", encoding="utf-8")
