"""What a lecture shows: the divisions of an expansion, and the values of a plan's steps."""

import pickle
from itertools import product

import pytest

import oefec
from oefec import GF, EllipticCurve

SMALL = EllipticCurve(GF(7, 5), [1, 3])


@pytest.mark.parametrize(
    "E", [SMALL, EllipticCurve(GF(2, 5), [1, 1, 0, 0, 1]), EllipticCurve(GF(3, 4), [2, 1])]
)
def test_each_line_is_a_division_and_the_lines_give_the_digits(E):
    phi, m, checked = oefec.phi(E), E.base_field().degree(), 0
    options = product(
        (0, 1, -77, 12345, 3**20), ("full", "trace", None), ("signed", "nonnegative"), (True, False)
    )
    for k, reduce, digits, wrap in options:
        try:
            expected = oefec.expand(E, k, reduce, digits, wrap=wrap)
        except ValueError:  # non-negative digits may never end
            continue
        working = oefec.expand(E, k, reduce, digits, wrap=wrap, steps=True)
        remainders = [*(step.remainder for step in working), 0 * phi]
        for step, following in zip(working, remainders[1:], strict=True):
            assert step.remainder + step.carried == step.digit + phi * following
        modulus = (phi**m - 1) / (phi - 1 if reduce == "trace" else 1)
        assert remainders[0] == k if reduce is None else (remainders[0] - k) % modulus == 0
        last = {step.place: step.digit for step in working}
        shifts = {[*expected, *[0] * 99][i] - last.get(i, 0) for i in range(max(m, len(last)))}
        assert working.digits == expected
        assert shifts == {0} or (digits == "nonnegative" and len(shifts) == 1)
        assert shifts == {0} or f"Then {shifts.pop()} is added" in repr(working)
        checked += 1
    assert checked > 40


def test_the_working_of_a_tau_naf():
    working = oefec.tau_naf(oefec.curve("k-163"), 9, steps=True)
    assert [(step.remainder.x, step.remainder.y, step.digit) for step in working] == [
        *((9, 0, 1), (4, -4, 0), (-2, -2, 0), (-3, 1, -1), (0, 1, 0), (1, 0, 1))
    ]
    assert r"$4 - 4\,\phi $" in working.to_latex()
    assert pickle.loads(pickle.dumps(working)) == working
    wide = oefec.tau_naf(oefec.curve("k-163"), 100, 4, steps=True)
    assert (wide[0].remainder, "stands for" in repr(wide)) == (100, True)


@pytest.mark.parametrize("method", [*SMALL.methods(), "auto"])
def test_each_value_of_a_trace_is_the_multiple_beside_it(method):
    P, phi = SMALL.generator(), oefec.phi(SMALL)
    plan = oefec.plan(SMALL, -12345, method)
    trace = plan.trace(P)
    assert (trace.result, trace.is_right) == (-12345 * P, True)
    assert [line.step.results[0] for line in trace] == [v for s in plan.steps for v in s.results]
    for line in trace:
        text = line.multiple.replace("^", "**").replace(" P", " * P").replace(" phi", " * phi")
        text = text.replace("+ *", "+").replace("- *", "-")
        assert eval(text, {"P": P, "phi": phi, "O": 0}) == line.value


def test_a_trace_takes_wrong_plans_several_points_and_endomorphisms():
    P, Q = SMALL.random_point(1), SMALL.random_point(2)
    wrong = oefec.plan(SMALL, 5, lambda group, P, k: group.triple(P)).trace(P)
    assert (wrong[0].multiple, wrong.is_right) == ("3 P", False)
    assert "is not k P" in " ".join(repr(wrong).split())
    joint = oefec.plan(SMALL, [5, 3]).trace([P, Q])
    assert (joint[-1].multiple, joint.result) == ("5 P + 3 v1", 5 * P + 3 * Q)
    assert pickle.loads(pickle.dumps(joint)) == joint
    assert oefec.plan(SMALL, 0).trace(P).result == oefec.plan(SMALL, 9).trace(0 * P).result == 0
    E = EllipticCurve(GF(1009), [0, 11])
    split = oefec.plan(E, 777, "glv").trace(E.generator())
    assert split.is_right
    assert E.endomorphisms()[0].name() in split[-1].multiple


def test_long_workings_are_refused():
    with pytest.raises(ValueError, match="8,192 bits"):
        oefec.expand(SMALL, 2**9000, None, steps=True)
    with pytest.raises(ValueError, match="8,000 steps"):
        oefec.plan(SMALL, 2**9000, "binary").trace(SMALL.generator())
