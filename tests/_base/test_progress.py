"""Who draws a progress bar, and what it leaves behind."""

import os
import pty
import subprocess
import sys
from contextlib import contextmanager, suppress

import nbformat
from nbclient import NotebookClient

import oefec
from oefec._base.progress import _choose_bar

WORK = """
import time
from oefec._base import progress as _progress
_progress._DELAY_SECONDS = 0

def work(description):
    with _progress.progress(description, 2) as advance:
        for _ in range(2):
            advance(1)
            time.sleep(0.15)
"""
POOLS = """
if __name__ == "__main__":
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    for method in "fork", "spawn":
        with ProcessPoolExecutor(1, get_context(method)) as pool:
            pool.submit(work, "Worker").result()
    work("Parent")
"""


def test_only_the_parent_draws_on_a_terminal(tmp_path):
    script, shown = tmp_path / "script.py", b""
    script.write_text(WORK + POOLS)
    screen, terminal = pty.openpty()
    with subprocess.Popen([sys.executable, script], stderr=terminal), open(screen, "rb", 0) as file:
        os.close(terminal)
        with suppress(OSError):  # Linux's end of file
            while text := file.read(4096):
                shown += text
    assert b"Parent" in shown
    assert b"Worker" not in shown


def test_a_bar_leaves_nothing_in_a_notebook():
    updates = []

    class Watching(NotebookClient):
        def process_message(self, message, *others):
            if message["msg_type"] == "update_display_data":
                updates.append(message["content"]["data"].get("text/html", ""))
            return super().process_message(message, *others)

    count = "import oefec; print(oefec.EllipticCurve(oefec.GF(2**64 + 13), [1, 0]).order() % 2)"
    cell = nbformat.v4.new_code_cell(f"{WORK}\nwork('a < b')\n{count}")
    Watching(nbformat.v4.new_notebook(cells=[cell]), timeout=120).execute()
    assert 'a &lt; b <progress value="0.500"></progress>' in updates
    left = [output.get("text") or "".join(output.data.values()) for output in cell.outputs]
    assert "".join(left) == "0\n"


def test_the_environment_can_turn_the_bars_off(monkeypatch):
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    monkeypatch.setattr("multiprocessing.parent_process", lambda: None)
    assert _choose_bar() is not None
    monkeypatch.setenv("OEFEC_PROGRESS", "0")
    assert _choose_bar() is None


def test_the_recorder_and_the_back_end_report_for_the_algorithms(monkeypatch):
    reported = {}

    @contextmanager
    def progress(description, total=None):
        amounts = []
        yield amounts.append
        reported[description] = sum(amounts), total

    monkeypatch.setattr("oefec.engine.choice.progress", progress)
    monkeypatch.setattr("oefec.backends.reference_field.progress", progress)
    steps = oefec.plan(oefec.curve("p-192"), 3**50, "binary").steps
    a = oefec.GF(101, 5, backend="python").gen()
    a.pow(2**30, "square-and-multiply")
    assert reported == {"Recording the plan": (len(steps), None), "Raising to a power": (31, 31)}
    a.pow(2**30, "frobenius")
    assert reported["Raising to a power"] == (7, 7)
