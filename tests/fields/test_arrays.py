"""Arrays of elements, whose operations are those of their items, and what all arrays share."""

import operator
import pickle
from itertools import product, repeat
from random import Random

import numpy as np
import pytest
from hypothesis import given
from support import (
    CPU_PATHS,
    PATHS,
    any_field,
    counted,
    field_on,
    seeds,
)

import oefec
from oefec import GF, EllipticCurve

P29 = 2**29 - 3


@given(any_field, seeds)
def test_arrays_of_elements(parameters, seed):
    for path in PATHS if parameters[0] ** parameters[1] < 2**100 else CPU_PATHS:
        F, rng = field_on(path, *parameters), Random(seed)
        xs = [F(0), F(-1), *(F.random_element(rng) for _ in range(3))]
        ys = [F.from_integer(rng.randrange(1, F.order())) for _ in xs]
        a, b, e = F.array(xs), F.array(ys), rng.choice([0, 1, 2, 5, F.order() - 1, 3**50])
        n = -1 if F.characteristic() == 2 else 7
        for operation in operator.add, operator.sub, operator.mul, operator.truediv:
            assert operation(a, b) == [*map(operation, xs, ys)]
            assert operation(a, ys[0]) == [operation(x, ys[0]) for x in xs]
            assert operation(ys[0], b) == [operation(ys[0], y) for y in ys]
            assert operation(n, b) == [operation(n, y) for y in ys]
        assert [-a, a**e, b**-e] == [[-x for x in xs], [x**e for x in xs], [y**-e for y in ys]]
        assert a.frobenius(-1) == [x.frobenius(-1) for x in xs]
        assert a.is_square().tolist() == [x.is_square() for x in xs]
        assert a[a.is_square()].sqrt() == [x.sqrt() for x in xs if x.is_square()]
        assert a.is_zero().tolist() == [not x for x in xs]
        assert (
            F.array(a.to_numpy()) == a == pickle.loads(pickle.dumps(a)) == GF(*parameters).array(a)
        )
        assert hash(a) == hash(GF(*parameters).array(xs))


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("p", [3, 13, P29, 2**64 - 59, 2**89 - 1])
def test_numpy_integers_of_any_type_are_reduced(path, p):
    F = field_on(path, p, 2)
    for dtype in np.int8, np.int32, np.int64, np.uint16, np.uint64, ">i8", object:
        least, most = (
            (-(2**99), 2**99) if dtype is object else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        )
        rows = [[least, most], [1, 0], [most - 1, least + 1]]
        given = np.array(rows, dtype)
        assert F.array(given) == [*map(F, rows)] == F.array(np.asfortranarray(given))
        assert F.array(given[::-1, 0]) == [F(row[0]) for row in rows[::-1]]
    coefficients = np.asarray(F.array([[1, p - 1]]))
    assert coefficients.tolist() == (
        [[1, p - 1]] if p < 2**64 else [[[1, 0], [2**64 - 2, 2**25 - 1]]]
    )
    if p > 2**64:
        assert F.array(np.full((1, 2, 2), 2**64 - 1, np.uint64)) == [F([2**128 - 1] * 2)]


@pytest.mark.parametrize("path", PATHS)
def test_words_of_either_byte_order(path):
    F = field_on(path, 2**127 - 1, 2)
    a = F.array([[1, -2], [3**70, 5]])
    assert F.array(a.to_numpy().astype(">u8")) == F.array(a.to_numpy().astype("<u8")) == a


def test_slices_are_those_of_a_list():
    a, ends = GF(101).array(range(40)), (None, -(10**30), -3, 0, 33, 10**30)
    for part in product(ends, ends, (1, -1, 7, -39, 10**30, -(10**30))):
        assert a[slice(*part)] == [*a][slice(*part)]


def test_long_arrays_cross_their_chunks():
    F = GF(P29, 7)
    coefficients = np.random.default_rng(1).integers(1, P29, (10_001, 7))
    a = F.array(coefficients)
    assert (a.to_numpy() == coefficients).all()
    assert (a * a.inverse() - 1).is_zero().all()
    assert a[-1] == F(coefficients[-1]) == a[[0, -1]][1] == a[::-1][0]


def test_arrays_are_counted_and_cannot_be_changed():
    a = GF(P29, 7).array([1, 2, 3])
    assert counted(lambda: 1 / (a * a)).field["mul"] == 3 + 6 + 3
    a.to_numpy()[0] = 9
    assert a == [1, 2, 3]
    with pytest.raises(TypeError):
        a[0] = 5


def test_empty_arrays():
    E = oefec.curve("kobayashi-7")
    a, A = E.base_field().array([]), E.array([])
    assert [a * a, 1 / a, a.sqrt(), a + 1, A + A, -A, 5 * A, A + E.generator()] == [[]] * 8
    assert (a.to_numpy().shape, A.to_numpy().shape, A.sum()) == ((0, 7), (0, 3, 7), E(0))
    nothing = oefec.multiply_many([], [])
    assert nothing == pickle.loads(pickle.dumps(nothing)) == E.array(nothing) == []
    assert oefec.multiscalar([], []) == E(0)


@pytest.mark.parametrize("path", PATHS)
def test_bad_arrays_are_refused_with_the_cause(path):
    F = field_on(path, 13, 3)
    E = EllipticCurve(F, [1, 1])
    a, A = F.array([1, 0, 2]), E.array([(0, 1), 0])
    for call, error, message in [
        (a.inverse, ZeroDivisionError, "element 1 is zero"),
        (a.sqrt, ValueError, "element 2 is not a square"),
        (lambda: a + a[:2], ValueError, "3 and 2"),
        (lambda: a * GF(13, 2).array([1, 2, 3]), TypeError, "two different fields"),
        (lambda: a * GF(7)(1), TypeError, "two different fields"),
        (lambda: a * 1.5, TypeError, "float"),
        (lambda: a[3], IndexError, "out of range"),
        (lambda: a[0, 1], TypeError, "an index"),
        (lambda: a[1.0], TypeError, "an index"),
        (lambda: F.array(np.ones(3)), TypeError, "float64"),
        (lambda: F.array(np.ones((2, 4), int)), ValueError, r"not \(n, 3\)"),
        (lambda: F.array("x + 1"), TypeError, "not str"),
        (A.xy, ValueError, "point 1 is infinity"),
        (lambda: E.array([(1, 1)]), ValueError, "not on the curve"),
        (lambda: E.array([0, 1], [1, 1]), ValueError, "point 1 is not on the curve"),
        (lambda: E.array(np.array([[0, 1, 2]])), ValueError, "a triple"),
        (lambda: E.array(np.ones((2, 5), int)), ValueError, "shape"),
        (lambda: A + EllipticCurve(F, [2, 1])(0, 1), TypeError, "two different curves"),
        (oefec.PointArray, TypeError, "E.array"),
        (oefec.FieldArray, TypeError, "F.array"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_numpy_integers_as_operands(E):
    G, F, numbers = E.generator(), E.base_field(), np.arange(1, 31)
    a = F.array([F.gen()] * 30)
    assert a + numbers == numbers + a == [F.gen() + n for n in range(1, 31)]
    assert (numbers / a) * a == F.array(numbers) == (a + numbers) - a
    assert numbers * G == G * numbers == numbers * G.precompute(4) == [n * G for n in range(1, 31)]
    with pytest.raises(ValueError, match="differ in length"):
        a * numbers[1:]
    with pytest.raises(TypeError, match="integer"):
        numbers / 2 * G


@pytest.mark.parametrize("path", PATHS)
def test_comparing_with_one_value_or_with_numpy_gives_a_mask(path):
    F = field_on(path, 7, 2)
    E = EllipticCurve(F, [1, 1])
    a, A, numbers = F.array([1, 6, [1, 1]]), E.array([(0, 1), 0, (0, 6)]), np.array([8, 5, 1])
    for one in 1, 8, -6, np.int8(1), F(1), GF(7)(1), GF(7, 2)(1), numbers:
        assert (a == one).tolist() == (one == a).tolist() == [True, False, False]
        assert (a != one).tolist() == (one != a).tolist() == [False, True, True]
    assert (A == 0).tolist() == [False, True, False]
    assert (E(0, 6) == A).tolist() == (E(0, 6) == A).tolist() == [False, False, True]
    assert (A.to_numpy()[::-1] == A).tolist() == [False, True, False]
    assert (a == a[:], a != a[::-1], a[:2] == [8, -1], a[:1] == range(1, 2)) == (True,) * 4
    assert (a == "a", a != "a", a == a[:2]) == (False, True, False)
    assert a[np.where(a == -1)] == [6]
    assert 0 - A == -A == -(A - 0)
    for call in lambda: a == 1.0, lambda: A == 1:
        with pytest.raises(TypeError, match="cannot equal the number"):
            call()


@pytest.mark.parametrize("path", PATHS)
def test_powers_by_numpy_integers(path):
    F = field_on(path, 7, 1)
    assert F.array([3, 0, 2, 0]) ** np.array([-1, 0, 5, 6]) == [5, 1, 4, 0]
    assert F(3) ** np.arange(4) == [1, 3, 2, 6]
    with pytest.raises(ZeroDivisionError, match="element 1 is zero"):
        F.array([1, 0]) ** np.array([-1, -1])
    with pytest.raises(TypeError, match="exponent 0"):
        F.array([1, 2]) ** np.ones(2)


@pytest.mark.parametrize("path", PATHS)
def test_integers_in_a_binary_field_are_factors_or_refused(path):
    F = field_on(path, 2, 8)
    x, numbers = F.gen(), np.array([3, -2])
    a, E = F.array([x, x + 1]), EllipticCurve(F, [1, 0, 0, 0, 1])
    assert 3 * a == a == a * np.uint8(255)
    assert numbers * a == a * numbers.astype(object) == [x, 0] == np.multiply([3, 2**70], a)
    assert (np.dot(numbers, a), F.array(np.array([-1, 0, 1]))) == (x, [1, 0, 1])
    assert GF(2).array(numbers) == [1, 0]
    operations = operator.add, operator.sub, operator.truediv, operator.eq, operator.ne
    for operation, other in product(operations, [2, numbers, numbers.astype(object)]):
        for operands in (a, other), (other, a):
            with pytest.raises(ValueError, match="from_integer"):
                operation(*operands)
    for call in [
        lambda: F.array(np.array([2**64 - 1], np.uint64)),
        lambda: F.array(np.array([[0, -128]], np.int8)),
        lambda: a * np.array([[0, 2], [1, 1]]),
        lambda: E.array(np.array([[0, 3]])),
    ]:
        with pytest.raises(ValueError, match="from_integer"):
            call()


def test_endless_values_are_refused(E, tmp_path):
    F = E.base_field()
    for call, message in [
        (lambda: F.array(F), "67,108,864"),
        (lambda: F.inverses(F), "67,108,864"),
        (lambda: F.array(range(0, -(2**99), -3)), "67,108,864"),
        (lambda: F.array(repeat(1)), "2,097,152"),
        (lambda: F.inverses(repeat(1)), "2,097,152"),
        (lambda: E.array(repeat(0)), "2,097,152"),
        (lambda: E.array(repeat(0), repeat(0)), "2,097,152"),
        (lambda: oefec.cover(repeat(1), oefec.window_table(m=7, L=3)), "2,097,152"),
        (lambda: oefec.compare(E, methods=repeat("wnaf")), "2,097,152"),
        (lambda: oefec.save_curves(repeat(E), tmp_path / "curves.json"), "2,097,152"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    small = GF(8209)
    assert small.array(small).to_numpy()[:, 0].tolist() == [*range(8209)]
