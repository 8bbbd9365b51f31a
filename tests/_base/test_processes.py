"""Other processes: their answers, and that none outlives its use or its parent."""

import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from process_support import is_gone, running, wait_for

from oefec._base.pari import started_pari
from oefec._base.processes import run_apart
from oefec.engine.pari_counting import count_points

# One call into C, which holds the GIL for years.
ENDLESS = "sum(range(10**18))"


def test_results_and_exceptions_come_back(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, Path("elsewhere")])
    assert run_apart(pow, 3, 10**4) == 3**10**4
    with pytest.raises(ZeroDivisionError):
        run_apart(divmod, 1, 0)
    assert run_apart(os.getpid) == run_apart(os.getpid) != os.getpid()
    with pytest.raises(ChildProcessError, match="killed"):
        run_apart(os._exit, 1)
    with pytest.raises(ArithmeticError, match="PARI could not count"):
        count_points(7, [6, 1], [[[0]] * 5], print)


def test_a_timeout_or_an_exception_kills_the_process():
    def interrupt(_):
        raise KeyboardInterrupt

    ticks = []
    for error, options in [
        (TimeoutError, {"seconds": 0.5, "tick": ticks.append}),
        (KeyboardInterrupt, {"tick": interrupt}),
    ]:
        worker = psutil.Process(run_apart(os.getpid))
        with pytest.raises(error):
            run_apart(exec, ENDLESS, **options)
        assert not worker.is_running()
    assert set(ticks) == {1}


def test_a_process_that_died_while_idle_is_replaced():
    worker = psutil.Process(run_apart(os.getpid))
    worker.kill()
    os.waitid(os.P_PID, worker.pid, os.WEXITED | os.WNOWAIT)
    assert run_apart(abs, -1) == 1


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_works_from_threads_and_from_daemons():
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(run_apart, [abs] * 9, range(-9, 0))) == [*range(9, 0, -1)]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(run_apart, [os.getppid]) == pool.apply(os.getpid)
    assert run_apart(os.getppid) == os.getpid()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_its_parent(number, tmp_path):
    script = tmp_path / "unguarded.py"
    work = f"print(flush=True); {ENDLESS}"
    script.write_text(f"from oefec._base.processes import run_apart\nrun_apart(exec, {work!r})")
    with running(script) as parent:
        assert parent.stdout.readline() == "\n"
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.send_signal(number)
        wait_for(lambda: all(map(is_gone, family)))
        assert family
        assert number == signal.SIGINT or parent.stderr.read() == ""


HANDLES_SIGINT = """
import signal, oefec
caught = []
signal.signal(signal.SIGINT, lambda *_: caught.append(1))
E = oefec.EllipticCurve(oefec.GF(2**89 - 1), [-3, 5])
print(flush=True)
print(E.order(), bool(caught), flush=True)
"""


def test_a_sigint_that_the_caller_handles_does_no_harm():
    from oefec.explore.pari_bridge import pari

    with running("-c", HANDLES_SIGINT) as parent, ThreadPoolExecutor(1) as thread:
        parent.stdout.readline()
        answer = thread.submit(parent.stdout.readline)
        while not answer.done():
            os.killpg(parent.pid, signal.SIGINT)
            time.sleep(0.01)
    assert answer.result().split() == [str(pari().ellinit([-3, 5], 2**89 - 1).ellcard()), "True"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_jobs_and_their_pari_end_with_the_search(number):
    with running("-m", "oefec", "find-curves", "2^521-1", "--jobs", "2") as search:
        parent = psutil.Process(search.pid)
        wait_for(lambda: sum(bool(job.children()) for job in parent.children()) == 2)
        time.sleep(1)
        family = parent.children(recursive=True)
        search.send_signal(number)
        wait_for(lambda: all(map(is_gone, family)))
        assert search.stderr.read() == ""


def datadir():
    return str(started_pari().default("datadir"))


def test_seadata_is_found_beside_python_unless_the_user_names_a_folder(tmp_path, monkeypatch):
    ours, named = tmp_path / "share" / "pari", tmp_path / "named"
    for folder, setting in (ours, tmp_path), (named, named):
        (folder / "seadata").mkdir(parents=True)
        monkeypatch.setenv("GP_DATA_DIR", str(setting))
        run_apart(exec, f"import sys; sys.prefix = {str(tmp_path)!r}")
        assert run_apart(datadir) == str(folder)
