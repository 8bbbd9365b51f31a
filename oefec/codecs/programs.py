"""A curve as text for SageMath and for PARI/GP. Each defines `a`, the field's generator, and `E`;
and if the curve knows its subgroup, its generator `G`, order `n` and cofactor `h`. A tower is
written as its flat field, with a comment that places each of its generators there."""

import json
import re
from collections.abc import Callable

from oefec.arithmetic.bits import pack_bits
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.names import levels
from oefec.engine.engine import Engine
from oefec.engine.sampling import generator
from oefec.integers.text import write_polynomial


def to_sage(curve: Engine) -> str:
    field, p = curve.field, curve.field.characteristic()
    form = field.backends.representation
    modulus = write_polynomial(form.modulus, "x").replace("^", "**")

    def element(value: FieldElement) -> str:
        if field.degree() > 1 and p == 2:
            return f"F.from_integer({pack_bits(form.flatten(value)):#x})"
        return write_polynomial(form.flatten(value), "a").replace("^", "**")

    if field.degree() == 1:
        lines = [f"F = GF({p})", f"a = F({int(field.gen())})"]
    else:
        lines = [
            f'x = PolynomialRing(GF({p}), "x").gen()',
            f'F = GF({p}**{field.degree()}, "{_name(field, "[A-Za-z][A-Za-z0-9_]*")}", '
            f"modulus={modulus})",
            "a = F.gen()",
        ]
    lines.append(f"E = EllipticCurve(F, [{', '.join(map(element, curve.equation.invariants))}])")
    if group := _group(curve, element):
        lines += [f"G = E({group[0]})", f"n = {group[1]}", f"h = {group[2]}"]
    # Not in the first two lines, where Python reads "coding:" in a comment.
    return "\n".join([*lines, *_comments(curve, "#", element)]) + "\n"


def to_gp(curve: Engine) -> str:
    field, p = curve.field, curve.field.characteristic()
    form = field.backends.representation

    def element(value: FieldElement) -> str:
        if field.degree() == 1:
            return f"Mod({int(value)}, {p})"
        if p == 2 and value.to_integer() > 1:
            return f"subst(Pol(binary({pack_bits(form.flatten(value)):#x})), 'x, a)"
        return f"{write_polynomial(form.flatten(value), 'a')} + 0*a"

    variable = "'x"
    name = _name(field, "[a-z][0-9]*")  # many other names are functions in GP
    root = f"ffgen(Mod(1, {p}) * ({write_polynomial(form.modulus, variable)}), '{name})"
    lines = [f"a = {root if field.degree() > 1 else element(field.gen())};"]
    if group := _group(curve, element):
        lines += [f"G = [{group[0]}];", f"n = {group[1]};", f"h = {group[2]};"]
    lines.append(f"E = ellinit([{', '.join(map(element, curve.equation.invariants))}])")
    return "\n".join([*_comments(curve, "\\\\", element), *lines]) + "\n"


def _group(curve: Engine, element: Callable[[FieldElement], str]) -> tuple[str, int, int] | None:
    n = curve.orders.known_subgroup_order
    if n is None:
        return None
    return ", ".join(map(element, generator(curve).affine)), n, curve.orders.order // n


def _name(field: AnyField, pattern: str) -> str:
    """What the generator is to print as: its own name, if that fits the other system."""
    form = field.backends.representation
    return (
        form.name if form.name and not form.is_tower and re.fullmatch(pattern, form.name) else "a"
    )


def _comments(curve: Engine, mark: str, element: Callable[[FieldElement], str]) -> list[str]:
    """Names are quoted, in ASCII on one line, so that none can leave its comment."""
    field = curve.field
    lines = [] if curve.name is None else [json.dumps(curve.name)]
    if curve.form:
        lines.append(f"E is the Weierstrass model of a curve in the {curve.form.name} form")
    for level in levels(field) if field.backends.representation.is_tower else ():
        lines.append(f"{json.dumps(level.variable_name())} is {element(field(level.gen()))}")
    return [f"{mark} {line}" for line in lines]
