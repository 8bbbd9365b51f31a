"""The list of methods."""

from dataclasses import replace
from typing import Any

from oefec.integers.recoding.comb import choose_groups, choose_recoding
from oefec.integers.recoding.covers import choose_cover_rule
from oefec.methods import base_phi, glv, koblitz, window_search
from oefec.methods.cyclic_window import choose_table, cyclic_window
from oefec.methods.digits_calls import algorithm_1_call, bits_call, expand_call, naf_call
from oefec.methods.double_and_add import binary, choose_width, wnaf
from oefec.methods.double_base import double_base
from oefec.methods.joint import jsf, shamir
from oefec.methods.ladder import montgomery_ladder
from oefec.methods.lim_lee import lim_lee, lim_lee_si, signed_binary
from oefec.methods.listing import ListedMethod, Method, Options
from oefec.methods.windows import (
    DEFAULT_W,
    adachi_hirata_w,
    signed_window,
    signed_window_w,
    sliding_window,
    two_w_ary,
)
from oefec.plans.facts import CurveFacts
from oefec.plans.known import TRACE_ZERO
from oefec.plans.law import CASE_3, LIM_HWANG, PHI_BY_SQUARING, X_ONLY


def _over_phi(function: Method, **changes: Any) -> ListedMethod:
    """A method over base-phi digits, which as published is right only for trace zero."""
    usual = ListedMethod(
        function,
        expand_call,
        obstacle=CurveFacts.frobenius_obstacle,
        requires=TRACE_ZERO,
        for_any_point={"reduce": "full"},
    )
    return replace(usual, **changes)


def _of_lee_and_chee(function: Method, signed: bool = True, **changes: Any) -> ListedMethod:
    return _over_phi(function, digits_call=algorithm_1_call(signed), law=PHI_BY_SQUARING, **changes)


def _settle_table(facts: CurveFacts, _: int, options: Options) -> Options:
    size, table = options.pop("table_size", None), options.pop("table", None)
    chosen = choose_table(facts, size, table)
    return {
        "table": chosen,
        "cover": choose_cover_rule(chosen, options.pop("cover", "auto")),
        **options,
    }


def _settle_lookahead(facts: CurveFacts, _: int, options: Options) -> Options:
    size, table = options.pop("table_size", None), options.pop("table", None)
    return {"table": window_search.choose_lookahead_table(facts, size, table), **options}


def _settle_comb(facts: CurveFacts, _: int, options: Options) -> Options:
    sizes = choose_groups(facts.degree, options.pop("groups", None))
    recoding = choose_recoding(sizes, options.pop("recoding", "auto"))
    return {"groups": sizes, "recoding": recoding, **options}


def _settle_window(_facts: CurveFacts, _: int, options: Options) -> Options:
    return {"w": adachi_hirata_w(options.get("w"))}


def _settle_proposal(_facts: CurveFacts, _: int, options: Options) -> Options:
    return {"w": base_phi.proposal_w(options.pop("w", DEFAULT_W)), **options}


METHODS = {
    "binary": ListedMethod(binary, bits_call),
    "wnaf": ListedMethod(
        wnaf, naf_call(), settle=lambda _, k, options: {"w": choose_width(k, options.get("w"))}
    ),
    "cyclic-window": _over_phi(cyclic_window, settle=_settle_table),
    "signed-window": ListedMethod(
        signed_window,
        naf_call(wider=1),
        LIM_HWANG,
        settle=lambda _facts, _k, options: {"w": signed_window_w(options.get("w"))},
    ),
    "montgomery-ladder": ListedMethod(
        montgomery_ladder, bits_call, X_ONLY, CurveFacts.ladder_obstacle
    ),
    "signed-binary": _over_phi(signed_binary, law=LIM_HWANG),
    "lim-lee": _over_phi(lim_lee, law=LIM_HWANG, settle=_settle_comb),
    "lim-lee-si": _over_phi(lim_lee_si, law=LIM_HWANG, settle=_settle_comb),
    "sliding-window": ListedMethod(sliding_window, naf_call(), CASE_3, settle=_settle_window),
    "2^w-ary": ListedMethod(two_w_ary, lambda *_: "oefec.naf(k)", CASE_3, settle=_settle_window),
    "mueller": _of_lee_and_chee(base_phi.mueller, obstacle=base_phi.enumeration_obstacle),
    "cheon": _of_lee_and_chee(base_phi.cheon, obstacle=base_phi.enumeration_obstacle),
    "mbb": _of_lee_and_chee(base_phi.mbb),
    "proposal-1": _of_lee_and_chee(base_phi.proposal_1, signed=False, settle=_settle_proposal),
    "proposal-2": _of_lee_and_chee(base_phi.proposal_2, settle=_settle_proposal),
    "tau-naf": ListedMethod(
        koblitz.tau_naf,
        lambda _facts, _k, options: f"oefec.tau_naf(E, k, {options['w']})",
        obstacle=koblitz.obstacle,
        settle=lambda facts, k, options: {
            "w": koblitz.choose_tau_width(facts, k, options.get("w"))
        },
    ),
    "cyclic-window-search": _over_phi(
        window_search.cyclic_window_search, obstacle=window_search.obstacle
    ),
    "cyclic-window-lookahead": _over_phi(
        window_search.cyclic_window_lookahead,
        obstacle=window_search.obstacle,
        settle=_settle_lookahead,
    ),
    "glv": ListedMethod(
        glv.glv,
        glv.digits_call,
        obstacle=CurveFacts.endomorphism_obstacle,
        way_around="endomorphisms",
        for_any_point={"reduce": "full"},
        settle=glv.settle,
    ),
    "double-base": ListedMethod(double_base),
}
# Those of several points, f(group, points, scalars). They apply to every curve and every point.
JOINT_METHODS = {"shamir": ListedMethod(shamir), "jsf": ListedMethod(jsf)}


def method_names(facts: CurveFacts) -> list[str]:
    return [name for name, listed in METHODS.items() if not listed.obstacle(facts)]
