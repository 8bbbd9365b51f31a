"""Polynomials over fields and over the integers, against PARI."""

import pickle
from itertools import product
from random import Random

import numpy as np
import pytest
import sympy

from oefec import GF, Polynomial, PolynomialRing
from oefec.arithmetic import polynomial_roots
from oefec.explore.pari_bridge import PariField, pari

FIELDS = {
    "2": lambda: GF(2),
    "2^8": lambda: GF(256),
    "3^2": lambda: GF(9, "a", backend="python"),
    "long": lambda: GF(2**127 - 1),
    "tower": lambda: GF(25, "a").extension("v^3 - a"),
}


@pytest.mark.parametrize("name", FIELDS)
def test_arithmetic_roots_and_factors_agree_with_pari(name):
    F, rng = FIELDS[name](), Random(1)
    R, element, root_count = F["t"], PariField(F).element, 0

    def peer(f):
        return pari().Polrev([*map(element, f)])

    for n in range(1, 7):
        f, g = (R([*(F.random_element(rng) for _ in range(k)), 1]) for k in (n, 2))
        f, a = f * (F.random_element(rng) or 1), F.random_element(rng)
        results = [f + g, g - f, f * g, f**3, *divmod(f * f, g), pow(f, 11, g), f(g), 3 * f]
        s, t = peer(f), peer(g)
        expected = [s + t, t - s, s * t, s**3, *(s * s).divrem(t), s**11 % t, s(t), 3 * s]
        assert [*map(peer, results)] == expected
        assert element(f(a)) == s(element(a))
        assert element(f.discriminant()) - s.poldisc() == 0
        assert element(f.resultant(g)) - s.polresultant(t) == 0
        assert element(g.resultant(f)) - t.polresultant(s) == 0
        d, u, v = f.xgcd(g)
        assert (u * f + v * g, d * f.lcm(g)) == (f.gcd(g), (f * g).monic())
        assert d != 1 or f.inverse_mod(g) * f % g == 1
        assert f.is_squarefree() == bool(s.issquarefree())
        assert (f * g).gcd(g * g) % g == 0 != (f * g) / g == f
        factors = (f * g * g).factor()
        theirs = zip(*(s * t * t).factor(), strict=True)
        assert {(str(peer(h)), e) for h, e in factors} == {(str(h), int(e)) for h, e in theirs}
        assert (f * g * g).roots() == sorted((-h[0], e) for h, e in factors if h.degree() == 1)
        assert f.is_irreducible() == bool(s.polisirreducible())
        assert R(repr(f)) == R(f.to_sympy()) == pickle.loads(pickle.dumps(f)) == f
        root_count += len(f.roots())
    assert root_count > 1


def test_a_polynomial_over_the_integers():
    f, x = PolynomialRing(int)([101, -6, 1]), sympy.Symbol("x")
    assert (repr(f), f._repr_latex_()) == ("x^2 - 6*x + 101", "$x^{2} - 6 x + 101$")
    assert (list(f), f[7], f(1), f(0.5), f.discriminant()) == ([101, -6, 1], 0, 96, 98.25, -368)
    assert f.to_sympy() == sympy.Poly(f) == sympy.Poly(x**2 - 6 * x + 101)
    assert (f - 96).roots() == [(1, 1), (5, 1)]
    assert (2 * f * f).factor() == [(f, 2)]
    assert f.roots(GF(101), multiplicities=False) == [0, 6]
    assert f(GF(4, "a").gen()) == GF(4, "a").gen()
    assert np.int64(2) * f == f + f == pickle.loads(pickle.dumps(2 * f))


def test_coefficients_move_to_the_larger_field():
    F, K = GF(7), GF(49, "a")
    f, a = F["x"]("x^2 + 1"), K.gen()
    assert (f + a).base_ring() is (a * f).base_ring() is K
    assert list(f(K.array([a, 1]))) == [a * a + 1, 2]
    assert repr(GF(49)["x"]("x^2 + 1") * GF(49).gen()) == "x*X^2 + x"
    for call, error, message in [
        (lambda: f // 0, ZeroDivisionError, "by zero"),
        (lambda: f / (f + 1), ValueError, "not a polynomial"),
        (lambda: f**10**9, ValueError, r"2\^20"),
        (lambda: f + GF(5)(1), TypeError, "two different fields"),
        (lambda: f + 0.5, TypeError, "float"),
        ((0 * f).roots, ValueError, "zero polynomial"),
        (lambda: F["x"]("1/x"), ValueError, "only a constant"),
        (lambda: F["x"]("x^99999"), ValueError, "limit"),
        (GF(2**521 - 1)["x"]("x^16000 + 1").factor, ValueError, "would take"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_long_factoring_runs_in_another_process(monkeypatch):
    f = FIELDS["tower"]()["x"]("x^6 - a")
    expected = f.factor()
    monkeypatch.setattr(polynomial_roots, "_QUICK_WORK", 0)
    assert f.factor() == expected


@pytest.mark.parametrize(("q", "n"), [(2, 1), (7, 1), (2, 6), (3, 3), (4, 2), (9, 2)])
def test_the_primitive_polynomials_are_as_many_as_euler_says(q, n):
    F = GF(q)
    monic = [F["t"]([*lower, 1]) for lower in product(F, repeat=n)]
    assert sum(f.is_primitive() for f in monic) * n == pari().eulerphi(q**n - 1)
    assert F["t"].irreducible_element(n) in filter(Polynomial.is_irreducible, monic)
    assert {F["t"].random_element(n, seed).degree() for seed in range(9)} == {n}
