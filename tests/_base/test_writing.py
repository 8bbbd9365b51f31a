"""Files are written whole or not at all, and a kill leaves nothing behind."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from oefec._base.files import write_together, write_whole

KILLED = """
import os, pathlib, signal, sys
from oefec._base.files import write_whole
if sys.argv[3] == "named":
    vars(os).pop("O_TMPFILE", None)
owner = os if sys.argv[2] == "fsync" else pathlib.Path
setattr(owner, sys.argv[2], lambda *_: os.killpg(0, signal.SIGKILL))
write_whole(pathlib.Path(sys.argv[1]), "new")
"""


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("draft", ["unnamed", "named"])
def test_a_kill_leaves_the_old_file_and_no_other(tmp_path, step, draft):
    (path := tmp_path / "a $b 'c'.json").write_text("old")
    # The output ends only when every process that the writer started has ended.
    command = [sys.executable, "-c", KILLED, path, step, draft]
    done = subprocess.run(command, capture_output=True, start_new_session=True, check=False)
    assert done.returncode == -signal.SIGKILL
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "old")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has unnamed files")
def test_a_draft_has_no_name_while_it_is_written(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append([*tmp_path.iterdir()]))
    write_whole(tmp_path / "a", "text")
    assert seen == [[]]


def test_a_full_disk_changes_no_file(tmp_path, monkeypatch):
    room = iter([True, False])

    def fsync(_):
        if not next(room):
            raise OSError(errno.ENOSPC, "No space left")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match=r"cannot write .*b: No space"):
        write_together({tmp_path / "a": "new", tmp_path / "b": "new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_link_and_a_mode_are_kept(tmp_path):
    (path := tmp_path / ("\u03c6" * 120)).write_text("old")
    path.chmod(0o600)
    (link := tmp_path / "link").symlink_to(path)
    write_whole(link, b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
