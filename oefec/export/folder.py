"""Writing the four files of an export."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any

from oefec._base.arguments import integer
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path, check_target, make_folder, refusal, write_together
from oefec._base.markup import printable
from oefec._base.terminal import for_terminal
from oefec._base.version import __version__
from oefec._stored import Reduced, restores, stored
from oefec.codecs.sec1 import element_size, encode
from oefec.engine import sampling
from oefec.engine.engine import Engine
from oefec.export.field import FieldText
from oefec.export.formulas import FormulaText
from oefec.export.recoders import NafText, WindowText
from oefec.export.selection import Selection, select
from oefec.export.text import harmless, render, without_unused
from oefec.export.vectors import STATUSES, Vectors
from oefec.machines.field_cycles import field_cycles
from oefec.machines.layout import Layout
from oefec.machines.machine import Machine, as_machine
from oefec.machines.memory import Memory
from oefec.methods.listing import Options

_MARKER = "Written by oefec"
_FILES = "curve.h", "curve.c", "selftest.c", "vectors.json"
_HEAD = 2**14  # bytes at the start of a file, which hold its first comment
_WIDEST_LIMB = 32  # C99 has no type for the product of two longer ones


@restores("export")
@dataclass(frozen=True, repr=False)
class Export:
    """A description of the C code that `EllipticCurve.to_c` wrote.

    Attributes:
        folder: The folder that holds the files.
        machine: The `Machine` that the code is laid out for.
        method: "cyclic-window" or "wnaf".
        options: The method's options. With them, `oefec.plan(E, k, method, **options)` gives the
            steps of the code.
        cycles: The predicted cycles of one call, with a scalar as long as the subgroup's order.
        memory: The predicted `Memory`.

    >>> import oefec, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     export = oefec.curve("p-192").to_c(folder, "wnaf", w=3)
    >>> export.method, dict(export.options), export.memory.points
    ('wnaf', {'w': 3}, 4)
    """

    folder: Path
    machine: Machine
    method: str
    options: Mapping[str, Any] = field(hash=False)
    cycles: int
    memory: Memory

    def __post_init__(self) -> None:
        vars(self).update(folder=Path(self.folder), options=MappingProxyType({**self.options}))

    def __repr__(self) -> str:
        shown = (f", {key}={getattr(v, '__name__', v)}" for key, v in self.options.items())
        text = (
            f"Export({self.folder}: {self.method}{''.join(shown)}; about {self.cycles:,} cycles "
            f"on {self.machine}, with {self.memory.ram:,} bytes of RAM and "
            f"{self.memory.tables:,} of constants)"
        )
        return for_terminal(printable(text))

    def __reduce__(self) -> Reduced:
        made_by = self.machine, self.method, dict(self.options)
        return stored("export", str(self.folder), *made_by, self.cycles, self.memory)


def write_c(
    engine: Engine,
    folder: PathLike,
    method: str,
    machine: Machine | str,
    ram: object,
    overwrite: bool,
    options: Options,
) -> Export:
    path, target = as_path(folder, "folder"), as_machine(machine)
    limit = None if ram is None else integer(ram, "ram", least=1)
    for file in (path / name for name in _FILES if path.is_dir()):
        if check_target(file) and not overwrite and not _is_ours(file):
            raise refusal(file, "is not from an earlier export")
    with uncounted():
        selection = select(engine, method, target, limit, options)
        contents = _contents(engine, selection, target)
    make_folder(path)
    write_together({path / name: content for name, content in zip(_FILES, contents, strict=True)})
    return Export(path, target, selection.choice.name, *selection[1:])


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return _MARKER.encode() in file.read(_HEAD)


def _contents(engine: Engine, selection: Selection, machine: Machine) -> list[str]:
    """In the order of `_FILES`."""
    facts, choice, size = engine.facts, selection.choice, element_size(engine.field)
    p, modulus = facts.field.characteristic(), tuple(facts.field.modulus())
    layout = Layout(p, modulus, min(machine.word_size, _WIDEST_LIMB))
    field = FieldText(layout, field_cycles(machine, p, modulus, choice.law.mul))
    is_naf = choice.name == "wnaf"
    recoder = NafText(choice.options["w"], size) if is_naf else WindowText(facts, choice.options)
    generator = _generator(engine)  # first, since the vectors use it once it is known
    source = Vectors(engine, selection.needs_trace_zero)
    vectors = {
        "about": f"{_MARKER} {__version__}.",
        "name": engine.name,
        "curve": repr(engine),
        "method": choice.name,
        "field": source.field(),
        "digits": source.digits(recoder.digits),
        "multiples": (multiples := source.multiples()),
    }
    context = {
        "summary": _summary(engine, selection, machine, field),
        "marker": _MARKER,
        "version": __version__,
        "element_size": size,
        "generator": generator,
        "layout": layout,
        "field": field,
        "formulas": FormulaText(facts, choice.law, layout, field),
        "naf": recoder if is_naf else None,
        "window": None if is_naf else recoder,
        "vectors": vectors,
        "statuses": STATUSES,
        "longest_scalar": max(len(case["k"]) // 2 for case in multiples),
    }
    return [
        render("curve.h", context),
        without_unused(render("curve.c", context)),
        render("selftest.c", context),
        json.dumps(vectors, indent=1) + "\n",
    ]


def _generator(engine: Engine) -> str | None:
    """That of `E.generator()` in hexadecimal, unless finding it would need PARI."""
    if engine.orders.generator is None and (engine.orders.subgroup_order_if_easy() or 1) == 1:
        return None
    return encode(engine.equation, sampling.generator(engine).affine, False).hex()


def _summary(engine: Engine, selection: Selection, machine: Machine, field: FieldText) -> list[str]:
    """The paragraphs of the first comment."""
    choice, memory = selection.choice, selection.memory
    name = f"{harmless(engine.name)}, which is " if engine.name else ""
    method = f"the non-adjacent form of width {choice.options.get('w')}"
    if choice.name == "cyclic-window":
        method = f"the cyclic window, with a table of size {choice.options['table'].L}"
    product = f' Products are by the algorithm "{field.product}".' * (engine.field.degree() > 1)
    target = harmless(machine.name or f"a machine with words of {machine.word_size} bits")
    return [
        f"It computes k P on the curve {name}{engine!r}.",
        f"The method is {method}, in {harmless(choice.law.coordinates)} coordinates.{product} "
        f"The code is right on any machine, and is laid out for {target}. There a call is "
        f"predicted to take {selection.cycles:,} cycles and {memory.ram:,} bytes of stack, and the "
        f"constants take about {memory.tables:,} bytes.",
    ]
