"""Equality of two sides of an equation: exact for SymPy's, up to rounding for floats."""

import numpy as np
import sympy as sp


def same(left, right):
    """Whether two expressions, or two arrays or matrices of them, expand to the same."""
    return all(sp.expand(difference) == 0 for difference in np.ravel(left - right))


def close(left, right, rtol=1e-9, atol=1e-12):
    np.testing.assert_allclose(left, right, rtol, atol, equal_nan=False)


def agree(*pairs, tolerance=1e-9):
    """Each pair has one shape, and is close to within an absolute tolerance."""
    for left, right in pairs:
        assert np.shape(left) == np.shape(right)
        close(left, right, rtol=0, atol=tolerance)
