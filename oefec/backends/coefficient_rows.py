"""The rows in which an array keeps its elements, to and from NumPy arrays of their coefficients.

Rows are a NumPy array of the kernel's words, or a list of elements where there is no kernel. The
coefficients have the shape (n, m) and the type uint64, or uint8 for p = 2. If p has several
words, the shape is (n, m, words), with the least significant first.
"""

from typing import Any

from oefec._base.array import chunks
from oefec._base.lazy_numpy import np
from oefec._core import _native
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.backends.representation import Representation
from oefec.integers.text import require_bit


def limbs(field: AnyField) -> int:
    return -(-field.characteristic().bit_length() // 64)


def layout(field: AnyField) -> tuple[tuple[int, ...], str]:
    """The shape and the type of one element."""
    shape = (field.degree(), limbs(field))
    return shape[: 1 + (limbs(field) > 1)], "u1" if field.characteristic() == 2 else "<u8"


def to_coefficients(representation: Representation, rows: Any) -> Any:
    field, kernel = representation.field, representation.kernel
    (shape, dtype), m = layout(field), field.degree()
    result = np.empty((len(rows), *shape), dtype)
    for part in chunks(len(rows)):
        if kernel is None:
            size = 8 * limbs(field)
            words = b"".join(c.to_bytes(size, "little") for a in rows[part] for c in a.list())
            result[part] = np.frombuffer(words, "<u8").reshape(-1, *shape)
            continue
        is_binary = field.characteristic() == 2
        plain = np.empty((len(rows[part]), -(-m // 64) if is_binary else m * limbs(field)), "u8")
        _native.convert(kernel, plain, rows[part], False)
        if is_binary:
            plain = np.unpackbits(plain.astype("<u8").view("u1"), 1, m, "little")
        result[part] = plain.reshape(-1, *shape)
    return result


def from_coefficients(representation: Representation, given: Any) -> Any:
    """The rows, from integers of any type, which are reduced. One axis alone holds constants, and
    fewer than m coefficients are the lowest."""
    field, kernel = representation.field, representation.kernel
    if given.dtype.kind not in "iub":
        raise TypeError(f"coefficients must be integers, not {given.dtype}")
    given = given[:, None] if given.ndim == 1 else given
    if given.ndim == 3 and limbs(field) > 1 and given.shape[2] == limbs(field):
        if given.dtype != "u8":
            raise TypeError(f"the words of a coefficient must be uint64, not {given.dtype}")
    elif given.ndim != 2 or given.shape[1] > field.degree():
        wanted = ", ".join(map(str, layout(field)[0]))
        raise ValueError(f"the coefficients have the shape {given.shape}, and not (n, {wanted})")
    if given.shape[1] > field.degree():
        raise ValueError(f"{given.shape[1]} coefficients are too many for {field}")
    if field.characteristic() == 2 and field.degree() > 1 and given.size:
        require_bit(max(int(given.max()), int(given.min()), key=abs))
    if kernel is None or (given.ndim == 2 and limbs(field) > 1 and (given < 0).any()):
        return pack(representation, [field([*map(_as_integer, row)]) for row in given])
    rows = np.empty((len(given), _native.element_words(kernel)), "u8")
    for part in chunks(len(given)):
        _native.convert(kernel, rows[part], _plain_words(field, given[part]), True)
    return rows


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
    words = np.zeros((len(given), m, limbs(field)), "u8")
    if given.ndim == 3:  # the kernel's encoding reduces any words
        words[:, : given.shape[1]] = given
    elif limbs(field) > 1:
        words[:, : given.shape[1], 0] = given
    else:
        sizes, modulus = given.astype("u8"), np.uint64(p)
        residues = np.where(given < 0, modulus - (-sizes) % modulus, sizes) % modulus
        words[:, : given.shape[1], 0] = residues
    return words.reshape(len(given), -1)


def pack(representation: Representation, elements: list[Any]) -> Any:
    """The rows of elements of this very field."""
    if (kernel := representation.kernel) is None:
        return elements
    words = np.frombuffer(_native.pack_elements(kernel, elements), "u8")
    return words.reshape(len(elements), _native.element_words(kernel))


def unpack(representation: Representation, rows: Any, index: int) -> FieldElement:
    kernel = representation.kernel
    return _native.unpack_element(kernel, rows, index) if kernel else rows[index]
