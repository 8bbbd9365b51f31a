"""What a curve search has done, and the file that keeps it.

The file is one JSON object with the whole state, which is all of version 1. It holds the version,
the search's parameters, the finished ranges, the curves found and a checksum. While a search runs,
a line for each finished range follows it, so that a step costs the same however much was found.
Those lines are merged into the object when a search starts or completes.
From version 3, a search over the user's own candidates also keeps a fingerprint of those so far.
"""

from __future__ import annotations

import fcntl
import json
import os
from bisect import insort
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from hashlib import sha256
from io import FileIO
from itertools import takewhile
from pathlib import Path
from typing import Any
from weakref import WeakSet

from oefec._base.files import check_target, write_whole
from oefec.explore.candidates import Candidates, Hit
from oefec.explore.own_candidates import OwnCandidates

FORMAT, VERSION = "oefec-curve-search", 3
_BEFORE_3 = {"model": "weierstrass", "twist_cofactor": None, "sequence": "seeded"}
_ADVICE = "it was left as it is; name another file to start afresh"


class Checkpoint:
    """It is in memory alone, except within `kept_in`."""

    def __init__(self, candidates: Candidates, own: OwnCandidates | None = None) -> None:
        self._candidates, self.own = candidates, own
        self._search = json.loads(json.dumps(asdict(candidates)))
        self._done: list[tuple[int, int]] = []  # ranges of candidates, ascending and apart
        self._hits: list[Hit] = []
        self._log: FileIO | None = None
        self._checksum = ""  # of the file so far
        self._fingerprint: str | None = None  # of own candidates, up to the end of the last range
        self._replayed: str | None = None

    @property
    def total(self) -> int:
        return (self.own or self._candidates).total

    @property
    def reached(self) -> int:
        """All candidates below this were tried."""
        return self._done[0][1] if self._done and self._done[0][0] == 0 else 0

    def settled_hits(self, first: int = 0) -> list[Hit]:
        """Those that no unfinished work can precede, from that one on."""
        return [*takewhile(lambda hit: hit.number < self.reached, self._hits[first:])]

    def horizon(self, count: int) -> int:
        """No candidate from here on can be among the first `count` hits."""
        return self._hits[count - 1].number if len(self._hits) >= count else self.total

    def gaps(self) -> Iterator[tuple[int, int]]:
        edges = [0, *(edge for done in self._done for edge in done), self.total]
        return zip(edges[::2], edges[1::2], strict=True)

    def record(self, start: int, stop: int, hit: Hit | None) -> None:
        step: list[Any] = [start, stop, hit, *([self.own.fingerprint(stop)] if self.own else [])]
        if self._log:
            line = json.dumps([*step, self._chain(step)]) + "\n"
            if self._log.write(line.encode()) != len(line):
                raise OSError(f"cannot write {self._log.name}: the disk is full")
        self._take(*step)
        if self.own:
            self.own.forget(range(start, stop), [hit.number] if hit else [])

    def _take(self, start: int, stop: int, hit: Hit | None, fingerprint: str | None = None) -> None:
        merged: list[tuple[int, int]] = []
        for first, end in sorted([*self._done, (start, stop)]):
            joins = merged and merged[-1][1] == first
            merged.append((merged.pop()[0] if joins else first, end))
        if hit:  # first, lest an interruption leave its range done without it
            insort(self._hits, hit)
        self._done = merged
        if stop == merged[-1][1]:
            self._fingerprint = fingerprint

    def _chain(self, step: object) -> str:
        self._checksum = _digest([self._checksum, step])[:16]
        return self._checksum

    @contextmanager
    def kept_in(self, path: Path) -> Iterator[None]:
        """Resumes from the file, and keeps other searches off it."""
        check_target(path)
        while True:
            with _locked(path) as file:
                if stored := file.read():
                    self._load(path, stored)
                    self._replay(path)
                if stored != (whole := self._whole()).encode():
                    write_whole(path, whole)  # a new file, which has to be locked in its turn
                    continue
                self._log = file
                try:
                    yield
                finally:
                    self._log = None
                write_whole(path, self._whole())
                return

    def _replay(self, path: Path) -> None:
        """Own candidates can be read only once, though the file may be read twice."""
        if not self.own or not self._done or self._fingerprint == self._replayed:
            return
        self._replayed = self.own.replay(self._done, {hit.number for hit in self._hits})
        if self._replayed != self._fingerprint:
            raise ValueError(
                f"{path} belongs to a search whose first {self._done[-1][1]:,} candidates were "
                f"others, and a resumed search needs them from the start; {_ADVICE}"
            )

    def _whole(self) -> str:
        state = {"search": self._search, "done": self._done, "hits": self._hits}
        state["fingerprint"] = self._fingerprint
        self._checksum = _digest(state)
        heading = {"format": FORMAT, "version": VERSION, "sha256": self._checksum}
        return json.dumps(heading | state) + "\n"

    def _load(self, path: Path, content: bytes) -> None:
        try:
            text = content.decode(json.detect_encoding(content)).lstrip()
            stored, end = json.JSONDecoder().raw_decode(text)
            if stored["format"] != FORMAT:
                raise KeyError("format")
            is_later = stored["version"] > VERSION
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise ValueError(f"{path} is not a checkpoint of find_curves; {_ADVICE}") from error
        if is_later:
            raise ValueError(f"{path} is from a later oefec; upgrade oefec to resume it")
        damage = ValueError(f"the checkpoint {path} is damaged or was edited; {_ADVICE}")
        keys = "search", "done", "hits", *["fingerprint"] * (stored["version"] >= 3)
        state = {key: stored.get(key) for key in keys}
        self._checksum = _digest(state)
        if stored.get("sha256") != self._checksum:
            raise damage
        search = _BEFORE_3 | state["search"]
        if differing := [key for key, n in self._search.items() if search.get(key) != n]:
            raise ValueError(
                f"{path} belongs to a search with another {' and '.join(differing)}; {_ADVICE}"
            )
        self._done = [(start, stop) for start, stop in state["done"]]
        self._hits = [Hit(*hit) for hit in state["hits"]]
        self._fingerprint = state.get("fingerprint")
        try:
            for start, stop, hit, *fingerprint in self._steps(text[end:]):
                self._take(start, stop, hit and Hit(*hit), *fingerprint)
        except (ValueError, TypeError, RecursionError) as error:
            raise damage from error
        if stored["version"] == 1:  # it has repeats and weak curves among its hits
            self._hits = list(filter(self._candidates.keeps, self._hits))

    def _steps(self, text: str) -> Iterator[list[Any]]:
        # A line that a kill has cut short has no end. Its range is tried again.
        lines = [line for line in text.splitlines(keepends=True) if line[-1] in "\r\n"]
        for line in filter(str.strip, lines):
            *step, checksum = json.loads(line)
            if checksum != self._chain(step):
                raise ValueError("wrong checksum")
            yield step


def _digest(state: object) -> str:
    return sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


@contextmanager
def _locked(path: Path) -> Iterator[FileIO]:
    """The system drops the lock when this process dies, so none is ever left behind."""
    with FileIO(os.fspath(path), "a+") as file:
        _open_files.add(file)
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The lock is on the file, which its last holder may just have replaced.
            is_ours = os.path.samestat(os.fstat(file.fileno()), path.stat())
        except BlockingIOError:
            is_ours = False
        if not is_ours:
            raise ValueError(
                f"another search is using the checkpoint {path}; wait for it, or name another file"
            )
        file.seek(0)
        yield file


def _close_files() -> None:
    """A pool's forked worker would otherwise hold the lock after the search has ended."""
    for file in _open_files:
        file.close()


_open_files: WeakSet[FileIO] = WeakSet()
os.register_at_fork(after_in_child=_close_files)
