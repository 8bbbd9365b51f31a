"""Ways of doubling, the ladder, the windows and the combs."""

from itertools import product
from random import Random
from statistics import fmean

import pytest
from hypothesis import assume, given
from support import (
    CPU_PATHS,
    PATHS,
    counted,
    curve_on,
    curves,
    field_on,
    field_parameters,
    half_the_examples,
    in_pari,
    m_s_i,
    one_of_each_orbit,
    quick_methods,
    scalars,
    seeds,
    share_of,
)

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari
from oefec.integers.recoding.comb import RECODINGS, choose_groups
from oefec.integers.recoding.naf import naf_blocks
from oefec.papers.cost_model import FITTED_GROUPS

DIRECT = ["mueller", "sakai-sakurai", "algorithm-a", "algorithm-b", "adachi-hirata"]
DOUBLINGS = ["auto", "repeated", "chained", *DIRECT]
above_3 = field_parameters(bits=(3, 4, 8, 16, 31, 64), most=6).filter(lambda f: f[0] > 3)
long_primes = field_parameters(bits=(65, 128, 160, 192, 256, 384, 521), most=2)


@half_the_examples
@given(curves(above_3 | long_primes), seeds, scalars)
def test_every_doubling_on_drawn_curves(E, seed, k):
    (image, times), rng = in_pari(E), Random(seed)
    P, runs = E.random_point(rng), (0, 1, 2, 3, rng.randrange(4, 13))
    doubles, multiple = [times(2**n, P) for n in runs], times(k, P)
    for path, doubling in product(PATHS, DOUBLINGS):
        Q = curve_on(path, E)(P)
        assert [image(Q.double(n, doubling)) for n in runs] == doubles, (path, doubling)
        if path != "python" or abs(k) < 2**40:
            method, w = rng.choice(["sliding-window", "2^w-ary", "wnaf"]), rng.randint(2, 6)
            assert image(Q.multiply(k, method, w=w, doubling=doubling)) == multiple, (
                path,
                doubling,
            )


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("p", "m", "coefficients"),
    [(31, 1, [1, 0]), (31, 1, [-1, 0]), (47, 1, [-3, 0]), (7, 2, [1, 0]), (23, 1, [1, 2, 3, 4, 5])],
)
def test_runs_that_meet_a_point_of_order_2(path, p, m, coefficients):
    E = EllipticCurve(field_on(path, p, m), coefficients)
    image, times = in_pari(E)
    assert E.order() % 2 == 0
    for P, n in share_of(path, product(one_of_each_orbit(E), range(7))):
        expected = times(2**n, P)
        assert image(P.double(n, coordinates="affine")) == expected
        for doubling in DOUBLINGS:
            assert image(P.double(n, doubling)) == expected, (P, n, doubling)


@pytest.mark.parametrize(
    ("method", "table"),
    [
        ("sliding-window", [(0, 0, 0), (4, 3, 2), (16, 7, 3), (38, 13, 4), (80, 23, 5)]),
        ("2^w-ary", [(2, 2, 1), (11, 6, 3), (33, 12, 4), (85, 24, 5), (187, 46, 6)]),
    ],
)
def test_windows_in_each_case(method, table):
    E, k = oefec.curve("p-192"), Random(1).getrandbits(192)
    (image, times), P = in_pari(E), E.generator()
    for w, case in product(range(2, 7), (1, 2, 3)):
        assert m_s_i(oefec.plan(E, 1, method, w=w, case=case).cost()) == table[w - 2]
        assert image(P.multiply(k, method, w=w, case=case)) == times(k, P)


def test_repeated_doubling_is_affine_and_the_default_is_not():
    P = EllipticCurve(GF(65537, 4), [1, 5]).random_point(1)
    assert m_s_i(counted(P.double, 3)) == (13, 17, 1)
    assert m_s_i(counted(P.double, 3, "repeated")) == (6, 6, 3)


@pytest.mark.parametrize("method", ["signed-window", "sliding-window", "2^w-ary"])
def test_no_width_is_the_default_width(method):
    E = oefec.curve("p-192")
    assert oefec.plan(E, 3**50, method, w=None) == oefec.plan(E, 3**50, method, w=4)


@given(scalars)
def test_blocks_of_the_naf_are_cut_from_the_top(k):
    for width, largest in zip(range(2, 7), (2, 5, 10, 21, 42), strict=True):
        blocks, total = naf_blocks(k, width), 0
        for length, value in blocks:
            total = (total << length) + value
            assert abs(value) <= largest
        assert total == k
        assert all(length == width for length, _ in blocks[:-1])


@pytest.mark.parametrize("name", ["lim-hwang-7", "lim-hwang-montgomery", "lee-3k", "secp256k1"])
def test_counts_are_the_plans_for_every_method_and_law(name):
    E, k = oefec.curve(name), 3**31
    laws = [{}, {"coordinates": "lim-hwang"}, *({"doubling": d} for d in DOUBLINGS[1:])]
    cases = [(method, {}) for method in quick_methods(E)] + [("wnaf", law) for law in laws]
    for method, law in cases:
        plan = oefec.plan(E, k, method, **law)
        ops = counted(E.generator().multiply, k, method, **law)
        assert ops == plan.cost(), (method, law)
        assert (ops.curve.add + ops.curve.add_mixed, ops.curve.double) == (
            plan.additions,
            plan.doublings,
        )


def check_ladder(E, P, k):
    image, times = in_pari(E)
    expected = times(k, P)
    assert image(P.multiply(k, "montgomery-ladder")) == expected
    if P:
        x = E.multiply_x(k, P.xy()[0])
        assert x is None if expected == [0] else PariField(x.parent()).element(x) == expected[0]


@half_the_examples
@given(above_3 | long_primes | field_parameters(bits=(2,), most=5), seeds, scalars)
def test_the_ladder_on_drawn_montgomery_curves(parameters, seed, k):
    F, rng = GF(*parameters), Random(seed)
    A, B, r = (F.random_element(rng) for _ in range(3))
    assume(F.characteristic() > 2 and B and A**2 - 4)
    c2, c1 = A / B, B**-2  # y^2 = x^3 + c2 x^2 + c1 x, with x moved by r
    E = EllipticCurve(F, [0, c2 + 3 * r, 0, c1 + (2 * c2 + 3 * r) * r, ((r + c2) * r + c1) * r])
    A, B = E.montgomery_form()
    assert E.j_invariant() == 256 * (A**2 - 3) ** 3 / (A**2 - 4)
    for path in PATHS if abs(k) < 2**60 else CPU_PATHS:
        check_ladder(curve_on(path, E), curve_on(path, E).random_point(seed), k)


@pytest.mark.parametrize("q", [3, 5, 7, 9, 11, 13])
def test_a_montgomery_form_is_found_exactly_where_there_is_one(q):
    """Against the curves B v^2 = u^3 + A u^2 + u themselves: j and the group tell them apart."""
    F = GF(q)

    def invariants(E):
        return E.j_invariant(), str(pari().ellgroup(PariField(F).curve(E)))

    four = 4 % F.characteristic()
    pairs = [(A, B) for A, B in product(F, F) if B and four != A**2]
    forms = {(A, B): invariants(EllipticCurve(F, [0, A / B, 0, B**-2, 0])) for A, B in pairs}
    for a2, a4, a6 in product([0, 1], F, F):
        try:
            E = EllipticCurve(F, [1, a2, 1, a4, a6])
        except ValueError:
            continue
        if "montgomery-ladder" in E.methods():
            assert forms[E.montgomery_form()] == invariants(E)
        else:
            assert invariants(E) not in forms.values()


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("q", "coefficients"),
    [(31, [1, 0]), (17, [-1, 0]), (9, [0, 1, 0, 2, 0]), (23, [2, 0, 2, 5, 4])],
)
def test_the_ladder_on_all_of_a_tiny_curve(path, q, coefficients):
    E = EllipticCurve(field_on(path, q), coefficients)
    for P, k in share_of(path, product(E.points(), range(-3, E.order() + 2))):
        check_ladder(E, P, k)


def test_the_ladder_on_the_twist_and_across_kernel_calls():
    E = oefec.curve("lim-hwang-montgomery")
    check_ladder(E, E.random_point(1), -(3**3000))
    x = next(x for x in E.base_field() if not E.engine.equation.right_side(x).is_square())
    twist_order = 2 * E.base_field().order() + 2 - E.order()
    assert E.multiply_x(twist_order, x) is None
    assert E.multiply_x(twist_order + 1, x) == x


@given(seeds)
def test_every_comb_adds_up_to_its_digits(seed):
    rng = Random(seed)
    groups = [rng.randint(1, 4) for _ in range(rng.randint(1, 4))]
    bound = 2 ** rng.randrange(12)
    digits = [rng.randint(-bound, bound) for _ in range(sum(groups))]
    for recode in RECODINGS.values():
        columns, dropped = recode(digits, groups)
        terms = [(sign << j, subset) for j, column in enumerate(columns) for sign, subset in column]
        assert digits == [
            dropped + sum(weight for weight, subset in terms if subset >> i & 1)
            for i in range(len(digits))
        ]


@pytest.mark.parametrize(
    ("m", "bits", "table", "means"),
    [
        (7, 28, 15, {"plain": 49.8, "greedy": 38.5}),
        (11, 16, 13, {"plain": 53.0, "greedy": 39.1}),
        (13, 14, 14, {"plain": 56.8, "greedy": 41.9}),
    ],
)
def test_combs_take_the_known_additions(m, bits, table, means):
    """The means are those of another sample, and the two standard errors add up to 0.2."""
    rng, groups = Random(m), FITTED_GROUPS[m]
    samples = [[rng.getrandbits(bits) for _ in range(m)] for _ in range(300)]

    def additions(name, extra=()):
        combs = (RECODINGS[name]([*s, *extra], groups + (1,) * len(extra)) for s in samples)
        return fmean(sum(map(len, comb.columns)) - 1 for comb in combs)

    # A further digit of zero keeps "plain" from shifting the others, which saves about three.
    assert additions("plain", [0]) == pytest.approx(means["plain"], abs=0.6)
    assert additions("greedy") == pytest.approx(means["greedy"], abs=0.6)
    assert means["greedy"] < additions("complement") < additions("plain")
    E = oefec.curve(f"lim-hwang-{m}")
    for method, inversions in ("lim-lee", table), ("lim-lee-si", 2):
        plan = oefec.plan(E, 1, method, groups=groups)
        assert (plan.additions, plan.cost().field.inv) == (table, inversions)


@pytest.mark.parametrize("m", [7, 11, 13])
def test_the_default_groups_take_fewer_additions_than_the_fitted(m):
    E, rng = oefec.curve(f"lim-hwang-{m}"), Random(m)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(20)]
    default, fitted = (
        fmean(oefec.plan(E, k, "lim-lee", groups=groups).additions for k in scalars)
        for groups in (None, FITTED_GROUPS[m])
    )
    assert default < fitted


def test_the_default_groups():
    assert [choose_groups(m) for m in (1, 2, 3, 4, 7)] == [(1,), (2,), (3,), (2, 2), (3, 2, 2)]
    assert (choose_groups(19), choose_groups(27)) == ((3,) * 3 + (2,) * 5, (3,) * 9)


@pytest.mark.parametrize("path", CPU_PATHS)
def test_combs_with_other_groups_and_recodings(path):
    E, k = curve_on(path, oefec.curve("lim-hwang-7")), -(5**70)
    image, times = in_pari(E)
    for P, method, groups, recoding in product(
        [E.generator(), E.random_point(1)],
        ["lim-lee", "lim-lee-si"],
        [[7], [1] * 7, [2, 5]],
        RECODINGS,
    ):
        assert image(P.multiply(k, method, groups=groups, recoding=recoding)) == times(k, P)


def test_bad_requests_are_refused_with_the_cause():
    E = oefec.curve("lim-hwang-13")
    P, ternary = E.generator(), EllipticCurve(GF(27), [2, 2]).random_point(1)
    for call, error, message in [
        (lambda: P.double(2, "halving"), ValueError, "algorithm-b"),
        (lambda: P.double(2, "algorithm-a", coordinates="jacobian"), ValueError, "in affine"),
        (lambda: ternary.double(2, "algorithm-a"), ValueError, "above 3"),
        (lambda: ternary.multiply(5, "2^w-ary", case=3), ValueError, "use case=1"),
        (lambda: P.multiply(5, "wnaf", coordinates="x-only"), ValueError, "montgomery-ladder"),
        (lambda: P.multiply(5, "2^w-ary", case=4), ValueError, "limited to 3"),
        (lambda: P.multiply(5, "2^w-ary", case=1, doubling="mueller"), TypeError, "not both"),
        (lambda: P.multiply(5, "sliding-window", w=1), ValueError, "at least 2"),
        (lambda: P.multiply(5, "lim-lee", groups=[4, 3]), ValueError, "m = 13"),
        (lambda: P.multiply(5, "lim-lee", groups=[13]), ValueError, "limited to 10"),
        (lambda: P.multiply(5, "lim-lee", groups=3), TypeError, "list of sizes"),
        (lambda: P.multiply(5, "lim-lee", groups=[1] * 13, recoding="greedy"), ValueError, "8 gr"),
        (lambda: oefec.plan(oefec.curve("p-192"), 5, "montgomery-ladder"), ValueError, "order 2"),
        (EllipticCurve(GF(8), [1, 0, 0, 0, 1]).montgomery_form, ValueError, "odd p"),
        (oefec.curve("p-192").montgomery_form, ValueError, "no Montgomery form"),
    ]:
        with pytest.raises(error, match=message):
            call()
