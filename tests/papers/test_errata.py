"""The items of docs/errata.md that no other test shows."""

from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

import pytest
import sympy

import oefec
from oefec import GF, EllipticCurve
from oefec._base.data import read_data
from oefec.explore.pari_bridge import pari
from oefec.methods.registry import METHODS
from oefec.papers.census import MainLoop
from oefec.papers.printed import PrintedTable


def test_the_conjugates_of_a_random_point_do_not_cancel(E):
    m = E.base_field().degree()
    for P, cancels in (E.random_point(1), False), (E.generator(), True):
        assert sum(P.frobenius(i) for i in range(m)).is_zero() == cancels


def test_the_printed_discriminant_passes_a_singular_curve():
    a, b = -3, 2
    assert (4 * a**2 + 27 * b**3) % 101
    with pytest.raises(ValueError, match="singular"):
        EllipticCurve(GF(101), [a, b])


@pytest.mark.parametrize(("name", "bits"), [("lim-hwang-13", 33), ("lim-hwang-5", 68)])
def test_the_largest_sum_carries_out_of_the_word(name, bits):
    F = oefec.curve(name).base_field()
    p, n, x = F.characteristic(), F.degree(), sympy.Symbol("x")
    square = sympy.Poly([p - 1] * n, x) ** 2 % sympy.Poly(x**n - 2)
    assert (F.modulus()[0], int(max(square.coeffs())).bit_length()) == (p - 2, bits)


def test_euclids_inversions_take_constants_and_every_other_element():
    for a, method in product([*GF(7, 3)][1:], ["ie", "ip", "im"]):
        assert a * a.inverse(method) == 1


def test_the_degrees_in_euclids_algorithm_mostly_stay_one_apart():
    F, rng, gaps = GF(101, 7), Random(0), []
    for _ in range(300):
        f, g = (
            pari().Polrev(c) * pari().Mod(1, 101)
            for c in (F.modulus(), F.random_element(rng).list())
        )
        while g.poldegree() > 0:
            gaps.append(f.poldegree() - g.poldegree())
            f, g = g, f % g
    assert 0.98 < gaps.count(1) / len(gaps) < 1


def test_the_printed_cubic_inverse_divides_by_zero():
    F, failures = GF(7, 3, "x^3 - 2"), 0
    for a in [*F][1:]:
        A0, A1, A2 = a.list()
        T0, T1, T2 = A0**2 - 2 * A1 * A2, 2 * A2**2 - A0 * A1, A1**2 - A0 * A2
        assert ((T1**2 - T0 * T2) % 7 == 0) == (A2 == 0)
        assert F([T0, T1, T2]) / a.norm() == 1 / a
        failures += A2 == 0
    assert failures == 48


def test_lees_least_speed_up():
    printed = PrintedTable("base-points", 4)
    assert min(float(printed[row, "Alg. 1 / Alg. 6"]) for row in printed.rows) == 1.46


def test_trace_zero_is_not_prime_order_on_5k():
    E = oefec.curve("lee-5k")
    assert E.cofactor() == 6637 * (2**29 - 3 + 1 - E.subfield_trace())
    P = E.random_point(1)
    assert (P - P.frobenius()).order() == 6637 * E.subgroup_order()


def test_equations_7_and_8():
    X, Y, Z, a = sympy.symbols("X Y Z a")
    x, y, inverse = X / Z**2, Y / Z**3, 1 / (2 * Y * Z)
    assert sympy.cancel(1 / (2 * y) - Z**4 * inverse) == 0
    assert sympy.cancel(1 / (2 * y) - 2 * Y**4 * inverse) != 0
    # The Z is that of the point being doubled, 2^(k-1) P.
    assert sympy.cancel((3 * x**2 + a) / (2 * y) - (3 * X**2 + a * Z**4) * inverse) == 0


def test_a_slide_can_be_exactly_w():
    assert oefec.naf(17, 4) == [1, 0, 0, 0, 1]


def test_the_ratio_for_w_6():
    printed = PrintedTable("direct-doubling", 4)
    ratio = Fraction(printed["Case 3", 6]) / Fraction(printed["Case 1", 6])
    assert (printed["C3/C1", 6], round(float(ratio), 3)) == ("0.469", 0.46)


def test_minus_half_of_q_is_never_a_digit():
    E = oefec.curve("lee-chee-e1")
    lowest = [oefec.expand(E, 2**20 + k, wrap=False)[0] for k in range(2**11)]
    assert sorted(lowest) == [*range(-1023, 1025)]


def test_e1_has_a_large_negative_trace():
    t = oefec.curve("lee-chee-e1").subfield_trace()
    assert t < 0
    assert t * t > 2**11


def test_the_printed_update_of_b_loses_its_top_term():
    """In the first step d = n, B = 0 and C = 1, and A B = F modulo f must go on holding."""
    x, a0, a1, a2, omega = sympy.symbols("x a0 a1 a2 omega")
    f, A = x**3 - omega, a2 * x**2 + a1 * x + a0
    alpha, beta, gamma = a2**2, a2, -a1
    F = sympy.expand(alpha * f - (beta * x + gamma) * A)
    assert sympy.degree(F, x) == 1
    printed, right = -gamma, -gamma - beta * x  # the printed update stops at i = n - d = 0
    assert [sympy.rem(A * B - F, f, x) == 0 for B in (printed, right)] == [False, True]


@pytest.mark.parametrize(("number", "row"), [*product([11, 12], ["GF(p^13)", "GF(p^12)"])])
def test_lim_and_hwangs_times_fit_168_bits(number, row):
    """Equation (1) in affine coordinates, at the paper's own times."""
    points, field = (PrintedTable("field-arithmetic", n) for n in (number, number - 2))
    double, add, printed = (float(points[row, f"Affine {c}"]) for c in ("P+P", "P+Q", "kP"))
    table = sum(n * float(field[row, c]) for n, c in ((4, "F_Inv"), (38, "F_Mul"), (13, "F_Sqr")))
    short, long = (table + (bits - 3) * double + (bits / 6 - 1) * add for bits in (168, 178))
    assert short == pytest.approx(printed, rel=0.02)
    assert long > 1.04 * printed


def test_the_identities_in_lemmas_2_and_4():
    a, b, q, t, phi = sympy.symbols("a b q t phi")
    rest = a**2 + t * a * b + q * b**2 - (4 * q - t**2) / (4 * q) * a**2
    assert [sympy.expand(rest - q * (b + t * a / (n * q)) ** 2) == 0 for n in (4, 2)] == [
        False,
        True,
    ]

    def is_expansion(*digits):
        difference = sum(c * phi**i for i, c in enumerate(digits)) - a - b * phi
        return sympy.rem(difference, phi**2 - t * phi + q, phi) == 0

    for printed, right in [
        ((a - q, q - (b + t), -t - 1, 1), (a - q, q + b + t, -t - 1, 1)),
        ((a, q - b, -t, 1), (a, q + b, -t, 1)),
        ((a + q, q + b - 2 * t, 2 - t, 1), (a + 2 * q, q + b - 2 * t, 2 - t, 1)),
    ]:
        assert (is_expansion(*printed), is_expansion(*right)) == (False, True)


@pytest.mark.parametrize(("method", "w"), [*product(["sliding-window", "2^w-ary"], range(2, 7))])
def test_the_adjustments_that_give_the_printed_table_6(method, w):
    """Case 1 follows from the printed Inv exactly, and the others from the pinned means."""
    E, rng, printed = oefec.curve("p-192"), Random(w), PrintedTable("direct-doubling", 6)
    rows = {case: f"{method}, w = {w}, Case {case}" for case in (1, 2, 3)}
    table = oefec.plan(E, 1, method, w=w).cost().field
    unpaid = 2 if (method, w) == ("2^w-ary", 3) else min(table.inv, 1)
    steps = Fraction(printed[rows[1], "Inv"]) - table.inv
    assert Fraction(printed[rows[1], "Mul"]) == steps + table.mul - unpaid

    loops = [MainLoop(E) for _ in range(300)]
    for loop in loops:
        METHODS[method].function(loop, loop.input, rng.getrandbits(191) | 1 << 191, w=w)
    sums, lone = fmean(loop.sums for loop in loops), fmean(loop.runs.count(1) for loop in loops)
    for case, column, less in [
        (1, "Sqr", sums),
        (2, "Mul", sums + lone + unpaid),
        (3, "Mul", sums + lone + unpaid),
    ]:
        mean, _ = read_data("means")["direct-doubling"][f"{rows[case]}; {column}"]
        # The sums have a standard error of up to 0.2, and the table's notes allow 0.36 more.
        assert float(mean) - less == pytest.approx(float(printed[rows[case], column]), abs=0.8)
