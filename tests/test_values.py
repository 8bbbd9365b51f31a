"""What all values promise: equality, hashing, pickles, printing, threads and Ctrl-C."""

import copy
import gc
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import PATHS, field_on, slow_point

import oefec
from oefec import GF, EllipticCurve, _stored
from oefec._base import progress as _progress
from oefec.engine import orders, point_counting


def stored_values():
    """One of each kind. `stored/version-1.pickle` holds these, and must always open."""
    E = oefec.curve("kobayashi-7")
    F, table = GF(2, 40, backend="python"), oefec.window_table(m=7, L=3)
    plan = oefec.plan(E, 5, "binary")
    with oefec.count_operations() as ops:
        E.base_field().gen() ** 3
    cell = oefec.Cell(1, "m", 3.09, 3.078, "erratum", "A note.", 2)
    return [
        E.base_field(),
        E.base_field()([1, 2, 3]),
        F.from_integer(2**39 + 5),
        E,
        EllipticCurve(GF(13, 3), [1, 2, 3, "x", 5]),
        E.generator(),
        E(0),
        plan,
        table,
        oefec.cover(0b1100001, table)[0],
        oefec.Table("cyclic-window", 2, "A title", (cell,), ("A note.",), "L", "m = "),
        ops,
        ops.field,
    ]


def test_released_pickles_open_whole():
    values = pickle.loads((Path(__file__).parent / "stored" / "version-1.pickle").read_bytes())
    assert values == stored_values()
    E, G, plan = values[3], values[5], values[7]
    assert values[2].parent().backend == "python"
    assert E.generator() == oefec.curve("kobayashi-7").generator()
    assert plan.run(G) == 5 * G


def stored_values_2():
    """What format 2 added: a plan's doubling, and a timing's baseline."""
    plan = oefec.plan(oefec.curve("p-192"), 1000003, "2^w-ary", w=3, case=2)
    return [plan, oefec.Cell("GF(p^7)", "IM", 12.13, 300.0, "timing", "", 2, "ns", 0.34, 0.3, "IE")]


def test_pickles_of_format_2_open_whole():
    plan, cell = pickle.loads((Path(__file__).parent / "stored" / "version-2.pickle").read_bytes())
    assert [plan, cell] == stored_values_2()
    assert (plan.doubling, cell.baseline) == ("sakai-sakurai", "IE")
    assert plan.run(plan.curve.generator()) == 1000003 * plan.curve.generator()


def stored_values_3():
    """What format 3 added: a plan's way with phi, a curve's name, and kinds of values."""
    N = GF(2, 11).normal_basis("x + 1")
    plan = oefec.plan(oefec.curve("lee-chee-e1"), 1000003, "mbb", frobenius="quadrupling")
    G, finding = oefec.curve("kobayashi-7").generator(), oefec.Finding("GHS", "noted", "Text.", 2)
    row = oefec.Measurement("wnaf", "mixed", 35.5, 174.0, 1043.0, 818.0, 2.0, 3e-5, None, 16)
    return [
        *(plan, N, N("x^3 + x"), EllipticCurve(N, [1, 0, 0, 0, 1]).generator()),
        oefec.SignedTable([[1, -1]], m=5),
        oefec.find_table(m=5, L=1),
        oefec.FoundField(G.curve().base_field(), 29, 3, 2, 174, 2, 8e-9, 7e-6),
        oefec.Audit((finding,)),
        G.curve().base_field().array([1, [2, 3]]),
        G.curve().array([G, 0 * G]),
        G.precompute(3),
        oefec.Comparison(G.curve(), 175, "avx2-32", (row,)),
    ]


def test_pickles_of_format_3_open_whole():
    values = pickle.loads((Path(__file__).parent / "stored" / "version-3.pickle").read_bytes())
    plan, N, a, G, *_ = values
    assert plan.curve.name() == "lee-chee-e1"
    assert values == stored_values_3()
    assert (plan.frobenius, N.normal_element()) == ("quadrupling", N("x + 1"))
    assert a.normal_coordinates() == stored_values_3()[2].normal_coordinates()
    assert G.curve().base_field().kernel.endswith("-normal")
    assert plan.run(plan.curve.generator()) == 1000003 * plan.curve.generator()


def test_the_group_that_a_file_stated_to_format_3_is_the_curves():
    path = Path(__file__).parent / "stored" / "version-3-groups.pickle"
    composite, smaller, bare = pickle.loads(path.read_bytes())
    assert [E.subgroup_order() for E in (composite, smaller, bare)] == [34, 17, 17]
    assert (composite.name(), composite.order()) == ("small", 1054)
    assert 2 * composite.generator() == smaller.generator()
    assert [E.generator().order() for E in (composite, smaller, bare)] == [34, 17, 17]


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


def test_values_pickle_into_a_fresh_process_on_another_cpu_path():
    program = (
        "import os, pickle, sys; os.environ['OEFEC_CPU'] = 'portable';"
        "values = pickle.load(sys.stdin.buffer); assert 'portable' in values[0].kernel;"
        "pickle.dump([*values, 3**99 * values[5]], sys.stdout.buffer)"
    )
    values = stored_values()
    output = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(values))
    assert pickle.loads(output) == [*values, 3**99 * values[5]]


def test_a_pickle_from_a_later_release_says_so(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(_stored, "VERSION", _stored.VERSION + 1)
        data = pickle.dumps(GF(7))
    with pytest.raises(ValueError, match="upgrade oefec"):
        pickle.loads(data)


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


def test_copies_are_equal_and_hash_alike():
    for value in stored_values()[:-2]:
        twin = copy.deepcopy(value)
        assert twin == value
        assert hash(twin) == hash(value)
        assert value != object()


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
    assert repr(E) == f"y^2 + x*y - 2*y = x^3 + (a + 1)*x - 1 over {F}"
    assert [repr(E(0, 1)), repr(E(0))] == ["(0, 1)", "O"]
    assert F([1, 1, 12])._repr_latex_() == r"$12 \alpha^{2} + \alpha + 1$"
    assert E._repr_latex_() == (
        r"$y^2 + x y - 2 y = x^3 + (\alpha + 1) x - 1 \text{ over } "
        r"\mathbb{F}_{13}[\alpha]/(\alpha^{3} - 2)$"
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
