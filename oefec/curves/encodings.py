"""Points and arrays to and from bytes, in any format."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from oefec._base.arguments import is_list_like, is_numpy_vector, one_of
from oefec._base.array import chunks
from oefec._base.counting import as_check, uncounted
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.progress import progress
from oefec._base.threads import check_threads
from oefec.batches import arrays
from oefec.batches.many import planned_products
from oefec.codecs import sec1
from oefec.codecs.upstream import ENCODINGS, Encoding, upstream_encoding
from oefec.codecs.wire import ManyWires, OneWire
from oefec.engine.engine import Engine
from oefec.fields.items import MANY, ONE
from oefec.plans.known import OF_INFINITY, UNKNOWN, Known

_FEWEST_AT_ONCE = 12  # points, from which NumPy's calls cost less than a loop
_OUTSIDE = "the point is outside the subgroup; check_subgroup=False reads it all the same"


def _encoding(engine: Engine, format: str) -> Encoding | None:
    """None for SEC 1."""
    one_of(format, ("sec1", "upstream"), "format")
    if format == "sec1":
        return None
    if encoding := upstream_encoding(engine):
        return encoding
    raise ValueError(
        f"{engine.name or engine} has no upstream encoding; the curves that have one are "
        f"{', '.join(ENCODINGS)}, in any model"
    )


def _is_compressed(encoding: Encoding | None, compressed: object) -> bool:
    if isinstance(compressed, str):
        raise TypeError(f"compressed is True or False; a format is given as format={compressed!r}")
    if encoding is None:
        return bool(compressed)
    usual, *other = encoding.lengths()
    if compressed is not None and bool(compressed) != usual and not other:
        raise ValueError(
            f"the upstream encoding of {encoding.name} is {'always' if usual else 'never'} "
            "compressed; leave compressed= out"
        )
    return usual if compressed is None else bool(compressed)


def _coordinates(P: Any) -> Any:
    """(0, 0) at infinity, as for an array."""
    return P.affine or [P.engine.field.zero()] * 2


def encode_point(P: Any, compressed: object, format: str) -> bytes:
    encoding = _encoding(engine := P.engine, format)
    is_short = _is_compressed(encoding, compressed)
    if encoding is None:
        return sec1.encode(engine.equation, P.affine, is_short)
    wire = OneWire(encoding.layout, bytearray(encoding.lengths()[is_short]))
    X, Y = _coordinates(P)
    with uncounted():
        encoding.encode(wire, X, Y, P.affine is None, is_short)
    return bytes(wire.data)


def encode_array(array: Any, compressed: object, format: str) -> list[bytes]:
    encoding = _encoding(array.curve().engine, format)
    is_short = _is_compressed(encoding, compressed)
    encoded: list[bytes] = []
    for part in _parts("Encoding points", len(array)):
        points = array[part]
        if encoding is None:
            encoded += [P.to_bytes(is_short) for P in points]
            continue
        length = encoding.lengths()[is_short]
        wire = ManyWires(encoding.layout, np.zeros((len(points), length), "u1"), part.start)
        with uncounted():
            encoding.encode(wire, *arrays.coordinates_of(points), points.is_zero(), is_short)
        encoded += wire.data.view(f"V{length}").ravel().tolist()
    return encoded


def _parts(description: str, count: int) -> Iterator[slice]:
    with progress(description, count) as advance:
        for part in chunks(count):
            yield part
            advance(part.stop - part.start)


class Decoder:
    """Reads one encoding as a point, or several as an array."""

    def __init__(
        self, engine: Engine, format: str, check_subgroup: bool | None, threads: object
    ) -> None:
        check_threads(threads)
        self._engine, self._threads = engine, threads
        self._encoding = encoding = _encoding(engine, format)
        # A curve may have been given another subgroup than its authors'.
        is_own = not encoding or encoding.subgroup_order == engine.orders.known_subgroup_order
        are_members = encoding is not None and encoding.outsiders == "none"
        by_default = encoding is not None and encoding.tests_subgroup
        self._checks = not are_members and (
            by_default if check_subgroup is None else check_subgroup
        )
        is_known = is_own and (are_members or self._checks)
        self._known = Known(None, True) if is_known else UNKNOWN

    def read(self, encoded: Any) -> Any:
        if is_numpy_vector(encoded) and encoded.dtype == "u1" and encoded.ndim in (1, 2):
            return self._array(encoded) if encoded.ndim == 2 else self._point(encoded.tobytes())
        if is_numpy_vector(encoded) and encoded.dtype.kind in "VS":
            encoded = encoded.view(f"V{encoded.itemsize}").tolist()  # "S" would drop final zeros
        if isinstance(encoded, memoryview) or not is_list_like(encoded):
            return self._point(encoded)
        return self._array(encoded if type(encoded) is list else [*bounded(encoded, "encodings")])

    def _point(self, encoded: object) -> Any:
        P = self._unchecked_point(sec1.as_bytes(encoded))
        if self._checks and not self._is_member(P):
            raise ValueError(_OUTSIDE)
        if P and self._known.in_subgroup:
            P.known = P.known._replace(in_subgroup=True)
        return P

    def _is_member(self, P: Any) -> Any:
        if (encoding := self._encoding) is None:
            return P.is_in_subgroup()
        with as_check():
            return encoding.is_member(ONE, _coordinates(P), _coordinates(encoding.eigenvalue * P))

    def _are_members(self, points: Any) -> Any:
        if (encoding := self._encoding) is None:
            return points.is_in_subgroup(threads=self._threads)
        with as_check():
            multiples = planned_products(encoding.eigenvalue, points, self._threads)
            return encoding.is_member(MANY, *map(arrays.coordinates_of, (points, multiples)))

    def _unchecked_point(self, data: bytes) -> Any:
        engine, encoding = self._engine, self._encoding
        if encoding is None:
            return self._from_sec1(data)
        wire = OneWire(encoding.layout, bytearray(data))
        with uncounted():
            X, Y, is_neutral = encoding.decode(wire, _compression_of(encoding, len(data)))
        return engine.point(None, OF_INFINITY) if is_neutral else engine.point((X, Y))

    def _from_sec1(self, data: bytes) -> Any:
        engine = self._engine
        try:
            xy = sec1.decode(engine.equation, data)
        except ValueError as error:
            if (other := upstream_encoding(engine)) and len(data) in other.lengths().values():
                raise ValueError(f'{error}; is it in format="upstream"?') from None
            raise
        return engine.point(None, OF_INFINITY) if xy is None else engine.weierstrass_point(*xy)

    def _array(self, encodings: Any) -> Any:
        parts = [
            self._checked(self._unchecked_array(encodings[part], part.start), part.start)
            for part in _parts("Decoding points", len(encodings))
        ]
        points = parts[0].joined(parts) if parts else arrays.make_array(self._engine, [])
        return arrays.make_array(self._engine, arrays.rows_of(points), self._known)

    def _unchecked_array(self, encodings: Any, first: int) -> Any:
        engine, encoding = self._engine, self._encoding
        if isinstance(encodings, list) and {*map(type, encodings)} != {bytes}:
            encodings = _each(sec1.as_bytes, encodings, first)
        lengths = {*map(len, encodings)} if isinstance(encodings, list) else {encodings.shape[1]}
        is_uniform = encoding and len(lengths) == 1 and lengths <= {*encoding.lengths().values()}
        if not encoding or not is_uniform or len(encodings) < _FEWEST_AT_ONCE:
            read = self._unchecked_point if encoding else engine.curve.from_bytes
            return arrays.point_array(engine, _each(read, [*map(bytes, encodings)], first))
        [length] = lengths
        if isinstance(encodings, list):
            encodings = np.frombuffer(b"".join(encodings), "u1").reshape(-1, length)
        wire = ManyWires(encoding.layout, np.array(encodings), first, self._threads)
        with uncounted():
            triple = encoding.decode(wire, _compression_of(encoding, length))
        return arrays.from_triples(engine, *triple)

    def _checked(self, points: Any, first: int) -> Any:
        if self._checks and not (are_members := self._are_members(points)).all():
            raise ValueError(f"item {first + are_members.argmin()}: {_OUTSIDE}")
        return points


def _compression_of(encoding: Encoding, length: int) -> bool:
    for compressed, expected in encoding.lengths().items():
        if length == expected:
            return compressed
    lengths = " or ".join(map(str, encoding.lengths().values()))
    raise ValueError(
        f"an upstream encoding of {encoding.name} has {lengths} bytes, not {length:,}; several "
        "are given as a list, or as the rows of a NumPy array"
    )


def _each(read: Callable[[Any], Any], items: Sequence[Any], first: int) -> list[Any]:
    """An error says which item it is of."""
    results: list[Any] = []
    try:
        for item in items:
            results.append(read(item))
    except (TypeError, ValueError) as error:
        raise type(error)(f"item {first + len(results)}: {error}") from None
    return results
