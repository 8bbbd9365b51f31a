import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from support import BEST_PATH, PATHS, counted, curve_on, field_on, m_s_i

import oefec
from oefec import GF, EllipticCurve, count_operations
from oefec._base.counting import active_scope

P29 = 2**29 - 3


@pytest.mark.parametrize("path", PATHS)
def test_field_operations_in_the_prime_field(path):
    F = field_on(path, P29, 7)
    a, b = F.random_element(1), F.random_element(2)
    assert counted(lambda: a * b).base == {"mul": 49, "mul_omega": 6, "reduce": 7, "inv": 0}
    assert counted(lambda: a**2).base == {"mul": 28, "mul_omega": 6, "reduce": 7, "inv": 0}
    assert counted(lambda: a.frobenius(3)).base == {"mul": 6, "mul_omega": 0, "reduce": 6, "inv": 0}
    ops = counted(lambda: (3 * a - b**2).frobenius() / -b)
    expected = {"mul": 1, "sqr": 1, "inv": 1, "add": 2, "mul_const": 1, "frobenius": 1}
    assert ops.field == {**expected, "mul_curve": 0}
    assert m_s_i(counted(lambda: F.inverses([a, b, a, b, a]))) == (12, 0, 1)
    assert m_s_i(counted(lambda: a**0b10110)) == (2, 4, 0)


@pytest.mark.parametrize(
    ("p", "m", "products", "reductions"),
    [(2**57 - 13, 3, 19, 11), (2**32 - 5, 5, 72, 28), (P29, 7, 185, 53), (2**14 - 3, 13, 762, 126)],
)
def test_inversion_costs_what_bailey_and_paars_formula_gives_with_omega_free(
    p, m, products, reductions
):
    ops = counted(GF(p, m).random_element(1).inverse)
    assert (ops.base.mul, ops.base.reduce, ops.base.inv) == (products, reductions, 1)


@pytest.mark.parametrize("method", ["auto", "binary", "wnaf", "cyclic-window"])
@pytest.mark.parametrize("coordinates", ["mixed", "jacobian", "affine"])
def test_counts_are_the_plans_on_each_back_end_and_call(E, method, coordinates):
    k = Random(1).randrange(E.subgroup_order()) >> (
        0 if method in ("auto", "cyclic-window") else 110
    )
    plan = oefec.plan(E, k, method, coordinates=coordinates)
    for path in "python", BEST_PATH:  # no kernel runs while work is counted
        P = curve_on(path, E)(E.generator().xy())
        for _ in range(2):
            ops = counted(lambda P=P: P.multiply(k, method, coordinates=coordinates))
            assert ops == plan.cost()
    assert (ops.curve.add + ops.curve.add_mixed, ops.curve.double) == (
        plan.additions,
        plan.doublings,
    )
    assert (ops.curve.add_mixed > 0) == (coordinates == "mixed")


def test_cost_on_a_general_equation_and_on_a_high_degree():
    for F in GF(P29, 3, "x^3 - x - 5"), GF(3, 5), GF(2, 35):
        E = EllipticCurve(F, [1, 1, 0, 0, 1])
        plan, P = oefec.plan(E, 45, "wnaf", w=3), E.random_point(2)
        assert counted(lambda plan=plan, P=P: plan.run(P)) == plan.cost()


def test_checks_are_counted_apart_and_only_once(E):
    k, P = 3**100, E(E.generator().xy())
    k * E.generator()  # the compiled shortcut, once set up, must still step aside
    first, second = counted(lambda: k * P), counted(lambda: k * P)
    assert first == second == oefec.plan(E, k).cost()
    assert first.checks.curve.add + first.checks.curve.add_mixed in (4, 5)
    assert not second.checks
    for heir in P + P.frobenius(), -P, 5 * P, P.double(3), E.random_point(1, subgroup=True):
        assert not counted(lambda heir=heir: k * heir).checks


def test_points_of_non_zero_trace_keep_the_frobenius_speed_up(E):
    k, R = E.order() // 3, E.random_point(1)
    ops = counted(lambda: k * R)
    assert ops.curve.double <= E.base_field().characteristic().bit_length()
    assert ops.cost({"M": 1, "S": 1}) < oefec.plan(E, k, "wnaf").cost().cost({"M": 1, "S": 1}) / 2


@pytest.mark.parametrize(("backend", "p"), [("python", 65171), ("native", 65141)])
def test_first_use_of_a_field_or_curve_adds_nothing(backend, p):
    """Fields are shared, so these are two that no other test makes."""
    F = GF(p, 5, backend=backend)
    E = EllipticCurve(F, [1, 2, 3, 4, 5])
    a, P = F([1, 2, 3]), E.random_point(1)
    for work in a.frobenius, a.inverse, lambda: (a * a).sqrt(), lambda: 3**50 * P:
        first, second = counted(work), counted(work)
        assert first == second
        assert any(first.base.values())


def test_weights():
    a = GF(P29, 7).gen()
    ops = counted(lambda: (a * a * a) ** 2 / a)
    assert (
        ops.cost({"mul": 1, "sqr": 0.5, "inv": 10}) == ops.cost({"M": 1, "S": 0.5, "I": 10}) == 13.5
    )
    assert ops.cost({"base.inv": 7, "field.sqr": 1}) == 8
    P = oefec.curve("kobayashi-7").generator()
    assert counted(lambda: P + P + P).cost({"curve.add": 10, "curve.double": 1}) == 11
    for weights in {"mull": 1}, {"sqr": 1, "double": 1}:
        with pytest.raises(ValueError, match=r"field\.mul"):
            ops.cost(weights)


def test_blocks_nest_and_end():
    a = GF(P29, 7).gen()
    with count_operations() as outer:
        inner = counted(lambda: a * a)
        with pytest.raises(ZeroDivisionError), count_operations():
            a * a / 0
    a * a
    assert (outer.field.mul, inner.field.mul) == (2, 1)


def test_counting_is_scoped_to_the_thread():
    a = GF(P29, 7).gen()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()  # the thread starts outside the block
        with count_operations() as ops:
            assert pool.submit(lambda: a * a).result() == a**2
    assert m_s_i(ops) == (0, 1, 0)


def test_counting_is_scoped_to_the_task():
    a = GF(P29, 7).gen()

    async def products(count):
        with count_operations() as ops:
            for _ in range(count):
                a * a
                await asyncio.sleep(0)
        a * a
        assert active_scope.get() is None
        return ops.field.mul

    async def both():
        with count_operations() as ended:
            late = asyncio.ensure_future(products(3))
        return [*await asyncio.gather(late, products(5)), ended.field.mul]

    assert asyncio.run(both()) == [3, 5, 0]
