"""What `compare` gives, and its forms as text, CSV, JSON and LaTeX."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from oefec._base.arguments import brief, look_up, one_of
from oefec._base.counting import write_weights
from oefec._base.display import Sheet, Tabular
from oefec._base.markup import joined, json_text, marked, maths
from oefec._stored import Reduced, restores, stored
from oefec.curves.curve import EllipticCurve
from oefec.explore.measurement import (
    COLUMNS,
    Measurement,
    read_column,
    read_columns,
    shown_column,
    value_in,
)
from oefec.machines.machine import Machine

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WEIGHTS = {"field.mul": 1.0, "field.sqr": 0.8, "field.inv": 20.0}
AXES = "I/M", "size"
_MEANINGS = {
    "spread": "the standard deviation over the scalars",
    "cycles_spread": "the standard deviation over the scalars",
    "points": "the most that are alive at a time",
    "seconds": "P.multiply from Python",
    "kernel_seconds": "its group operations, without the recoding",
    "ratio": "the time from Python over that in C",
}


@restores("comparison")
@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """The table that `compare` returns, with the settings of the run.

    Iterating over it gives each row as a `Measurement`. `result["wnaf"]` looks a row up by its
    method's label. Among several curves, write `result[curve, "wnaf"]` with the curve or its label.
    A table that an old release stored has None for the settings that it lacks.

    Attributes:
        curve: The first curve.
        bits: The length of the scalars on the first curve.
        kernel: The name of the code that does the arithmetic of the first curve's field.
        rows: The measurements, in the order of their rank.
        frobenius: The method of `FieldElement.frobenius` for the rows that named none.
        seed: The seed of the scalars and the points.
        version: The version of oefec that made the table.
        cpu: The name of the processor on which it was made.
        machine: The `Machine` for which cycles were predicted, or None.
        notes: Sentences on what was left out, and on what to bear in mind.

    >>> import oefec
    >>> result = oefec.compare([oefec.curve("p-192"), oefec.curve("p-256")], ["binary"])
    >>> result["p-256", "binary"].doublings, result.seed, result.version == oefec.__version__
    (255.0, 0, True)
    """

    curve: EllipticCurve
    bits: int
    kernel: str
    rows: tuple[Measurement, ...]
    # As stored before format 4, each row has its own way with phi, and neither of these is known.
    frobenius: str | None = None
    seed: int | None = None
    # The rest is stored from format 5.
    _weights: tuple[tuple[str, float], ...] = ()
    version: str | None = None
    cpu: str | None = None
    machine: Machine | None = None
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """Before format 5 there was one curve, which the rows did not name."""
        label = self.curve.name() or "E"
        own: dict[str, Any] = {"curve_label": label, "bits": self.bits, "kernel": self.kernel}
        rows = (row if row.curve else replace(row, curve=self.curve, **own) for row in self.rows)
        object.__setattr__(self, "rows", tuple(rows))

    @property
    def weights(self) -> dict[str, float]:
        """The price of each operation in the cost, under its full name such as "field.mul".

        >>> import oefec
        >>> oefec.compare(oefec.EllipticCurve(oefec.GF(101), [1, 5]), ["binary"]).weights
        {'field.mul': 1.0, 'field.sqr': 0.8, 'field.inv': 20.0}
        """
        return dict(self._weights)

    @property
    def curves(self) -> dict[str, EllipticCurve]:
        """The curves that have a row, as a mapping from their labels.

        >>> import oefec
        >>> E = oefec.EllipticCurve(oefec.GF(101), [1, 5])
        >>> oefec.compare({"toy": E}, ["binary"]).curves
        {'toy': y^2 = x^3 + x + 5 over GF(101)}
        """
        return {str(row.curve_label): row.curve for row in self.rows if row.curve}

    def __iter__(self) -> Iterator[Measurement]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, key: str | tuple[str | EllipticCurve, str]) -> Measurement:
        rows = self.rows
        if isinstance(key, tuple):
            curve, key = key
            if not (rows := tuple(row for row in rows if curve in (row.curve_label, row.curve))):
                raise KeyError(f"no curve {curve!r}; there are {', '.join(map(repr, self.curves))}")
        if sum(row.method == key for row in rows) > 1:
            label = next(row.curve_label for row in rows if row.method == key)
            raise KeyError(f"several curves have {key!r}; name one, as in [{label!r}, {key!r}]")
        return look_up({row.method: row for row in rows}, key, "method")

    def to_text(self, columns: Iterable[str] | None = None) -> str:
        """Returns the table as plain text, as it prints.

        Args:
            columns: The names or headings of the columns to include. They are the attributes of
                `Measurement`, and "field" and "equation". By default the main ones are shown, and
                "all" shows every one.

        >>> import oefec
        >>> print(oefec.compare(oefec.curve("p-256"), ["binary"]).to_text(["method", "doublings"]))
        p-256: the same 16 scalars of 256 bits (seed 0), on ...
        binary   255.0
        ...
        """
        return self.sheet(columns).as_text()

    def to_latex(self, columns: Iterable[str] | None = None, *, fit_page: bool = True) -> str:
        """Returns the table as LaTeX, which needs no package.

        Args:
            columns: The names or headings of the columns to include. They are the attributes of
                `Measurement`, and "field" and "equation". By default the main ones are shown, and
                "all" shows every one.
            fit_page: Whether to use a small font, and to cut the table into parts that fit an
                article's page. Otherwise it is one tabular.

        >>> import oefec
        >>> "$M + 0.8 S + 20 I$" in oefec.compare(oefec.curve("p-256"), ["binary"]).to_latex()
        True
        """
        return self.sheet(columns).as_latex(fit_page=fit_page)

    def to_csv(self, columns: Iterable[str] | None = None) -> str:
        """Returns the table as CSV, unrounded and with times in seconds.

        Each line ends with the settings of the run, such as the seed and the processor.

        Args:
            columns: The names or headings of the columns to include. They are the attributes of
                `Measurement`, and "field" and "equation". By default all are included.

        >>> import oefec
        >>> oefec.compare(oefec.curve("p-256"), ["binary"]).to_csv(["method", "mul"]).split()[0]
        'method,mul,seed,version,cpu'
        """
        names = [*COLUMNS] if columns is None else read_columns(columns)
        record: dict[str, object] = {"seed": self.seed, "version": self.version, "cpu": self.cpu}
        if {"cost", "spread"} & {*names}:
            record["weights"] = write_weights(self.weights)
        if {"cycles", "cycles_spread"} & {*names}:
            record["machine"] = self.machine and repr(self.machine)
        rows = [[*(value_in(row, name) for name in names), *record.values()] for row in self.rows]
        return Sheet("", [*names, *record], rows).as_csv()

    def to_json(self, columns: Iterable[str] | None = None) -> str:
        """Returns the table as JSON, unrounded and with times in seconds.

        The rows are under the key "methods", and the other keys hold the settings of the run.

        Args:
            columns: The names or headings of the columns to include. They are the attributes of
                `Measurement`, and "field" and "equation". By default all are included.

        >>> import json, oefec
        >>> result = oefec.compare(oefec.curve("p-256"), ["binary"])
        >>> json.loads(result.to_json(["doublings"]))["methods"]
        [{'doublings': 255.0}]
        """
        names = [*COLUMNS] if columns is None else read_columns(columns)
        data = {
            "format": "oefec-comparison",
            "format_version": 1,
            "version": self.version,
            "cpu": self.cpu,
            "seed": self.seed,
            "curve": self.curve.name(),
            "bits": self.bits,
            "kernel": self.kernel,
            "curves": {label: repr(curve) for label, curve in self.curves.items()},
            "frobenius": self.frobenius,
            "weights": self.weights,
            "machine": self.machine and vars(self.machine),
            "methods": [{name: value_in(row, name) for name in names} for row in self.rows],
            "notes": self.notes,
        }
        return json_text(data) + "\n"

    def plot(self, against: str | None = None, *, column: str | None = None) -> Figure:
        """Returns a Matplotlib figure with a line for each method.

        Args:
            against: "I/M" draws the cost against the price of an inversion, counted in products. It
                is the default for one curve. "size" draws against the bits of each curve's group,
                and is the default for several.
            column: The column of numbers to draw against the size. By default it is the cost, or
                the cycles if there is a machine.

        >>> import oefec
        >>> result = oefec.compare(oefec.curve("p-256"), ["wnaf"], coordinates=["affine", "mixed"])
        >>> result.plot().axes[0].get_xlabel()
        'I / M'
        """
        from oefec.explore.comparison_plot import against_inversion, against_size

        one_of(against, (None, *AXES), "axis")
        if not self.rows:
            raise ValueError("the comparison has no row to draw")
        if against == "size" or (against is None and (column or len(self.curves) > 1)):
            name = read_column(column or ("cycles" if self.machine else "cost"))
            return against_size(self.rows, name, self.weights, self.machine)
        if column is not None and read_column(column) != "cost":
            raise ValueError(f'only the cost depends on I/M; draw {column} with against="size"')
        return against_inversion(self.rows, self.weights)

    def sheet(self, columns: Iterable[str] | None = None) -> Sheet:
        names = self._usual_columns() if columns is None else read_columns(columns)
        shown = [shown_column(name, self.rows) for name in names]
        labels = 2 if {*names[:2]} == {"curve", "method"} else 1
        rows = [*zip(*(cells for _, cells in shown), strict=True)]
        headings = [heading for heading, _ in shown] if rows else []
        return Sheet(self._title(), headings, rows, [*self._footnotes(names)], labels=labels)

    def _usual_columns(self) -> list[str]:
        """The rank, the counts behind it and the time, without those that are empty throughout."""
        has_cost = not self.machine or self.weights != WEIGHTS
        names = [
            *["curve"] * (len(self.curves) > 1),
            *("method", "cycles"),
            *["cost"] * has_cost,
            *("additions", "doublings"),
            *["triplings"] * any(row.triplings for row in self.rows),
            *("mul", "sqr", "inv"),
            *["frobenius"] * bool(self.weights.get("field.frobenius")),
            *["ram"] * bool(self.machine),
            *("seconds", "kernel_seconds"),
            *["scalars"] * (self.seed is None),
        ]
        return [name for name in names if any(value_in(row, name) is not None for row in self.rows)]

    def _has_phi(self) -> bool:
        return any(E.engine.facts.degree > 1 for E in self.curves.values())

    def _title(self) -> str:
        if not self.rows:
            return "No method has a row."
        first, scalars, seed = self.rows[0], "scalars", ""
        if self.seed is not None:
            scalars = (
                f"the same {first.scalars} scalars" if first.scalars > 1 else "the same scalar"
            )
            seed = f" (seed {brief(self.seed)})"
        if len(self.curves) > 1:
            return f"{len(self.curves)} curves: {scalars} for all methods of a curve{seed}"
        return f"{first.curve_label}: {scalars} of {first.bits} bits{seed}, on {first.kernel}"

    def _footnotes(self, names: list[str]) -> Iterator[str]:
        for label, row in {str(row.curve_label): row for row in self.rows}.items():
            equation, field = (maths(value_in(row, name)) for name in ("equation", "field"))
            more = f", with scalars of {row.bits} bits, on {row.kernel}" * (len(self.curves) > 1)
            yield joined(label, " is ", equation, " over ", field, more, ".")
        if "cost" in names:
            yield joined(
                "cost: ", maths(write_weights(self.weights)), ", in the curve's own field."
            )
        if self.machine and "cycles" in names:
            yield f"cycles: predicted for {self.machine}, with the recoding and the check of P."
        meanings = [f"{COLUMNS[n].heading}: {_MEANINGS[n]}." for n in names if n in _MEANINGS]
        yield from [" ".join(meanings)] * bool(meanings)
        if self.frobenius and self._has_phi():
            is_map = self.frobenius in ("auto", "table")
            column = ", under Frobenius" * ("frobenius" in names)
            way = f"one map of each coordinate{column}" if is_map else "squarings, under $S$"
            yield marked(f'Rows count $phi$ as {way} (frobenius="{self.frobenius}").')
        yield from self.notes
        if self.version:
            yield f"oefec {self.version} on {self.cpu}"

    def __reduce__(self) -> Reduced:
        return stored("comparison", *vars(self).values())
