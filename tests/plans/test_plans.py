"""Plans: their proofs, users' own methods, and the recoders in C."""

import pickle
from dataclasses import dataclass
from functools import partial, update_wrapper
from itertools import product, zip_longest
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from support import BASE_PHI, IS_THOROUGH, PATHS, curve_on, curves, field_parameters, scalars

import oefec
from oefec import GF, EllipticCurve, Group, count_operations
from oefec._core._native import OPERATIONS, Program
from oefec.backends.assembly import assemble, words
from oefec.backends.recoders import RECODERS
from oefec.engine.choice import choose
from oefec.explore.pari_bridge import PariField, pari
from oefec.integers.recoding.tau_naf import representatives
from oefec.methods.conjugates import signed_conjugate
from oefec.methods.cyclic_window import table_points
from oefec.methods.double_and_add import binary, odd_multiples
from oefec.methods.koblitz import alpha_points
from oefec.methods.registry import METHODS
from oefec.methods.trace import trace
from oefec.methods.windows import levelled_odd_multiples
from oefec.plans import endomorphisms
from oefec.plans.steps import Recorder, replay
from oefec.plans.unfolding import _DigitGroup, windows_of

NORMALISE, ADD_AFFINE = map(OPERATIONS.index, ("normalise", "add_affine"))


def frobenius_binary(group, P, k, reduce="trace"):
    """A user's method: plain double-and-add over all the base-phi digits at once."""
    assert isinstance(group, Group)
    digits = oefec.expand(group.curve, k, reduce=reduce)
    total = group.zero
    for bit in reversed(range(max(map(abs, digits), default=0).bit_length())):
        total = group.double(total)
        for i, digit in enumerate(digits):
            if abs(digit) >> bit & 1:
                total = (group.add if digit > 0 else group.subtract)(total, group.frobenius(P, i))
    return total


def reduced_modulo(modulus):
    def method(group, P, k):
        total = group.zero
        for bit in f"{k % modulus:b}":
            total = group.add(group.double(total), P if bit == "1" else group.zero)
        return total

    return method


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("coordinates", ["mixed", "jacobian", "affine", "lim-hwang"])
def test_a_users_method_is_proved_counted_and_run(E, path, coordinates):
    E, k = curve_on(path, E), 3**100
    G, R = E.generator(), E.random_point(1)
    plan = oefec.plan(E, k, frobenius_binary, coordinates=coordinates)
    assert plan.verify()
    assert plan.requires == "trace zero"
    assert plan.run(G) == G.multiply(k, frobenius_binary) == k * G
    with count_operations() as ops:
        plan.run(G)
    assert ops == plan.cost()
    with pytest.raises(ValueError, match="trace zero"):
        R.multiply(k, frobenius_binary)
    assert R.multiply(k, frobenius_binary, reduce="full") == k * R


def test_what_the_built_in_plans_require(E):
    k, R = 7**65, E.random_point(1)
    over_digits = [
        "cyclic-window",
        "signed-binary",
        "lim-lee",
        "lim-lee-si",
        "cyclic-window-search",
        "cyclic-window-lookahead",
    ]
    over_digits += [name for name in BASE_PHI if name in E.methods()]
    for name in E.methods():
        expected = "trace zero" if name in over_digits else "nothing"
        assert oefec.plan(E, k, name).requires == expected
    for name in over_digits:
        assert oefec.plan(E, k, name, reduce="full").requires == "nothing"
    assert oefec.plan(E, k, reduced_modulo(E.subgroup_order())).requires == "trace zero"
    assert oefec.plan(E, k**2, reduced_modulo(E.order())).requires == "nothing"
    for call in (
        oefec.plan(E, k, "cyclic-window").run,
        lambda P: P.multiply(k, "cyclic-window", reduce="trace"),
    ):
        with pytest.raises(ValueError, match="trace zero"):
            call(R)


def test_a_plan_that_needs_prime_order_checks_for_it():
    """Here the trace-zero group is 6637 times as large as the prime subgroup."""
    E, k = EllipticCurve(GF(2**29 - 3, 7), [2, 0]), 7**80
    plan = oefec.plan(E, k, reduced_modulo(E.subgroup_order()))
    R = E.random_point(1)
    assert plan.requires == "prime order"
    assert plan.run(E(E.generator().xy())) == k * E.generator()
    with pytest.raises(ValueError, match="prime order"):
        plan.run(R - R.frobenius())


def test_a_composite_subgroup_is_not_taken_for_a_prime_one():
    whole, k = EllipticCurve(GF(2**29 - 3, 7), [2, 0]), 7**99
    prime, R, G = whole.subgroup_order(), whole.random_point(1), whole.generator() + whole(0, 0)
    E = EllipticCurve(whole.base_field(), whole.a_invariants(), generator=G.xy())
    plan = oefec.plan(E, k, reduced_modulo(2 * prime))
    assert (E.subgroup_order(), plan.requires) == (2 * prime, "subgroup")
    assert plan.run(E(G.xy())) == k * E.generator()
    with pytest.raises(ValueError, match="subgroup's order"):
        plan.run(E(R.xy()))
    with pytest.raises(ValueError, match="is wrong"):
        E.generator().multiply(5 * prime, reduced_modulo(prime))
    assert len(oefec.compare(E, scalars=2)) == 1 + len(E.methods())


def test_proofs_on_a_curve_too_large_to_count():
    F = GF(2**89 - 1)
    bare = EllipticCurve(F, [1, 5])
    order = int(pari().ellcard(PariField(F).curve(bare)))
    E, k = EllipticCurve(F, [1, 5], order=order), 5**70
    assert E.cofactor() > 1
    assert oefec.plan(E, k, reduced_modulo(order)).requires == "nothing"
    assert oefec.plan(E, k, reduced_modulo(E.subgroup_order())).requires == "prime order"
    assert not oefec.plan(E, k, reduced_modulo(order + 1)).verify()
    with pytest.raises(ValueError, match="pass order="):
        bare.random_point(1).multiply(k, reduced_modulo(order))


def test_a_wrong_method_is_refused(E):
    def off_by_phi(group, P, k):
        return group.add(frobenius_binary(group, P, k - 1), group.frobenius(P))

    plan = oefec.plan(E, 3**90, off_by_phi)
    assert (plan.verify(), plan.requires) == (False, None)
    with pytest.raises(ValueError, match="off_by_phi is wrong"):
        E.generator().multiply(3**90, off_by_phi)
    with pytest.raises(ValueError, match="returned None"):
        E.generator().multiply(5, lambda group, P, k: None)


def test_a_method_cannot_use_points_from_elsewhere(E):
    with pytest.raises(TypeError, match=r"group\.add"):
        oefec.plan(E, 2, lambda group, P, k: P + P)
    kept = []
    oefec.plan(E, 2, lambda group, P, k: kept.append(group.double(P)))
    for foreign in kept[0], E.generator(), 3:
        with pytest.raises(TypeError, match="only its P"):
            oefec.plan(E, 3, lambda group, P, k, Q=foreign: group.add(P, Q))


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("coordinates", ["mixed", "jacobian", "affine", "lim-hwang"])
def test_shared_inversions_take_any_operands(E, path, coordinates):
    def method(group, P, k):
        two, minus = group.double(P), group.negate(P)
        pairs = [(P, P), (two, P), (P, minus), (group.zero, two), (two, group.add(P, P))]
        a, b, zero, c, d = group.add_affine(pairs)
        e, none, f = group.normalise([group.add(a, b), group.zero, group.add(zero, c)])
        assert none is group.zero
        return group.add(group.normalise(group.add(e, f)), group.add_affine([(zero, d)])[0])

    P = curve_on(path, E).random_point(1)
    assert P.multiply(11, method, coordinates=coordinates) == 11 * P


def test_the_worked_example_as_a_plan():
    """Equation (4) takes 3 + 4 additions and 3 doublings."""
    E = oefec.curve("kobayashi-7")
    G, N, p, t = E.generator(), E.subgroup_order(), 2**29 - 3, E.subfield_trace()
    roots = pari().polrootsmod(pari().Pol([1, -t, p]), N)
    eigenvalue = next(int(r.lift()) for r in roots if int(r.lift()) * G == G.frobenius())
    k = sum(c * eigenvalue**i for i, c in enumerate([4, 11, 7, 2, 3, 1, 0])) % N
    plan = oefec.plan(E, k, "cyclic-window", table_size=3)
    assert (plan.additions, plan.doublings) == (7, 3)
    phi = G.frobenius
    Q1, Q2, Q3 = G + phi(1), G + phi(2), G + phi(1) + phi(2)
    assert plan.run(G) == 2 * (2 * (2 * phi(1) + Q2) - Q3.frobenius(5)) - phi(3) - Q1.frobenius(6)


def check_digits(plan, w):
    """What the steps add up to, as coefficients of the powers of phi, against the plan's call."""
    E, k, call = plan.curve, plan.k, plan.digits_call
    assert call in repr(plan)
    digits, m = eval(call, {"oefec": oefec, "E": E, "k": k}), E.engine.facts.degree
    total = [0] * m
    if plan.result is not None:
        total = list(replay(plan.steps, plan.result, _DigitGroup(E.engine.facts), (1, *total[1:])))
    if "tau_naf" in call:
        ring, alphas = E.engine.facts.ring, representatives(E.engine.facts.ring, w)
        terms = [[c * u // abs(u) for c in alphas[abs(u) // 2]] if u else [0, 0] for u in digits]
        rest = [-c for c in total] + [0] * len(digits)
        for (i, term), j in product(enumerate(terms), (0, 1)):
            rest[i + j] += term[j]
        assert ring.in_ideal(ring.evaluate(rest), [ring.full_modulus(m)])
        shifts = [step for step in plan.steps if step.operation == "add"]
        assert len(shifts) == max(sum(map(bool, digits)) - 1, 0)
    elif "expand" in call:
        wrapped = [sum(digits[i::m]) for i in range(m)]
        [shift] = {c - d for c, d in zip_longest(wrapped, total)}
        if call != "oefec.expand(E, k)":
            assert shift == 0
        elif plan.requires == "nothing" and k.bit_length() > 100:
            assert shift % E.engine.facts.ring.curve_order(1) == 0
    else:
        assert total == [sum(d << i for i, d in enumerate(digits)), *[0] * (m - 1)]
        if plan.method in ("binary", "wnaf", "signed-window", "sliding-window"):
            windows = {
                win.shift: win.sign * win.entry[0]
                for win in windows_of(E.engine.facts, plan.recording)
            }
            assert windows == {i: d for i, d in enumerate(digits) if d}


@pytest.mark.parametrize(
    "method", ["auto", *(name for name, m in METHODS.items() if m.digits_call and name != "glv")]
)
def test_a_plan_shows_the_call_that_gives_its_digits(method):
    """The parts of "glv" are no digits in base phi; test_glv.py holds its call."""
    tried = [*map(oefec.curve, ["kobayashi-7", "lee-chee-e1", "k-163"])]
    applicable = [E for E in tried if method in ("auto", *E.methods())]
    assert applicable
    names = METHODS[method].option_names if method != "auto" else ()
    choices = [{}, *[{"reduce": "full"}] * ("reduce" in names), *[{"w": 3}] * ("w" in names)]
    for E, options, k in product(applicable, choices, [0, 3**101, -(7**99)]):
        plan = oefec.plan(E, k, method, **options)
        check_digits(plan, choose(E.engine.facts, k, method, dict(options)).options.get("w"))
        assert pickle.loads(pickle.dumps(plan)).digits_call == plan.digits_call


@pytest.mark.parametrize("method", ["binary", "wnaf", "montgomery-ladder", "proposal-1", "tau-naf"])
@pytest.mark.parametrize("short_bits", [8, 4096])
def test_a_proof_in_halves_equals_one_in_a_row(method, short_bits, monkeypatch):
    E = oefec.curve("k-163")
    plan = oefec.plan(E, -(3**500), method)
    given = E.engine.facts, endomorphisms.PlanRing(E.engine.facts, plan.steps), plan.steps
    whole = endomorphisms.multipliers_of(*given, plan.result, 1)
    monkeypatch.setattr(endomorphisms, "_RUN", 3)
    monkeypatch.setattr(endomorphisms, "_SHORT_BITS", short_bits)
    assert endomorphisms.multipliers_of(*given, plan.result, 1) == whole
    assert plan.verify()


def test_long_plans_are_proved_and_refuted():
    E, k = oefec.curve("p-256"), 3**9000
    assert oefec.plan(E, k, "wnaf").requires == "nothing"
    assert not oefec.plan(E, k, lambda group, P, k: binary(group, P, k ^ 1 << 7000)).verify()


@dataclass
class Reducing:
    reduce: str

    def __call__(self, group, P, k):
        return frobenius_binary(group, P, k, self.reduce)


class Plain:
    def __call__(self, group, P, k):
        return binary(group, P, k)


def test_callables_keep_their_names_and_options(E):
    full = partial(frobenius_binary, reduce="full")
    wrapped = update_wrapper(partial(frobenius_binary, reduce="full"), frobenius_binary)
    for method, options, name in [
        (frobenius_binary, {"coordinates": "affine"}, "frobenius_binary"),
        (frobenius_binary, {"reduce": "full"}, "frobenius_binary(reduce='full')"),
        (full, {}, "frobenius_binary(reduce='full')"),
        (wrapped, {}, "frobenius_binary(reduce='full')"),
        (full, {"reduce": None}, "frobenius_binary(reduce=None)"),
        (partial(lambda n, group, P, k: P, 2**20000), {}, "<lambda>(a 20,001-bit number)"),
        (Reducing("full"), {}, "Reducing(reduce='full')"),
        (Plain(), {}, "Plain"),
    ]:
        assert oefec.plan(E, 5, method, **options).method == name


def test_any_name_leaves_the_drawing_well_formed(E):
    method = Plain()
    method.__name__ = "a\x00\x1b<&\u03c6\ud800\uffff"
    plan = oefec.plan(E, 23, method)
    title = ElementTree.fromstring(plan.to_svg().encode("ascii"))[0].text
    assert title.startswith("Plan(a\\x00\\x1b<&\u03c6\\ud800\\uffff, k = 23")
    caption = ElementTree.fromstring(plan._repr_svg_())[2]
    assert " ".join(line.text for line in caption) == title


def as_expressions(steps, result):
    """With values renumbered as they appear, since the trace's steps may have been left out."""
    numbers = {None: None, 0: 0}
    for step in steps:
        numbers.update({value: len(numbers) + i for i, value in enumerate(step.results)})
    renamed = [(s.operation, [numbers[v] for v in s.operands], s.argument) for s in steps]
    return renamed, numbers[result]


def check_recoder(E, k, method, trace_zero, **options):
    """The recoder's table is recorded from Python; its main loop must be the Python method's."""
    choice = choose(E.engine.facts, k, method, options)
    group, extra = Recorder(E.engine.facts), {}
    if "w" in choice.options:
        makers = {"wnaf": odd_multiples, "tau-naf": alpha_points}
        make = makers.get(choice.name, levelled_odd_multiples)
        width = choice.options["w"] + (choice.name == "signed-window")
        kept, skipped = make(group, group.input, width), 0
    else:
        table = choice.options.get("table") or oefec.window_table(m=group.degree, L=0)
        kept = [trace(group, group.input)]
        skipped = len(group.steps) * trace_zero
        kept += map(table_points(group, group.input, table).get, table)
        extra = {"reduce": "trace" if trace_zero else "full"}
    register_of = assemble(group.steps, [P.number for P in kept]).register_of
    points = {register_of[P.number]: P for P in kept}
    if extra and not trace_zero:
        points[register_of[kept[0].number]] = group.normalise(kept[0])
    total, shift = group.zero, group.frobenius if choice.name == "tau-naf" else group.double
    recoder = RECODERS[choice.name](E.engine.dispatcher.kernels, choice.law, **choice.options)
    for shifts, entry, rotation, negative in recoder.terms(k, trace_zero):
        total = shift(total, shifts)
        if entry is not None:
            addend = signed_conjugate(group, -1 if negative else 1, rotation, points[entry])
            total = group.add(total, addend)
    plan = oefec.plan(E, k, choice.name, **choice.options, **extra)
    found = as_expressions(group.steps[skipped:], total and total.number)
    assert found == as_expressions(plan.steps, plan.result)


def test_recoders_emit_the_python_plan_on_the_catalogue(E):
    rng, N = Random(1), E.subgroup_order()
    edges = [0, 1, -1, 2**64, N, -N, E.order(), 2 * E.order() - 1, -(9**200)]
    drawn = range(60 if IS_THOROUGH else 15)
    for k in [*edges, *(rng.randrange(-N, N) >> rng.choice([0, 0, 90]) for _ in drawn)]:
        for trace_zero in True, False:
            check_recoder(E, k, "auto", trace_zero)
            check_recoder(E, k, "cyclic-window", trace_zero, table_size=rng.randrange(9))
            check_recoder(E, k, "signed-binary", trace_zero)
            check_recoder(E, k, "cyclic-window", trace_zero, table=[[1, -1, 1], [1, 0, 0, 1]])
        for method in "wnaf", "signed-window", "sliding-window":
            check_recoder(E, k, method, True, w=rng.randrange(2, 9))


@given(curves(field_parameters(bits=(2, 2, 3, 4, 16, 31, 33, 44)), subfield=1), scalars)
def test_recoders_emit_the_python_plan_on_drawn_curves(E, k):
    for scalar in k, k**5:
        check_recoder(E, scalar, "wnaf", True)
        for trace_zero in (True, False) if "cyclic-window" in E.methods() else ():
            check_recoder(E, scalar, "auto", trace_zero)
            check_recoder(
                E,
                scalar,
                "cyclic-window",
                trace_zero,
                table_size=min(3, E.engine.facts.degree // 4),
            )


@pytest.mark.parametrize("m", [2, 3, 4, 5, 8, 11, 13, 15])
def test_the_lookahead_recoder_emits_the_python_plan(m):
    """Without a table covers are long. The heavy entries leave carries for the plain bits."""
    rng = Random(m)
    E = EllipticCurve(GF({3: 2**64 - 59, 4: 2**61 - 1, 5: 5}.get(m, 1021), m), [1, 1])
    heavy = [[1, -1, 1, -1, 1, 0, -1][:m], [1, 1, 0, -1, -1, 1][:m]]
    for options in [{}, {"table_size": 0}, {"table": heavy}][: 1 if m > 11 else 3]:
        for k in 0, -1, *(rng.randrange(-E.order(), E.order()) for _ in range(4)):
            check_recoder(E, k, "cyclic-window-lookahead", rng.random() < 0.5, **options)


@pytest.mark.parametrize(("n", "a"), [(2, 0), (5, 1), (64, 0), (163, 1), (283, 0), (571, 0)])
def test_the_tau_adic_recoder_emits_the_python_plan(n, a):
    E, rng = EllipticCurve(GF(2, n), [1, a, 0, 0, 1]), Random(n)
    for k in 0, 1, -1, E.order(), *(rng.randrange(-(4**n), 4**n) >> 9 * i for i in range(20)):
        check_recoder(E, k, "tau-naf", True, w=rng.randrange(2, 8))


@pytest.mark.parametrize("name", ["lee-chee-e1", "lee-chee-e2", "lee-chee-e3"])
def test_recoders_emit_the_python_plan_over_composite_binary_fields(name):
    E, rng = oefec.curve(name), Random(name)
    for _ in range(20):
        check_recoder(E, rng.randrange(-E.order(), E.order()), "auto", rng.random() < 0.5)


@pytest.mark.parametrize(("p", "m"), [(2**52 - 47, 3), (2**64 - 59, 4)])
def test_recoders_emit_the_python_plan_for_wide_digits(p, m):
    E, rng = EllipticCurve(GF(p, m), [1, 1]), Random(p)
    for _ in range(100):
        check_recoder(E, rng.randrange(-E.order(), E.order()), "cyclic-window", rng.random() < 0.5)


@pytest.mark.parametrize(
    "instructions",
    [
        [99, 0, 0, 0, 0],
        ["add", 2, 0, 0, 0],
        ["add", 0, 0, 2, 0],
        ["frobenius", 0, 0, 0, 7],
        ["normalise", 1, 0, 0, 2],
        ["normalise", 1, 0, 0, 0],
        ["add_affine", 0, 0, 0, 1],
        ["add_affine", 1, 0, 0, 2, "add", 1, 0, 0, 1],
    ],
)
def test_the_kernel_refuses_a_malformed_program(instructions):
    instructions = [OPERATIONS.index(n) if isinstance(n, str) else n for n in instructions]
    with pytest.raises(ValueError, match="malformed"):
        Program(oefec.curve("kobayashi-7").engine.kernel, words(instructions), 2)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"method": "comb"}, ValueError, "cyclic-window"),
        ({"method": None}, ValueError, "unknown method"),
        ({"method": "binary", "w": 3}, TypeError, "no option 'w'"),
        ({"table_size": 3}, TypeError, "no option 'table_size'"),
        ({"method": "wnaf", "w": 1}, ValueError, "at least 2"),
        ({"method": "wnaf", "w": 99}, ValueError, "limited"),
        ({"method": "cyclic-window", "table_size": 9}, ValueError, "at most 8"),
        ({"method": "cyclic-window", "table_size": 1, "table": [1]}, TypeError, "not both"),
        ({"method": "cyclic-window", "table": oefec.window_table(m=5)}, ValueError, "for m = 5"),
        ({"method": "cyclic-window", "reduce": "half"}, ValueError, "reduce"),
        ({"coordinates": "polar"}, ValueError, "jacobian"),
        ({"doubling": "halving"}, ValueError, "repeated"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, error, message):
    with pytest.raises(error, match=message):
        oefec.curve("kobayashi-7").generator().multiply(5, **options)


def test_methods_that_do_not_apply_say_why():
    general = EllipticCurve(GF(13, 3), [1, "x"])
    assert {"binary", "wnaf", "signed-window", "sliding-window", "2^w-ary"} <= {*general.methods()}
    assert not {"cyclic-window", "lim-lee", "mbb", "tau-naf", "glv"} & {*general.methods()}
    with pytest.raises(ValueError, match="not defined over a proper subfield"):
        general.random_point(1).multiply(5, "cyclic-window")
    with pytest.raises(ValueError, match=r"not below 2\^64"):
        oefec.plan(EllipticCurve(GF(2**89 - 1, 2), [1, 5]), 5, "cyclic-window")
    for coefficients, remedy in ([1, 0, 0, 0, 1], "lopez-dahab"), ([0, 0, 1, 0, 1], "affine"):
        with pytest.raises(ValueError, match=f'use coordinates="{remedy}"'):
            oefec.plan(EllipticCurve(GF(2, 5), coefficients), 5, coordinates="jacobian")
