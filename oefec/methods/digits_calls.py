"""For each listed method, the call that gives the digits which its plan adds up."""

from typing import Any

from oefec.methods.base_phi import wraps
from oefec.methods.listing import DigitsCall
from oefec.plans.facts import CurveFacts


def bits_call(_facts: CurveFacts, k: int, _options: dict[str, Any]) -> str:
    return f"[{'-(-k >> i & 1)' if k < 0 else 'k >> i & 1'} for i in range(k.bit_length())]"


def naf_call(wider: int = 0) -> DigitsCall:
    return lambda _facts, _k, options: f"oefec.naf(k, {options['w'] + wider})"


def expand_call(*_: object) -> str:
    return "oefec.expand(E, k)"


def algorithm_1_call(signed: bool = True) -> DigitsCall:
    def call(facts: CurveFacts, _k: int, options: dict[str, Any]) -> str:
        reduce = ', reduce="trace"' * (options.get("reduce", "trace") == "trace")
        digits = ', digits="nonnegative"' * (not signed)
        return f"oefec.expand(E, k{reduce}{digits}{', wrap=False' * (not wraps(facts, signed))})"

    return call
