"""Timing the two sides of a comparison."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any, NamedTuple

from oefec._base.stopwatch import lap


class Round(NamedTuple):
    """Seconds a call."""

    ours: float
    theirs: float
    floor: float = 0


@dataclass(frozen=True)
class Row:
    work: str
    kernel: str
    rounds: Sequence[Round]
    peer: str
    is_rival: bool = True  # else the ratio is how many times as long ours takes

    def figures(self) -> dict[str, Any]:
        """Each is a median over the rounds."""
        ratios = [r.theirs / r.ours if self.is_rival else r.ours / r.theirs for r in self.rounds]
        low, middle, high = quantiles(ratios, n=4, method="inclusive")
        has_floor = all(r.floor for r in self.rounds)
        return {
            "work": self.work,
            "kernel": self.kernel,
            "seconds": median(r.ours for r in self.rounds),
            "peer": self.peer,
            "peer_seconds": median(r.theirs for r in self.rounds),
            "ratio": middle,
            "ratio_is": "as fast" if self.is_rival else "as long",
            "quartiles": [low, high],
            "floor_seconds": median(r.floor for r in self.rounds) if has_floor else None,
            "over_floor": median(r.ours / r.floor for r in self.rounds) if has_floor else None,
        }


def in_rounds(rounds: int, one_round: Callable[[], Round]) -> list[Round]:
    """After a first one that warms up."""
    return [one_round() for _ in range(rounds + 1)][1:]


def timed(work: Callable[[], Any], calls: int | None = None) -> tuple[float, Any]:
    """Seconds a result, and the results."""
    gc.collect()
    seconds, results = lap(work)
    return seconds / (calls or len(results)), results


def require_equal(ours: object, theirs: object, peer: str = "PARI") -> None:
    if ours != theirs:
        raise ArithmeticError(f"oefec and {peer} disagree on a timed result")
