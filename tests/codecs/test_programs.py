"""Curves as programs, run in PARI and in SageMath. `make check-sage` provides the latter."""

import ast
import json
import os
import subprocess

import pytest
from hypothesis import given, settings
from support import HOSTILE, curves, field_parameters

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari


@pytest.mark.parametrize("name", ["kobayashi-7", "p-256", "k-163", "lee-chee-e1", "ecgfp5"])
def test_gp_text_runs_in_pari(name):
    E = oefec.curve(name)
    peer, G = pari()(E.to_gp()), pari()("G")
    assert pari().ellisoncurve(peer, G)
    assert str(pari()("ellmul(E, G, n)")) == "[0]"
    assert pari()("n * h") == E.order()
    if E.base_field().degree() > 1:
        assert pari().ellmul(peer, G, 5) == PariField(E.base_field()).point(5 * E.generator())


@settings(max_examples=25)
@given(curves(field_parameters(bits=(2, 3, 8), most=4)))
def test_gp_text_makes_drawn_curves_again(E):
    assert pari().ellcard(pari()(E.to_gp())) == E.order()


def test_a_name_is_only_a_comment():
    named, nameless = (EllipticCurve(GF(101), [1, 5], name=name) for name in (HOSTILE, None))
    assert ast.dump(ast.parse(named.to_sage().encode())) == ast.dump(ast.parse(nameless.to_sage()))
    assert pari()(named.to_gp()) == pari()(nameless.to_gp())


IN_SAGE = """
import json, sys
import passagemath_schemes
from sage.repl.preparse import preparse

def listed(element):
    return [int(c) for c in element.polynomial().padded_list(element.parent().degree())]

def described(program):
    names = vars(passagemath_schemes).copy()
    exec(program, names)
    E, F = names["E"], names["E"].base_field()
    answer = {"a": listed(names["a"]), "invariants": [*map(listed, E.a_invariants())]}
    answer["modulus"] = [*map(int, F.modulus())] if F.degree() > 1 else int(F.order())
    if "G" in names:
        G, n, h = (names[name] for name in "Gnh")
        assert not n * G
        answer["group"] = [*map(listed, (-G).xy())], int(n), int(h)
        assert F.order() > 2**40 or (E.order(), G.order()) == (n * h, n)
    return answer

print(json.dumps([[described(text), described(preparse(text))] for text in json.load(sys.stdin)]))
"""


def described(E, with_group):
    F = E.base_field()
    answer = {"a": F.gen().list(), "invariants": [a.list() for a in E.a_invariants()]}
    answer["modulus"] = F.modulus() if F.degree() > 1 else F.order()
    if with_group:
        xy = [c.list() for c in (-E.generator()).xy()]
        answer["group"] = [xy, E.subgroup_order(), E.cofactor()]
    return answer


@pytest.mark.skipif("SAGE_PYTHON" not in os.environ, reason="make check-sage runs it")
def test_sage_text_defines_the_curve_and_its_group_in_sage():
    """Both as Python, and through Sage's preparser."""
    fields = GF(2), GF(3), GF(2, 8), GF(2, 9).normal_basis(), GF(3, 5), GF(13, 3), GF(101, 4)
    grouped = [EllipticCurve(F, [1, F.gen(), 1, 0, F.gen() ** 2 + 1], name=HOSTILE) for F in fields]
    grouped += [
        EllipticCurve(GF(7, modulus="x - 3"), [1, 1]),
        *map(oefec.curve, oefec.curve_names()),
    ]
    bare = EllipticCurve(GF(2**127 - 1, 2), [-3, "x + 5"])
    expected = [*(described(E, True) for E in grouped), described(bare, False)]
    programs = json.dumps([E.to_sage() for E in (*grouped, bare)])
    command = [os.environ["SAGE_PYTHON"], "-c", IN_SAGE]
    answers = json.loads(subprocess.check_output(command, input=programs, text=True))
    assert answers == [[answer, answer] for answer in expected]
