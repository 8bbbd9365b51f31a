"""The recoders in C take the group operations of their Python methods, and agree with PARI."""

from array import array
from collections import Counter
from itertools import product
from random import Random

import pytest
from support import BASE_PHI, ENUMERATING, in_pari

import oefec
from oefec import GF, EllipticCurve, count_operations
from oefec._core._native import BATCHED_OPERATIONS, OPERATIONS
from oefec.backends.recoders import RECODERS
from oefec.engine.choice import choose
from oefec.methods.registry import METHODS
from oefec.plans.steps import Recorder

COMBS = ["lim-lee", "lim-lee-si"]
RECODINGS = ["greedy", "complement", "plain"]


class Tally:
    """Operations in any order. A value is numbered by how it was computed, from 0 for P."""

    def __init__(self, numbers):
        self.numbers, self.operations = numbers, Counter()

    def take(self, operation, argument, operands, count=1):
        self.operations[call := (operation, argument, *operands)] += 1
        return [self.numbers.setdefault((call, i), len(self.numbers) + 1) for i in range(count)]


def tally_of_steps(numbers, steps, result):
    tally, values = Tally(numbers), {0: 0, None: None}
    for operation, results, operands, argument in steps:
        found = tally.take(operation, argument, [values[v] for v in operands], len(results))
        values.update(zip(results, found, strict=True))
    return tally.operations, values[result]


def tally_of_recoder(numbers, recoder, k, trace_zero):
    tally, registers, last_sum = Tally(numbers), {0: 0, None: None}, None
    code, result = recoder.instructions(k, trace_zero)
    instructions = [*zip(*[iter(array("I", code))] * 5, strict=True)][::-1]
    while instructions:
        operation, argument = OPERATIONS[instructions[-1][0]], instructions[-1][4]
        count, argument = (argument, 0) if operation in BATCHED_OPERATIONS else (1, argument)
        batch = [instructions.pop() for _ in range(count)]
        arity = 1 + operation.startswith("add")
        operands = [registers[r] for each in batch for r in each[2 : 2 + arity]]
        found = tally.take(operation, argument, operands, count)
        registers.update(zip((each[1] for each in batch), found, strict=True))
        last_sum = batch[0][1] if operation == "add" else last_sum
    total = registers[result]
    terms = recoder.terms(k, trace_zero)
    if terms and not trace_zero:  # the loop first makes the trace affine
        [registers[last_sum]] = tally.take("normalise", 0, [registers[last_sum]])
    for shifts, entry, _, negative in terms:
        if shifts:
            [total] = tally.take("double", shifts, [total])
        if entry is not None:
            [term] = tally.take("negate", 0, [registers[entry]]) if negative else [registers[entry]]
            [total] = [term] if total is None else tally.take("add", 0, [total, term])
    return tally.operations, total


def check(E, scalars, method, **options):
    """Both for points of trace zero and for the others, where the method tells them apart."""
    facts = E.engine.facts
    choice = choose(facts, 1, method, options)
    recoder = RECODERS[method](E.engine.dispatcher.kernels, choice.law, **choice.options)
    ways = [choice, choice.for_any_point()] if choice.listed.for_any_point else [choice]
    for k, way in product(scalars, ways):
        group, numbers = Recorder(facts), {}
        result = way.function(group, group.input, k, **way.options)
        expected = tally_of_steps(numbers, group.steps, result and result.number)
        found = tally_of_recoder(numbers, recoder, k, way is choice)
        assert found == expected, (E, k, method, way.options)


def scalars_for(E, rng, count):
    N = E.engine.facts.ring.curve_order(E.engine.facts.degree)
    drawn = (rng.randrange(-N, N) >> rng.choice([0, 0, N.bit_length() // 2]) for _ in range(count))
    return [0, -1, 2, N, N // 2, 1 - 2 * N, -(N**3) // 7, *drawn]


def partition(m, rng):
    """At most 8 groups if m is up to 32, and none of more than 5."""
    sizes = []
    while left := m - sum(sizes):
        sizes.append(min(left, rng.randint(min(4, -(-m // 8)), 5)))
    return sizes


def check_all(E, rng, count):
    scalars = scalars_for(E, rng, count)
    for method in BASE_PHI:
        if method not in ENUMERATING or E.engine.facts.q < 2**9:
            width = {"w": rng.randint(1, 5)} if method.startswith("proposal") else {}
            check(E, scalars, method, **width)
    groups = partition(E.engine.facts.degree, rng)
    for recoding in RECODINGS[len(groups) > 8 :]:
        few = scalars[-2:] if recoding == "greedy" and len(groups) > 4 else scalars
        check(E, few, rng.choice(COMBS), groups=groups, recoding=recoding)


def test_the_papers_methods_and_those_of_auto_have_a_recoder():
    windows = ["cyclic-window", "signed-window", "signed-binary", "sliding-window", "2^w-ary"]
    needed = {"binary", "wnaf", "tau-naf", "glv", *windows, *COMBS, *BASE_PHI}
    assert needed <= {*RECODERS} <= {*METHODS}


@pytest.mark.parametrize("name", ["kobayashi-7", "kobayashi-13", "lee-chee-e1", "k-163"])
def test_the_same_operations_on_the_catalogue(name):
    check_all(oefec.curve(name), Random(name), 2 if name == "k-163" else 6)


def test_the_same_operations_over_bits(E):
    rng = Random(1)
    scalars = [*range(-12, 13), 2**64, 2**64 - 1, -(2**200) - 1, 3**700, rng.getrandbits(200)]
    check(E, scalars, "binary")
    for w in 2, 3, 4, 7:
        check(E, scalars, "2^w-ary", w=w)


def test_the_same_operations_where_the_program_outgrows_the_stack():
    E = oefec.curve("lee-chee-e1")
    for method in ENUMERATING:
        check(E, [3**109], method)
    check(E, [3**109], "proposal-2", w=10)


def one_for_each_trace(F):
    """Over the prime field."""
    p, found = F.characteristic(), {}
    for invariants in product(range(p), repeat=5 if p <= 3 else 2):
        try:
            E = EllipticCurve(F, list(invariants))
        except ValueError:
            continue
        found.setdefault(E.engine.facts.ring.t, E)
    return [*found.values()]


@pytest.mark.parametrize(("p", "m"), [(2, 2), (2, 9), (3, 4), (5, 3), (7, 2)])
def test_the_same_operations_on_tiny_fields(p, m):
    """There expansions go round in cycles, and a power of phi is often the identity."""
    curves, rng = one_for_each_trace(GF(p, m)), Random(p + m)
    assert len(curves) == 2 * int(2 * p**0.5) + 1
    for E in curves:
        check_all(E, rng, 5)


@pytest.mark.parametrize("n", [6, 128])
def test_the_same_operations_where_phi_has_a_double_root(n):
    """Expansions are longest there."""
    F = GF(2, n)
    w = next(a for i in range(2, 99) if (a := F.from_integer(i) ** ((2**n - 1) // 3)) != 1)
    curves = [
        EllipticCurve(F, [0, 0, 1, *rest]) for rest in product([0, 1, w], repeat=2) if w in rest
    ]
    curves.append(EllipticCurve(F, [0, w, 1, w * w, w]))
    curves.append(EllipticCurve(F, [0, w, 1, w * w, 1]))
    by_trace = {E.engine.facts.ring.t: E for E in curves}
    for t in -4, 4:
        check_all(by_trace[t], Random(n), 2)


@pytest.mark.parametrize(("p", "m"), [(2**64 - 59, 2), (2**64 - 59, 5), (2**52 - 47, 3)])
def test_the_same_operations_with_digits_of_a_whole_word(p, m):
    curves = [EllipticCurve(GF(p, m), [-3, b]) for b in (1, 3, 4, 5, 6)]
    by_sign = {E.engine.facts.ring.t > 1: E for E in curves}
    assert len(by_sign) == 2
    for E in by_sign.values():
        check_all(E, Random(m), 2)


LAWS = [
    {},
    {"coordinates": "affine"},
    {"coordinates": "jacobian"},
    {"doubling": "chained"},
    {"doubling": "adachi-hirata"},
]


@pytest.mark.parametrize(
    ("field", "equation", "laws"),
    [
        ((5, 2), [1, 1], LAWS),
        ((7, 3), [1, 2, 3, 4, 6], LAWS),
        ((251, 5), [2, 9], LAWS),
        ((2, 7), [1, 1, 0, 0, 1], [*LAWS[:2], {"frobenius": "table"}]),
        ((2, 5), [0, 0, 1, 1, 0], LAWS[:1]),
    ],
)
def test_products_agree_with_pari_on_every_kind_of_point(field, equation, laws):
    E, rng = EllipticCurve(GF(*field), equation), Random(1)
    to_pari, times = in_pari(E)
    general = [E.random_point(rng) for _ in range(3)]
    points = [E(0), *general, general[0].trace(), general[1] - general[1].frobenius()]
    assert any(P.trace() for P in general)
    for P, k in product(points, scalars_for(E, rng, 4)):
        expected = times(k, P)
        for method, law in product(["binary", "2^w-ary", *COMBS, *BASE_PHI], laws):
            unknown = E(*P.xy()) if P else P
            assert to_pari(unknown.multiply(k, method, **law)) == expected, (P, k, method, law)


def test_a_request_that_was_kept_lets_no_other_through(E):
    P, k = E.generator(), 3**100
    groups = [4, E.engine.facts.degree - 4]
    for _ in range(2):
        assert P.multiply(k, "proposal-2", w=4) == P.multiply(k, "lim-lee", groups=groups) == k * P
    with pytest.raises(TypeError):
        P.multiply(k, "proposal-2", w=4.0)
    with pytest.raises(TypeError):
        P.multiply(k, "lim-lee", groups=[4.0, groups[1]])
    groups[0] = 3
    with pytest.raises(ValueError, match="add up"):
        P.multiply(k, "lim-lee", groups=groups)
    with count_operations() as counted:
        P.multiply(k, "proposal-2", w=4)
    assert counted.field.mul == oefec.plan(E, k, "proposal-2", w=4).cost().field.mul
