"""Builds and drives the Rust program in peers/, which times crrl and Plonky3."""

import os
import re
import shutil
import subprocess
from functools import cache
from hashlib import sha256
from pathlib import Path

import click
from platformdirs import user_cache_path

from oefec._base.machine import cpu_name
from oefec.benchmark import rounds

_SOURCES = Path(__file__).with_name("peers")
CRATES = {"crrl": "crrl", "Plonky3": "p3-field"}


class PeerAbsentError(Exception):
    """Its text says what is missing."""


def version(peer: str) -> str:
    """That of one of the `CRATES`, once the program is there."""
    program()
    manifest = (_SOURCES / "Cargo.toml").read_text()
    return str(re.findall(rf'^{CRATES[peer]} = "=(.+)"', manifest, re.MULTILINE)[0])


@cache
def program() -> Path:
    """It is compiled for this CPU, once, and kept in the user's cache. Machines may share that
    cache, so each CPU and each version of the sources has its own folder."""
    if not shutil.which("cargo"):
        raise PeerAbsentError("cargo is absent")
    sources = {path.name: path.read_bytes() for path in sorted(_SOURCES.iterdir())}
    key = sha256(b"".join([cpu_name().encode(), *sources.values()])).hexdigest()[:16]
    folder = user_cache_path("oefec") / f"peers-{key}"
    built = folder / "target" / "release" / "oefec-peers"
    if built.exists():
        return built
    click.echo(f"Building crrl and Plonky3 in {folder}, which takes a minute or two.", err=True)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sources.items():
        (folder / name).write_bytes(text)
    done = subprocess.run(
        ["cargo", "build", "--release", "--quiet", "--target-dir", "target"],
        cwd=folder,
        env={**os.environ, "RUSTFLAGS": "-C target-cpu=native"},
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise PeerAbsentError(f"cargo could not build the peers ({_complaint(done.stderr)})")
    return built


def run(work: str, operands: bytes, passes: int, is_cold: bool) -> tuple[float, bytes]:
    """The seconds of one pass, and the results. peers/main.rs says how both are laid out."""
    command = [str(program()), work, str(passes), str(rounds.OTHER_WORK if is_cold else 0)]
    done = subprocess.run(command, input=operands, capture_output=True, check=False)
    if done.returncode:
        raise ChildProcessError(f"the peer failed on {work} ({_complaint(done.stderr)})")
    return int.from_bytes(done.stdout[:8], "little") * 1e-9 / passes, done.stdout[8:]


def _complaint(errors: bytes) -> str:
    return " ".join(errors.decode(errors="replace").split())[:300]
