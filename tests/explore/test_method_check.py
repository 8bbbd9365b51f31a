"""`check_method` finds the least scalar that a method gets wrong."""

import sys

import pytest

import oefec
from oefec import GF, EllipticCurve, check_method

TINY, MEDIUM = EllipticCurve(GF(211), [1, 5]), EllipticCurve(GF(1021, 3), [1, 5])
N = MEDIUM.subgroup_order()


def wrong_where(is_wrong):
    return lambda group, P, k: group.multiply(P, k + is_wrong(k), "binary")


@pytest.mark.parametrize(
    ("E", "is_wrong", "first"),
    [
        (TINY, lambda k: k in (173, 190), 173),
        (MEDIUM, lambda k: k % 50 == 7, 7),
        (MEDIUM, lambda k: k == 0, 0),
        (MEDIUM, lambda k: k == N - 1, N - 1),
        (MEDIUM, lambda k: k == MEDIUM.order(), MEDIUM.order()),
        (MEDIUM, lambda k: k == 2**32 - 1, 2**32 - 1),
        (MEDIUM, lambda k: k < -2, -3),
    ],
)
def test_the_least_failing_scalar_is_named(E, is_wrong, first):
    with pytest.raises(ValueError, match=f"fails for k = {first}: its steps"):
        check_method(wrong_where(is_wrong), E, scalars=0)


def test_the_sample_finds_what_no_edge_does_and_follows_the_seed():
    method, messages = wrong_where(lambda k: 2000 < k < N // 2 - 1 and k % 50 == 3), []
    assert check_method(method, MEDIUM, scalars=0).requires == "nothing"
    for seed in 0, 0, 1:
        with pytest.raises(ValueError, match=r"k = \d+[05]3:") as failure:
            check_method(method, MEDIUM, seed=seed)
        messages.append(str(failure.value))
    assert messages[0] == messages[1] != messages[2]


def test_a_method_that_passes_says_what_was_proved():
    seen = set()

    def own(group, P, k, *, w):
        seen.add(k)
        return group.multiply(P, k % group.curve.subgroup_order(), "wnaf", w=w)

    check = check_method(own, TINY, negative=False, w=3)
    assert (check.method, check.scalars, check.is_exhaustive) == ("own(w=3)", len(seen), True)
    assert (min(seen), {*range(TINY.order() + 1)} <= seen) == (0, True)
    assert (check.requires, "prime order" in repr(check)) == ("prime order", True)
    window = check_method("cyclic-window", MEDIUM, scalars=5)
    assert (window.requires, window.is_exhaustive) == ("trace zero", False)


def test_a_method_that_raises_or_never_ends_fails_too():
    def endless(group, P, k):
        while k:
            k >>= 1

    tracer = sys.gettrace()
    with pytest.raises(ValueError, match=r"k = -1: it has not ended.*negative=False"):
        check_method(lambda g, P, k: endless(g, P, k) or g.multiply(P, k), TINY, most_lines=999)
    assert sys.gettrace() is tracer
    with pytest.raises(ValueError, match="k = 3: it raised IndexError"):
        check_method(lambda group, P, k: [group.zero, P, group.double(P)][k], TINY)
    with pytest.raises(TypeError, match="no option"):
        check_method("wnaf", TINY, width=3)
    with pytest.raises(TypeError, match="a method and then"):
        check_method(TINY, "wnaf")


def test_no_order_is_needed(without_pari):
    E = EllipticCurve(GF(2**89 - 1), [1, 5])
    assert not oefec.check_method("binary", E, scalars=2, negative=False).is_exhaustive


@pytest.mark.parametrize("step", [lambda R: R + R, lambda R: 2 * R, lambda R: -R])
def test_an_operator_on_the_zero_names_the_calls_to_use(step):
    def method(group, P, k):
        return step(group.zero)

    curve = oefec.curve("p-192")
    with pytest.raises(ValueError, match=r"group\.zero is None.*use group\.add"):
        oefec.check_method(method, curve)
    with pytest.raises(TypeError, match=r"use group\.add"):
        curve.generator().multiply(5, method)
