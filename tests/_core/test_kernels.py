"""One short sweep of every kernel against PARI. It does without the Python reference, so that it
is quick also under the sanitizers and under an emulator."""

from itertools import product
from random import Random

import pytest
from support import (
    INSTRUCTION_SETS,
    field_on,
    find_modulus,
    in_pari,
    on_each_kernel,
    pari_is_irreducible,
    quick_methods,
)

import oefec
from oefec._core._native import OPERATIONS, Program, instruction_sets
from oefec.backends.assembly import words
from oefec.explore.pari_bridge import PariField, pari
from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.plans.curve_formulas import model_obstacle
from oefec.plans.law import named_law

MODULI = ["small binomial", "binomial", "small trinomial", "high trinomial"]


def odd_field(bits, m):
    """With about the largest p of that length, so that sums come near their bounds."""
    rng, shape, p = Random(m), MODULI[(bits + m) % 4], 2**bits
    while not pari().ispseudoprime(p) or ("binomial" in shape and (p - 1) % (4 * m)):
        p -= 1
    return p, find_modulus(p, m, shape, rng) or find_modulus(p, m, "dense", rng)


def binary_field(n, top):
    """With three more terms below x^top."""
    rng = Random(n)
    while True:
        terms = {0, n, *rng.sample(range(1, top), 3)}
        if pari().polisirreducible(pari()("+".join(f"x^{i}" for i in terms)) * pari().Mod(1, 2)):
            return 2, [int(i in terms) for i in range(n + 1)]


SHAPES = [
    *((odd_field, *s) for s in product([14, 16, 28, 31, 32, 61, 64], [1, 2, 3, 5, 7, 13, 17])),
    *((odd_field, bits, 32) for bits in (16, 32, 64)),
    *((odd_field, 64 * words - m + 1, m) for words in range(2, 10) for m in (1, 2)),
    *((odd_field, 64 * words, m) for words, m in [(2, 12), (5, 5), (7, 3)]),
    *((binary_field, n, top) for n in range(59, 576, 64) for top in (40, n // 2 + 30)),
]


@pytest.mark.parametrize(("make", "first", "second"), SHAPES)
def test_a_shape(make, first, second):
    p, modulus = make(first, second)
    assert pari_is_irreducible(p, modulus)
    rng = Random(0)
    for F in on_each_kernel(p, modulus):
        assert F.kernel != "python"
        a, b, image = F.from_integer(F.order() - 1), F.random_element(rng), PariField(F).element
        A, B = image(a), image(b)
        ours = [a * a, a**2, a * b, a + b, a - b, 1 / b, b.frobenius(), a**77]
        assert [*map(image, ours)] == [A * A, A * A, A * B, A + B, A - B, 1 / B, B**p, A**77]
        assert (b * b).sqrt() in (b, -b)
        squares = F.array([a, b] * 9) ** 2
        assert [*squares.sqrt() ** 2 / b] == [a * a / b, b] * 9
        # Through the point (a, b), which spares a square root.
        a6 = b * b + a * b - a**3 if p == 2 else b * b - a**3 + 3 * a
        P = oefec.EllipticCurve(F, [1, 0, 0, 0, a6] if p == 2 else [-3, a6])(a, b)
        (image, times), scalars = in_pari(P.curve()), [rng.randint(-99, 99) for _ in range(25)]
        assert image(1000003 * P) == times(1000003, P)
        assert image(oefec.multiply_many(scalars, [P] * 25).sum()) == times(sum(scalars), P)


@pytest.mark.parametrize(
    "name", ["kobayashi-7", "kobayashi-13", "lee-1k", "lee-4k", "ecgfp5", "p-192", "k-163"]
)
def test_a_curve(name):
    E = oefec.curve(name)
    for F in on_each_kernel(E.base_field().characteristic(), E.base_field().modulus()):
        check_curve(E.change_ring(F), Random(0))


def check_curve(E, rng):
    (image, times), G, k = in_pari(E), E.base_point(rng), -(3**100)
    for P in G, E.random_point(rng):
        expected = times(k, P)
        for method in ["auto", *quick_methods(E)] if P is G else ["auto"]:
            assert image(P.multiply(k, method)) == expected
        assert image(k * P.precompute(3)) == expected
        scalars, points = [k, 0, 5] * 10, [P, P, E(0), P, -P, P] * 5
        products = oefec.multiply_many(scalars, points)
        assert [*products] == [n * Q for n, Q in zip(scalars, points, strict=True)]
        for method in "straus", "pippenger":
            assert oefec.multiscalar(scalars, points, method=method) == products.sum()


def test_each_instruction_set_is_taken_or_refused_by_name():
    assert [*instruction_sets().items()][-2:] == [("portable", True), ("papers", True)]
    for name, is_present in instruction_sets().items():
        if not is_present:
            with pytest.raises(ValueError, match=f"OEFEC_CPU is {name}, but"):
                field_on(name, 13)
    shapes = [(2**29 - 3, 7), (2**127 - 1, 1), (2, 163)]
    kernels = {name: [field_on(name, *s).kernel for s in shapes] for name in INSTRUCTION_SETS}
    assert kernels["portable"] == ["portable-64", "multiword-2-folded", "comb-3"]
    assert kernels["papers"] == ["oef-64", "multiword-2-folded", "comb-3"]
    assert [field_on("auto", *s).kernel for s in shapes] == kernels[INSTRUCTION_SETS[0]]
    if "clmul" in kernels:  # it has one family's kernels, and falls back for the others
        assert kernels["clmul"][:2] == kernels["portable"][:2]
        assert kernels["clmul"][2] in ("pclmul-3", "pmull-3")
    if "avx2" in kernels:
        assert kernels["avx2"][::2] == ["avx2-32", "pclmul-3"]


# Each step, and the multiple of P that it leaves in the next register.
STEPS = [
    ("double", 0, 0, 1, 2),
    ("add", 1, 0, 0, 3),
    ("add", 0, 2, 0, 4),
    ("add", 2, 3, 0, 7),
    ("add", 4, 4, 0, 14),
    ("negate", 4, 4, 0, -7),
    ("add", 4, 6, 0, 0),
    ("add", 7, 5, 0, 14),
    ("double", 8, 8, 2, 56),
    ("double", 6, 6, 5, -224),
    ("normalise", 10, 10, 1, -224),
    ("add", 11, 0, 0, -223),
    ("add", 11, 10, 0, -448),
    ("add", 0, 0, 0, 2),
    ("triple", 0, 0, 0, 3),
    ("triple", 8, 8, 0, 42),
]


@pytest.mark.parametrize("names", SYSTEMS, ids="-".join)
def test_a_law(names):
    """On every point of small curves, which reaches each exceptional case."""
    code = [
        words([OPERATIONS.index(name), target, left, right, argument])
        for target, (name, left, right, argument, _) in enumerate(STEPS, 1)
    ]
    curves = [oefec.EllipticCurve(oefec.GF(7, 2), [a, 1]) for a in (0, -3, 1)]
    curves.append(oefec.EllipticCurve(oefec.GF(23), [0, 1]))
    curves += [oefec.EllipticCurve(oefec.GF(2, 5), [1, a, 0, 0, 1]) for a in (0, 1)]
    law = named_law(*names)
    suitable = [E for E in curves if not model_obstacle(E.engine.facts, law.system.model)]
    assert len(suitable) >= 2
    for E in suitable:
        program, (image, times) = Program(E.engine.kernel, b"".join(code), 17), in_pari(E)
        for P, (register, step) in product(E.points(), enumerate(STEPS, 1)):
            xy = program.run(P.affine, register, law)
            assert image(E(*xy) if xy else E(0)) == times(step[-1], P)
