"""What all values promise: equality, hashing, printing, threads and Ctrl-C."""

import gc
import pickle
import signal
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from support import PATHS, field_on, slow_point

import oefec
from oefec import GF, EllipticCurve
from oefec._base import progress as _progress
from oefec.engine import orders, point_counting


def test_unpickled_points_share_their_curves_set_up(monkeypatch):
    P = EllipticCurve(GF(2**31 - 1, 3), [1, 77]).random_point(1)
    expected, counts = 3**60 * P, []
    monkeypatch.setattr(point_counting, "only_trace", lambda *given: counts.append(given))
    assert 3**60 * pickle.loads(pickle.dumps(P)) == expected
    assert not counts
    assert EllipticCurve(GF(2**31 - 1, 3), [1, 78]).order()
    assert len(counts) == 1


def test_one_curves_long_work_does_not_block_anothers(monkeypatch):
    slow, quick = (EllipticCurve(GF(1009), [1, b]) for b in (3, 4))
    has_started, may_end, factor = threading.Event(), threading.Event(), orders.factor

    def held_up(parts, seconds):
        if not has_started.is_set():
            has_started.set()
            assert may_end.wait(60)
        return factor(parts, seconds)

    monkeypatch.setattr(orders, "factor", held_up)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(slow.subgroup_order)
        assert has_started.wait(60)
        assert quick.order() % quick.subgroup_order() == 0
        assert not first.done()
        may_end.set()
        assert slow.order() % first.result() == 0


@pytest.mark.parametrize("is_given", [False, True])
def test_a_curve_is_freed_with_its_points(is_given):
    E = EllipticCurve(GF(2**29 - 3, 7), [-3, -85])
    P = [E.cofactor() * E.random_point(seed) for seed in range(2)][-1]
    if is_given:
        E.engine.orders.generator = P.affine
    E.key, E.table = 3**99 * P, P.precompute(2)
    assert 5 * E.generator().precompute(2) != E.base_point(1) + 3**99 * P
    reference = weakref.ref(E)
    del E, P
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("path", PATHS)
def test_constants_equal_every_integer_that_reduces_to_them(path):
    F = field_on(path, 2**64 - 59, 2)
    for n in 0, 5, 2**64 - 60:
        assert F(n) == n
        assert hash(F(n)) == hash(n)
        assert F(n) == n + F.characteristic() == F(n) != n - 1
        assert F(n) == n - 3 * F.characteristic() in F
        assert F([n, 1]) != n
    for a in map(F.random_element, range(9)):
        assert (a ** (F.order() // 2) == -1) == (not a.is_square())


@pytest.mark.parametrize("path", PATHS)
def test_values_cannot_be_changed(path):
    F = field_on(path, 13, 3)
    a = b = F([1, 2])
    b *= 2
    a.list().clear()
    F.modulus().clear()
    assert (a.list(), F.modulus()) == ([1, 2, 0], [11, 0, 0, 1])
    P = EllipticCurve(F, [1, 1])(0, 1)
    for value, name in (
        (a, "x"),
        (P, "x"),
        (F, "kernel"),
        (F, "x"),
        (oefec.plan(P.curve(), 5), "steps"),
    ):
        with pytest.raises(AttributeError):
            setattr(value, name, 1)


def test_a_fields_repr_builds_it_again():
    for F in GF(65521), GF(2**64 - 59), GF(2**29 - 3, 7), GF(256), GF(7, modulus="x - 3"):
        assert eval(repr(F)) == F


@pytest.mark.parametrize("kind", [oefec.Field, oefec.FieldElement, oefec.Point, oefec.Plan])
def test_types_that_need_checks_come_only_from_their_factories(kind):
    with pytest.raises(TypeError, match="made by"):
        kind(15, (1, 0, 1))


def test_values_print_readably():
    F = GF(13, 3)
    E = EllipticCurve(F, [1, 0, -2, "x + 1", -1])
    assert repr(F) == 'GF(13, 3, modulus="x^3 - 2")'
    assert [repr(v) for v in (F([1, 0, 12]), F(0), GF(2**31 - 1))] == [
        "12*x^2 + 1",
        "0",
        "GF(2**31 - 1)",
    ]
    assert repr(E) == f"Y^2 + X*Y - 2*Y = X^3 + (x + 1)*X - 1 over {F}"
    assert [repr(E(0, 1)), repr(E(0))] == ["(0, 1)", "O"]
    assert F([1, 1, 12])._repr_latex_() == r"$12 x^{2} + x + 1$"
    assert E._repr_latex_() == (
        r"$Y^2 + X Y - 2 Y = X^3 + (x + 1) X - 1 \text{ over } "
        r"\mathbb{F}_{13}[x]/(x^{3} - 2)$"
    )
    assert E(0, 1)._repr_latex_() == r"$\left(0,\ 1\right)$"
    assert r"\texttt{add=0, add\_mixed=0, double=1" in oefec.plan(E, 2).cost()._repr_latex_()
    steps = oefec.plan(E, -5, "binary").steps
    assert [str(step) for step in steps] == ["v1 = -P", "v2 = 2^2 v1", "v3 = -P", "v4 = v2 + v3"]


def test_threads_share_a_curve_from_its_first_use(E):
    fresh = EllipticCurve(E.base_field(), E.a_invariants())
    P, scalars = fresh(E.random_point(1).xy()), [7**n for n in range(300)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda k: (k * P, P.multiply(k, "wnaf")), scalars))
    finally:
        sys.setswitchinterval(interval)
    assert results == [(E(P).multiply(k, "binary"),) * 2 for k in scalars]


@contextmanager
def ctrl_c_after(seconds):
    """The signal comes from a Python thread, which runs only if the call has released the GIL.

    Python drops an exception that is raised in a finaliser or in a callback of the collector, such
    as Hypothesis installs. Only then is the key pressed again.
    """
    timers, report = [], sys.unraisablehook

    def press(delay):
        timers.append(threading.Timer(delay, signal.raise_signal, [signal.SIGINT]))
        timers[-1].start()

    def on_dropped(dropped):
        if dropped.exc_type is KeyboardInterrupt:
            press(0.05)
        else:
            report(dropped)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.unraisablehook = on_dropped
    press(seconds)
    try:
        yield
    finally:
        timers[-1].cancel()
        sys.unraisablehook = report
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize(
    "long_call",
    [
        lambda P: P.multiply(2 ** (2**20) - 1, coordinates="affine"),
        lambda P: P.multiply(2 ** (2**20 - 1), "binary", coordinates="affine"),
        lambda P: P.double(2**21),
        lambda P: P.double(2**21, "algorithm-b"),
        lambda P: P.double(2**21, "chained"),
        lambda _: oefec.average_matches(L=3000, m=29),
        lambda _: oefec.average_matches(table=[[1, -1], [1, 0, -1]], m=19),
        lambda _: oefec.find_table(m=17, L=20),
        lambda _: oefec.find_curves(GF(2**29 - 3, 7), 10**6),
        lambda _: oefec.find_fields(64, 1000, per_size=99),
        lambda _: EllipticCurve(GF(2**521 - 1), [1, 5]).order(),
        lambda P: oefec.multiply_many([3**1290] * 2000, [P] * 2000, threads=2),
        lambda P: oefec.multiscalar([3**1290] * 9000, [P] * 9000, threads=2),
        lambda P: oefec.multiply_many([3**1290] * 2000, P, threads=2, coordinates="xyzz"),
        lambda P: P.precompute(14),
        lambda P: oefec.compare(P.curve(), bits=10**5),
        lambda _: oefec.audit(EllipticCurve(GF(2**521 - 1), [1, 5]), seconds=999),
        lambda _: oefec.reproduce(),
        lambda P: P.curve().base_field().array([P.xy()[0]] * 10**5) ** 3**1290,
    ],
)
def test_ctrl_c_ends_a_long_call(long_call):
    P = slow_point()
    with ctrl_c_after(0.8), pytest.raises(KeyboardInterrupt) as interruption:
        long_call(P)
    assert interruption.traceback[-1].name != "test_ctrl_c_ends_a_long_call"
    assert 2 * P == P + P


def test_progress_shows_only_to_someone_watching(monkeypatch, capsys):
    monkeypatch.setattr(_progress, "_DELAY_SECONDS", 0)
    for watched in False, True:
        monkeypatch.setattr(sys.stderr, "isatty", lambda watched=watched: watched)
        with _progress.progress("Working", 2) as advance:
            advance(1)
            time.sleep(0.2)
        output = capsys.readouterr()
        assert output.out == ""
        assert ("Working" in output.err) == watched
