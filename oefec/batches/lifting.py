"""The points above many x, and the choice of y that a curve's authors make."""

from typing import Any

from oefec._base.arguments import is_list_like, one_of
from oefec._base.counting import uncounted
from oefec._base.threads import check_threads
from oefec.batches.arrays import are_zero, from_triples, make_array
from oefec.batches.native import batches_of
from oefec.engine.engine import Engine
from oefec.fields.field_array import FieldArray, field_array
from oefec.fields.items import MANY

# SP1 lifts x to the y whose last coefficient lies from 1 to a bound below p / 2, which is the
# smaller y. By p, the modulus, and the numbers of a and b: septic_extension.rs in versions 5 and 6.
_BABY_BEAR, _KOALA_BEAR = 2**31 - 2**27 + 1, 2**31 - 2**24 + 1
_SP1_BOUNDS: dict[tuple[int, tuple[int, ...], int, int], int] = {
    (_BABY_BEAR, (-5, -2, 0, 0, 0, 0, 0, 1), 2, 26 * _BABY_BEAR**5): _BABY_BEAR // 2,
    (_KOALA_BEAR, (-5, -3, 0, 0, 0, 0, 0, 1), 45, 41 * _KOALA_BEAR**3): 63 * 2**24,
}


def ordinate_bound(engine: Engine, sign: str) -> int:
    """The most that the last coefficient of y may be under this rule, or 0 if any y will do."""
    one_of(sign, ("smaller", "upstream"), "sign")
    if sign == "smaller":
        return 0
    field, equation = engine.field, engine.equation
    if equation.is_short and not field.backends.representation.is_tower:
        p, (a, b) = field.characteristic(), equation.invariants[3:]
        modulus = tuple(c - p * (2 * c > p) for c in field.backends.representation.modulus)
        if bound := _SP1_BOUNDS.get((p, modulus, a.to_integer(), b.to_integer())):
            return bound
    raise ValueError(
        f'sign="upstream" is the rule of sp1-babybear and sp1-koalabear, and {engine} has none; '
        "leave it out for the smaller y"
    )


def one_abscissa(engine: Engine, x: object) -> Any:
    try:
        return engine.field(x)
    except (TypeError, ValueError) as error:
        if not is_list_like(x):
            raise
        advice = "a list holds the coefficients of one x, and F.array(values) holds many x"
        raise type(error)(f"{error}; {advice}") from None


def lift_all(engine: Engine, xs: object, bound: int, threads: object) -> tuple[Any, Any]:
    """The points, with infinity where there is none, and the mask of the others."""
    check_threads(threads)
    if engine.form:
        return _lift_in_form(engine, field_array(engine.field, xs), threads)
    rows = batches_of(engine).lifts(field_array(engine.field, xs), bound, threads)
    points = make_array(engine, rows)
    return points, ~are_zero(points)


def _lift_in_form(engine: Engine, x: FieldArray, threads: Any) -> tuple[Any, Any]:
    """An Edwards curve's neutral point has an x, so the mask is not that of the other points."""
    top, bottom = engine.form.square_of_y(x)
    is_pole = (bottom := bottom + 0 * x).is_zero()
    square = top / MANY.choose(is_pole, engine.field.one(), bottom)
    found = square.is_square(threads=threads) & ~is_pole
    y = MANY.choose(~found, engine.field.zero(), square).sqrt(threads=threads)
    with uncounted():
        X, Y, zeros = engine.form.enter(MANY, x, y, found & False)
    return from_triples(engine, X, Y, zeros | ~found), found
