"""A curve as text for SageMath and for PARI/GP. Each defines `a`, the field's generator, and `E`;
and if the curve knows its subgroup, its generator `G`, order `n` and cofactor `h`."""

import json
from collections.abc import Callable

from oefec.arithmetic.element import FieldElement
from oefec.engine.engine import Engine
from oefec.engine.sampling import generator
from oefec.integers.text import write_polynomial


def to_sage(curve: Engine) -> str:
    field, p = curve.field, curve.field.characteristic()
    modulus = write_polynomial(field.modulus(), "x").replace("^", "**")

    def element(value: FieldElement) -> str:
        if field.degree() > 1 and p == 2:
            return f"F.from_integer({value.to_integer():#x})"
        return write_polynomial(value.list(), "a").replace("^", "**")

    if field.degree() == 1:
        lines = [f"F = GF({p})", f"a = F({int(field.gen())})"]
    else:
        lines = [
            f'x = PolynomialRing(GF({p}), "x").gen()',
            f'F = GF({p}**{field.degree()}, "a", modulus={modulus})',
            "a = F.gen()",
        ]
    lines.append(f"E = EllipticCurve(F, [{', '.join(map(element, curve.equation.invariants))}])")
    if group := _group(curve, element):
        lines += [f"G = E({group[0]})", f"n = {group[1]}", f"h = {group[2]}"]
    # Not in the first two lines, where Python reads "coding:" in a comment.
    return "\n".join([*lines, *_comment(curve, "#")]) + "\n"


def to_gp(curve: Engine) -> str:
    field, p = curve.field, curve.field.characteristic()

    def element(value: FieldElement) -> str:
        if field.degree() == 1:
            return f"Mod({int(value)}, {p})"
        if p == 2 and value.to_integer() > 1:
            return f"subst(Pol(binary({value.to_integer():#x})), 'x, a)"
        return f"{write_polynomial(value.list(), 'a')} + 0*a"

    variable = "'x"
    root = f"ffgen(Mod(1, {p}) * ({write_polynomial(field.modulus(), variable)}), 'a)"
    lines = [f"a = {root if field.degree() > 1 else element(field.gen())};"]
    if group := _group(curve, element):
        lines += [f"G = [{group[0]}];", f"n = {group[1]};", f"h = {group[2]};"]
    lines.append(f"E = ellinit([{', '.join(map(element, curve.equation.invariants))}])")
    return "\n".join([*_comment(curve, "\\\\"), *lines]) + "\n"


def _group(curve: Engine, element: Callable[[FieldElement], str]) -> tuple[str, int, int] | None:
    n = curve.orders.known_subgroup_order
    if n is None:
        return None
    return ", ".join(map(element, generator(curve).affine)), n, curve.orders.order // n


def _comment(curve: Engine, mark: str) -> list[str]:
    """Quoted, in ASCII on one line, so that no name can leave the comment."""
    return [] if curve.name is None else [f"{mark} {json.dumps(curve.name)}"]
