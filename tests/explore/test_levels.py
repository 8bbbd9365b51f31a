"""`find_fields`, `find_curves` and `audit` agree on what a level is."""

import pytest
from support import pari_order

import oefec
from oefec import GF, find_curves, find_fields


def flags(E, security):
    return [
        f.check for f in oefec.audit(E, seconds=0, security=security).flagged if f.check != "twist"
    ]


@pytest.mark.parametrize(("word", "security"), [(8, 128), (8, 60), (16, 80), (32, 128)])
def test_every_listed_field_has_a_curve_at_the_level(word, security):
    found = find_fields(word, security=security, timed=False)
    assert found
    for f in found[::4]:
        [E] = find_curves(f.field, security=security)
        rho = oefec.audit(E, seconds=0)["Pollard rho"].value
        assert (flags(E, security), f.security >= security) == ([], True)
        assert 0 <= rho - f.security < 1.01
        assert abs(E.subgroup_order().bit_length() - f.group_bits) <= 1


@pytest.mark.parametrize(("p", "m", "bits", "level"), [(223, 37, 256, 137), (239, 17, 120, 60)])
def test_the_fields_of_8_bit_machines_need_a_larger_c(p, m, bits, level):
    first = find_fields(8, bits, subfield=True, timed=False)[0]
    assert (first.field, first.security, first.c**2 > 256) == (GF(p, m), level, True)
    [E] = find_curves(first.field, security=level)
    assert E.order() == pari_order(E)


def test_general_curves_get_the_field_that_was_listed():
    found = find_fields(8, 40, timed=False)[0]
    [usual], [large] = find_curves(found.field), find_curves(found.field, group_bits=40)
    assert usual.subgroup_order().bit_length() < 40 <= large.subgroup_order().bit_length()
    assert find_curves(found.field, subfield_degree=found.subfield_degree) == [large]


def test_index_calculus_keeps_a_field_from_its_level():
    F = GF(2**26 - 203, 10)
    [listed] = (f for f in find_fields(32, 256, timed=False) if f.field == F)
    assert (listed.group_bits, listed.security) == (260, 123)
    assert F not in [f.field for f in find_fields(32, security=128, subfield=False, timed=False)]
    with pytest.raises(ValueError, match=r"about 2\^123.2 steps"):
        find_curves(F, security=128)


def test_a_level_sifts_the_same_sequence_and_shares_its_checkpoint(tmp_path):
    F, path = GF(2**14 - 3, 13), tmp_path / "search.json"
    every = find_curves(F, 12, checkpoint=path)
    longer = [E for E in every if E.subgroup_order().bit_length() == 169]
    assert 0 < len(longer) < 12
    assert find_curves(F, len(longer), group_bits=169, checkpoint=path) == longer


def test_binary_curves_that_descend_are_passed_over():
    F = GF(2, 21)
    assert "GHS" in flags(find_curves(F)[0], 8)
    assert flags(find_curves(F, security=5)[0], 5) == []
    with pytest.raises(ValueError, match=r"only 0 of the 64 .* Weil descent"):
        find_curves(F, security=8)


def test_a_machine_ranks_the_fields_by_its_cycles():
    found = find_fields(security=40, machine="avr")
    assert {f.field for f in found} == {f.field for f in find_fields(8, security=40, timed=False)}
    assert [f.cycles for f in found] == sorted({f.cycles for f in found})
    [E] = find_curves(found[0].field)
    plan = oefec.plan(E, E.subgroup_order() * 5 // 7, "cyclic-window")
    assert found[0].cycles == pytest.approx(plan.cycles("avr"), rel=0.15)
    assert (found[0].memory.tables, found[0].multiply_seconds) == (plan.memory.tables, None)


def test_refusals():
    F = GF(239, 17)
    for call, error, message in [
        (lambda: find_fields(32), TypeError, "security or group_bits"),
        (lambda: find_fields(security=80), TypeError, "word_size or a machine"),
        (lambda: find_fields(32, 256, security=128), TypeError, "not both"),
        (lambda: find_fields(32, security=600), ValueError, "limited to 512"),
        (lambda: find_fields(32, security=float("nan")), ValueError, "finite"),
        (lambda: find_curves(F, security=0), ValueError, "at least 1"),
        (lambda: find_curves(F, security=64, subfield_degree=1), ValueError, "that subfield"),
        (lambda: find_curves(F, 99, security=61, subfield_degree=1), ValueError, "that were found"),
        (lambda: find_curves(F, security=40, weak="smooth"), TypeError, "no level"),
    ]:
        with pytest.raises(error, match=message):
            call()
