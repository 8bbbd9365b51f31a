"""The searches for fields and curves: their results, executors and checkpoints."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from process_support import wait_for
from support import every_curve, pari_is_irreducible, pari_order

import oefec
from oefec import GF, cli, find_curves, find_fields
from oefec.curves.catalogue import entries
from oefec.explore import checkpoint
from oefec.explore.pari_bridge import pari

F7 = GF(2**29 - 3, 7)
STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize(
    ("word", "bits", "subfield"), [(16, 160, True), (32, 200, False), (64, 256, True)]
)
def test_found_fields_are_oefs_of_that_size(word, bits, subfield):
    found = find_fields(word, bits, subfield=subfield, per_size=2, timed=False)
    assert len({f.field for f in found}) == len(found) > 2
    for f in found:
        p, m = f.field.characteristic(), f.field.degree()
        assert (p, f.c**2 <= 2**f.n, word // 2 < f.n <= word) == (2**f.n - f.c, True, True)
        assert f.field.modulus() == [-f.omega % p, *[0] * (m - 1), 1]
        assert pari_is_irreducible(p, f.field.modulus())
        assert (p ** (m - subfield)).bit_length() == f.group_bits >= bits
        assert not subfield or pari().isprime(m)


def test_the_papers_fields_are_found_with_their_headroom():
    """Lim and Hwang's 2^14 - 3 needs 33 bits, and their 2^32 - 5 needs 68."""
    short = {f.field: f.headroom for f in find_fields(16, 168, subfield=True, timed=False)}
    long = {f.field: f.headroom for f in find_fields(32, 160, timed=False)}
    assert (short[GF(2**14 - 3, 13)], long[GF(2**32 - 5, 5)]) == (32 - 33, 64 - 68)


def test_short_primes_wait_for_a_degree_that_has_a_binomial():
    assert GF(241, 36) in [f.field for f in find_fields(8, 256, timed=False)]
    assert GF(2**15 - 49, 19) in [f.field for f in find_fields(16, 160, subfield=True, timed=False)]


def test_timed_fields_come_fastest_first():
    found = find_fields(8, 40, subfield=True)
    seconds = [f.multiply_seconds for f in found]
    assert seconds == sorted(seconds)
    assert all(f.mul_seconds > 0 for f in found)


@pytest.mark.parametrize(
    ("p", "m", "degree", "options"),
    [
        (2**14 - 3, 5, 1, {}),
        (1021, 6, 2, {"a": 5}),
        (1021, 6, 3, {"subfield_degree": 3}),
        (2, 35, 5, {}),
        (2, 42, 6, {"subfield_degree": 6}),
        (3, 20, 4, {"subfield_degree": 4}),
        (2**61 - 1, 1, 1, {}),
        (2**64 + 13, 1, 1, {}),
        (2, 67, 67, {"subfield_degree": 67}),
        (1021, 3, 3, {"subfield_degree": 3, "cofactor": 3}),
        (2, 31, 31, {"subfield_degree": 31}),
        (3, 11, 11, {"subfield_degree": 11, "cofactor": 3}),
    ],
)
def test_found_curves_have_the_stated_orders(p, m, degree, options):
    count = 3 if p < 2**60 else 1  # a large prime field takes seconds for each
    curves = find_curves(GF(p, m), count, 7, **options)
    assert len(set(curves)) == count
    for E in curves:
        assert E.order() == pari_order(E)
        assert E.subgroup_order() == max(pari().factor(E.order())[0])
        fixing = (d for d in range(1, m + 1) if all(a**p**d == a for a in E.a_invariants()))
        assert next(fixing) == degree
        if degree < m:
            assert E.cofactor() == p**degree + 1 - E.subfield_trace()
        else:
            assert E.cofactor() == options.get("cofactor", 1 + (p == 2))


def test_koblitz_curves_are_found():
    assert find_curves(GF(2, 163)) == [oefec.curve("k-163")]


@pytest.mark.parametrize("name", ["oefec-256", "oefec-256e"])
def test_the_command_finds_our_curves_again(name):
    arguments = entries()[name]["command"].split()[1:]
    [found] = json.loads(CliRunner().invoke(cli.main, [*arguments, "--json"]).output)
    E = oefec.curve(name)
    assert (found["field"], int(found["subgroup_order"])) == (
        repr(E.base_field()),
        E.subgroup_order(),
    )
    assert found["a_invariants"] == [a.to_integer() for a in E.a_invariants()]


class Recording(Executor):
    """Notes the candidates that are tried. With no log, it fails instead."""

    def __init__(self, log):
        self.log = log

    def submit(self, function, start, stop):
        future = Future()
        if self.log is None:
            future.set_exception(RuntimeError("lost"))
        else:
            future.set_result(function(start, stop))
            self.log += range(start, future.result()[0])
        return future


def test_every_executor_gives_the_same_curves():
    expected = find_curves(F7, 12, seed=1)
    assert expected[:5] == find_curves(F7, 5, seed=1) != find_curves(F7, 5, seed=2)
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(2):
        with pool:
            assert find_curves(F7, 12, 1, pool) == expected
    assert find_curves(F7, 12, 1, jobs=2) == expected
    with ThreadPoolExecutor(2) as pool:
        F, general = GF(2, 67), {"subfield_degree": 67}
        assert find_curves(F, 2, executor=pool, **general) == find_curves(F, 2, **general)


def done_in(path):
    return {n for start, stop in json.loads(path.read_text())["done"] for n in range(start, stop)}


def test_a_resumed_search_repeats_nothing(tmp_path):
    path, log = tmp_path / "search.json", []
    with pytest.raises(RuntimeError, match="lost"):
        find_curves(F7, 1, executor=Recording(None), checkpoint=path)
    find_curves(F7, 2, executor=Recording([]), checkpoint=path, tasks=9)
    before = done_in(path)
    assert len(json.loads(path.read_text())["done"]) > 1  # it has gaps
    assert find_curves(F7, 30, 0, Recording(log), checkpoint=path) == find_curves(F7, 30)
    assert sorted([*before, *log]) == sorted(done_in(path))
    assert find_curves(F7, 30, 0, Recording(None), checkpoint=path) == find_curves(F7, 30)


def test_a_killed_search_loses_nothing(tmp_path):
    path = tmp_path / "search.json"
    command = f"-m oefec find-curves 2^29-3 7 --count 9999 --checkpoint {path}".split()
    for lines in 3, 9:
        with subprocess.Popen([sys.executable, *command]) as process:
            wait_for(lambda n=lines: path.exists() and path.read_text().count("\n") > n)
            with pytest.raises(ValueError, match="another search is using"):
                find_curves(F7, checkpoint=path)
            process.kill()
        find_curves(F7, 0, checkpoint=path)
    hits = len(json.loads(path.read_text())["hits"])
    assert hits > 9
    assert find_curves(F7, hits + 3, checkpoint=path) == find_curves(F7, hits + 3)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_released_checkpoint_resumes(tmp_path, version):
    path = shutil.copy(STORED / f"checkpoint-{version}.json", tmp_path)
    assert find_curves(F7, 3, 0, Recording(None), checkpoint=path) == find_curves(F7, 3)
    assert find_curves(F7, 19, checkpoint=path) == find_curves(F7, 19)


def test_a_version_1_checkpoint_loses_its_repeats_and_weak_curves(tmp_path):
    path = Path(shutil.copy(STORED / "checkpoint-1-repeats.json", tmp_path))
    assert [prime for _, prime, _ in json.loads(path.read_text())["hits"]] == [53, 53, 41, 41]
    assert every_curve(GF(53), checkpoint=path) == every_curve(GF(53))
    assert [E.order() for E in every_curve(GF(53), checkpoint=path)] == [41]


def test_a_checkpoint_that_was_cut_anywhere_in_its_steps_resumes(tmp_path):
    path, whole = tmp_path / "search.json", (STORED / "checkpoint-2.json").read_text()
    head, *steps = whole.splitlines(keepends=True)
    expected = find_curves(F7, 14)
    for end in range(len(head) - 1, len(whole), 67):
        path.write_text(whole[:end])
        assert find_curves(F7, 14, checkpoint=path) == expected
    for damaged in steps[1:], [steps[0], *steps], [steps[0].replace("6", "7")], ["0\n"]:
        path.write_text("".join([head, *damaged]))
        with pytest.raises(ValueError, match="damaged"):
            find_curves(F7, checkpoint=path)


def test_a_checkpoint_is_written_whole_only_at_each_end(tmp_path, monkeypatch):
    writes, write = [], checkpoint.write_whole
    monkeypatch.setattr(checkpoint, "write_whole", lambda *call: writes.append(write(*call)))
    find_curves(GF(2**14 - 3, 5), 200, checkpoint=tmp_path / "search.json")
    assert len(writes) == 2
    assert len(json.loads((tmp_path / "search.json").read_text())["hits"]) == 200


def test_a_second_search_on_a_checkpoint_is_refused(tmp_path):
    path, link = tmp_path / "search.json", tmp_path / "link.json"
    link.symlink_to(path)

    class Intruding(Recording):
        def submit(self, *call):
            for name in path, link:
                with pytest.raises(ValueError, match="another search is using"):
                    find_curves(F7, checkpoint=name)
            return super().submit(*call)

    expected = find_curves(F7, 3, 0, Intruding([]), checkpoint=path, tasks=1)
    assert find_curves(F7, 3, 0, Recording(None), checkpoint=link) == expected


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_do_not_keep_a_checkpoint_locked(tmp_path):
    class Failing(ProcessPoolExecutor):
        def submit(self, *call):
            super().submit(*call).result()
            raise RuntimeError("lost")

    with Failing(1, multiprocessing.get_context("fork")) as pool:
        with pytest.raises(RuntimeError, match="lost"):
            find_curves(F7, 1, 0, pool, checkpoint=tmp_path / "search.json")
        assert find_curves(F7, checkpoint=tmp_path / "search.json") == find_curves(F7)


def test_a_wrong_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "search.json"
    find_curves(F7, checkpoint=path)
    good = path.read_text()
    for text, options, message in [
        (good, {"seed": 1}, "another seed"),
        (good[:-20], {}, "not a checkpoint"),
        ("[]", {}, "not a checkpoint"),
        (good.replace('"done": [[0', '"done": [[1'), {}, "damaged"),
        (good.replace('"version": 3', '"version": 4'), {}, "upgrade"),
    ]:
        path.write_text(text)
        with pytest.raises(ValueError, match=message):
            find_curves(F7, checkpoint=path, **options)
        assert path.read_text() == text
    with pytest.raises(FileNotFoundError, match="cannot write"):
        find_curves(F7, checkpoint=tmp_path / "missing" / "search.json")
    assert os.listdir(tmp_path) == ["search.json"]


def test_bad_searches_are_refused_with_the_cause(without_pari):
    for call, error, message in [
        (lambda: find_curves(GF(2**89 - 1)), ImportError, "cypari2"),
        (lambda: find_curves(GF(13, 6), subfield_degree=1), ValueError, "subgroups"),
        (lambda: find_curves(GF(2**89 - 1, 3)), ValueError, "general curves"),
        (lambda: find_curves(F7, cofactor=2), TypeError, "general curves"),
        (lambda: find_curves(F7, a=0), ValueError, "six orders"),
        (lambda: find_curves(F7, -1), ValueError, "at least 0"),
        (lambda: find_curves(F7, executor=4), TypeError, "Executor"),
        (lambda: find_curves(F7, checkpoint=4), TypeError, "path"),
        (lambda: find_curves(F7, weak="slow"), ValueError, "choose from"),
        (lambda: find_curves(F7, weak="smooth", cofactor=2), TypeError, "leave it out"),
        (lambda: find_curves(GF(2**61 - 1, 5), weak="smooth"), ValueError, "limit is 300"),
        (lambda: find_curves(F7, jobs=0), ValueError, "at least 1"),
        (lambda: find_curves(F7, 1, 0, Recording([]), jobs=2), TypeError, "not both"),
        (lambda: find_curves(7), TypeError, "made by GF"),
        (lambda: find_fields(128, 256), ValueError, "limited to 64"),
        (lambda: find_fields(32, 16), ValueError, "at least 33"),
    ]:
        with pytest.raises(error, match=message):
            call()
