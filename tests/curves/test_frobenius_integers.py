"""The parts of a new method: Z[phi], reduced scalars, tau-NAFs, tables and other methods."""

import pickle
from itertools import product
from random import Random

import numpy as np
import pytest

import oefec
from oefec import GF, EllipticCurve, FrobeniusInteger
from oefec.explore.pari_bridge import pari

KOBLITZ = [EllipticCurve(GF(2, 13), [1, a, 0, 0, 1]) for a in (0, 1)]
RINGS = [(2, 1), (2, -1), (7, -5), (16, 7), (2**29 - 3, 38703)]


def in_pari(a):
    return pari()(f"Mod({a.x} + {a.y} * x, x^2 - {a.t} * x + {a.q})".replace("- -", "+ "))


def elements(q, t, count):
    rng = Random(q)
    sizes = (2 ** rng.choice([2, 8, 90]) for _ in range(count))
    return [FrobeniusInteger(rng.randint(-n, n), rng.randint(1, n), q, t) for n in sizes]


@pytest.mark.parametrize(("q", "t"), RINGS)
def test_arithmetic_is_paris(q, t):
    for a, b in product(elements(q, t, 5), repeat=2):
        A, B = in_pari(a), in_pari(b)
        ours = a + b, a - b, a * b, 5 - a, np.int64(3) * a, -a, a**5, a.conjugate(), a * b / b
        assert [*map(in_pari, ours)] == [
            A + B,
            A - B,
            A * B,
            5 - A,
            3 * A,
            -A,
            A**5,
            a.trace() - A,
            A,
        ]
        assert (a.norm(), a.trace()) == (A.norm(), A.trace())


@pytest.mark.parametrize(("q", "t"), RINGS)
def test_division_leaves_the_least_norm(q, t):
    short = FrobeniusInteger(-(t // 2), 1, q, t)
    for a, b in product([*elements(q, t, 6), 10**30], elements(q, t, 4)):
        quotient, rest = divmod(a, b)
        assert (quotient * b + rest, a // b, a % b) == (a, quotient, rest)
        others = (rest + (u + v * short) * b for u, v in product(range(-2, 3), repeat=2))
        assert rest.norm() == min(other.norm() for other in others)
        assert q > 2 or rest.norm() < b.norm()


def test_elements_are_values():
    tau, other = map(oefec.phi, KOBLITZ)
    assert (tau * tau.conjugate(), hash(tau - tau + 7), tau != other) == (2, 7, True)
    assert [*map(repr, (tau, -tau, 0 * tau, 3 - 2 * tau))] == ["phi", "-phi", "0", "3 - 2*phi"]
    assert ((3 - 2 * tau)._repr_latex_(), pickle.loads(pickle.dumps(tau))) == (r"$3 - 2 \phi$", tau)
    assert "-bit number" in repr(tau**40_000)


def test_an_element_multiplies_points_as_its_digits_do(E):
    phi, P, k = oefec.phi(E), E.random_point(1), 3**130
    assert (phi * P, (phi**2 - 5) * P) == (P.frobenius(), P.frobenius(2) - 5 * P)
    full, short = oefec.reduce_scalar(E, k), oefec.reduce_scalar(E, k, "trace")
    modulus = phi ** E.base_field().degree() - 1
    assert (modulus.norm(), (k - full) % modulus, (k - short) % (modulus / (phi - 1))) == (
        E.order(),
        0,
        0,
    )
    assert full * P == k * P != short * P
    assert short * E.generator() == k * E.generator()
    digits, rest = [], full
    while rest:
        rest, digit = rest.divide_by_phi()
        digits.append(digit)
    assert digits == oefec.expand(E, full) == oefec.expand(E, k, wrap=False)


def test_the_table_of_width_4():
    for E, sign in zip(KOBLITZ, (-1, 1), strict=True):
        tau, table = sign * oefec.phi(E), oefec.tau_naf_table(E, 4)
        assert [table[u] for u in (1, 3, 5, 7, -7)] == [1, tau - 3, tau - 1, tau + 1, -tau - 1]


@pytest.mark.parametrize(("E", "w"), [*product(KOBLITZ, (2, 5))])
def test_the_public_parts_rebuild_the_tau_naf_method(E, w):
    def own(group, P, k):
        points, total = oefec.tau_naf_points(group, P, w), group.zero
        for u in reversed(oefec.tau_naf(group.curve, oefec.reduce_scalar(group.curve, k), w)):
            total = group.frobenius(total)
            if u:
                total = group.add(total, points[u] if u > 0 else group.negate(points[-u]))
        return total

    tau, table = oefec.phi(E), oefec.tau_naf_table(E, w) | {0: 0}
    for k in range(-40, 9000, 611):
        digits = oefec.tau_naf(E, k, w)
        assert sum(table[u] * tau**i for i, u in enumerate(digits)) == oefec.reduce_scalar(E, k)
        ours, listed = oefec.plan(E, k, own), oefec.plan(E, k, "tau-naf", w=w)
        assert (ours.requires, ours.additions) == ("nothing", listed.additions)


@pytest.mark.parametrize("E", [EllipticCurve(GF(13, 5), [1, 5]), KOBLITZ[0]])
def test_every_listed_method_can_be_called_from_ones_own(E):
    k, P = 3**45, E.random_point(1)
    for name in E.methods():
        inner = oefec.plan(E, k, lambda group, P, k, name=name: group.multiply(P, k, name))
        assert inner.steps == oefec.plan(E, k, name).steps

        def of_a_sum(group, P, k, name=name):
            return group.subtract(group.multiply(group.double(P), k, name), group.multiply(P, k))

        assert oefec.plan(E, k, of_a_sum).verify()
    assert P.multiply(k, lambda group, P, k: group.multiply(P, k)) == k * P
    assert (
        P.multiply(k, lambda g, P, k: g.multiply(P, oefec.reduce_scalar(E, k), "wnaf", w=3))
        == k * P
    )


def test_refusals_name_their_cause():
    (E, other), prime = KOBLITZ, oefec.curve("p-256")
    tau = oefec.phi(E)

    def calling(*arguments, **options):
        return lambda: oefec.plan(E, 5, lambda g, P, k: g.multiply(P, *arguments, **options))

    for call, error, message in [
        (lambda: tau + oefec.phi(other), TypeError, "two curves"),
        (lambda: tau * other.generator(), TypeError, "two curves"),
        (lambda: oefec.tau_naf(other, tau), TypeError, "two curves"),
        (lambda: tau + 0.5, TypeError, "unsupported"),
        (lambda: 3 / tau, ValueError, "does not divide"),
        (lambda: tau % 0, ZeroDivisionError, "norm 0"),
        (lambda: tau**-1, ValueError, "at least 0"),
        (lambda: tau**10**9, ValueError, "limited"),
        (lambda: FrobeniusInteger(1, 1, 2, 3), ValueError, "no curve"),
        (lambda: oefec.phi(prime), ValueError, "counting points"),
        (lambda: oefec.reduce_scalar(prime, 5), ValueError, "no base-phi"),
        (lambda: oefec.tau_naf_table(prime), ValueError, "Koblitz"),
        (lambda: oefec.tau_naf_points(E, 0), TypeError, "group"),
        (calling(5, "wnaf", coordinates="affine"), TypeError, "whole plan"),
        (calling(5, "wnaf", width=3), TypeError, "no option"),
        (calling(5, "comb"), ValueError, "unknown method"),
    ]:
        with pytest.raises(error, match=message):
            call()
