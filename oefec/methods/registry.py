"""The named methods: where each applies, its defaults, and its recoder in C if it has one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from propcache.api import cached_property

from oefec._core._native import Recoder
from oefec.backends import recoders as compiled
from oefec.integers.recoding.covers import choose_cover
from oefec.methods import base_phi, koblitz, window_search
from oefec.methods.cyclic_window import choose_table, cyclic_window
from oefec.methods.digits_calls import (
    DigitsCall,
    algorithm_1_call,
    bits_call,
    expand_call,
    naf_call,
)
from oefec.methods.double_and_add import binary, choose_width, wnaf
from oefec.methods.ladder import montgomery_ladder
from oefec.methods.lim_lee import lim_lee, lim_lee_si, signed_binary
from oefec.methods.windows import (
    signed_width,
    signed_window,
    sliding_window,
    two_w_ary,
    window_width,
)
from oefec.plans.facts import Engine
from oefec.plans.law import CASE_3, LIM_HWANG, MIXED, PHI_BY_SQUARING, X_ONLY, Law

Method: TypeAlias = Callable[..., Any]
Options: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Named:
    function: Method
    digits_call: DigitsCall
    law: Law = MIXED  # what "auto" prefers
    obstacle: Callable[[Engine], str | None] = lambda _: None
    # A method with a recoder(curve, law, **options) first settles its options: it checks them and
    # fills in the defaults, since they are the key that the recoder is kept under.
    recoder: Callable[..., Recoder | None] | None = None
    settle: Callable[[Engine, int, Options], Options] = lambda _engine, _k, options: options

    @cached_property
    def option_names(self) -> tuple[str, ...]:
        own = tuple(inspect.signature(self.function).parameters)[3:]
        return (*own, "case") if self.law == CASE_3 else own


def _settle_table(engine: Engine, _: int, options: Options) -> Options:
    size, table = options.pop("table_size", None), options.pop("table", None)
    chosen = choose_table(engine, size, table)
    return {"table": chosen, "cover": choose_cover(chosen, options.pop("cover", "auto")), **options}


_FROBENIUS = Engine.frobenius_obstacle

METHODS = {
    "binary": Named(binary, bits_call),
    "wnaf": Named(
        wnaf,
        naf_call(),
        recoder=compiled.wnaf_recoder,
        settle=lambda _, k, options: {"w": choose_width(k, options.get("w"))},
    ),
    "cyclic-window": Named(
        cyclic_window, expand_call, MIXED, _FROBENIUS, compiled.cyclic_recoder, _settle_table
    ),
    "signed-window": Named(
        signed_window,
        naf_call(wider=1),
        LIM_HWANG,
        recoder=lambda curve, law, w: compiled.sliding_recoder(curve, law, w + 1),
        settle=lambda _engine, _k, options: {"w": signed_width(options.get("w"))},
    ),
    "montgomery-ladder": Named(montgomery_ladder, bits_call, X_ONLY, Engine.ladder_obstacle),
    "signed-binary": Named(
        signed_binary,
        expand_call,
        LIM_HWANG,
        _FROBENIUS,
        lambda curve, law: compiled.cyclic_recoder(curve, law, choose_table(curve._engine, 0)),
    ),
    "lim-lee": Named(lim_lee, expand_call, LIM_HWANG, _FROBENIUS),
    "lim-lee-si": Named(lim_lee_si, expand_call, LIM_HWANG, _FROBENIUS),
    "sliding-window": Named(
        sliding_window,
        naf_call(),
        CASE_3,
        recoder=compiled.sliding_recoder,
        settle=lambda _engine, _k, options: {"w": window_width(options.get("w"))},
    ),
    "2^w-ary": Named(two_w_ary, lambda *_: "oefec.naf(k)", CASE_3),
    "mueller": Named(
        base_phi.mueller, algorithm_1_call(), PHI_BY_SQUARING, base_phi.enumeration_obstacle
    ),
    "cheon": Named(
        base_phi.cheon, algorithm_1_call(), PHI_BY_SQUARING, base_phi.enumeration_obstacle
    ),
    "mbb": Named(base_phi.mbb, algorithm_1_call(), PHI_BY_SQUARING, _FROBENIUS),
    "proposal-1": Named(
        base_phi.proposal_1, algorithm_1_call(signed=False), PHI_BY_SQUARING, _FROBENIUS
    ),
    "proposal-2": Named(base_phi.proposal_2, algorithm_1_call(), PHI_BY_SQUARING, _FROBENIUS),
    "tau-naf": Named(
        koblitz.tau_naf,
        lambda _engine, _k, options: f"oefec.tau_naf(E, k, {options['w']})",
        obstacle=koblitz.obstacle,
        recoder=compiled.tau_recoder,
        settle=lambda engine, k, options: {
            "w": koblitz.choose_tau_width(engine, k, options.get("w"))
        },
    ),
    "cyclic-window-search": Named(
        window_search.cyclic_window_search, expand_call, MIXED, window_search.obstacle
    ),
}


def method_names(engine: Engine) -> list[str]:
    return [name for name, named in METHODS.items() if not named.obstacle(engine)]
