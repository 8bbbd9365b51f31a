"""The named algorithms of a field beside each other, inside the kernel: what "auto" is set from."""

from random import Random

from oefec._base.display import Sheet, duration
from oefec._base.stopwatch import measure
from oefec.curves.catalogue import curve
from oefec.papers.workbench import Workbench

CURVES = ("lim-hwang-13", "lim-hwang-10", "lim-hwang-7", "lim-hwang-3", "lim-hwang-2")


def compare(rng: Random) -> Sheet:
    columns = [_seconds(name, rng) for name in CURVES]
    rows = [
        (way, *(duration(column.get(way)) for column in columns)) for way in max(columns, key=len)
    ]
    return Sheet("Named algorithms, inside the kernel", ("Method", *CURVES), rows)


def _seconds(name: str, rng: Random) -> dict[str, float]:
    """The seconds of each algorithm, on the field of this curve."""
    E = curve(name)
    bench, inverses = Workbench(E, rng), ["itoh-tsujii", "ie", "ip", "im"]
    if E.base_field().degree() <= 3:
        inverses.append("closed-form")
    products = "schoolbook", "karatsuba-high", "karatsuba-low", "karatsuba"
    return measure(
        {
            "mul: accumulate": bench.field("mul"),
            **{f"mul: {method}": bench.field("mul", method) for method in products},
            **{f"inverse: {method}": bench.field("inv", method) for method in inverses},
            **{f"pow: {method}": bench.power(method) for method in ("frobenius", "binary")},
        }
    )
