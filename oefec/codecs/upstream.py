"""The encodings that the authors of the catalogue's curves use. Each takes and gives Weierstrass
triples (X, Y, is it neutral), of one point or of many, in which the neutral point has X = Y = 0."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, cast
from weakref import WeakKeyDictionary

from oefec._base.counting import uncounted
from oefec.codecs.named import entries, named_parameters
from oefec.codecs.parameters import Parameters
from oefec.codecs.wire import Layout, Wire
from oefec.engine.engine import Engine
from oefec.engine.forms import Triple
from oefec.fields.items import OneItem

_NO_POINT = "no point of the curve has this encoding"
_OUTSIDE = "the encoding is only for the subgroup of prime order, and the point is outside it"
_BAD_INFINITY = "the flag for infinity is set, so all else must be zero"

# On these curves an endomorphism (x, y) -> (c x^p, d y^p) multiplies the subgroup by a number far
# below its order r. Any point that it multiplies by that number is killed by the value there of its
# characteristic polynomial. That is r, or on bls12-381-g2 r times a number prime to the cofactor.
_BN_SEED, _BLS_SEED = 4965661367192848881, -0xD201000000010000
_EIGENVALUES = {
    "bn254-g2": 6 * _BN_SEED**2,
    "bls12-381": -(_BLS_SEED**2),
    "bls12-381-g2": _BLS_SEED,
}


class Encoding(ABC):
    order: ClassVar[Literal["little", "big"]] = "little"
    # What becomes of a point outside the subgroup: is it read, refused, or without an encoding?
    outsiders: ClassVar[Literal["read", "refused", "none"]] = "read"

    def __init__(self, engine: Engine, stated: Parameters) -> None:
        self.name, self.subgroup_order = cast(str, stated.name), cast(int, stated.subgroup_order)
        self.eigenvalue = _EIGENVALUES.get(self.name, self.subgroup_order)
        self.tests_subgroup = self.outsiders == "refused" and stated.cofactor != 1
        self.layout = Layout(field := engine.field, self.order)
        self._equation, self._zero, self._one = engine.equation, field.zero(), field.one()
        self._form: Any = stated.form and stated.form.mapped(field)
        G = engine.point(engine.coordinates(stated.generator))
        image = (self.eigenvalue * G).affine or (self._zero, self._zero)
        self._factors = [b / a.frobenius() for a, b in zip(G.affine, image, strict=True)]

    def is_member(self, items: OneItem, point: Sequence[Any], multiple: Sequence[Any]) -> Any:
        """Whether a point is in the subgroup, from its X and Y and those of `eigenvalue` times it.
        The factors are those of the endomorphism, or else zeros, which stand for infinity."""
        dx, dy = (
            b - a.frobenius() * c for a, b, c in zip(point, multiple, self._factors, strict=True)
        )
        return items.is_zero(dx) & items.is_zero(dy)

    def lengths(self) -> dict[bool, int]:
        """By whether that form is compressed. The first is the usual one."""
        return {True: self.layout.size}

    @abstractmethod
    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None: ...

    @abstractmethod
    def decode(self, wire: Wire, compressed: bool) -> Triple: ...


class Ed25519(Encoding):
    """RFC 8032, sections 5.1.2 and 5.1.3: y, with the sign of x in the top bit."""

    def _sign(self, wire: Wire, x: Any) -> Any:
        return wire.bit(wire.digits(x)[0], 0)

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        x, y, _ = self._form.leave(wire, X, Y, is_neutral)  # the curve is complete
        wire.put(0, y)
        wire.set_flag(-1, 0x80, self._sign(wire, x))

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        sign = wire.take_flag(-1, 0x80)
        top, bottom = self._form.square_of_x(y := wire.get(0))
        x = wire.root(top / bottom, _NO_POINT)
        wire.require((wire.is_zero(x) & sign) ^ True, "x is 0, so its sign bit must be clear")
        x = wire.choose(self._sign(wire, x) ^ sign, -x, x)
        return self._form.enter(wire, x, y, False)  # type: ignore[no-any-return]


class FourQ(Ed25519):
    """The same with FourQlib's sign: the top bit of the first coefficient that is not zero."""

    def _sign(self, wire: Wire, x: Any) -> Any:
        x0, x1 = wire.digits(x)
        return wire.bit(x0, 126) | (wire.exceeds(x0, 0) ^ True) & wire.bit(x1, 126)


class X25519(Encoding):
    """RFC 7748, section 5: x alone, which is 0 at infinity."""

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        wire.put(0, self._form.leave(wire, X, Y, is_neutral)[0])

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        wire.take_flag(-1, 0x80)
        square, _ = self._form.square_of_y(x := wire.get(0, reduces=True))  # B is 1
        y = wire.root(square, "this x is on the quadratic twist; multiply_x takes it")
        return self._form.enter(wire, x, y, wire.is_zero(x) & False)  # type: ignore[no-any-return]


class EcGFp5(Encoding):
    """w = y / x on y^2 = x (x^2 + 2x + 263z), where x = X - 2/3. Pornin's element is the point plus
    (0, 0), and adding that negates y / x. A point of odd order has a square x."""

    outsiders = "none"

    def __init__(self, engine: Engine, stated: Parameters) -> None:
        super().__init__(engine, stated)
        self._shift, self._half = 2 * self._one / 3, self._one / 2
        self._four_b = 4 * 263 * engine.field.gen()

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        x = wire.choose(is_neutral, self._one, X - self._shift)
        wire.require(x.is_square() & (wire.is_zero(x) ^ True), _OUTSIDE)
        wire.put(0, -Y / x)

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        is_neutral = wire.is_zero(w := wire.get(0))
        e = w * w - 2  # x^2 - e x + b = 0, and b is no square, so exactly one root is
        root = wire.root(wire.choose(is_neutral, self._one, e * e - self._four_b), _NO_POINT)
        x = (e + root) * self._half
        x = wire.choose(x.is_square(), x, e - x)
        return x + self._shift, -w * x, is_neutral


class GLS254(Encoding):
    """w = y / x on y^2 + xy = x^3 + ux^2 + bx, where x = X^4, y = Y^4 + b and b = a6^2. Pornin's
    element is the point plus (0, 0), which adds 1 to y / x. So the fourth root of w is
    v = 1 + (Y + c) / X, for c^2 = a6. A point of odd order has an X of trace one."""

    outsiders = "none"

    def __init__(self, engine: Engine, stated: Parameters) -> None:
        super().__init__(engine, stated)
        self._c = engine.equation.a6.sqrt()

    def _has_trace_one(self, wire: Wire, a: Any) -> Any:
        return wire.is_zero(a.trace()) ^ True

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        wire.require(is_neutral | self._has_trace_one(wire, X), _OUTSIDE)
        v = (Y + self._c) / wire.choose(is_neutral, self._one, X) + 1
        wire.put(0, wire.choose(is_neutral, self._zero, v.frobenius(2)))

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        is_neutral = wire.is_zero(v := wire.get(0).frobenius(-2))
        d = v * v + v + self._equation.a2  # X^2 + d X + c = 0, and d has trace one
        f = wire.solve(right := self._c / (d * d))
        wire.require(is_neutral | wire.is_zero(f * f + f + right), _NO_POINT)
        X = d * f
        X = wire.choose(self._has_trace_one(wire, X), X, X + d)
        return X, (v + 1) * X + self._c, is_neutral


class _Coordinates(Encoding):
    """x, and then y or a flag for the larger y."""

    outsiders = "refused"

    def _are_high(self, wire: Wire, digits: list[Any]) -> list[Any]:
        return [wire.exceeds(digit, self.layout.radix // 2) for digit in digits]

    def _is_large(self, wire: Wire, y: Any) -> Any:
        """Whether its last coefficient that is not zero exceeds p / 2."""
        digits, is_large = wire.digits(y), False
        for digit, is_high in zip(digits, self._are_high(wire, digits), strict=True):
            is_large = is_high | (wire.exceeds(digit, 0) ^ True) & is_large
        return is_large

    def _put(self, wire: Wire, X: Any, Y: Any, compressed: bool) -> None:
        wire.put(0, X)
        if not compressed:
            wire.put(1, Y)

    def _lifted(self, wire: Wire, is_neutral: Any, is_large: Any) -> Triple:
        X = wire.get(0)
        wire.require((is_neutral ^ True) | wire.is_zero(X) & (is_large ^ True), _BAD_INFINITY)
        Y = wire.root(wire.choose(is_neutral, self._zero, self._equation.right_side(X)), _NO_POINT)
        return X, wire.choose(is_large, -Y, Y), is_neutral

    def _checked(self, wire: Wire, X: Any, Y: Any, is_neutral: Any) -> Triple:
        wire.require((is_neutral ^ True) | wire.is_zero(X) & wire.is_zero(Y), _BAD_INFINITY)
        is_on_curve = wire.is_zero(Y * Y - self._equation.right_side(X))
        wire.require(is_neutral | is_on_curve, "the encoded point is not on the curve")
        return X, Y, is_neutral


class Cheetah(_Coordinates):
    """The flags have a last byte of their own, whose other bits are not read."""

    def lengths(self) -> dict[bool, int]:
        return {True: self.layout.size + 1, False: 2 * self.layout.size + 1}

    def _is_large(self, wire: Wire, y: Any) -> Any:
        """As Toposware's library has it: also if a high coefficient lies just below any zero."""
        digits = wire.digits(y)
        *lower, is_large = self._are_high(wire, digits)
        for is_high, above in zip(lower, digits[1:], strict=True):
            is_large = is_large | is_high & (wire.exceeds(above, 0) ^ True)
        return is_large

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        self._put(wire, X, Y, compressed)
        wire.set_flag(-1, 0x80, is_neutral)
        if compressed:
            wire.set_flag(-1, 0x40, self._is_large(wire, Y))

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        is_neutral = wire.take_flag(-1, 0x80)
        if compressed:
            return self._lifted(wire, is_neutral, wire.take_flag(-1, 0x40))
        return self._checked(wire, wire.get(0), wire.get(1), is_neutral)


class Zcash(_Coordinates):
    """For BLS12-381. The flags are the three top bits of the first byte."""

    order = "big"

    def lengths(self) -> dict[bool, int]:
        return {True: self.layout.size, False: 2 * self.layout.size}

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        self._put(wire, X, Y, compressed)
        wire.set_flag(0, 0x40, is_neutral)
        if compressed:
            wire.set_flag(0, 0x80, True)
            wire.set_flag(0, 0x20, self._is_large(wire, Y))

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        says_compressed, is_neutral, is_large = (wire.take_flag(0, m) for m in (0x80, 0x40, 0x20))
        wire.require(says_compressed == compressed, "the compression flag does not fit the length")
        if compressed:
            return self._lifted(wire, is_neutral, is_large)
        wire.require(is_large ^ True, "an uncompressed point must not have the flag for a large y")
        return self._checked(wire, wire.get(0), wire.get(1), is_neutral)


class Ethereum(_Coordinates):
    """For BN254, from EIP-197. It has no flags, and infinity is (0, 0)."""

    order = "big"

    def lengths(self) -> dict[bool, int]:
        return {False: 2 * self.layout.size}

    def encode(self, wire: Wire, X: Any, Y: Any, is_neutral: Any, compressed: bool) -> None:
        self._put(wire, X, Y, compressed)

    def decode(self, wire: Wire, compressed: bool) -> Triple:
        X, Y = wire.get(0), wire.get(1)
        return self._checked(wire, X, Y, wire.is_zero(X) & wire.is_zero(Y))


ENCODINGS: dict[str, type[Encoding]] = {
    "ecgfp5": EcGFp5,
    "cheetah": Cheetah,
    "fourq-edwards": FourQ,
    "ed25519": Ed25519,
    "curve25519": X25519,
    "gls254": GLS254,
    "bn254": Ethereum,
    "bn254-g2": Ethereum,
    "bls12-381": Zcash,
    "bls12-381-g2": Zcash,
}
_found: WeakKeyDictionary[Engine, Encoding | None] = WeakKeyDictionary()


def upstream_encoding(engine: Engine) -> Encoding | None:
    """By the curve's Weierstrass equation, whatever its name and its model."""
    if engine not in _found:
        with uncounted():
            _found[engine] = _find(engine)
    return _found[engine]


def _find(engine: Engine) -> Encoding | None:
    field = engine.field
    for name, encoding in ENCODINGS.items():
        entry = entries()[name]
        if (entry["p"], entry["degree"]) == (field.characteristic(), field.degree()):
            stated = named_parameters(name, field.backends.representation.parameters.backend)
            if stated.base_field == field and (*stated.invariants,) == engine.equation.invariants:
                return encoding(engine, stated)
    return None
