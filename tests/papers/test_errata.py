"""The items of docs/errata.md that no other test shows."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import pari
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
