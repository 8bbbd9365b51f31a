"""Searches on a Dask cluster of this machine, sound and faulty."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster
from process_support import running, wait_for

from oefec import GF, cli, find_curves
from oefec._base import progress as _progress

F7 = GF(2**29 - 3, 7)
BY_PARI = {"field": GF(2, 67), "subfield_degree": 67}
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}

# Python refuses to import a module whose entry is None.
HIDE = """
import sys
sys.hidden = {n: m for n, m in sys.modules.items() if n.partition(".")[0] == NAME}
for name in sys.hidden:
    del sys.modules[name]
sys.modules[NAME] = None
"""
RESTORE = "import sys; del sys.modules[NAME]; sys.modules.update(sys.hidden)"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    options = {"n_workers": 2, "threads_per_worker": 1, **LOOPBACK}
    with (
        LocalCluster(local_directory=tmp_path_factory.mktemp("dask"), **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_client_its_executor_and_the_command_agree(client):
    for executor in client, client.get_executor(pure=False):
        assert find_curves(F7, 4, 0, executor) == find_curves(F7, 4)
    assert find_curves(**BY_PARI, executor=client) == find_curves(**BY_PARI)
    arguments = ["find-curves", "2^29-3", "7", "--count", "4", "--json"]
    remote = CliRunner().invoke(cli.main, [*arguments, "--scheduler", client.scheduler.address])
    assert remote.stdout == CliRunner().invoke(cli.main, arguments).stdout
    assert client.submit(_progress._is_worker).result()
    assert not _progress._is_worker()


@pytest.mark.parametrize(
    ("name", "message"), [("oefec", "has no oefec"), ("cypari2", "install PARI")]
)
def test_a_worker_that_lacks_something_is_named(client, name, message):
    worker = max(client.nthreads())
    client.run(exec, HIDE, {"NAME": name}, workers=[worker])
    try:
        for executor in client, client.get_executor():
            with pytest.raises(ImportError, match=f"^the Dask worker {worker} .*{message}.*$"):
                find_curves(**BY_PARI, executor=executor)
    finally:
        client.run(exec, RESTORE, {"NAME": name}, workers=[worker])


def test_a_worker_lost_midway(client, tmp_path):
    path, victim = tmp_path / "search.json", min(client.run(os.getpid).values())
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(find_curves, F7, 150, 0, client, checkpoint=path)
        wait_for(lambda: path.exists() and path.read_text().count("\n") > 5)
        os.kill(victim, signal.SIGKILL)
        assert not search.done()
        assert search.result() == find_curves(F7, 150)


CLUSTER = f"""
import distributed, time
cluster = distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp://", **{LOOPBACK})
print(cluster.scheduler_address, flush=True)
time.sleep(600)
"""


def test_a_scheduler_without_oefec_is_one_line():
    with running("-c", f"import sys; sys.modules['oefec'] = None{CLUSTER}") as cluster:
        address = cluster.stdout.readline().strip()
        result = CliRunner().invoke(cli.main, ["find-curves", "101", "3", "--scheduler", address])
    [line] = result.output.splitlines()
    assert f"scheduler {address} has no oefec" in line


@pytest.mark.parametrize("address", ["tpc://127.0.0.1:1", "127.0.0.1", "127.0.0.1:port"])
def test_a_mistyped_address_is_one_line(address):
    result = CliRunner().invoke(cli.main, ["find-curves", "101", "3", "--scheduler", address])
    [line] = result.output.splitlines()
    assert "tcp://HOST:PORT" in line


def test_an_address_where_no_scheduler_listens_is_one_line():
    program = "from oefec import cli, explore; explore.cluster._CONNECT_SECONDS = 0.2; cli.main()"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with running("-c", program, "find-curves", "101", "3", "--scheduler", address) as search:
            [complaint] = search.communicate()[1].splitlines()
    assert address in complaint


def test_a_scheduler_that_dies_is_one_line(tmp_path):
    path = tmp_path / "search.json"
    with running("-c", CLUSTER) as cluster:
        address = cluster.stdout.readline().strip()
        line = f"-m oefec find-curves 2^29-3 7 --count 99999 --checkpoint {path}"
        with running(*line.split(), "--scheduler", address) as search:
            wait_for(lambda: path.exists() and path.read_text().count("\n") > 5)
            cluster.kill()
            [complaint] = search.communicate()[1].splitlines()
    assert f"scheduler at {address} is gone" in complaint


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("import sys; sys.modules['oefec'] = None", "no oefec"),
        ("from oefec.explore import checkpoint; checkpoint.VERSION = 0", "another version"),
    ],
)
def test_a_worker_that_joins_later_is_checked_too(tmp_path, monkeypatch, fault, message):
    """It gets its first task before the next round of checks."""
    monkeypatch.setattr("oefec.explore.cluster._CHECK_SECONDS", 600)
    worker = f"{fault}; from dask.cli import run_cli; run_cli()"
    with (
        LocalCluster(n_workers=0, local_directory=tmp_path, **LOOPBACK) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        line = f"worker {cluster.scheduler_address} --no-nanny --no-dashboard --host 127.0.0.1"
        with (
            running("-c", worker, *line.split(), "--local-directory", tmp_path),
            pytest.warns(UserWarning, match="no worker"),
            pytest.raises(ImportError, match=f"worker tcp.* has {message}"),
        ):
            find_curves(F7, executor=client)
