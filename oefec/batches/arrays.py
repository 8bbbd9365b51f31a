"""How an array keeps its points: as a list, as a NumPy array of the kernel's rows, or both."""

from typing import Any

from oefec._base.arguments import is_list_like
from oefec._base.array import check_lengths, chunks, pick
from oefec._base.counting import as_check, uncounted
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.masks import unmasked
from oefec._core import _native
from oefec._core._native import Blocks, RawArray, RawPoint
from oefec.backends.coefficient_rows import coefficient_type, layout, pack
from oefec.engine.engine import Engine
from oefec.engine.forms import Triple
from oefec.fields.field_array import FieldArray, field_array, from_rows
from oefec.fields.items import MANY
from oefec.plans.known import UNKNOWN, Known, known_of_all

_MOST_LISTED = 1024  # points that keep their objects beside their rows
_MOST_UNPACKED = 128  # rows that are made into objects at once, for the kernel's short batches


def make_array(engine: Engine, rows: Any, known: Known = UNKNOWN) -> Any:
    """From the kernel's rows, or from a list of the curve's own points."""
    array: RawArray = RawArray.__new__(engine.array_type)
    array.engine, array.known = engine, known.of_multiples()
    array.listed, array.packed = (rows, None) if isinstance(rows, list) else (None, rows)
    if len(rows) <= _MOST_UNPACKED:
        array.listed = points_of(array)
    return array


def rows_of(array: RawArray) -> Any:
    """The kernel's rows, or the list where there is no kernel."""
    if array.packed is None and array.engine and array.engine.kernel:
        assert array.listed is not None
        rows = empty_rows(array.engine, len(array))
        _native.pack_points(array.engine, rows, array.listed)
        array.packed = rows
    return array.listed if array.packed is None else array.packed


def points_of(array: RawArray) -> list[Any]:
    """Not to be changed."""
    if array.listed is not None:
        return array.listed
    return _native.unpack_points(array.engine, array.packed, array.known)


def select(array: RawArray, index: Any) -> Any:
    if array.engine is None:
        return array
    stored = array.packed if array.listed is None else array.listed
    return make_array(array.engine, pick(stored, index), array.known)


def empty_rows(engine: Engine, count: int) -> Any:
    if engine.kernel is None:
        return [None] * count
    size = len(_infinity(engine))
    room = np.empty(count * size + 8, "u8")  # so that points start on a cache line
    start = -room.ctypes.data % 64 // 8
    return room[start : start + count * size].reshape(count, size)


def rows_at_infinity(engine: Engine, count: int) -> Any:
    """On a kernel."""
    rows = empty_rows(engine, count)
    rows[:] = _infinity(engine)
    return rows


def _infinity(engine: Engine) -> Any:
    assert engine.kernel is not None
    return np.frombuffer(engine.kernel.infinity, "u8")


def are_zero(array: RawArray) -> Any:
    if isinstance(rows := rows_of(array), list):
        return ~np.fromiter(map(bool, rows), bool, len(rows))
    mask = rows[:, 0] == 2**64 - 1
    mask[mask] = (rows[mask] == _infinity(array.engine)).all(axis=1)
    return mask


def coordinates_of(array: RawArray) -> tuple[FieldArray, FieldArray]:
    """(0, 0) at infinity."""
    field = array.engine.field
    if isinstance(rows := rows_of(array), list):
        pairs = [P.affine or (field(0), field(0)) for P in rows]
        x, y = (pack(field.backends.representation, [xy[i] for xy in pairs]) for i in range(2))
    else:
        if (zeros := are_zero(array)).any():
            rows = np.where(zeros[:, None], np.uint64(0), rows)
        x, y = (Blocks.of_coordinate(field.backends.kernel, rows, is_y) for is_y in (False, True))
    return from_rows(field, x), from_rows(field, y)


def to_numpy(array: RawArray, dtype: Any = None) -> Any:
    field = array.engine.field
    result = np.zeros((len(array), 3, *layout(field)[0]), coefficient_type(field, dtype))
    for part in chunks(len(array)):
        points = select(array, part)
        result[part, 0], result[part, 1] = (c.to_numpy() for c in coordinates_of(points))
        constants, zeros = result[part].reshape(len(points), 3, -1)[:, :, 0], are_zero(points)
        constants[zeros, 1] = constants[~zeros, 2] = 1
    return result


def point_array(engine: Engine, points: object) -> Any:
    """Of points of an equal curve, of pairs, or of NumPy's coordinates."""
    if isinstance(points, RawArray):
        if points.engine is engine:
            return points
        if not len(points):
            return make_array(engine, [])
        engine.own(points_of(select(points, slice(1)))[0])
        array = from_numpy(engine, to_numpy(points), is_trusted=True)
        return make_array(engine, rows_of(array), Known(points.known.trace_zero))
    if isinstance(points := unmasked(points), np.ndarray) and points.dtype != object:
        return from_numpy(engine, np.asarray(points))
    if not is_list_like(points):
        raise TypeError(f"an array is made from a list or from NumPy, not {type(points).__name__}")
    return _from_points(engine, points if type(points) is list else [*bounded(points, "points")])


def in_model(engine: Engine, points: object) -> Any:
    """The images of an array in another model of the curve. Anything else stays."""
    other: Any = points.engine if isinstance(points, RawArray) else None
    if not other or other.form == engine.form or other.field != engine.field:
        return points
    if not engine.is_model_of(other):
        return points
    assert isinstance(points, RawArray)
    known = points.known if other.orders is engine.orders else Known(points.known.trace_zero)
    if engine.kernel and other.field is engine.field:
        return make_array(engine, rows_of(points), known)
    return make_array(engine, rows_of(from_numpy(engine, to_numpy(points), is_trusted=True)), known)


def _from_points(engine: Engine, given: list[Any]) -> Any:
    rows = empty_rows(engine, len(given))
    if engine.kernel and (known := _native.pack_points(engine, rows, given)):
        array = make_array(engine, given.copy() if len(given) <= _MOST_LISTED else rows, known)
        array.packed = rows
        return array
    points = [
        engine.own(P) if isinstance(P, RawPoint) else engine.as_point(unmasked(P)) for P in given
    ]
    if engine.kernel:
        return _from_points(engine, points)
    return make_array(engine, points, known_of_all({P.known for P in points}))


def from_numpy(engine: Engine, given: Any, is_trusted: bool = False) -> Any:
    """Trusted coordinates are those of the Weierstrass equation, as `to_numpy` has them."""
    if given.ndim < 2 or given.shape[1] not in (2, 3):
        raise ValueError(
            f"the coordinates have the shape {given.shape}, and not (n, 2, m) or (n, 3, m)"
        )
    rows = empty_rows(engine, len(given))
    for part in chunks(len(given)):
        x, y, *z = (field_array(engine.field, c) for c in given[part].swapaxes(0, 1))
        zeros = z[0].is_zero() if z else np.zeros(len(x), bool)
        if not is_trusted:
            x, y, zeros = _checked(engine, x, y, z, zeros, part.start)
        rows[part] = _joined(engine, x, y, zeros)
    return make_array(engine, rows)


def from_coordinates(engine: Engine, xs: object, ys: object) -> Any:
    x, y = (field_array(engine.field, values) for values in (xs, ys))
    check_lengths(x, y)
    rows = empty_rows(engine, len(x))
    for part in chunks(len(x)):
        zeros = np.zeros(len(x[part]), bool)
        rows[part] = _joined(engine, *_checked(engine, x[part], y[part], [], zeros, part.start))
    return make_array(engine, rows)


def from_triples(engine: Engine, X: FieldArray, Y: FieldArray, zeros: Any) -> Any:
    """Unchecked, from the coordinates of the Weierstrass equation."""
    return make_array(engine, _joined(engine, X, Y, zeros))


def _checked(
    engine: Engine, x: FieldArray, y: FieldArray, z: list[FieldArray], zeros: Any, first: int
) -> Triple:
    """From the coordinates that users see to those of the Weierstrass equation."""
    E, form = engine.equation, engine.form
    with as_check():
        if form:
            is_right = form.holds(MANY, x, y, zeros)
        else:
            is_right = ((y + E.cross_terms(x)) * y - E.right_side(x)).is_zero()
            is_right = np.where(zeros, x.is_zero() & ~y.is_zero(), is_right) if z else is_right
        if z:
            is_right &= zeros | (z[0] - 1).is_zero()
    if not is_right.all():
        infinite = form.infinite_triples if form else (0, 1, 0)
        forms = f"; a triple is (x, y, 1) or {infinite}" if z else ""
        raise ValueError(f"point {first + is_right.argmin()} is not on the curve {engine}{forms}")
    with uncounted():
        return form.enter(MANY, x, y, zeros) if form else (x, y, zeros)


def _joined(engine: Engine, x: FieldArray, y: FieldArray, zeros: Any) -> Any:
    if engine.kernel is None:
        triples = zip(x, y, zeros, strict=True)
        return [engine.point(None if zero else (u, v)) for u, v, zero in triples]
    rows = empty_rows(engine, len(x))
    x.rows.write_coordinate(rows, False)
    y.rows.write_coordinate(rows, True)
    rows[zeros] = _infinity(engine)
    return rows
