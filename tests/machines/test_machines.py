"""Machines, and what a plan is predicted to take on one. tests/benchmark/test_microcontrollers.py
holds the predictions against a simulator."""

import pickle
from dataclasses import replace
from math import nan

import pytest

import oefec
from oefec import Machine, curve, plan

K = 3**100


def test_a_preset_can_be_changed():
    assert Machine("avr", load=3) == Machine(8, mul=2, add=1, load=3, store=2)
    steps = plan(curve("p-192"), K)
    assert steps.cycles("avr") == steps.cycles(Machine(8, 2, 1, 2, 2))


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Machine("z80"), ValueError, "unknown machine"),
        (lambda: Machine(12, 1, 1, 1, 1), ValueError, "8, 16, 32 or 64"),
        (lambda: Machine(8, mul=2, add=1), TypeError, "load, store"),
        (lambda: Machine("avr", mul=-1), ValueError, "cycles of mul must"),
        (lambda: Machine("avr", load=10**400), ValueError, "cycles of load must"),
        (lambda: Machine("avr", add=nan), ValueError, "cycles of add must"),
        (lambda: Machine("avr", add="1"), TypeError, "not str"),
        (lambda: plan(curve("p-192"), K).cycles(8), TypeError, "a machine is"),
        (lambda: plan(curve("p-192"), K).cycles("avr", mul="fft"), ValueError, "fft"),
    ],
)
def test_refusals(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


@pytest.mark.parametrize("name", ["kobayashi-7", "secp256k1", "k-163"])
def test_every_method_is_priced_in_proportion_to_the_cycles_of_a_word(name):
    E, slow = curve(name), Machine(8, mul=6, add=3, load=6, store=6)
    for method in {*E.methods()} - {"mueller", "cheon"}:  # which take q / 2 additions
        steps = plan(E, 3**40, method)
        assert 0 < steps.cycles("avr", checks=False) < steps.cycles("avr")
        assert steps.cycles(slow) == pytest.approx(3 * steps.cycles("avr"), abs=2), method
        assert steps.memory.ram > steps.memory.points * E.base_field().order().bit_length() / 8


def test_the_word_products_are_those_of_the_counted_operations():
    """On 5 words a product takes 25 word products, and so does its reduction; a square takes 15,
    and is charged one for each of its 9 columns. Each reduction also finds 5 quotients."""
    steps = plan(curve("brainpoolP160r1"), K, "binary", coordinates="jacobian")
    counts = steps.cost().field
    cycles = steps.cycles(Machine(32, mul=1, add=0, load=0, store=0), checks=False)
    assert 50 * counts.mul + 40 * counts.sqr <= cycles <= 55 * (counts.mul + counts.sqr)


def test_a_plan_is_priced_with_the_algorithms_that_it_names():
    E = curve("kobayashi-13")
    usual, named = plan(E, K, "wnaf"), plan(E, K, "wnaf", mul="schoolbook", inverse="ie")
    assert named.cycles("avr") == usual.cycles("avr", mul="schoolbook", inverse="ie")
    assert named.cycles("avr") != usual.cycles("avr", mul="schoolbook") > usual.cycles("avr")


def test_a_stored_plan_keeps_its_price():
    steps = plan(curve("kobayashi-13"), K, "cyclic-window", cover="optimal", mul="karatsuba")
    copy = pickle.loads(pickle.dumps(steps))
    assert (copy.cycles("avr"), copy.memory) == (steps.cycles("avr"), steps.memory)


def test_windows_with_carries_pay_for_their_tables_and_their_recoding():
    """Loads alone are priced, and the same steps are given each method's name."""
    loads = Machine(8, mul=0, add=0, load=1, store=0)
    steps = plan(curve("kobayashi-13"), K, "cyclic-window", cover="optimal")
    optimal, lookahead, search = (
        oefec.Plan(steps.curve, replace(steps.recording, method=f"cyclic-window{suffix}"))
        for suffix in ("", "-lookahead", "-search")
    )
    columns, choices, classes = 14, 16, 2**12 // 13
    extra = lookahead.cycles(loads) - optimal.cycles(loads)
    assert columns * choices * 4 < extra < (search.cycles(loads) - optimal.cycles(loads)) / 100
    assert lookahead.memory.tables > 4 * 2**13 + classes * choices * 8 > optimal.memory.tables
    assert optimal.memory.ram < lookahead.memory.ram < search.memory.ram


@pytest.mark.parametrize("coordinates", ["mixed", "affine"])
def test_the_whole_table_is_alive_even_if_a_scalar_reads_one_entry(coordinates):
    for w in 4, 6:
        memory = plan(curve("p-192"), 2**100, "wnaf", w=w, coordinates=coordinates).memory
        assert 2 ** (w - 2) <= memory.points <= 2 ** (w - 2) + 2
        assert memory.ram > 2 ** (w - 2) * 48


def test_a_users_method_has_its_peak_of_points():
    def hoarding(group, P, k):
        powers = [P]
        for _ in range(9):
            powers.append(group.double(powers[-1]))
        total = powers.pop()
        while powers:
            total = group.add(total, powers.pop())
        return total

    assert oefec.plan(curve("p-192"), 1023, hoarding).memory.points == 10
