"""The figures that a paper prints, from data/. They are read only to compare."""

from collections.abc import Iterable
from typing import Any

from oefec._data import read_data
from oefec.papers.table import Cell, Label, Table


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

    def regenerated(
        self, cells: Iterable[Cell], *notes: str, row_heading: str = "", column_prefix: str = ""
    ) -> Table:
        return Table(
            self._paper, self._number, self._title, tuple(cells), notes, row_heading, column_prefix
        )
