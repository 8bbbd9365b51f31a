"""The compiled calls on one point or element, against the Python methods behind them and PARI."""

import inspect
import pickle
import sys
from functools import cache
from itertools import product
from random import Random

import pytest
from support import CPU_PATHS, TINY_CURVES, counted, field_on

import oefec
from oefec import GF, EllipticCurve
from oefec.arithmetic.element import FieldElement
from oefec.explore.pari_bridge import PariField, pari
from oefec.plans.known import Known

SHORT, GENERAL, BINARY = [-3, 5], [1, "x", 3, 4, "x + 2"], [1, 1, 0, 0, "x + 1"]
SHAPES = {
    "a user's OEF": (2**29 - 3, 7, SHORT),
    "16-bit lanes": (2**14 - 3, 13, GENERAL),
    "two vectors": (2**25 - 141, 11, SHORT),
    "a trinomial": (2**31 - 1, 4, GENERAL),
    "64-bit words": (2**64 - 2**32 + 1, 5, SHORT),
    "characteristic 3": (3, 29, [0, 1, 0, 0, "x"]),
    "one word": (2**64 - 59, 1, [1, 2, 3, 4, 5]),
    "just over a word": (2**64 + 13, 2, GENERAL),
    "two words, squared": (2**127 - 1, 2, SHORT),
    "a full top word": (2**192 - 2**64 - 1, 2, SHORT),
    "two words, degree 6": (2**89 - 1, 6, SHORT),
    "a deep root": (2**224 - 2**96 + 1, 1, SHORT),
    "nine words": (2**521 - 1, 1, [1, 2, 3, 4, 5]),
    "binary, odd": (2, 67, BINARY),
    "binary, whole words": (2, 128, BINARY),
    "binary, even": (2, 22, ["x", 1, "x + 1", 1, "x"]),
    "supersingular": (2, 64, [0, 0, 1, 1, "x"]),
    "a normal basis": (2, 14, BINARY),
}


@cache
def curve_of(shape, path):
    p, m, coefficients = SHAPES[shape]
    F = field_on(path, p, m)
    return EllipticCurve(F.normal_basis() if "normal" in shape else F, coefficients)


def plain(value):
    """In a form that does not rely on the comparisons under test."""
    if isinstance(value, FieldElement):
        return value.list()
    if isinstance(value, oefec.Point):
        return value.known, [c.list() for c in value.affine or ()]
    return value


def outcome(call, *arguments):
    try:
        return plain(call(*arguments))
    except (TypeError, ValueError) as error:
        return type(error), str(error)


def encodings_near(P):
    """Its own, with every first byte, and some that have a wrong length or too large a number."""
    whole, short = P.to_bytes(), P.to_bytes(True)
    yield from (bytes([first]) + data[1:] for data in (whole, short) for first in range(9))
    yield from (
        b"",
        whole[:-1],
        short + b"\0",
        bytearray(whole),
        whole[:-1] + bytes([whole[-1] ^ 1]),
    )
    F, size = P.curve().base_field(), len(short) - 1
    if not P.is_zero() and (alias := P.xy()[0].to_integer() + F.order()) < 256**size:
        yield short[:1] + alias.to_bytes(size, "big")
    yield whole[: 1 + size] + b"\xff" * size


def transcript(E):
    rng, F = Random(1), E.base_field()
    points = [E.random_point(rng) for _ in range(3)]
    P, Q = points[:2]
    results = [*points, rng.random(), P + Q, P - Q, P + P, P - P, -P, 0 + P, P - 0, E(0) - P, -E(0)]
    results += [P.frobenius(), P.frobenius(i=-2), P.frobenius(2**70), E(0).frobenius()]
    results += [P == Q, P == -P, E(*P.xy()) != P, P == 0, P - P == 0, E(0) == P - P, P == 1]
    results += [hash(P + Q), hash(E(0)), *map(hash, [*P.xy(), F(0), F(1), F(-1)])]
    results += [E(P.xy()), E(*(c.list() for c in P.xy())), E(0).to_bytes(), P.xy()[0].to_integer()]
    results += [R.to_bytes(compressed=bit) for R in (*points, -P) for bit in (False, True)]
    return [
        *map(plain, results),
        *(outcome(E.from_bytes, data) for R in (P, E(0)) for data in encodings_near(R)),
        *(outcome(E.lift_x, x) for x in (0, 1, 5, Q.xy()[0], *map(F.random_element, range(4)))),
        *(outcome(E, *xy) for xy in ((P.xy()[0], Q.xy()[1]), (1,), (1.0, 2), ((0,),))),
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_call_gives_what_the_reference_gives(shape):
    expected = transcript(curve_of(shape, "python"))
    for path in CPU_PATHS:
        assert transcript(curve_of(shape, path)) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_sums_and_lifts_are_those_of_pari(shape):
    E = curve_of(shape, CPU_PATHS[-1])
    bridge, rng = PariField(E.base_field()), Random(2)
    peer, image = bridge.curve(E), bridge.point
    for _ in range(8):
        P, Q = E.random_point(rng), E.random_point(rng)
        assert image(P + Q) == pari().elladd(peer, image(P), image(Q))
        assert image(P - Q) == pari().ellsub(peer, image(P), image(Q))
        assert image(E.lift_x(P.xy()[0])) in (image(P), pari().ellneg(peer, image(P)))


@pytest.mark.parametrize(("p", "m", "coefficients"), TINY_CURVES)
def test_every_point_of_a_tiny_curve(p, m, coefficients):
    """These have the points of order two, and the x whose linear term vanishes."""

    def everything(backend):
        E = EllipticCurve(GF(p, m, backend=backend), coefficients)
        rng = Random(3)
        encoded = [bytes([first, x]) for first in (2, 3) for x in range(p**m + 1)]
        return [
            *(outcome(E.lift_x, x) for x in E.base_field()),
            *(outcome(E.from_bytes, data) for data in encoded),
            *((P.to_bytes(True), P.to_bytes(), hash(P), plain(-P)) for P in E.points()),
            *(plain(E.random_point(rng)) for _ in range(20)),
        ]

    assert everything("native") == everything("python")


@pytest.mark.parametrize("shape", SHAPES)
def test_elements_from_lists_and_numbers(shape):
    p, m, _ = SHAPES[shape]
    F, reference = (curve_of(shape, path).base_field() for path in (CPU_PATHS[-1], "python"))
    edges = [0, 1, -1, 2, p - 1, p, -p, 2**64 - 1, 2**64, -(2**600), True, 1.0, None]
    for value in [*edges, [], (1,) * m, [0] * (m + 1), *([c] * m for c in edges)]:
        assert outcome(F, value) == outcome(reference, value)
        assert outcome(F(1).__eq__, value) == outcome(reference(1).__eq__, value)
    rng = Random(4)
    # A quotient is guessed from the leading words, and digits near p make the guess too large.
    for _ in range(50):
        digits = [rng.choice([0, p - 1, max(p - 2, 0), rng.randrange(p)]) for _ in range(m)]
        number = sum(digit * p**i for i, digit in enumerate(digits))
        assert (F.from_integer(number).list(), F(digits).to_integer()) == (digits, number)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_plain_cases_enter_no_python_function(shape):
    E, rng = curve_of(shape, CPU_PATHS[-1]), Random(5)
    F, P, Q = E.base_field(), E.random_point(rng), E.random_point(rng)
    (x, y), twin, entered = P.xy(), EllipticCurve(F, E.a_invariants())(Q), []
    sys.setprofile(lambda frame, event, _: event == "call" and entered.append(frame.f_code.co_name))
    try:
        _ = P + Q, P - twin, -P, P.frobenius(), P == Q, twin != P, hash(P), sum([P, Q])
        _ = E.from_bytes(P.to_bytes()), E.from_bytes(P.to_bytes(compressed=True)), E.lift_x(x)
        _ = E.random_point(), E.random_point(rng=rng), E(x, y), F([1]), F(1), x == 1, hash(x)
        assert entered == []
        E(0).order()
    finally:
        sys.setprofile(None)
    assert entered == ["order"]


def test_a_sum_knows_what_the_reference_knows():
    def facts_of_sums(backend):
        E = oefec.curve("kobayashi-7", backend=backend)
        unstated = EllipticCurve(E.base_field(), E.a_invariants())
        states = [Known(*facts) for facts in product((None, False, True), repeat=2)]
        return [
            (E.engine.point(None, first) - other.engine.point(None, second)).known
            for other, first, second in product((E, unstated), states, states)
        ]

    assert facts_of_sums("native") == facts_of_sums("python")


def test_points_of_other_curves_are_told_apart():
    F = GF(101)
    P, Q = EllipticCurve(F, [1, 1])(0, 1), EllipticCurve(F, [2, 1])(0, 1)
    assert P != Q
    with pytest.raises(TypeError, match="two different curves"):
        P + Q


def test_counted_calls_are_those_of_the_reference():
    def counts(E):
        P, Q = E.random_point(1), E.random_point(2)
        calls = [(P.__add__, Q), (P.__sub__, Q), (P.__neg__,), (P.frobenius,), (E, *P.xy())]
        calls += [(E.lift_x, P.xy()[0]), (E.random_point, Random(1)), (E.from_bytes, P.to_bytes())]
        return [counted(*call) for call in calls]

    ours = counts(curve_of("a user's OEF", CPU_PATHS[-1]))
    assert ours == counts(curve_of("a user's OEF", "python"))
    assert ours[0].field.inv == 1


def test_a_compiled_method_looks_like_its_python_method(E):
    assert "SEC 1" in inspect.getdoc(E.from_bytes)
    assert [*inspect.signature(E.from_bytes).parameters][:2] == ["encoded", "format"]
    data = E.generator().to_bytes()
    assert pickle.loads(pickle.dumps(E.from_bytes))(data) == E.generator()
    with pytest.raises(TypeError, match="unexpected keyword"):
        E.from_bytes(data=data)
    with pytest.raises(TypeError, match="missing 1 required"):
        E.from_bytes()
    assert pickle.loads(pickle.dumps(EllipticCurve.from_bytes))(E, encoded=data) == E.generator()


def test_a_pickled_point_keeps_what_is_known_of_it(E):
    P = E.random_point(1)
    assert not P.trace().is_zero()
    copies = pickle.loads(pickle.dumps([E.generator(), P, E.lift_x(P.xy()[0])]))
    assert [Q.known for Q in copies] == [Known(True, True), Known(False), Known()]


def test_multiples_of_x_hash_apart_modulo_pythons_own_prime():
    x = GF(2**61 - 1, 2).gen()
    assert len({hash(k * x) for k in range(100)}) == 100
