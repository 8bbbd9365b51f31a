"""One row of a comparison, and the columns in which rows are shown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from oefec._base.arguments import is_list_like, one_of
from oefec._base.display import in_one_unit
from oefec._base.listing import bounded
from oefec._base.markup import joined, marked, maths
from oefec._stored import Reduced, restores, stored
from oefec.curves.curve import EllipticCurve
from oefec.fields.text import field_name
from oefec.formulas.models.text import brief_equation


@restores("measurement")
@dataclass(frozen=True)
class Measurement:
    """One row of a `Comparison`, which describes one method on one curve.

    Counts, costs and cycles are means over the scalars, and memory is the most that any scalar
    needs. What was not measured is None.

    Attributes:
        method: The label of the method.
        coordinates: The name of the coordinate system.
        additions: The number of additions of points.
        doublings: The number of doublings of points.
        mul: The number of products in the curve's field.
        sqr: The number of squares in that field.
        inv: The number of inversions in that field.
        seconds: The time of `P.multiply`, called from Python.
        kernel_seconds: The time of the group operations alone, without finding the scalar's digits.
        scalars: How many scalars were used.
        frobenius: The number of Frobenius maps of field elements.
        cost: The sum of the counts, each multiplied by its weight.
        spread: The standard deviation of the cost over the scalars.
        cycles: The predicted cycles on the comparison's machine.
        cycles_spread: The standard deviation of the cycles over the scalars.
        points: The most points that are held at one time.
        ram: The bytes of RAM that C code would need.
        tables: The bytes of constant tables that C code would need.
        curve: The curve.
        curve_label: The label of the curve in the table.
        bits: The length of the scalars.
        kernel: The name of the code that does the field's arithmetic.
        triplings: The number of triplings of points.

    >>> import oefec
    >>> row = oefec.compare(oefec.curve("p-256"), ["binary"], weights={"curve.double": 1})["binary"]
    >>> row.cost, row.spread, row.points
    (255.0, 0.0, 2)
    """

    method: str
    coordinates: str
    additions: float
    doublings: float
    mul: float
    sqr: float
    inv: float
    seconds: float | None
    kernel_seconds: float | None
    scalars: int
    frobenius: float | None = None  # maps of field elements; None as stored before format 4
    # The rest is stored from format 5.
    cost: float | None = None
    spread: float | None = None
    cycles: float | None = None
    cycles_spread: float | None = None
    points: int | None = None
    ram: int | None = None
    tables: int | None = None
    curve: EllipticCurve | None = field(default=None, repr=False)
    curve_label: str | None = None
    bits: int | None = None
    kernel: str | None = None
    triplings: float | None = None

    @property
    def ratio(self) -> float | None:
        """The quotient `seconds / kernel_seconds`, or None if either was not measured.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> print(oefec.compare(E, ["binary"], timed=False)["binary"].ratio)
        None
        """
        return self.seconds / self.kernel_seconds if self.seconds and self.kernel_seconds else None

    def __reduce__(self) -> Reduced:
        return stored("measurement", *vars(self).values())


class Column(NamedTuple):
    heading: str
    decimals: int | None = None  # None for text, and for times, which choose their own


# In the order of a CSV file, to which columns are only ever appended.
COLUMNS = {
    "curve": Column("curve"),
    "method": Column("method"),
    "coordinates": Column("coordinates"),
    "additions": Column("add", 1),
    "doublings": Column("double", 1),
    "mul": Column(maths("M"), 1),
    "sqr": Column(maths("S"), 1),
    "inv": Column(maths("I"), 1),
    "seconds": Column("time"),
    "kernel_seconds": Column("in C"),
    "scalars": Column("scalars", 0),
    "frobenius": Column("Frobenius", 1),
    "cost": Column("cost", 1),
    "spread": Column("spread", 1),
    "cycles": Column("cycles", 0),
    "cycles_spread": Column("spread of cycles", 0),
    "points": Column("points", 0),
    "ram": Column("RAM (bytes)", 0),
    "tables": Column("tables (bytes)", 0),
    "ratio": Column("ratio", 2),
    "bits": Column("bits", 0),
    "kernel": Column("kernel"),
    "field": Column("field"),
    "equation": Column("equation"),
    "triplings": Column("triple", 1),
}
TIMES = "seconds", "kernel_seconds"
# A heading will do for a name, without its unit.
_NAMES = {name: name for name in COLUMNS} | {
    column.heading.partition(" (")[0]: name for name, column in COLUMNS.items()
}


def read_column(column: str) -> str:
    if not isinstance(column, str) or column not in _NAMES:
        one_of(column, COLUMNS, "column")
    return _NAMES[column]


def read_columns(columns: Iterable[str]) -> list[str]:
    if isinstance(columns, str) and columns == "all":
        return [*COLUMNS]
    if not is_list_like(columns):
        raise TypeError('columns is a list of names, such as ["method", "cost"], or "all"')
    if not (names := [*dict.fromkeys(map(read_column, bounded(columns, "columns")))]):
        raise ValueError("a table needs at least one column")
    return names


def value_in(row: Measurement, name: str) -> Any:
    """Unrounded."""
    assert row.curve is not None
    if name == "field":
        return field_name(row.curve.base_field())
    if name == "equation":
        return brief_equation(row.curve.engine.equation)
    return getattr(row, "curve_label" if name == "curve" else name)


def shown_column(name: str, rows: Sequence[Measurement]) -> tuple[str, Sequence[str]]:
    """The heading and the cells, for people to read."""
    (heading, decimals), values = COLUMNS[name], [value_in(row, name) for row in rows]
    if name in TIMES:
        return in_one_unit(heading, values)
    if decimals is not None:
        commas = "," * name.startswith("cycles")
        return heading, ["" if n is None else f"{n:{commas}.{decimals}f}" for n in values]
    if name == "method":
        return heading, [*map(_method_label, values)]
    return heading, [*map(maths, values)] if name in ("field", "equation") else values


def _method_label(label: str) -> str:
    """The one listed name that holds a formula is set as such."""
    rest = label.removeprefix("2^w-ary")
    return label if rest == label else joined(marked("$2^w$-ary"), rest)
