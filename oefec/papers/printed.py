"""The figures that a paper prints, from data/. They are read only to compare."""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import ceil
from typing import Any

from oefec._base.data import read_data
from oefec.papers.cell import Cell, Label
from oefec.papers.table import Table

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


class PrintedTable:
    def __init__(self, paper: str, number: int) -> None:
        self._paper, self._number = paper, number
        source = read_data(paper)["tables"][str(number)]
        self._title: str = source["title"]
        self.columns: list[Any] = source["columns"]
        self._rows: dict[Any, list[str | None]] = {
            int(row) if row.isdigit() else row: figures for row, figures in source["rows"].items()
        }
        self.rows = list(self._rows)

    def get(self, row: Label, column: Label) -> str | None:
        """As text, which keeps its precision. None for a gap."""
        return self._rows[row][self.columns.index(column)]

    def __getitem__(self, place: tuple[Label, Label]) -> str:
        figure = self.get(*place)
        if figure is None:
            raise KeyError(place)
        return figure

    def number(self, row: Label, column: Label) -> float:
        return float(self[row, column])

    def formula(self, row: Label, column: Label, **variables: int) -> str:
        """The figure that a printed formula gives."""
        tree = ast.parse(self[row, column].replace("^", "**"), mode="eval")
        value = _evaluate(tree.body, variables)
        return str(value if value.denominator == 1 else float(value))

    def regenerated(
        self, cells: Iterable[Cell], *notes: str, row_heading: str = "", column_prefix: str = ""
    ) -> Table:
        return Table(
            self._paper, self._number, self._title, tuple(cells), notes, row_heading, column_prefix
        )


def _evaluate(node: ast.expr, variables: Mapping[str, int]) -> Fraction:
    match node:
        case ast.BinOp(left, operation, right):
            operands = _evaluate(left, variables), _evaluate(right, variables)
            return Fraction(_OPERATORS[type(operation)](*operands))
        case ast.Call(ast.Name("ceil"), [argument]):
            return Fraction(ceil(_evaluate(argument, variables)))
        case ast.Name(name):
            return Fraction(variables[name])
        case ast.Constant(int(number)):
            return Fraction(number)
    raise ValueError(f"cannot read the formula {ast.unparse(node)}")
