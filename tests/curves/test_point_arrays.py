"""Arrays of points: each operation is that of its items."""

import operator
import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from support import (
    PATHS,
    any_field,
    curve_on,
    curves,
    field_on,
    seeds,
)

from oefec import EllipticCurve


@given(curves(any_field.filter(lambda f: f[0] ** f[1] < 2**300)), seeds)
def test_arrays_of_points(E, seed):
    for path in PATHS:
        C = curve_on(path, E)
        P, Q = C.random_point(seed), C.random_point(seed + 1)
        left, right = zip(*product([C(0), P, -P, Q], repeat=2), strict=True)
        A, B = C.array(left), C.array(right)
        assert [[*map(op, left, right)] for op in (operator.add, operator.sub)] == [A + B, A - B]
        assert [[P + R for R in left], [P - R for R in left], left] == [P + A, P - A, A + 0]
        assert A.frobenius() == [R.frobenius() for R in left]
        assert A.is_zero().tolist() == [not R for R in left]
        assert A[3:].sum() == sum(left[3:])
        finite = A[~A.is_zero()]
        assert C.array(*finite.xy()) == finite == C.array(finite.to_numpy()[:, :2])
        assert C.array(np.asarray(A)) == A == pickle.loads(pickle.dumps(A)) == E.array(A)


@pytest.mark.parametrize("path", PATHS)
def test_no_point_is_taken_for_infinity(path):
    """Where every bit of x and y may be set, the kernel's mark must move off the curve."""
    F = field_on(path, 2, 128, "x^128 + x^7 + x^2 + x + 1")
    ones = F.from_integer(2**128 - 1)
    E = EllipticCurve(F, [1, 0, 0, 0, ones**3])
    P = E(ones, ones)
    assert E.array([P, 0]) + P == [2 * P, P]
