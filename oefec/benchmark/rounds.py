"""Timing the two sides of a comparison."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any, NamedTuple

from oefec._base.stopwatch import lap
from oefec.benchmark.yardsticks import Yardsticks

OTHER_WORK = 2**17  # so many boxed numbers are sorted, which fills the caches of a core
_FEW_CALLS = 36
CONSTANT_TIME = {"GLS254", "Ed25519", "libsecp256k1", "OpenSSL"}  # the peers that are; oefec is not


class Round(NamedTuple):
    """Seconds a call."""

    ours: float
    theirs: float
    yardsticks: Yardsticks = Yardsticks()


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
        figures: dict[str, Any] = {
            "work": self.work,
            "kernel": self.kernel,
            "seconds": median(r.ours for r in self.rounds),
            "peer": self.peer,
            "peer_is_constant_time": self.peer in CONSTANT_TIME,
            "peer_seconds": median(r.theirs for r in self.rounds),
            "ratio": middle,
            "ratio_is": "as fast" if self.is_rival else "as long",
            "quartiles": [low, high],
        }
        for name in Yardsticks._fields:
            pairs = [(r.ours, getattr(r.yardsticks, name)) for r in self.rounds]
            is_known = all(least for _, least in pairs)
            figures[f"{name}_seconds"] = median(least for _, least in pairs) if is_known else None
            figures[f"over_{name}"] = median(t / least for t, least in pairs) if is_known else None
        return figures


def in_rounds(rounds: int, one_round: Callable[[], Round]) -> list[Round]:
    """After a first one that warms up."""
    return [one_round() for _ in range(rounds + 1)][1:]


def calls(in_a_hot_loop: int, is_cold: bool) -> int:
    """How many are timed together."""
    return min(in_a_hot_loop, _FEW_CALLS) if is_cold else in_a_hot_loop


def timed(
    work: Callable[[], Any], count: int | None = None, is_cold: bool = False
) -> tuple[float, Any]:
    """Seconds a result, and the results. Cold work comes straight after other work, which has
    taken over the caches and the branch predictor, and has let the vector units fall asleep."""
    gc.collect()
    if is_cold:
        sorted(i * 0x9E3779B97F4A7C15 % 2**64 for i in range(OTHER_WORK))
    seconds, results = lap(work)
    return seconds / (count or len(results)), results


def require_equal(ours: object, theirs: object, peer: str = "PARI") -> None:
    if ours != theirs:
        raise ArithmeticError(f"oefec and {peer} disagree on a timed result")
