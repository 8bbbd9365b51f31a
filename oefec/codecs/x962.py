"""Curve parameters in the ASN.1 of X9.62 (RFC 3279, section 2.3.5), as OpenSSL writes them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from oefec._base.arguments import MAX_FIELD_BITS, brief
from oefec.arithmetic.element import FieldElement
from oefec.codecs import asn1, sec1
from oefec.codecs.asn1 import Bits, Oid
from oefec.codecs.document import Node
from oefec.codecs.forms import short_coefficients, weierstrass
from oefec.codecs.named import find_name, named_parameters, standard_equal_to
from oefec.codecs.parameters import CurveFile, Entry, Parameters
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.formulas.models.weierstrass import Weierstrass

_PRIME_FIELD, _BINARY_FIELD = Oid("1.2.840.10045.1.1"), Oid("1.2.840.10045.1.2")
_NORMAL, _TRINOMIAL, _PENTANOMIAL = (Oid(f"1.2.840.10045.1.2.3.{i}") for i in (1, 2, 3))
_EC_KEY = Oid("1.2.840.10045.2.1")
_LABEL = "EC PARAMETERS"
_PARAMETER_LABELS = _LABEL, "SM2 PARAMETERS"
_KEY_LABELS = "EC PRIVATE KEY", "SM2 PRIVATE KEY", "PRIVATE KEY", "PUBLIC KEY"
_MAX_BLOCKS = 1000


def read_pem(text: str, source: str) -> CurveFile:
    """A key is decoded only if no block of parameters states the curve."""
    blocks, root = [*asn1.blocks(text)], Node(None, source)
    chosen = [block for block in blocks if block.label in _PARAMETER_LABELS]
    chosen = chosen or [block for block in blocks if block.label in _KEY_LABELS]
    if not chosen:
        found = f"; it has {blocks[0]}" if blocks else ""
        root.fail(
            f"there is no line -----BEGIN {_LABEL}-----{found}. For the curve of an encrypted key, "
            "run: openssl ec -in FILE -param_out"
        )
    if len(chosen) > _MAX_BLOCKS:
        root.fail(f"a PEM file is limited to {_MAX_BLOCKS:,} curves")
    entries = []
    for block in chosen:
        with (origin := Node(None, f"{source}, line {block.line}")).checking():
            entries.append(_entry(_without_key(asn1.decode(block.der())[0]), origin))
    return CurveFile(entries, has_key=any(b.label not in _PARAMETER_LABELS for b in blocks))


def read_der(data: bytes, source: str) -> CurveFile:
    with (origin := Node(None, source)).checking():
        value, has_more = asn1.decode(data)
        stated = _without_key(value)
        return CurveFile([_entry(stated, origin)], has_key=has_more or stated is not value)


def _without_key(value: Any) -> Any:
    match value:
        case [1, bytes(), Oid() | list() as stated, *_]:  # a private key: RFC 5915
            return stated
        case [0 | 1, [Oid() as kind, *rest], bytes(), *_] | [[Oid() as kind, *rest], Bits()]:
            if kind != _EC_KEY or not rest:  # in PKCS #8, or a public key: RFC 5480
                raise ValueError(f"a key of the kind {kind.dotted[:40]} states no curve parameters")
            return rest[0]
    return value


def _entry(stated: Any, origin: Node) -> Entry:
    def read(backend: str) -> Parameters:
        with origin.checking():
            return (
                _named(stated, backend) if isinstance(stated, Oid) else _explicit(stated, backend)
            )

    parameters = read("python")
    return Entry(origin, parameters.name, parameters.about.get("aliases", []), read)


def _named(oid: Oid, backend: str) -> Parameters:
    if (name := find_name(oid.dotted)) is None:
        raise ValueError(
            f"oefec knows no curve with the object identifier {oid.dotted[:60]}; write its "
            "parameters out, as openssl ecparam -param_enc explicit does"
        )
    return named_parameters(name, backend)


def _explicit(value: Any, backend: str) -> Parameters:
    match value:
        case [1 | 2 | 3, field_id, [bytes(a), bytes(b), *seed], bytes(base), int(order), *rest]:
            field = _field(field_id, backend)
        case _:
            raise ValueError("these are not the parameters of an elliptic curve, named or explicit")
    equation = Weierstrass(weierstrass(_element(field, a), _element(field, b)))
    try:
        generator = sec1.decode(equation, base)
    except ValueError as error:
        raise ValueError(f"the generator is wrong: {error}") from error
    if generator is None:
        raise ValueError("the generator is the point at infinity")
    cofactor = rest[0] if rest and isinstance(rest[0], int) else 0  # OpenSSL's 0 is "unknown"
    stated = Parameters(equation.invariants, generator, order, cofactor or None)
    if standard := standard_equal_to(stated):
        stated = replace(stated, name=standard.name, about=standard.about)
    if seed and isinstance(seed[0], Bits):
        stated.about["characteristics"] = {"seed": seed[0].octets.hex().upper()}
    return stated


def _field(field_id: Any, backend: str) -> Field:
    match field_id:
        case [kind, int(p)] if kind == _PRIME_FIELD:
            if p < 3 or (field := GF(p, backend=backend)).degree() > 1:
                raise ValueError(f"the field's p, {brief(p)}, is not an odd prime")
            return field
        case [kind, [int(m), basis, *rest]] if kind == _BINARY_FIELD:
            if not 1 < m <= MAX_FIELD_BITS:
                raise ValueError(f"the field's degree must lie between 2 and {MAX_FIELD_BITS:,}")
            powers = {0, m, *_middle_powers(m, basis, rest)}
            return GF(2, m, [int(i in powers) for i in range(m + 1)], backend=backend)
    raise ValueError("the field is neither a prime field nor a binary one, as X9.62 states them")


def _middle_powers(m: int, basis: Any, parameters: Any) -> list[int]:
    match parameters:
        case [int(k)] if basis == _TRINOMIAL and 0 < k < m:
            return [k]
        case [[int(k1), int(k2), int(k3)]] if basis == _PENTANOMIAL and 0 < k1 < k2 < k3 < m:
            return [k1, k2, k3]
    if basis == _NORMAL:
        raise ValueError("the field is in a Gaussian normal basis; give it in a polynomial basis")
    raise ValueError("the modulus is neither a trinomial nor a pentanomial with rising powers")


def _element(field: Field, octets: bytes) -> FieldElement:
    number = int.from_bytes(octets, "big")
    if field.characteristic() > 2:
        return field(number)
    if number >= field.order():
        raise ValueError(f"a coefficient has more than the field's {field.degree()} bits")
    return field.from_integer(number)


def check_statable(equation: Parameters) -> None:
    """Refuses a field or an equation that the format has no words for."""
    _field_id(equation.base_field)
    _coefficients(equation)


def write_der(stated: Parameters, explicit: bool) -> bytes:
    """By its object identifier if a standard has the curve and its generator."""
    if not explicit and (standard := standard_equal_to(stated)):
        return asn1.encode(Oid(standard.about["oid"]))
    curve: list[object] = [*map(sec1.encode_element, _coefficients(stated))]
    with suppress(KeyError, TypeError, AttributeError, ValueError):  # a file may hold any "seed"
        seed = bytes.fromhex(stated.about["characteristics"]["seed"].removeprefix("0x"))
        curve += [Bits(seed)] * bool(seed)
    base = sec1.encode(Weierstrass(stated.invariants), stated.generator, compressed=False)
    field_id = _field_id(stated.base_field)
    return asn1.encode([1, field_id, curve, base, stated.subgroup_order, stated.cofactor])


def write_pem(stated: Parameters, explicit: bool) -> str:
    return asn1.armour(_LABEL, write_der(stated, explicit))


def _refuse(what: str) -> NoReturn:
    raise ValueError(f"PEM and DER cannot state {what}; save the curve as .json")


def _field_id(field: Field) -> list[object]:
    p, m = field.characteristic(), field.degree()
    if p > 3 and m == 1:
        return [_PRIME_FIELD, p]
    if p > 2 or m == 1:
        _refuse(f"{field}: their fields are GF(p) with p > 3, and GF(2^m) with m > 1")
    if field.backends.representation.is_tower:
        _refuse("a tower")
    match [i for i, c in enumerate(field.modulus()) if c and 0 < i < m]:
        case [k]:
            return [_BINARY_FIELD, [m, _TRINOMIAL, k]]
        case [_, _, _] as powers:
            return [_BINARY_FIELD, [m, _PENTANOMIAL, powers]]
    _refuse("a modulus that is neither a trinomial nor a pentanomial")


def _coefficients(stated: Parameters) -> tuple[FieldElement, FieldElement]:
    is_binary = stated.base_field.characteristic() == 2
    form = "y^2 + xy = x^3 + ax^2 + b" if is_binary else "y^2 = x^3 + ax + b"
    return short_coefficients(stated.invariants) or _refuse(f"an equation other than {form}")
