"""What Lee, Chee, Hwang and Ryou claim in their abstract and conclusion."""

from functools import partial

from oefec.papers.binary_frobenius import longest_row
from oefec.papers.binary_frobenius_timings import PAPER
from oefec.papers.claim import Check, Question, Tables
from oefec.papers.evidence import in_every_case, on_both_codes, saves_about, savings_text, value
from oefec.papers.printed import PrintedTable

_CURVES = "E1", "E2", "E3"
_CHEAP_SQUARING = 1 / 8


def _cost(tables: Tables, row: str, label: str, inversion: float, squaring: float) -> float:
    """In products."""
    prices = {"Inv": inversion, "Mul": 1, "Sqr": squaring}
    return sum(price * value(tables(4), row, f"{label} {kind}") for kind, price in prices.items())


def _savings_then(
    tables: Tables, method: str, rival: str, squaring: float | None = None
) -> list[float]:
    """On the longest expansions, at the paper's own prices."""
    time = PrintedTable(PAPER, 5).number

    def cost(name: str, label: str) -> float:
        inversion, timed = (time(label, kind) / time(label, "Mul") for kind in ("Inv", "Sqr"))
        row = name if name == "Montgomery" else longest_row(name, label)
        return _cost(tables, row, label, inversion, timed if squaring is None else squaring)

    return [1 - cost(method, label) / cost(rival, label) for label in _CURVES]


def _faster_then(rival: str, claimed: float, tables: Tables) -> Check:
    savings, time = _savings_then(tables, "Proposal 2", rival), PrintedTable(PAPER, 5).number
    printed = [1 - time(label, "Proposal 2") / time(label, rival) for label in _CURVES]
    evidence = (
        f"Our counts at the paper's unit times give {savings_text(savings, 'work')}. Its Table 5 "
        f"has {savings_text(printed, 'time')}."
    )
    return Check(saves_about(claimed, savings), evidence, "symbolic")


def _cheap_squaring_then(tables: Tables) -> Check:
    savings = _savings_then(tables, "Proposal 2", "MBB", _CHEAP_SQUARING)
    evidence = f"With S = M / 8 and the paper's I / M, it takes {savings_text(savings, 'work')}."
    return Check(in_every_case(saving > 0 for saving in savings), evidence, "symbolic")


def _normal_basis_then(tables: Tables) -> Check:
    savings = _savings_then(tables, "Proposal 1", "MBB", 0)
    evidence = (
        f"With S = 0 and the paper's I / M, it takes {savings_text(savings, 'work')} than MBB."
    )
    return Check(in_every_case(saving > 0 for saving in savings), evidence, "symbolic")


def _savings_now(tables: Tables, method: str, rival: str, variant: str = "") -> list[float]:
    time = partial(value, tables(5))
    return [1 - time(label + variant, method) / time(label + variant, rival) for label in _CURVES]


def _faster_now(rival: str, claimed: float, tables: Tables) -> Check:
    savings = _savings_now(tables, "Proposal 2", rival)
    return Check(saves_about(claimed, savings), f"it takes {savings_text(savings, 'time')}")


@on_both_codes
def _cheap_squaring_now(tables: Tables) -> Check:
    def cost(method: str, label: str) -> float:
        inversion = value(tables(5), label, "Inv") / value(tables(5), label, "Mul")
        return _cost(tables, f"{method}, mean", label, inversion, _CHEAP_SQUARING)

    savings = [1 - cost("Proposal 2", label) / cost("MBB", label) for label in _CURVES]
    evidence = f"real scalars with S = M / 8 would take {savings_text(savings, 'work')}"
    return Check(in_every_case(saving > 0 for saving in savings), evidence)


@on_both_codes
def _normal_basis_now(tables: Tables) -> Check:
    savings = _savings_now(tables, "Proposal 1", "MBB", ", normal basis")
    evidence = f"it takes {savings_text(savings, 'time')} than MBB in that basis"
    return Check(in_every_case(saving > 0 for saving in savings), evidence)


QUESTIONS = [
    Question(
        "Abstract, conclusion",
        "In a polynomial basis, Proposal 2 is about 10% faster than MBB.",
        partial(_faster_then, "MBB", 0.1),
        on_both_codes(partial(_faster_now, "MBB", 0.1)),
    ),
    Question(
        "Abstract, conclusion",
        "In a polynomial basis, Proposal 2 is about 20% faster than Montgomery's ladder.",
        partial(_faster_then, "Montgomery", 0.2),
        on_both_codes(partial(_faster_now, "Montgomery", 0.2)),
    ),
    Question(
        "Conclusion",
        "Proposal 2 beats MBB if a squaring costs at most an eighth of a product.",
        _cheap_squaring_then,
        _cheap_squaring_now,
    ),
    Question(
        "Abstract",
        "Proposal 1 suits a normal basis, where squarings are free.",
        _normal_basis_then,
        _normal_basis_now,
    ),
]
