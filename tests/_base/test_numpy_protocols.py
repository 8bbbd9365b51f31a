"""NumPy's ufuncs and functions give the field's or the group's answer, or raise TypeError."""

import inspect
import operator
import warnings
from contextlib import suppress
from itertools import accumulate, product

import numpy as np
import pytest
from support import PATHS, field_on

import oefec
from oefec import GF, EllipticCurve, FieldArray, PointArray

P = 2**64 - 2**32 + 1
# These take no protocol, and are ways to spell np.asarray.
CONVERSIONS = {
    *("array", "asarray", "asanyarray", "ascontiguousarray", "asfortranarray"),
    *("asarray_chkfinite", "asmatrix", "require"),
}
# These run NumPy's tests, print, or change its settings.
NOT_CALLED = ("test", "info", "show_", "set_", "seterr", "setbuf")


@pytest.fixture(params=PATHS)
def arrays(request):
    F = field_on(request.param, 7, 1)
    E = EllipticCurve(F, [1, 3])
    return F.array([6, 0, 3, 6]), E.array([(4, 1), 0, (6, 6), (4, 1)])


@pytest.mark.parametrize("path", PATHS)
def test_elements_against_python_integers(path):
    xs, ys = [2**32, P - 1, 0, 2**63 + 5, 7], [2**32, P - 1, 5, 2**63, 3]
    F = field_on(path, P, 1)
    a, b, inverses = F.array(xs), F.array(ys), [pow(y, -1, P) for y in ys]
    products = [*map(operator.mul, xs, ys)]
    for other in b, ys, np.array(ys, np.uint64):
        for result, expected in [
            (np.add(a, other), map(operator.add, xs, ys)),
            (np.subtract(other, a), map(operator.sub, ys, xs)),
            (np.multiply(other, a), products),
            (np.divide(a, other), map(operator.mul, xs, inverses)),
            (np.concatenate([other, a]), ys + xs),
            (np.append(a, other), xs + ys),
            (np.where(np.arange(5) < 2, a, other), xs[:2] + ys[2:]),
        ]:
            assert result.to_numpy()[:, 0].tolist() == [n % P for n in expected]
        for total in np.dot(a, other), np.inner(other, a), np.vdot(a, other), other @ a, a @ other:
            assert total.to_integer() == sum(products) % P
        assert np.equal(a, other).tolist() == [True, True, False, False, False]
        assert np.not_equal(other, a).tolist() == [False, False, True, True, True]
        assert (np.array_equal(b, other), np.array_equal(other, a)) == (True, False)
    for result, expected in [
        (np.negative(a), [-x for x in xs]),
        (np.positive(a), xs),
        (np.square(a), [x * x for x in xs]),
        (np.square(np.sqrt(a * a)), [x * x for x in xs]),
        (np.reciprocal(b), inverses),
        (np.power(a, 3), [x**3 for x in xs]),
        (np.power(a, [1, 2, 3, 4, 5]), [x ** (i + 1) for i, x in enumerate(xs)]),
        (np.cumsum(a), accumulate(xs)),
        (np.add.accumulate(a), accumulate(xs)),
        (np.cumprod(b, axis=0), accumulate(ys, operator.mul)),
        (np.diff(a), map(operator.sub, xs[1:], xs)),
        (np.where(a == 0, -1, a), [x or -1 for x in xs]),
    ]:
        assert result.to_numpy()[:, 0].tolist() == [n % P for n in expected]
    assert np.sum(a).to_integer() == np.add.reduce(a).to_integer() == sum(xs) % P
    assert np.prod(b) == np.multiply.reduce(b) == [*accumulate(ys, operator.mul)][-1] % P
    assert np.dot(a[:1], a[:1]).to_integer() == 4294967295
    assert (np.sum(a[:0]), np.prod(a[:0]), np.cumsum(a[:0])) == (0, 1, [])


@pytest.mark.parametrize("size", [3, 200])
def test_points_against_their_logarithms(E, size):
    G, n = E.generator(), np.arange(size)
    A = n * G
    for function in np.cumsum, np.negative, np.diff, np.sum, np.add.reduce, np.flip:
        assert function(A) == function(n) * G
    for function in np.add, np.subtract, np.append:
        assert function(A, A[::-1]) == function(n, n[::-1]) * G
    for function in np.multiply, np.dot, np.matmul:
        assert function(n, A) == function(A, n) == function(n, n) * G
    assert np.where(n % 2, A, G) == np.where(n % 2, n, 1) * G
    assert np.concatenate([oefec.multiply_many([], []), A, [G]]) == [*A, G]
    for call in np.prod, np.cumprod, np.square, np.sqrt, lambda A: np.dot(A, A), lambda A: n / A:
        with pytest.raises(TypeError):
            call(A)


def test_arranging_is_as_on_a_numpy_array_of_the_items(arrays):
    for a in arrays:
        items = np.fromiter(a, object)
        for name, *arguments in [
            *(("take", [3, -2]), ("delete", 1), ("flip",), ("roll", 1), ("repeat", 2)),
            *(("tile", 2), ("copy",), ("ravel",)),
        ]:
            function = getattr(np, name)
            assert function(a, *arguments) == function(items, *arguments).tolist()
        assert np.split(a, 2) == np.array_split(a, 2) == [a[:2], a[2:]]
        assert (np.take(a, 2), np.hstack([a, a])) == (a[2], [*a, *a])
        assert np.flatnonzero(a).tolist() == np.where(a)[0].tolist() == [0, 2, 3]
        assert a[np.nonzero(a)] == [a[0], a[2], a[3]]
        assert (np.count_nonzero(a), np.any(a), np.all(a)) == (3, True, False)
        assert (np.shape(a), np.ndim(a), np.size(a)) == ((4,), 1, 4)
        assert np.asarray(a).tolist() == a.to_numpy().tolist()


def test_options_with_no_meaning_are_refused(arrays):
    numbers = np.arange(4)
    for a, call in product(
        arrays,
        [
            lambda a: np.sum(a, axis=1),
            lambda a: np.sum(a, dtype=int),
            lambda a: np.sum(a, keepdims=True),
            lambda a: np.cumsum(numbers, out=a),
            lambda a: np.add(a, a, out=numbers),
            lambda a: np.add(a, a, where=numbers > 1),
            lambda a: operator.iadd(numbers, a),
            lambda a: np.power(numbers, a),
            lambda a: np.dot(np.ones((4, 1), int), a),
            lambda a: np.tile(a, (2, 2)),
            lambda a: np.take(a, a),
            lambda a: a[a],
            lambda _: np.concatenate(arrays),
            lambda _: np.concatenate([arrays[0], GF(5).array([1])]),
        ],
    ):
        with pytest.raises(TypeError):
            call(a)


def public_calls():
    for module in np, np.linalg, np.fft, np.emath:
        for name in module.__all__:
            function = getattr(module, name)
            if isinstance(function, np.ufunc):
                for method in "__call__", "reduce", "accumulate", "reduceat", "outer", "at":
                    yield name, getattr(function, method)
            elif (
                callable(function)
                and not inspect.isclass(function)
                and not name.startswith(NOT_CALLED)
            ):
                yield name, function


def test_no_ufunc_or_function_computes_with_the_integers(arrays, monkeypatch):
    conversions, leaking, refused = [], set(), set()
    for kind in FieldArray, PointArray:
        monkeypatch.setattr(
            kind, "__array__", lambda a, *_, **__: conversions.append(a) or a.to_numpy()
        )
    for a, (name, function) in product(arrays, public_calls()):
        for arguments in [a], [a, a], [a, 2], [a, [0, 1, 1, 2]], [a, a, a], [a, 1, 1]:
            conversions.clear()
            with warnings.catch_warnings(), suppress(Exception):  # most calls are nonsense
                warnings.simplefilter("ignore")
                try:
                    function(*arguments)
                    leaking |= {name} if conversions else set()
                except TypeError as error:
                    refused |= {name} if "to_numpy()" in str(error) else set()
    assert "asarray" in leaking
    assert leaking - CONVERSIONS == set()
    assert len(refused) > 250


def test_a_mask_is_never_lost(arrays):
    (a, A), masked = arrays, np.ma.array([1, 2, 1, 2], mask=[0, 1, 0, 0])
    F, E, one = a.parent(), A.curve(), np.ma.array(1, mask=True)
    operations = operator.add, operator.sub, operator.mul, operator.truediv, np.dot, np.append
    for operation, other in product(operations, [masked, one]):
        for operands in (a, other), (other, a):
            with pytest.raises(TypeError, match="masked entry"):
                operation(*operands)
    for call in [
        lambda: F.array(masked),
        lambda: F.array(masked.astype(object)),
        lambda: F.array([*masked]),
        lambda: E.array(np.ma.masked_equal(A.to_numpy(), 4)),
        lambda: a**masked,
        lambda: a == masked,
        lambda: a[masked],
        lambda: A[masked > 1],
        lambda: a[one],
        lambda: np.take(a, masked),
        lambda: np.where(masked, a, a),
        lambda: masked * A,
        lambda: one * A,
        lambda: A[0] * masked,
        lambda: oefec.multiscalar(masked, A),
        lambda: oefec.multiply_many([one], A[0]),
    ]:
        with pytest.raises(TypeError, match="masked entry"):
            call()
    for call in lambda: masked == a, lambda: np.ma.add(a, a):
        with pytest.raises(TypeError, match=r"numpy\.ma cannot"):
            call()
    whole = np.ma.array([1, 2, 1, 2])
    assert F.array(whole) == [1, 2, 1, 2]
    assert (a * whole, A * whole) == (whole.data * a, whole.data * A)
