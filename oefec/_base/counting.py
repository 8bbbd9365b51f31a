"""Operation counts at three levels: the curve, its field, and the prime field below that."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeAlias

from oefec._base.display import Sheet
from oefec._stored import Reduced, restores, stored

_OPERATIONS = {
    "field": ("mul", "sqr", "inv", "add", "mul_const", "frobenius", "mul_curve"),
    "curve": ("add", "add_mixed", "double", "frobenius", "apply", "normalise", "triple"),
    "base": ("mul", "mul_omega", "reduce", "inv"),
}
_SYMBOLS = {"M": "mul", "S": "sqr", "I": "inv", "A": "add"}

_Levels: TypeAlias = dict[str, dict[str, int]]


def _no_counts() -> _Levels:
    return {level: dict.fromkeys(names, 0) for level, names in _OPERATIONS.items()}


def full_weights(weights: Mapping[str, float]) -> dict[str, float]:
    """With each key written out, as "level.operation"."""
    if not isinstance(weights, Mapping):
        raise TypeError('weights must be a mapping, such as {"mul": 1, "sqr": 0.8, "inv": 20}')
    known = [f"{level}.{op}" for level, ops in _no_counts().items() for op in ops]
    full: dict[str, float] = {}
    for key, weight in weights.items():
        name = str(key) if "." in str(key) else f"field.{_SYMBOLS.get(key, key)}"
        if name not in known:
            raise ValueError(f"unknown weight {key!r}; choose from {', '.join(known)}")
        full[name] = full.get(name, 0) + weight
    return full


def write_weights(weights: Mapping[str, float]) -> str:
    """Full weights as a sum, such as "M + 0.8 S"."""
    symbols = {f"field.{op}": symbol for symbol, op in _SYMBOLS.items()}
    terms = (f"{w:g} " * (w != 1) + symbols.get(name, name) for name, w in weights.items())
    return " + ".join(terms)


class Tally(Mapping[str, int]):
    """The counts of one level of an `OperationCounts`.

    It is a read-only mapping from the name of an operation to its count. Each name is an attribute
    too.

    >>> import oefec
    >>> with oefec.count_operations() as ops:
    ...     b = oefec.GF(7, 3).gen() ** 2
    >>> ops.field.sqr, ops.field["sqr"], list(ops.base)
    (1, 1, ['mul', 'mul_omega', 'reduce', 'inv'])
    """

    __slots__ = ("_counts",)

    def __init__(self, counts: dict[str, int]) -> None:
        self._counts = counts

    def __getitem__(self, operation: str) -> int:
        return self._counts[operation]

    def __getattr__(self, operation: str) -> int:
        if operation.startswith("_"):
            raise AttributeError(operation)
        if operation not in self._counts:
            raise AttributeError(f"no count {operation!r}; this level has {', '.join(self)}")
        return self._counts[operation]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return ", ".join(f"{operation}={count}" for operation, count in self.items())

    def _repr_html_(self) -> str:
        return Sheet("", [*self], [[*self.values()]]).as_html()

    def __reduce__(self) -> Reduced:
        return stored("tally", dict(self._counts))


@restores("tally")
def _restore_tally(counts: dict[str, int]) -> Tally:
    """A count that is newer than the pickle is zero. The names that it has tell its level."""
    level = next((ops for ops in _no_counts().values() if counts.keys() <= ops.keys()), {})
    return Tally(level | counts)


class OperationCounts:
    """Counts of operations on the curve, in its field and in the prime field.

    `count_operations` yields one, and `Plan.cost` returns one. Each level is a `Tally`.

    >>> import oefec
    >>> counts = oefec.plan(oefec.curve("p-256"), 1000, "wnaf", w=2).cost()
    >>> counts.curve.double, counts.field.inv
    (10, 1)
    """

    __slots__ = ("_checks", "_levels")

    def __init__(self, levels: _Levels | None = None, checks: "OperationCounts | None" = None):
        self._levels, self._checks = levels or _no_counts(), checks

    @property
    def curve(self) -> Tally:
        """The `Tally` of operations on points.

        Its names are add, add_mixed, double, frobenius, apply, normalise and triple.
        """
        return Tally(self._levels["curve"])

    @property
    def field(self) -> Tally:
        """The `Tally` of operations in the field.

        Its names are mul, sqr, inv, add, mul_const, frobenius and mul_curve. The last counts those
        of mul that were by a constant of the curve.
        """
        return Tally(self._levels["field"])

    @property
    def base(self) -> Tally:
        """The `Tally` of operations in GF(p).

        Its names are mul, mul_omega, reduce and inv. A product with a coefficient of the modulus
        counts as mul_omega.
        """
        return Tally(self._levels["base"])

    @property
    def checks(self) -> "OperationCounts":
        """The counts of the work that went into checking points, which the three levels leave out.

        An example is the test that a point has trace zero.
        """
        if self._checks is None:
            self._checks = OperationCounts()
        return self._checks

    def cost(self, weights: Mapping[str, float]) -> float:
        """Returns the weighted sum of the counts. An operation with no weight is free.

        Args:
            weights: The cost of each operation. A key is a level and a name, such as "curve.add" or
                "base.mul". For the field, the name alone will do. "M", "S", "I" and "A" stand for
                its mul, sqr, inv and add.

        >>> import oefec
        >>> a = oefec.GF(7, 3).gen()
        >>> with oefec.count_operations() as ops:
        ...     b = a**2 * a
        >>> ops.cost({"M": 1, "S": 0.8})
        1.8
        """
        total: float = 0
        for name, weight in full_weights(weights).items():
            level, operation = name.split(".")
            total += weight * self._levels[level][operation]
        return total

    def __bool__(self) -> bool:
        return any(any(counts.values()) for counts in self._levels.values())

    def __eq__(self, other: object) -> bool:
        """Checks depend on what a point already knew, so they are not compared."""
        return (
            self._levels == _tallies(other)
            if isinstance(other, OperationCounts)
            else NotImplemented
        )

    def __repr__(self) -> str:
        lines = [f"curve: {self.curve}", f"field: {self.field}", f"base:  {self.base}"]
        if self._checks:
            lines += [
                "checks, counted apart:",
                *(f"  {x}" for x in repr(self._checks).splitlines()),
            ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        names = [*dict.fromkeys(name for names in _OPERATIONS.values() for name in names)]
        levels = dict(self._levels)
        if self._checks:
            levels |= {f"checks: {level}": ops for level, ops in _tallies(self._checks).items()}
        rows = [(level, *map(ops.get, names)) for level, ops in levels.items()]
        return Sheet("", ("", *names), rows).as_html()

    def _repr_latex_(self) -> str:
        rows = (
            rf"\texttt{{{level}}} & \texttt{{{Tally(ops)}}}" for level, ops in self._levels.items()
        )
        return r"$\begin{array}{ll}" + r" \\ ".join(rows).replace("_", r"\_") + r"\end{array}$"

    def __reduce__(self) -> Reduced:
        return stored("counts", self._levels, self._checks)


def _tallies(counts: OperationCounts) -> _Levels:
    return {level: dict(getattr(counts, level)) for level in _OPERATIONS}


@restores("counts")
def _restore_counts(levels: _Levels, checks: OperationCounts | None) -> OperationCounts:
    """A count that is newer than the pickle is zero."""
    return OperationCounts(
        {level: ops | levels[level] for level, ops in _no_counts().items()}, checks
    )


@dataclass
class _Block:
    checks: _Levels
    is_open: bool = True  # a task started inside a block may outlive it


# The open blocks of this thread or task, each with the counts that work goes to now. Unless it is
# None, all work runs on the reference: see backends/choice.py.
active_scope: ContextVar[tuple[tuple[_Block, _Levels], ...] | None] = ContextVar(
    "oefec.active_scope", default=None
)


@contextmanager
def count_operations() -> Iterator[OperationCounts]:
    """Counts the operations of a `with` block, and yields them as an `OperationCounts`.

    The block runs on the Python reference, so it is far slower. Only the work of this thread or
    task is counted. Blocks may be nested.

    >>> from oefec import GF
    >>> a = GF(2**29 - 3, 7).random_element(1)
    >>> with count_operations() as ops:
    ...     b = a * a + 1
    >>> ops.field.mul, ops.field.add, ops.base.mul
    (1, 1, 49)
    """
    block, levels = _Block(_no_counts()), _no_counts()
    token = active_scope.set((*(active_scope.get() or ()), (block, levels)))
    try:
        yield OperationCounts(levels, OperationCounts(block.checks))
    finally:
        block.is_open = False
        active_scope.reset(token)


def record(level: str, operation: str, times: int = 1) -> None:
    for block, levels in active_scope.get() or ():
        if block.is_open:
            levels[level][operation] += times
        else:  # this task has outlived a block, and may now return to the kernels
            active_scope.set(tuple(s for s in active_scope.get() or () if s[0].is_open) or None)


def record_all(counts: OperationCounts, times: int = 1) -> None:
    for level, operations in _tallies(counts).items():
        for operation, count in operations.items():
            record(level, operation, count * times)


@contextmanager
def as_check() -> Iterator[None]:
    """Counts the block under `checks`."""
    scope = active_scope.get()
    token = active_scope.set(scope and tuple((block, block.checks) for block, _ in scope))
    try:
        yield
    finally:
        active_scope.reset(token)


class uncounted:
    """For constants that are found once and kept: counts must not depend on earlier calls. It is a
    class because a generator would take as long as several products."""

    __slots__ = ("_token",)

    def __enter__(self) -> None:
        self._token = active_scope.set(None)

    def __exit__(self, *_: object) -> None:
        active_scope.reset(self._token)
