"""DER as plain values, by pyasn1, and PEM's armour around it (RFC 7468)."""

import base64
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pyasn1.codec.der import decoder, encoder
from pyasn1.type import univ

MAX_DER_BYTES = 2**14  # the largest field takes a fifth of this
_BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 ]{1,40})-----")


class Oid(NamedTuple):
    dotted: str


class Bits(NamedTuple):
    octets: bytes


def decode(data: bytes) -> tuple[Any, bool]:
    """The first value, as int, bytes, Oid, Bits, None and lists; and whether more follows."""
    # pyasn1's errors are of many types. They quote the data, which may be a key, so ours is not
    # chained to them.
    with suppress(Exception):
        value, rest = decoder.decode(data[:MAX_DER_BYTES])
        return _plain(value), bool(rest.strip()) or len(data) > MAX_DER_BYTES
    raise ValueError(f"the DER is damaged, cut short, or longer than {MAX_DER_BYTES:,} bytes")


def _plain(value: Any) -> Any:
    match value:
        case univ.Sequence() | univ.SequenceOf():
            return [_plain(value[i]) for i in range(len(value))]
        case univ.Integer():
            return int(value)
        case univ.ObjectIdentifier():
            return Oid(str(value))
        case univ.BitString():
            return Bits(value.asOctets())
        case univ.OctetString() if not isinstance(value, univ.Null):
            return value.asOctets()
    return None


def encode(value: Any) -> bytes:
    return bytes(encoder.encode(_typed(value)))


def _typed(value: Any) -> Any:
    match value:
        case Oid(dotted):
            return univ.ObjectIdentifier(dotted)
        case Bits(octets):
            return univ.BitString.fromOctetString(octets)
        case bytes():
            return univ.OctetString(value)
        case int():
            return univ.Integer(value)
    sequence = univ.Sequence()
    for position, item in enumerate(value):
        sequence.setComponentByPosition(position, _typed(item))
    return sequence


class Block(NamedTuple):
    label: str
    line: int
    text: str  # up to the next block

    def __repr__(self) -> str:
        """Without the text, which may be a key."""
        return f"{self.label} at line {self.line}"

    def der(self) -> bytes:
        body, end, _ = self.text.partition(f"-----END {self.label}-----")
        if not end:
            raise ValueError(f"the line -----END {self.label}----- is missing")
        with suppress(ValueError):
            return base64.b64decode("".join(body.split()), validate=True)
        raise ValueError(f"the text of the {self.label} is not Base64: it is damaged or encrypted")


def blocks(text: str) -> Iterator[Block]:
    before, *parts = _BEGIN.split(text)
    line = 1
    for label, after in zip(parts[::2], parts[1::2], strict=True):
        line, before = line + before.count("\n"), after
        yield Block(label, line, after)


def armour(label: str, der: bytes) -> str:
    lines = textwrap.wrap(base64.b64encode(der).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"])
