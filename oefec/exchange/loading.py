"""Reading the JSON format of the Standard curve database, std-curves."""

from __future__ import annotations

from math import isqrt

from oefec._arguments import MAX_FIELD_BITS, brief, one_of, optional_name
from oefec._factoring import factor
from oefec._files import PathLike, as_path
from oefec._primes import is_prime
from oefec.counting import uncounted
from oefec.curves.curve import EllipticCurve
from oefec.exchange.document import FormatError, Node, read_document
from oefec.exchange.forms import FORMS, Model
from oefec.fields.element import FieldElement
from oefec.fields.factory import BACKENDS, GF
from oefec.fields.field import Field

VERSION = 1
_NAMES_SHOWN = 40
_FACTORING_SECONDS = 1


def load_curve(
    path: PathLike, name: str | None = None, *, backend: str = "native"
) -> EllipticCurve:
    """The curve of a std-curves file, or that of a collection with this name or alias. The field,
    the equation, the order and the generator are verified."""
    one_of(backend, BACKENDS, "backend")
    optional_name(name)
    return _load(_choose(read_document(as_path(path, "the curve file")), name), backend)


def load_collection(path: PathLike) -> list[EllipticCurve]:
    root = read_document(as_path(path, "the curve file"))
    _check_version(root)
    return [_load(entry, "native") for entry in root["curves"].items()]


def _load(entry: Node, backend: str) -> EllipticCurve:
    if own_name := _name(entry):
        entry = Node(entry.value, f"{entry.source}, curve {own_name!r}", entry.place)
    _check_version(entry)
    with uncounted():
        basis = entry["field"].get("basis")
        if basis and basis.choice("poly", "polynomial", "normal") == "normal":
            curve = _in_normal_basis(entry, backend)
        else:
            curve = _curve(entry, _Elements(_field(entry["field"], backend)))
    curve._name = own_name
    return curve


def _check_version(node: Node) -> None:
    if (own := node.get("oefec")) and own["version"].number() > VERSION:
        own.fail("a later oefec wrote this; upgrade oefec to read it")


def _name(entry: Node) -> str | None:
    name = entry.get("name")
    return name.text() if name else None


def _aliases(entry: Node) -> list[str]:
    """Also without the category in front."""
    aliases = entry.get("aliases")
    whole = [alias.text() for alias in aliases.items()] if aliases else []
    return [*whole, *(alias.rpartition("/")[2] for alias in whole)]


def _choose(root: Node, name: str | None) -> Node:
    if isinstance(root.value, list):
        entries = root.items()
    else:
        _check_version(root)
        entries = curves.items() if (curves := root.get("curves")) else [root]
    found = entries
    if name is not None:
        key = name.strip().casefold()
        found = (
            [entry for entry in entries if _name(entry) == name]
            or [entry for entry in entries if (_name(entry) or "").strip().casefold() == key]
            or [entry for entry in entries if key in map(str.casefold, _aliases(entry))]
        )
    if len(found) != 1:
        root.fail(_why_no_choice(entries, found, name))
    return found[0]


def _why_no_choice(entries: list[Node], found: list[Node], name: str | None) -> str:
    if not entries:
        return "the collection holds no curve"
    if name is not None and found:
        return f"{name!r} names {len(found)} curves: {', '.join(entry.place for entry in found)}"
    names = ", ".join(repr(_name(entry)) for entry in entries[:_NAMES_SHOWN])
    cause = f"there are {len(entries)} curves" if name is None else f"no curve is named {name!r}"
    return f"{cause}; give the name of one: {names}{', ...' * (len(entries) > _NAMES_SHOWN)}"


def _coefficients(polynomial: Node, p: int, degree: int) -> list[int]:
    """Of at most that degree, constant first."""
    found: dict[int, int] = {}
    for term in polynomial.items():
        power = term["power"].number()
        if not 0 <= power <= degree:
            term["power"].fail(f"the power must lie between 0 and {degree}")
        if power in found:
            term["power"].fail(f"the power {power} appears twice")
        found[power] = _residue(term["coeff"], p)
    return [found.get(power, 0) for power in range(degree + 1)]


def _residue(node: Node, p: int) -> int:
    if abs(number := node.number()) >= p:
        node.fail(f"{brief(number)} is not below p = {brief(p)}")
    return number


def _field(node: Node, backend: str) -> Field:
    stated = node.get("type")  # optional in the format
    guess = "Prime" if node.get("p") else "Binary" if node.get("basis") else "Extension"
    kind = stated.choice("Prime", "Binary", "Extension") if stated else guess
    p = 2 if kind == "Binary" else node["p" if kind == "Prime" else "base"].number()
    with node.checking():
        if (prime_field := GF(p, backend=backend)).degree() > 1:
            node.fail(f"{brief(p)} is not a prime")
        if kind == "Prime":
            return prime_field
        if not 1 <= (degree := node["degree"].number()) <= MAX_FIELD_BITS:
            node["degree"].fail(f"the degree must lie between 1 and {MAX_FIELD_BITS:,}")
        return GF(p, degree, _coefficients(node["poly"], p, degree), backend=backend)


class _Elements:
    """With `normal`, the bits are coordinates in that field's basis, the first on the left."""

    def __init__(self, field: Field, normal: Field | None = None) -> None:
        self.field, self._normal = field, normal

    def read(self, node: Node) -> FieldElement:
        field, p, m = self.field, self.field.characteristic(), self.field.degree()
        if isinstance(node.value, dict):
            if polynomial := node.get("poly"):
                if node.get("raw") or self._normal:
                    node.fail('give "raw" or, in a polynomial basis, "poly", but not both')
                return field(_coefficients(polynomial, p, m - 1))
            node = node["raw"]
        if p > 2:
            if m > 1 and node.number() >= p:
                node.fail('in an extension field "raw" is a constant, below p; use "poly"')
            return field(_residue(node, p))
        if not 0 <= (bits := node.number()) < field.order():
            node.fail(f"an element of this field is a number of at most {m} bits")
        if self._normal:
            return field(self._normal.from_normal_coordinates(map(int, f"{bits:0{m}b}")))
        return field.from_integer(bits)


def _in_normal_basis(entry: Node, backend: str) -> EllipticCurve:
    """The format does not say which one. That of the modulus's roots is tried, as in X9.62, and is
    believed only if the stated order holds."""
    try:
        field, _ = _field(entry["field"], backend), entry["order"]
        return _curve(entry, _Elements(field, field.normal_basis(field.gen())))
    except ValueError as error:
        cause = str(error).removeprefix(entry.source).lstrip(",: ")
        raise FormatError(
            f"{entry.source}: it is in a normal basis, and cannot be read in that of the roots of "
            f"its polynomial ({cause}); use an entry in a polynomial basis"
        ) from error


def _curve(entry: Node, elements: _Elements) -> EllipticCurve:
    make, names = FORMS[entry["form"].choice(*FORMS)]
    with entry["params"].checking():
        model = make(*(elements.read(entry["params"][name]) for name in names))
        curve = EllipticCurve(elements.field, model.invariants)
    n = _verify_orders(entry, curve)
    generator = entry.get("generator")
    if generator and not all(_is_blank(generator.get(c)) for c in "xy"):
        with generator.checking():
            _verify_generator(generator, curve, model, elements, n)
    return curve


def _is_blank(node: Node | None) -> bool:
    return not node or (isinstance(node.value, dict) and not (node.get("raw") or node.get("poly")))


def _verify_orders(entry: Node, curve: EllipticCurve) -> int | None:
    """The format's "order" is that of the generator. It need be neither prime nor the largest."""
    order, cofactor, orders = entry.get("order"), entry.get("cofactor"), curve._orders
    if order is None:
        if cofactor and orders.is_known and curve.order() % max(cofactor.number(), 1):
            cofactor.fail(f"the cofactor is wrong: the curve has {brief(curve.order())} points")
        return None
    size, n = curve.base_field().order(), order.number()
    largest = size + 1 + isqrt(4 * size)
    if not 0 < n <= largest:
        order.fail("the order is wrong: it lies outside Hasse's bound")
    with order.checking():
        if cofactor:
            orders.verify_order(n * cofactor.number(), "order times cofactor is wrong")
        elif n > 2 * isqrt(4 * size):  # only one multiple fits in Hasse's interval
            orders.verify_order(largest // n * n, "the order is wrong")
        elif curve.order() % n:
            order.fail(f"the order is wrong: the curve has {brief(curve.order())} points")
    if is_prime(n):
        orders.known_subgroup_order = n
    return n


def _verify_generator(
    node: Node, curve: EllipticCurve, model: Model, elements: _Elements, n: int | None
) -> None:
    xy = model.image(elements.read(node["x"]), elements.read(node["y"]))
    if xy is None or xy not in curve:
        node.fail("the generator is not a finite point of the curve")
    G, orders = curve(xy), curve._orders
    if n and (n * G or not all(n // r * G for r in factor([n], _FACTORING_SECONDS).primes)):
        node.fail("the generator does not have the stated order")
    orders.known_subgroup_order = n
    orders.keep_generator(G._xy)
