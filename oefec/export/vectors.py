"""The values that exported C must give, as oefec computes them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from oefec.codecs.sec1 import element_size, encode, encode_element
from oefec.engine.engine import Engine
from oefec.formulas import affine
from oefec.formulas.models.weierstrass import Affine

STATUSES = "CURVE_OK", "CURVE_BAD_ENCODING", "CURVE_OFF_THE_CURVE", "CURVE_NONZERO_TRACE"
_OK, _BAD_ENCODING, _OFF_THE_CURVE, _NONZERO_TRACE = range(len(STATUSES))
_SMALL_PRIMES = 2, 3, 5, 7
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "sqr": lambda a, _: a**2,
    "inv": lambda a, _: a and a**-1,
    "frobenius": lambda a, _: a.frobenius(),
}


class Vectors:
    """All strings of bytes are hexadecimal. The draws are seeded, so an export can be repeated."""

    def __init__(self, engine: Engine, needs_trace_zero: bool) -> None:
        self._engine, self._needs_trace_zero, self._rng = engine, needs_trace_zero, Random(0)
        self._size = element_size(engine.field)
        self._order = engine.orders.order if engine.orders.is_known else None

    def field(self) -> list[dict[str, str]]:
        """The largest coefficients give the largest sums of products."""
        F = self._engine.field
        a, b, largest = F.random_element(self._rng), F.random_element(self._rng), F.order() - 1
        pairs = (a, b), (F.from_integer(largest),) * 2, (F.zero(), F.one())
        return [
            {"operation": name, "a": _hex(x), "b": _hex(y), "result": _hex(operation(x, y))}
            for name, operation in _OPERATIONS.items()
            for x, y in pairs
        ]

    def digits(self, recode: Callable[[int], list[int]]) -> list[dict[str, Any]]:
        scalars = [k for _, k in self._scalars()]
        return [{"k": k.hex(), "digits": recode(int.from_bytes(k, "big"))} for k in scalars]

    def multiples(self) -> list[dict[str, Any]]:
        (_, P), *others = self._points()
        cases = [self._multiple(about, k, P) for about, k in self._scalars()]
        cases += [self._multiple(about, self._rng.randbytes(self._size), Q) for about, Q in others]
        refused = ((about, status, data.hex()) for about, status, data in self._bad_points())
        return cases + [_case(about, "02", data, status) for about, status, data in refused]

    def _multiple(self, about: str, k: bytes, P: Affine) -> dict[str, Any]:
        engine = self._engine
        point = encode(engine.equation, P, False).hex()
        if self._needs_trace_zero and engine.dispatcher.trace(P):
            return _case(about, k.hex(), point, _NONZERO_TRACE)
        product = engine.orders.times(int.from_bytes(k, "big"), P)
        return _case(about, k.hex(), point, _OK, encode(engine.equation, product, False).hex())

    def _scalars(self) -> Iterator[tuple[str, bytes]]:
        size, draw = self._size, self._rng.randbytes
        yield "The scalar is drawn at random.", draw(size)
        yield "The scalar has no bytes.", b""
        for k in range(4):
            yield f"The scalar is {k}.", bytes([k])
        yield "The scalar has leading zeros.", bytes(size + 2) + draw(2)
        yield "Every bit of the scalar is set.", b"\xff" * size
        yield "The scalar is twice as long as the order.", b"\xff" + draw(2 * size)
        orders = {self._engine.orders.known_subgroup_order: "subgroup", self._order: "curve"}
        for n, group in orders.items():
            for offset, words in ((-1, "one below "), (0, ""), (1, "one above ")) if n else ():
                k = (n or 0) + offset
                about = f"The scalar is {words}the order of the {group}."
                yield about, k.to_bytes(-(-k.bit_length() // 8), "big")

    def _points(self) -> Iterator[tuple[str, Affine]]:
        """The first is one that the method is meant for. Those of small order lead to sums of equal
        and of opposite points."""
        engine, P = self._engine, self._draw()
        usual = self._of_trace_zero(self._draw()) if engine.facts.degree > 1 else self._draw()
        G = engine.orders.generator
        yield "", usual if not G or (self._needs_trace_zero and engine.dispatcher.trace(G)) else G
        yield "The point is at infinity.", None
        yield "The point is drawn at random.", P
        if engine.facts.degree > 1:
            yield "The point has trace zero.", usual
            yield "The point lies over the curve's own field.", engine.dispatcher.trace(P)
        for prime in _SMALL_PRIMES:
            if self._order and self._order % prime == 0:
                cofactor = self._order
                while cofactor % prime == 0:
                    cofactor //= prime
                draws = (engine.orders.times(cofactor, self._draw()) for _ in range(8))
                yield f"The point's order is a power of {prime}.", next(filter(None, draws), None)

    def _draw(self) -> Affine:
        return None if self._order == 1 else self._engine.backends.now().draw(self._rng)

    def _of_trace_zero(self, P: Affine) -> Affine:
        E, power = self._engine.equation, self._engine.facts.subfield_degree
        image = P and (P[0].frobenius(power), P[1].frobenius(power))
        return affine.add(E, P, affine.negate(E, image))

    def _bad_points(self) -> Iterator[tuple[str, int, bytes]]:
        F, E = self._engine.field, self._engine.equation
        pairs = iter(lambda: (F.random_element(self._rng), F.random_element(self._rng)), None)
        off = encode(E, next(pair for pair in pairs if not E.contains(*pair)), False)
        too_large = F.order().to_bytes(self._size, "big")
        yield "The point is off the curve.", _OFF_THE_CURVE, off
        yield "The first byte is that of a compressed point.", _BAD_ENCODING, b"\x02" + off[1:]
        yield "The x is too large.", _BAD_ENCODING, off[:1] + too_large + off[-self._size :]
        yield "The y is too large.", _BAD_ENCODING, off[: -self._size] + too_large


def _hex(a: Any) -> str:
    return encode_element(a).hex()


def _case(about: str, k: str, point: str, status: int, result: str | None = None) -> dict[str, Any]:
    return {"about": about, "k": k, "point": point, "status": status, "result": result}
