"""Names, SageMath's moduli, text, and the questions about an element, against PARI."""

import pickle
from fractions import Fraction
from itertools import product
from random import Random

import conway_polynomials
import pytest
from support import pari_is_irreducible

import oefec
from oefec import GF, EllipticCurve
from oefec.arithmetic import sage_moduli, units
from oefec.explore.pari_bridge import PariField, pari

BACKENDS = ["python", "native"]
SHAPES = [(2, 1), (3, 1), (2, 2), (2, 6), (3, 4), (73, 1), (17, 2), (2, 24), (2**29 - 3, 2)]


def integers(polynomial):
    return [int(c) for c in polynomial.lift().Vecrev()]


def test_every_spelling_gives_sages_field():
    spellings = [GF(9, "a"), GF((3, 2), "a"), GF(3, 2, name="a"), GF("3^2", name="a")]
    spellings += [GF(9, "a", "conway"), GF(9, "a", [2, 2, 1]), GF(3).extension(2, "a")]
    spellings += [GF(9, "a", GF(3)["t"]("t^2 + 2*t + 2")), GF(3).extension("a^2 - a - 1")]
    spellings += [oefec.FiniteField(9, names=("a",), proof=False), GF(3).extension(2, names="a")]
    assert {id(F) for F in spellings} == {id(GF(9, "a"))}
    assert GF(9, modulus="conway") == GF(9, "b") == GF(9, "a") != GF(9)
    assert GF(9).modulus() == GF((3, 2)).modulus() == [1, 0, 1]
    assert GF(9, "a", "minimal_weight") == GF(9)
    assert GF(13, "a") is GF(13)
    assert GF(13, modulus="conway").gen() == GF(13, modulus="primitive").gen() == 2
    assert GF(2**128, "a") == GF(2, modulus="x^128 + x^7 + x^2 + x + 1")
    assert GF(7**3, "a", "first_lexicographic").modulus() == [2, 0, 0, 1]
    assert GF(7**4, "a", "first_lexicographic").modulus() == [1, 1, 0, 0, 1]
    assert GF(2**61 - 1, 2, "primitive").gen().is_primitive_root()


def test_conway_moduli_are_the_tables_with_and_without_the_extra(monkeypatch):
    table = conway_polynomials.database()
    assert (max(table), max(map(max, table.values()))) == (109_987, 409)
    for p, m in (2, 95), (3, 63), (109_987, 3), (2, 409):
        assert sage_moduli.conway_polynomial(p, m) == table[p].get(m)
    monkeypatch.setattr(sage_moduli, "find_spec", lambda _: None)
    checked = 0
    for p in [p for i, p in enumerate(sorted(table)) if p < 1100 or i % 20 == 0 or p == 65521]:
        most = max((m for last, m in sage_moduli.UNBROKEN_DEGREES.items() if p <= last), default=1)
        for m in range(1, most + 1):
            assert sage_moduli.conway_polynomial(p, m) == table[p][m], (p, m)
            checked += 1
    assert checked > 3000
    with pytest.raises(ValueError, match="pip install conway-polynomials"):
        GF(2**97, "a")


def test_beyond_the_table_the_modulus_is_paris():
    for p, m in product([110_017, 1_000_003, 2**31 - 1, 2**127 - 1], [2, 3, 4, 5, 6, 8, 12, 15]):
        assert sage_moduli.sage_modulus(p, m) == tuple(integers(pari().ffinit(p, m))), (p, m)
    assert GF((11_003, 5), "a").modulus() == integers(pari().ffinit(11_003, 5))
    assert pari_is_irreducible(7, GF(7**3, "a", "adleman-lenstra").modulus())


def test_one_name_is_printed_everywhere():
    F = GF(13**2, "xi2")
    a, E = F.gen(), EllipticCurve(F, [F.gen(), 1])
    assert (
        repr(E) == 'y^2 = x^3 + (xi2)*x + 1 over GF(13, 2, modulus="xi2^2 - xi2 + 2", name="xi2")'
    )
    assert (3 * a + 1)._repr_latex_() == r"$3 \xi_{2} + 1$"
    assert E._repr_latex_().count(r"\xi_{2}") == 4
    assert '"xi2"' in E.to_sage()
    assert "xi2" in repr(F.array([a]))
    assert repr(pickle.loads(pickle.dumps(a))) == repr(eval(repr(F)).gen()) == "xi2"
    assert repr(pickle.loads(pickle.dumps(GF(8, "t").normal_basis().gen()))) == "t"
    assert repr(EllipticCurve(GF(49, "y"), ["y", 1])).startswith("Y^2 = X^3 + (y)*X + 1")
    assert GF(9, "my_a").gen()._repr_latex_() == r"$\mathit{my\_a}$"


@pytest.mark.parametrize("backend", BACKENDS)
def test_text_is_worked_out_in_the_field(backend):
    F = GF(103**2, "i", "i^2 + 1", backend=backend)
    i = F.gen()
    assert F("3/(i+9)") == GF(103, 2, "x^2 + 1", backend=backend)("3/(i+9)") == 3 / (i + 9)
    assert F("i^-3 - 1/2*i + (i + 1)^(-2)") == i**-3 - i / 2 + (i + 1) ** -2
    assert F("(i + 2)^123456789") == (i + 2) ** 123456789
    assert F(Fraction(1, 2)) == GF(103, backend=backend)("1/2") == 52
    for name in "z2", "a", None:
        assert GF(431**2, name, "conway", backend=backend)("272*z2 + 405").list() == [405, 272]
    fastest = GF(431**2, backend=backend)  # whose own generator is another element than Sage's
    assert fastest("z2^2 - z2 + 7") == 0 != fastest("x^2 - x + 7")
    assert fastest("272*z2 + 405") ** 2 == fastest("362*z2 + 419")
    B = GF(2**8, "b2", backend=backend)
    assert B("b2") * B("1/b2") == 1 == B("0x11d + 1")
    for text, error, message in [
        ("j + 1", ValueError, "'j' is not among"),
        ("z2", ValueError, "not among"),
        ("1/(i^2 + 1)", ValueError, "divides by zero"),
        ("1/2i", ValueError, "brackets"),
        ("+".join(["i^" + "9" * 3999] * 99), ValueError, "too long"),
    ]:
        with pytest.raises(error, match=message):
            F(text)
    with pytest.raises(ValueError, match="unexpected '2'"):
        GF(49)("x2 + 1")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("p", "m"), SHAPES)
def test_orders_polynomials_and_logarithms_agree_with_pari(backend, p, m):
    F, rng = GF(p, m, backend=backend), Random(p + m)
    peer, g = PariField(F).element, F.multiplicative_generator()
    assert peer(g).fforder() == F.order() - 1
    for _ in range(6 if p < 100 else 1):
        a = g ** (k := rng.randrange(F.order() - 1))
        assert (a.log(), a * ~a) == (k, 1)
        assert a.multiplicative_order() == peer(a).fforder()
        assert a.is_primitive_root() == (peer(a).fforder() == F.order() - 1)
        assert (a**k).log(a) == k % a.multiplicative_order()
        assert a.minpoly().list() == integers(peer(a).minpoly())
        assert m == 1 or a.charpoly().list() == integers(peer(a).charpoly())
        assert a.minpoly()(a) == 0
        assert F(a.polynomial()) == F.from_bytes(a.to_bytes()) == F(list(a)) == a


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("p", "m"), SHAPES[:6])
def test_roots_are_those_of_a_search(backend, p, m):
    F = GF(p, m, backend=backend)
    assert sorted(set(F)) == F.list()
    for n in 1, 2, 3, 4, 6, 9, 16, -6, F.order() - 1:
        powers = {x: x**n for x in F if x or n > 0}
        for a in {*[*powers][:9], *[*powers.values()][:9]}:
            roots = [x for x, power in powers.items() if power == a]
            assert a.nth_root(n, all=True) == roots
            assert not roots or a.nth_root(n) == roots[0]
            assert n != 2 or a.sqrt(all=True) == roots
            assert n != 2 or a.sqrt(extend=True) ** 2 == a


def test_long_logarithms_go_to_pari_or_are_refused_at_once():
    for F in GF(2**61 - 2373), GF(2**61, "a"):
        assert max(pari().factor(F.order() - 1)[0]) > 2**40
        assert (F.multiplicative_generator() ** 987654321987).log() == 987654321987
    F = GF(2**255 - 19)
    with pytest.raises(ValueError, match=r"too long.*236 bits"):
        F(3).log(2)
    assert (F(2) ** (F.order() // 4)).log(2) == F.order() // 4  # that prime plays no part
    assert (F(3) ** 65147).nth_root(65147) ** 65147 == F(3) ** 65147


def test_without_pari_a_long_logarithm_says_what_to_install(without_pari):
    with pytest.raises(ValueError, match="install PARI"):
        GF(2**61, "a")("a + 1").log()


def test_an_order_needs_only_its_own_factors(monkeypatch):
    monkeypatch.setattr(units, "FACTORING_SECONDS", 0)
    F = GF(2**255 - 19, 4)
    assert F.zeta(5).multiplicative_order() == 5 == F.zeta(5).multiplicative_order(35)
    assert (F.zeta(80) ** 77).log(F.zeta(80), order=160) == 77
    for call in F.multiplicative_generator, F([1, 2, 3]).multiplicative_order:
        with pytest.raises(ValueError, match="not factored"):
            call()


def test_bad_questions_are_refused_with_the_cause():
    F = GF(13)
    for call, error, message in [
        (lambda: GF(9, "a", name="b"), TypeError, "two names"),
        (lambda: GF(9, name='a"'), ValueError, "a name is a letter"),
        (lambda: GF(3, 2, "a"), ValueError, "name="),
        (lambda: GF((3, 2), 2), TypeError, "one pair"),
        (lambda: GF(2**61 - 1, 2, "conway"), ValueError, "has none"),
        (lambda: GF(3**63, "a"), ValueError, "Artin-Schreier"),
        (lambda: GF(3**5000, "a"), ValueError, "up to the degree 1,024"),
        (F(0).multiplicative_order, ValueError, "zero has no"),
        (lambda: F(2).multiplicative_order(5), ValueError, "does not divide"),
        (lambda: F(2).log(3), ValueError, "not a power"),
        (lambda: F(0).log(2), ValueError, "zero has no"),
        (lambda: F(2).nth_root(3), ValueError, "no n-th root"),
        (lambda: F(2).nth_root(0), ValueError, "other than 0"),
        (lambda: GF(2**31 - 1)(1).nth_root(2**30 - 1, all=True), ValueError, r"2\^20"),
        (lambda: F.zeta(5), ValueError, "must divide"),
        (lambda: ~F(0), ZeroDivisionError, "no inverse"),
        (lambda: F(1) < 2, TypeError, "not supported"),
        (lambda: len(GF(2**89 - 1)), OverflowError, "order"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_name_that_only_sage_has_points_to_the_page(backend):
    F = GF(9, "a", backend=backend)
    for value, name in (F, "galois_group"), (F.gen(), "order"), (F.polynomial(), "radical"):
        with pytest.raises(AttributeError, match=f"{name}.*Coming from Sage"):
            getattr(value, name)
        assert name not in dir(value)
    with pytest.raises(AttributeError, match="use from_integer"):
        oefec.Field.fetch_int  # noqa: B018
    with pytest.raises(ImportError, match=r"use GF\(p\).*Coming from Sage"):
        from oefec import Zmod  # noqa: F401
    assert not hasattr(oefec, "nothing")


def test_a_logarithm_between_bounds_needs_no_order():
    a = GF(2**255 - 19)(3)
    assert oefec.discrete_log(a**-77, 3, bounds=(-(10**4), 10**4)) == -77
    F = GF(27)
    for b, (least, most) in product([F(0), F(1), F(2), F.gen() ** 2], [(1, 1), (3, 9), (5, 99)]):
        for c in F:
            found = [k for k in range(least, most + 1) if b and b**k == c]
            if found:
                assert oefec.discrete_log(c, b, bounds=(least, most)) == found[0]
            else:
                with pytest.raises(ValueError, match="within the bounds"):
                    oefec.discrete_log(c, b, bounds=(least, most))


@pytest.mark.parametrize("order", [2 ^ 8, 2 ^ 255 - 19, 3 ^ 3])
def test_a_power_written_as_in_sage_is_suspected(order):
    with pytest.raises(ValueError, match=r"write a power with \*\*"):
        GF(order)


@pytest.mark.parametrize(
    ("name", "advice"), [("next_prime", "sympy.nextprime"), ("inverse_mod", "pow"), ("gcd", "math")]
)
def test_a_function_on_integers_names_its_replacement(name, advice):
    with pytest.raises(ImportError, match=advice):
        getattr(oefec, name)
