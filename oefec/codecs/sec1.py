"""Points as bytes: SEC 1, "Elliptic Curve Cryptography", sections 2.3.3 and 2.3.4, and the hybrid
form of X9.62, which has both y and its compressed bit.

An element of GF(p^m) is its `to_integer()`, big-endian, in as many bytes as p^m - 1 takes.
"""

from collections.abc import Callable
from typing import NamedTuple

from oefec._base.counting import uncounted
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.solving import ordinates
from oefec.formulas.models.weierstrass import Affine, Weierstrass

_INFINITY, _COMPRESSED, _UNCOMPRESSED = 0, 2, 4
_COORDINATES = {0: 0, 2: 1, 3: 1, 4: 2, 6: 2, 7: 2}  # how many follow each first byte


class Numbering(NamedTuple):
    """From numbers to elements and back, where that is not by `to_integer()`."""

    element: Callable[[int], FieldElement]
    number: Callable[[FieldElement], int]


def element_size(field: AnyField) -> int:
    return -(-(field.order() - 1).bit_length() // 8)


def encode_element(a: FieldElement) -> bytes:
    return a.to_integer().to_bytes(element_size(a.parent()), "big")


def _number(a: FieldElement) -> int:
    return a.to_integer()


def _sign(
    E: Weierstrass,
    x: FieldElement,
    y: FieldElement,
    number: Callable[[FieldElement], int] = _number,
) -> int:
    """The bit in which P and -P differ. They have y and -y - b."""
    with uncounted():
        b = E.cross_terms(x)
        if x.parent().characteristic() == 2:
            return number(y / b) & 1 if b else 0
        return next(filter(None, (y + b / 2).coordinates()), 0) & 1


def encode(E: Weierstrass, xy: Affine, compressed: bool) -> bytes:
    if xy is None:
        return bytes([_INFINITY])
    x, y = map(encode_element, xy)
    if compressed:
        return bytes([_COMPRESSED + _sign(E, *xy)]) + x
    return bytes([_UNCOMPRESSED]) + x + y


def decode(E: Weierstrass, encoded: object, numbering: Numbering | None = None) -> Affine:
    """Whether a stated y fits its x is left to the caller."""
    data, field = as_bytes(encoded), E.a6.parent()
    size, (element, number) = element_size(field), numbering or (field.from_integer, _number)
    if not data or data[0] not in _COORDINATES:
        found = f"{data[0]:02x}" if data else "nothing"
        raise ValueError(
            f"an encoded point starts with the byte 00, 02, 03, 04, 06 or 07, not {found}"
        )
    if len(data) != (length := 1 + _COORDINATES[data[0]] * size):
        raise ValueError(
            f"on this curve an encoding that starts with {data[0]:02x} has length {length}, "
            f"not {len(data)}"
        )
    if data[0] == _INFINITY:
        return None
    numbers = [int.from_bytes(data[i : i + size], "big") for i in range(1, length, size)]
    if max(numbers) >= field.order():
        raise ValueError("an encoded coordinate is not below the order of the field")
    x, *stated = map(element, numbers)
    with uncounted():
        for y in stated or ordinates(E, x):
            if data[0] == _UNCOMPRESSED or _sign(E, x, y, number) == data[0] & 1:
                return x, y
    if stated:
        raise ValueError(f"the hybrid encoding starts with {data[0]:02x}, but y has the other bit")
    raise ValueError("no point of the curve has the encoded x and sign")


def as_bytes(encoded: object) -> bytes:
    if isinstance(encoded, bytes | bytearray | memoryview):
        return bytes(encoded)
    if not isinstance(encoded, str):
        raise TypeError(f"an encoded point is bytes or hexadecimal, not {type(encoded).__name__}")
    try:
        return bytes.fromhex("".join(encoded.replace(":", " ").lower().split()).removeprefix("0x"))
    except ValueError:
        raise ValueError("an encoded point, as text, is pairs of hexadecimal digits") from None
