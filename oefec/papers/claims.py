"""Checking the papers' claims against their regenerated tables."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module

from oefec._base.arguments import one_of
from oefec._base.counting import uncounted
from oefec._core import KernelsAbsentError
from oefec.papers.claim import Check, Claim, Claims, Tables
from oefec.papers.index import PAPERS, by_number, reproduce
from oefec.papers.table import Table


class _MissingTableError(Exception):
    pass


def claims(paper: str | None = None, *, tables: Iterable[Table] | None = None) -> list[Claim]:
    """Checks the main claims of a paper, and returns a `Claim` for each.

    Each is checked under the paper's own conventions, and again on this computer.

    Args:
        paper: The name of a paper, as `reproduce` takes it. By default all five are checked.
        tables: Tables from `reproduce`. Only these are then used, and a check that needs another is
            "untested". By default the tables are regenerated, which can take minutes.

    >>> import oefec
    >>> table = oefec.reproduce("direct-doubling", 1)
    >>> claim = oefec.claims("direct-doubling", tables=[table])[1]
    >>> claim.then.outcome, claim.now.evidence
    ('holds', 'It needs Table 3.')
    """
    if paper is not None:
        one_of(paper, PAPERS, "paper")
    look_up = cache(reproduce) if tables is None else _among(tables)
    with uncounted():
        return Claims(
            claim
            for name in (PAPERS if paper is None else [paper])
            for claim in _checked(name, partial(look_up, name))
        )


def _among(tables: Iterable[Table]) -> Callable[[str, int], Table]:
    given = by_number(tables)

    def look_up(paper: str, number: int) -> Table:
        if (paper, number) not in given:
            raise _MissingTableError(f"It needs Table {number}.")
        return given[paper, number]

    return look_up


def _checked(paper: str, tables: Tables) -> Iterator[Claim]:
    def attempt(check: Callable[[Tables], Check]) -> Check:
        try:
            return check(tables)
        except _MissingTableError as error:
            return Check("untested", str(error))
        except KernelsAbsentError:
            return Check("untested", "It needs timings, and this build has no kernels.")

    module = import_module(f"oefec.papers.{paper.replace('-', '_')}_claims")  # it loads NumPy
    for where, statement, then, now in module.QUESTIONS:
        yield Claim(paper, where, statement, attempt(then), attempt(now))
