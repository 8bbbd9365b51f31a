"""Writing a file whole or not at all."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path
from typing import TypeAlias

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


def check_target(path: Path) -> bool:
    """Raises now what writing there would raise later. True if a file with content is there."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise IsADirectoryError(f"cannot write {path}: it is a folder or a device, not a file")
    try:
        tempfile.TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise type(error)(f"cannot write {path}: {error.strerror}") from error
    return target.exists() and target.stat().st_size > 0


def refusal(path: Path, cause: str) -> FileExistsError:
    return FileExistsError(
        f"{path} {cause}; choose another path, or replace it with overwrite=True (--overwrite)"
    )


def write_whole(path: Path, text: str) -> None:
    """A reader, or a crash at any moment, finds the old text or the new. A link is followed."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise IsADirectoryError(f"cannot write {path}: it is a folder or a device, not a file")
    draft = target.with_name(f".{target.name[:99]}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise type(error)(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
