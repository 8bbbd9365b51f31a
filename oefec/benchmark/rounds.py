"""Timing the two sides of a comparison."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any


@dataclass(frozen=True)
class Row:
    work: str
    kernel: str
    seconds: Sequence[float]  # a call, for each round
    peer: str
    peer_seconds: Sequence[float]
    target: str
    is_rival: bool = True  # else the peer is oefec on other input

    @property
    def ratios(self) -> list[float]:
        """How many times as fast as a rival, or as long as oefec on the other input."""
        pairs = zip(self.seconds, self.peer_seconds, strict=True)
        return [theirs / ours if self.is_rival else ours / theirs for ours, theirs in pairs]

    @property
    def ratio(self) -> float:
        return median(self.ratios)


def in_rounds(rounds: int, one_round: Callable[[], tuple[float, float]]) -> list[list[float]]:
    """Our seconds and the peer's, for each round but a first that warms up."""
    samples = [one_round() for _ in range(rounds + 1)][1:]
    return [list(side) for side in zip(*samples, strict=True)]


def timed(work: Callable[[], list[Any]]) -> tuple[float, list[Any]]:
    """Seconds a result, and the results."""
    gc.collect()
    start = time.perf_counter()
    results = work()
    return (time.perf_counter() - start) / len(results), results


def require_equal(ours: list[Any], theirs: list[Any], peer: str = "PARI") -> None:
    if ours != theirs:
        raise ArithmeticError(f"oefec and {peer} disagree on a timed result")
