"""The rows in which an array keeps its elements, to and from NumPy arrays of their coefficients.

Rows are the kernel's `Blocks`, or a list of elements where there is no kernel. The coefficients
have the shape (n, m) and the type uint64, or uint8 for p = 2. If p has several words, the shape is
(n, m, words), with the least significant first.
"""

from collections.abc import Sequence
from typing import Any

from oefec._base.array import chunks, join, pick
from oefec._base.lazy_numpy import np
from oefec._core._native import Blocks
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.backends.representation import Representation
from oefec.integers.text import require_bit


def limbs(field: AnyField) -> int:
    return -(-field.characteristic().bit_length() // 64)


def layout(field: AnyField) -> tuple[tuple[int, ...], str]:
    """The shape and the type of one element."""
    shape = (field.degree(), limbs(field))
    return shape[: 1 + (limbs(field) > 1)], "u1" if field.characteristic() == 2 else "<u8"


def coefficient_type(field: AnyField, dtype: Any) -> Any:
    """NumPy's type that the user asks for, if it holds every coefficient."""
    if dtype is None:
        return np.dtype(layout(field)[1])
    if (wanted := np.dtype(dtype)).kind not in "iu":
        raise TypeError(f"coefficients are given as integers of a fixed size, not as {wanted}")
    if min(field.characteristic(), 2**64) - 1 > np.iinfo(wanted).max:
        raise ValueError(
            f"a coefficient of {field} has up to {(field.characteristic() - 1).bit_length()} "
            f"bits, which {wanted} does not hold; leave out dtype for words of uint64"
        )
    return wanted


def to_coefficients(representation: Representation, rows: Any, dtype: Any = None) -> Any:
    field, kernel = representation.field, representation.kernel
    p, m, count = representation.p, representation.degree, len(rows)
    if kernel and 2 < p < 2**64 and dtype is None:
        rows.decode(0, result := np.empty((count, m), "u8"))
        return result
    shape = layout(field)[0]
    result = np.empty((count, *shape), coefficient_type(field, dtype))
    for part in chunks(count):
        if kernel is None:
            size = 8 * limbs(field)
            words = b"".join(
                c.to_bytes(size, "little") for a in rows[part] for c in a.coordinates()
            )
            result[part] = np.frombuffer(words, "<u8").reshape(-1, *shape)
            continue
        plain = np.empty((len(result[part]), -(-m // 64) if p == 2 else m * limbs(field)), "u8")
        rows.decode(part.start, plain)
        if p == 2:
            plain = np.unpackbits(plain.astype("<u8").view("u1"), 1, m, "little")
        result[part] = plain.reshape(-1, *shape)
    return result


def from_coefficients(representation: Representation, given: Any) -> Any:
    """The rows, from integers of any type, which are reduced. One axis alone holds constants, and
    fewer than m coefficients are the lowest."""
    field, kernel = representation.field, representation.kernel
    if given.dtype.kind not in "iub":
        raise TypeError(f"coefficients must be integers, not {given.dtype}")
    if kernel and given.ndim and (blocks := Blocks.of_integers(kernel, given)) is not None:
        return blocks
    given = given[:, None] if given.ndim == 1 else given
    if given.ndim == 3 and limbs(field) > 1 and given.shape[2] == limbs(field):
        if given.dtype not in ("<u8", ">u8"):
            raise TypeError(f"the words of a coefficient must be uint64, not {given.dtype}")
    elif given.ndim != 2 or given.shape[1] > field.degree():
        wanted = ", ".join(map(str, layout(field)[0]))
        raise ValueError(f"the coefficients have the shape {given.shape}, and not (n, {wanted})")
    if given.shape[1] > field.degree():
        raise ValueError(f"{given.shape[1]} coefficients are too many for {field}")
    if representation.is_tower and 1 < given.shape[1] < field.degree():
        raise ValueError(f"a row for a tower has all {field.degree()} coordinates, or a constant")
    if field.characteristic() == 2 and field.degree() > 1 and given.size:
        require_bit(max(int(given.max()), int(given.min()), key=abs))
    if kernel is None or (given.ndim == 2 and limbs(field) > 1 and (given < 0).any()):
        return pack(representation, [field([*map(_as_integer, row)]) for row in given])
    parts = (_plain_words(field, given[part]) for part in chunks(len(given)))
    return Blocks.of_parts(kernel, len(given), parts)


def _as_integer(coefficient: Any) -> int:
    return (
        int.from_bytes(coefficient.astype("<u8"), "little")
        if coefficient.ndim
        else int(coefficient)
    )


def _plain_words(field: AnyField, given: Any) -> Any:
    p, m = field.characteristic(), field.degree()
    if p == 2:
        bits = np.zeros((len(given), -(-m // 64) * 64), "u1")
        bits[:, : given.shape[1]] = given & 1
        return np.packbits(bits, 1, "little").view("<u8").astype("u8")
    # The kernel's encoding reduces any words, and for p of one word also negative ones.
    is_signed = given.dtype.kind == "i" and limbs(field) == 1
    words = np.zeros((len(given), m, limbs(field)), "i8" if is_signed else "u8")
    if given.ndim == 3:
        words[:, : given.shape[1]] = given
    else:
        words[:, : given.shape[1], 0] = given
    return words.reshape(len(given), -1)


def pack(representation: Representation, elements: list[Any]) -> Any:
    """The rows of elements of this very field."""
    return Blocks.of(representation.kernel, elements) if representation.kernel else elements


def unpack(rows: Any, part: slice | None = None) -> list[FieldElement]:
    """The elements from one place in the rows to another, or all of them."""
    start, stop = (part.start, part.stop) if part else (0, len(rows))
    return rows[start:stop] if isinstance(rows, list) else rows.elements(start, stop)


def select(rows: Any, index: Any) -> Any:
    """By a slice, or by NumPy's integers or booleans."""
    if isinstance(rows, list):
        return pick(rows, index)
    if isinstance(index, slice):
        span = range(len(rows))[index]
        if span.step == 1 or len(span) < 2:  # any other step fits NumPy's integers
            start = span[0] if span else 0
            return rows.between(start, start + len(span))
        index = np.arange(span.start, span.stop, span.step)
    index = np.asarray(index)
    if not np.can_cast(index.dtype, "i8") or index.dtype == bool:  # NumPy reads it, or says why not
        index = np.arange(len(rows))[index if index.size or index.dtype == bool else []]
    return rows.picked(np.ascontiguousarray(index, "i8"))


def joined(representation: Representation, parts: Sequence[Any]) -> Any:
    return Blocks.joined(representation.kernel, [*parts]) if representation.kernel else join(parts)


def are_zero(rows: Any) -> Any:
    if isinstance(rows, list):
        return ~np.fromiter(map(bool, rows), bool, len(rows))
    return np.frombuffer(rows.zeros(), bool)
