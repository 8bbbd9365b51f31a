"""The papers' scalar code for OEFs, and the combined inversion in GF(p), against PARI."""

from itertools import product
from math import isqrt
from random import Random

import pytest
from support import CPU_PATHS, PATHS, counted, field_on, in_pari, pari_is_irreducible, prime_below

import oefec
from oefec.arithmetic.choices import Choices
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.factory import on_kernels, trusted_field

PRODUCTS = ["accumulate", "schoolbook", "karatsuba-high", "karatsuba-low", "karatsuba"]


def inversions(m):
    return ["bailey-paar", "ie", "ip", "im"] + ["closed-form"] * (m in (2, 3))


def papers_field(p, m, omega):
    modulus = (p - omega, *[0] * (m - 1), 1)
    return on_kernels(trusted_field(p, modulus, "python"), "papers")


def first_field(start, step, m, omegas=range(2, 12)):
    """The first prime from `start` that has a binomial of one of these omegas."""
    for p in range(start - (start - 1) % (2 * m), max(step * 2**200, 11), step * 2 * m):
        for omega in omegas if pari().ispseudoprime(p) else ():
            if pari_is_irreducible(p, [p - omega, *[0] * (m - 1), 1]):
                return papers_field(p, m, omega)
    return None


def check(F, rng):
    """Sums are largest where every coefficient is p - 1. A zero on top makes Euclid irregular."""
    p, m, image = F.characteristic(), F.degree(), PariField(F).element
    operands = [F([p - 1] * m), F([p - 1] * max(m - 1, 1)), F([1] * m)]
    operands += [F([rng.choice([p - 1, p - 2, rng.randrange(1, p)]) for _ in range(m)])]
    for a in [*operands, F.from_integer(rng.randrange(1, F.order()))]:
        A, b = image(a), operands[0]
        assert {a * b, *(a.mul(b, method) for method in PRODUCTS)} == {a * b}, F
        assert [*map(image, [a * b, a**2, a.frobenius(), 1 / a])] == [
            A * image(b),
            A * A,
            A**p,
            1 / A,
        ], F
        assert {a.inverse(method) for method in inversions(m)} == {1 / a}, F


@pytest.mark.parametrize("m", [1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 17])
def test_each_degree_on_both_sides_of_its_bounds(m):
    """c doubles until no number of folds is enough; and p crosses the limits of a sum."""
    rng, kernels = Random(m), []
    lengths = [65, 89, 124, 126, 127, 129, 160, 189, 190, 191] * (m <= 2)
    lengths += [14, 16, 29, 30] * (m > 1) + [32, 33, 57, 60, 61, 62] * (1 < m <= 7)
    for n in lengths:
        gaps = range(2, min(n - 2, 66), 1 if n < 20 else 3 if n < 40 else 7)
        for F in filter(None, (first_field(2**n - 2**gap, -1, m) for gap in gaps)):
            kernels.append(F.kernel)
            if F.kernel.startswith("oef"):
                check(F, rng)
    assert sum(name.startswith("oef") for name in kernels) >= 10
    assert not all(name.startswith("oef") for name in kernels)


@pytest.mark.parametrize(("n", "m"), [(28, 5), (29, 7), (27, 13), (57, 3), (120, 2), (184, 2)])
def test_the_largest_omega_whose_sums_fit(n, m):
    rng, room = Random(n), 64 - 2 * n if n < 32 else -n % 64
    most = (2**room - 1) // (m - 1)
    fields = [
        first_field(2**n - 1, -1, m, range(w, 1, -1)[:9]) for w in (most // 2, most, 3 * most)
    ]
    for F in fields:
        check(F, rng)
    assert fields[0].kernel.startswith("oef") or n == 57
    assert fields[2].kernel != fields[0].kernel or n == 57


@pytest.mark.parametrize("path", [*CPU_PATHS, "papers"])
@pytest.mark.parametrize(("p", "m", "omega"), [(7, 3, 2), (13, 4, 2), (31, 2, 3), (31, 5, 2)])
def test_irregular_remainders(path, p, m, omega):
    """With so small a p, leading coefficients vanish at every step of the unrolled inversions."""
    F, rng = field_on(path, p, m, f"x^{m} - {omega}"), Random(0)
    for a in (F.from_integer(rng.randrange(1, F.order())) for _ in range(300)):
        assert [a * a.inverse(method) for method in inversions(m)] == [1] * len(inversions(m))


PAPERS_CURVES = [
    *(f"lim-hwang-{n}" for n in (13, 12, 11, 10, 7, 6, 5, 3, 2, 1)),
    *("kobayashi-7", "lee-1r", "lee-2r", "lee-3k", "lee-4r"),
]


@pytest.mark.parametrize("name", PAPERS_CURVES)
def test_a_papers_curve_under_every_choice(name):
    E = oefec.curve(name)
    (image, times), G, m = in_pari(E), E.generator(), E.base_field().degree()
    expected = times(3**40, G)
    for way, inversion in zip(PRODUCTS, inversions(m) * 2, strict=False):
        F = on_kernels(E.base_field(), "papers", Choices(way, inversion, "combined"))
        assert F.kernel.startswith("oef-")
        P = E.change_ring(F)(G)
        assert image(E(P.multiply(3**40, "wnaf", coordinates="affine"))) == expected
        assert (F(G.xy()[1]) ** 2).sqrt() in (G.xy()[1], -G.xy()[1])


def test_a_choice_that_does_not_apply_is_refused():
    with pytest.raises(ValueError, match="closed forms need"):
        on_kernels(oefec.GF(2**29 - 3, 7), "papers", Choices(inversion="closed-form"))


@pytest.mark.parametrize("path", [*PATHS, "papers"])
@pytest.mark.parametrize("bits", [2, 8, 16, 32, 63, 64, 65, 89, 128, 160, 192, 256, 257, 576])
def test_the_combined_inversion(path, bits):
    """Short operands, and those near a fraction of p, take the divisions."""
    p, rng = prime_below(2**bits), Random(bits)
    F = field_on(path, p)
    plain = [1, 2, 3, p - 1, p - 2, p // 2, p // 3, p // 259, p // 2**40, isqrt(p), 2 ** (bits - 1)]
    plain += [rng.getrandbits(rng.randint(1, bits)) for _ in range(40)]
    # The kernels invert what they store, which is the residue times their radix.
    for value, radix in product(plain, {1, 2 ** (64 * -(-bits // 64))}):
        if a := value * pow(radix, -1, p) % p:
            assert F(a).inverse(subfield="combined") == int((1 / pari().Mod(a, p)).lift())


def test_the_combined_inversion_is_counted_as_one():
    a = oefec.GF(2**29 - 3, 7).random_element(0)
    combined, euclid = (counted(a.inverse, "ip", subfield=way) for way in ("combined", "euclid"))
    assert (combined.base.inv, combined.base.mul) == (7, euclid.base.mul)
