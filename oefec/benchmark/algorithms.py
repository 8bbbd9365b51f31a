"""The named algorithms of a field beside each other, inside the kernel: what "auto" is set from."""

from random import Random

from oefec._base.display import Sheet, duration
from oefec._base.stopwatch import measure
from oefec.arithmetic.choices import Choices
from oefec.arithmetic.products import PRODUCTS
from oefec.curves.catalogue import curve
from oefec.fields.factory import on_kernels
from oefec.papers.workbench import Workbench

CURVES = ("lim-hwang-13", "lim-hwang-10", "lim-hwang-7", "lim-hwang-3", "lim-hwang-2")


def compare(rng: Random) -> Sheet:
    columns = [_seconds(name, rng) for name in CURVES]
    rows = [
        (way, *(duration(column.get(way)) for column in columns)) for way in max(columns, key=len)
    ]
    return Sheet("Named algorithms, inside the kernel", ("Method", *CURVES), rows)


def _seconds(name: str, rng: Random) -> dict[str, float]:
    """The seconds of each algorithm, on the field of this curve. The named products and
    inversions all run on the papers' scalar code."""
    E = curve(name)
    bench, inverses = Workbench(E, rng), ["itoh-tsujii", "ie", "ip", "im"]
    if E.base_field().degree() <= 3:
        inverses.append("closed-form")
    field, products = E.base_field(), ("accumulate", *PRODUCTS)
    scalar = {way: bench.on(on_kernels(field, "papers", Choices(way))) for way in products}
    in_subfield = {
        way: bench.on(on_kernels(field, "papers", Choices(subfield=way)))
        for way in ("combined", "euclid")
    }
    return measure(
        {
            "mul: default kernel": bench.field("mul"),
            **{f"mul: {way}": scalar[way].field("mul") for way in products},
            "inverse: default kernel": bench.field("inv"),
            **{f"inverse: {way}": scalar["accumulate"].field("inv", way) for way in inverses},
            **{f"GF(p): {way}": other.subfield_inverse() for way, other in in_subfield.items()},
            **{f"pow: {method}": bench.power(method) for method in ("frobenius", "binary")},
        }
    )
