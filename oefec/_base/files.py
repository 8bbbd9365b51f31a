"""Writing files whole or not at all, with nothing left behind."""

import os
import secrets
import stat
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: object, name: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {type(path).__name__}")
    return Path(os.path.expanduser(path))


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise type(error)(f"cannot make the folder {path}: {error.strerror}") from error
    return path


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise type(error)(f"cannot write {path}: {error.strerror}") from error


def _target(path: Path) -> Path:
    """A link is followed."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise IsADirectoryError(f"cannot write {path}: it is a folder or a device, not a file")
    return target


def check_target(path: Path) -> bool:
    """Raises now what writing there would raise later. True if a file with content is there."""
    target = _target(path)
    with _writing(path):
        tempfile.TemporaryFile(dir=target.parent).close()
    return target.exists() and target.stat().st_size > 0


def refusal(path: Path, cause: str) -> FileExistsError:
    return FileExistsError(
        f"{path} {cause}; choose another path, or replace it with overwrite=True (--overwrite)"
    )


def write_whole(path: Path, content: str | bytes) -> None:
    """A reader, or a crash at any moment, finds the old content or the new."""
    write_together({path: content})


def write_together(contents: Mapping[Path, str | bytes]) -> None:
    """Each whole, and none until all are on the disk, so that a full disk changes nothing."""
    drafts = {path: _Draft(_target(path)) for path in contents}
    with ExitStack() as stack:
        stack.enter_context(_removing([draft.name for draft in drafts.values()]))
        for path, content in contents.items():
            with _writing(path):
                file = stack.enter_context(drafts[path].open())
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            with _writing(path):
                draft.publish()


class _Draft:
    """On Linux it has no name while it is written, and so goes with the process. No system call
    puts such a file in the place of another, so it has `name` for the instant before the rename."""

    def __init__(self, target: Path) -> None:
        self._target, self._unnamed = target, ""
        self.name = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")

    def open(self) -> BinaryIO:
        try:
            os.stat("/proc/self/fd")
            descriptor = os.open(self._target.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
            self._unnamed = f"/proc/self/fd/{descriptor}"
            file = os.fdopen(descriptor, "wb")
        except (AttributeError, OSError):  # macOS and NFS have no unnamed files
            file = self.name.open("xb")
        with suppress(OSError):  # the target may be new, and FAT has no modes
            os.chmod(self._unnamed or self.name, stat.S_IMODE(self._target.stat().st_mode))
        return file

    def publish(self) -> None:
        if self._unnamed:
            # Only with a descriptor does Python call linkat, which can follow /proc's link. Its
            # value is ignored, as the path is absolute.
            os.link(self._unnamed, self.name, src_dir_fd=0)
        self.name.replace(self._target)


@contextmanager
def _removing(paths: Sequence[Path]) -> Iterator[None]:
    """Removes them when the block ends, even by SIGKILL: a shell in a session of its own waits for
    a line from this process, and does the work if the pipe closes without one."""
    with ExitStack() as stack:
        with suppress(OSError):  # saving matters more, where no shell can start
            command = ["/bin/sh", "-c", 'read -r _ || rm -f -- "$@"', "sh", *map(str, paths)]
            guard = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
            stack.callback(guard.communicate, b"\n")
        try:
            yield
        finally:
            for path in paths:
                with suppress(OSError):
                    path.unlink()
