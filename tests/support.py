"""Every way of running a field, and Hypothesis strategies whose mathematics comes from PARI."""

import os
from contextlib import contextmanager
from functools import cache
from itertools import count
from math import isqrt
from random import Random
from unittest import mock

import pytest
from hypothesis import assume, settings
from hypothesis import strategies as st

from oefec import GF, EllipticCurve, count_operations, reproduce
from oefec._core._native import instruction_sets
from oefec.arithmetic.moduli import is_irreducible
from oefec.engine.choice import Choice
from oefec.explore.curves import Search
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.factory import trusted_field

INSTRUCTION_SETS = [name for name, is_present in instruction_sets().items() if is_present]
CPU_PATHS = [*dict.fromkeys(["portable", INSTRUCTION_SETS[0]])]
PATHS = ["python", *CPU_PATHS]
BEST_PATH = INSTRUCTION_SETS[0]
IS_THOROUGH = settings().max_examples >= settings.get_profile("thorough").max_examples
half_the_examples = settings(max_examples=settings().max_examples // 2)
ENUMERATING = ["mueller", "cheon"]  # they take q / 2 additions
BASE_PHI = [*ENUMERATING, "mbb", "proposal-1", "proposal-2"]

HOSTILE = '=1+1 <b>&</b> "\\input{x}% $_^\n\x1b[31m */ quit() # coding: rot13 \u03c6\ud800\\'
TINY_CURVES = [
    (2, 1, [1, 0, 1, 0, 1]),
    (2, 1, [0, 0, 1, 1, 1]),  # only the point at infinity
    (2, 5, [1, 1, 0, 0, 1]),
    (2, 4, [0, 0, 1, 1, 0]),  # supersingular, t = -2
    (2, 3, [0, 0, 1, 1, 1]),  # t = 2: signed remainders cycle
    (2, 4, [1, 0, 0, 0, "x^2 + x"]),  # defined over GF(4)
    (2, 4, [0, 0, "x^2 + x", 0, 0]),
    (2, 4, ["x^2 + x", 1, 1, "x^2 + x", 1]),  # moved to y^2 + xy = x^3 + ax^2 + b and back
    (2, 5, [1, 0, 0, 0, 1]),
    (2, 3, [1, "x", 0, 0, "x + 1"]),
    (3, 3, [2, 2]),  # t = 3
    (3, 3, [0, 1, 0, 0, 2]),
    (3, 2, [1, "x", 1, 0, 2]),
    (5, 2, [2, 0]),  # t = 4
    (5, 2, [1, 2, 3, 4, 0]),
    (7, 2, [0, 4]),  # t = 5
    (13, 1, [-1, 0]),  # full 2-torsion
]


# Tests that read the slow tables run in one process, which regenerates each once.
tables = cache(reproduce)
shares_tables = pytest.mark.xdist_group("tables")


def share_of(path, cases):
    """For many cases that differ in code that all paths share. The best path takes them all. The
    others take a third, which the test's name seeds, or all of them in the thorough profile."""
    cases = [*cases]
    if path == BEST_PATH or IS_THOROUGH:
        return cases
    rng = Random(f"{os.environ['PYTEST_CURRENT_TEST']} {path}")
    return rng.sample(cases, -(-len(cases) // 3))


def field_on(path, p, m=None, modulus=None):
    if path == "python":
        return GF(p, m, modulus, backend="python")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OEFEC_CPU", path)
        return GF(p, m, modulus)


def on_each_kernel(p, modulus, paths=INSTRUCTION_SETS):
    """The field once for each pair of kernels that it can get, since many sets share theirs."""
    fields = {}
    for path in paths:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("OEFEC_CPU", path)
            F = trusted_field(p, tuple(modulus), "native")
        fields.setdefault((F.kernel, F.array_kernel), F)
    return [*fields.values()]


def curve_on(path, E):
    return E.change_ring(_equal_field_on(path, E.base_field()))


def _equal_field_on(path, F):
    if not F.backends.representation.is_tower:
        return field_on(path, F.characteristic(), modulus=F.modulus())
    return _equal_field_on(path, F.base_ring()).extension(F.modulus(), F.variable_name())


@contextmanager
def recording_each_plan_once():
    """For one curve. A plan depends on neither the point nor the back end, and recording it takes
    longer than running it."""
    plans, record = {}, Choice.record

    def record_once(choice, facts, k, curve=None):
        key = k, choice.function, choice.law, *choice.options.items()
        if key not in plans:
            plans[key] = record(choice, facts, k, curve)
        return plans[key]

    with mock.patch.object(Choice, "record", record_once):
        yield


def one_of_each_orbit(E):
    """Negation and phi commute with every step of a plan, so the rest would meet the same cases."""
    seen, m = set(), E.engine.facts.degree
    for P in E.points():
        if P not in seen:
            yield P
            seen.update(sign * P.frobenius(i) for i in range(m) for sign in (1, -1))


def in_pari(E):
    """Functions for a point, and for its multiple, in PARI."""
    bridge = PariField(E.base_field())
    peer = bridge.curve(E)
    return bridge.point, lambda k, P: pari().ellmul(peer, bridge.point(P), k)


def pari_order(E):
    return int(PariField(E.base_field()).curve(E).ellcard())


def every_curve(F, checkpoint=None, **options):
    search = Search(F, 10**9, 0, **options)
    with pytest.raises(ValueError, match=r"^only \d+ ") as shortfall:
        search.run(checkpoint=checkpoint)
    assert f"only {len(search.found())} " in str(shortfall.value)
    return search.found()


def slow_point():
    """Affine arithmetic in the largest kernel: minutes for the longest scalar."""
    return EllipticCurve(GF(2**64 - 2**32 + 1, 32), [1, "x"]).random_point(1)


def quick_methods(E):
    return [name for name in E.methods() if name not in ENUMERATING or E.engine.facts.q <= 2**8]


def counted(function, *arguments, **options):
    with count_operations() as ops:
        function(*arguments, **options)
    return ops


def m_s_i(ops):
    return ops.field.mul, ops.field.sqr, ops.field.inv


def prime_below(n):
    return int(pari().precprime(n - 1))


def primes_at_the_bounds(m):
    """On both sides of each point where a kernel changes its accumulator or its lazy reduction."""
    edges = {2**15, 2**16, 2**31, 2**32, 2**64, 2**16 // 3, 2**32 // 3}
    for terms in m, 2 * m - 1, 3 * m - 2:  # the dot product's size for omega reduced, 2 and 3
        edges |= {isqrt(2**32 // terms), 2**18 // terms, isqrt(2**64 // terms), 2**34 // terms}
        edges |= {2**64 // terms, 2**17 // terms, 2**33 // terms}
    for edge in sorted(edges):
        for step in -1, 1:
            p = edge + step - (edge + step - 1) % (2 * m) + (2 * m if step > 0 else 0)
            while not pari().ispseudoprime(p):
                p += 2 * m * step
            if p < 2**64:
                yield p


def with_extreme_lanes(F):
    """Elements that a binomial's kernel stores as p - 1, or as the largest signed 16-bit factors,
    in every lane: the inputs at which its sums are largest, whichever radix it uses."""
    p, m = F.characteristic(), F.degree()
    radices = (2**16, 2**32) if p < 2**16 else (2**32, 2**64)
    radices = radices if "avx2" in F.kernel else (-(2**64), -(2**128), 2**64)
    lanes = {p - 1, min(p - 1, 2**15 - 1), min(p - 1, 2**15)}
    return [F([lane * pow(radix, -1, p)] * m) for radix in radices for lane in lanes]


def pari_is_irreducible(p, modulus):
    f = pari().Polrev(modulus) * pari().Mod(1, p)
    if len(modulus) > 2 and len(f.polrootsmod()):  # far quicker, and settles most
        return False
    return bool(f.polisirreducible())


def find_modulus(p, m, shape, rng):
    """An irreducible polynomial of this shape, or None if a search finds none."""
    for attempt in range(30 * m):
        large, small = rng.randrange(1, p), (attempt + 1) % p
        tail = {
            "small binomial": {0: small},
            "binomial": {0: large},
            "small trinomial": {0: small, 1: 1 + attempt % 2},
            "trinomial": {0: large, 1: rng.randrange(1, p)},
            "high trinomial": {0: large, rng.randrange(m): rng.randrange(1, p)},
            "dense": {i: rng.randrange(p) for i in range(m)},
        }[shape]
        modulus = [-tail.get(i, 0) % p for i in range(m)] + [1]
        if pari_is_irreducible(p, modulus):
            return modulus
        if "binomial" in shape and m > 1 and pari().gcd(p - 1, m) == 1:
            break
    return None


SHAPES = ["small binomial", "binomial", "small trinomial", "trinomial", "high trinomial", "dense"]
seeds = st.integers(0, 2**32)


@st.composite
def field_parameters(
    draw, bits=(2, 3, 5, 8, 13, 14, 15, 16, 17, 29, 30, 31, 32, 33, 61, 64), most=32
):
    """(p, m, modulus), with p often the largest of its length."""
    rng = Random(draw(seeds))
    m, length, shape = rng.randint(1, most), rng.choice(bits), rng.choice(SHAPES)
    p = prime_below(rng.choice([2**length, rng.randint(max(3, 2 ** (length - 1)), 2**length)]))
    while "binomial" in shape and p > 2**10 and (p - 1) % (m * (1 + (m % 4 == 0))):
        p = prime_below(p)
    modulus = find_modulus(p, m, shape, rng) or find_modulus(p, m, "dense", rng)
    assume(modulus is not None)
    return p, m, modulus


def binary_modulus(n, top, rng):
    """Irreducible, with up to about 30 terms, and mostly with x^top the second."""
    for attempt in count():
        highest = min(top + attempt // (4 * n), n - 1)
        terms = {0, highest, n, *(rng.randint(0, highest) for _ in range(rng.choice([2, 4, 30])))}
        if len(terms) % 2 == 0 and n > 1:  # x + 1 divides it
            continue
        if is_irreducible(2, modulus := tuple(int(i in terms) for i in range(n + 1))):
            assert pari_is_irreducible(2, list(modulus))
            return list(modulus)
    raise AssertionError("the attempts have no end")


@st.composite
def binary_fields(draw, least, most):
    rng = Random(draw(seeds))
    n = rng.randint(least, most)
    return 2, n, binary_modulus(n, rng.choice([12, n // 2, n - 1]), rng)


any_field = (
    field_parameters(most=9) | field_parameters(bits=(65, 192, 600), most=2) | binary_fields(1, 140)
)


def coefficient_lists(p, m):
    """Dense, extreme, sparse and constant elements."""
    coefficient = st.one_of(st.integers(0, p - 1), st.sampled_from([0, 1, p - 1, p // 2]))
    return st.one_of(
        seeds.map(lambda seed: [Random(seed + i).randrange(p) for i in range(m)]),
        st.lists(coefficient, min_size=m, max_size=m),
        st.just([p - 1] * m),
        st.lists(coefficient, min_size=1, max_size=1),
    )


@st.composite
def curves(draw, fields, subfield=None):
    """Short or general equations, over GF(p), a subfield between, or the whole field."""
    p, m, modulus = draw(fields)
    F, rng = GF(p, m, modulus), Random(draw(seeds))
    degree = subfield or rng.choice([1, 1, m, *(d for d in range(2, m) if m % d == 0)])

    def coefficient():
        a = F.random_element(rng)
        return sum(a.frobenius(i) for i in range(0, m, degree))

    while True:
        a, b = rng.choice([-3 * F.one(), 0, coefficient(), coefficient()]), coefficient()
        general = [coefficient() for _ in range(5)]
        try:
            return EllipticCurve(F, rng.choice([[a, b], [a, b], general]))
        except ValueError as error:
            if "singular" not in str(error):
                raise


scalars = st.one_of(
    st.integers(-40, 40),
    st.tuples(seeds, st.integers(20, 330)).map(
        lambda drawn: Random(drawn[0]).randrange(-(2 ** drawn[1]), 2 ** drawn[1])
    ),
)
