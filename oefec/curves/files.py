"""Curves from files: choosing one, building it, and verifying what the file says of it."""

from collections.abc import Callable, Sequence
from math import isqrt

from oefec._base.arguments import brief, one_of, optional_name
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path
from oefec.codecs.document import FormatError, Node
from oefec.codecs.formats import read_file
from oefec.codecs.json_reader import wrong_basis
from oefec.codecs.named import find_name
from oefec.codecs.parameters import CurveFile, Entry, Parameters
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import BACKENDS
from oefec.integers.primes import is_prime

COLLECTION = "oefec"  # the key of `_about` for the members of the collection that a curve was in
_NAMES_SHOWN = 40
_SMALL_COFACTOR = 2**16


def load_curve(
    path: PathLike, name: str | None = None, *, backend: str = "native"
) -> EllipticCurve:
    """The curve of a std-curves, PEM or DER file, or that of a collection with this name or alias.
    The field, the equation, the order and the generator are verified."""
    one_of(backend, BACKENDS, "backend")
    optional_name(name)
    file = read_file(source := as_path(path, "the curve file"))
    found = file.entries if name is None else _named(file.entries, name)
    if len(found) != 1:
        raise FormatError(f"{source}: {_why_no_choice(file.entries, found, name)}")
    return build_curve(file, found[0], backend)


def _named(entries: Sequence[Entry], name: str) -> list[Entry]:
    """The closest matches: as typed, then in any case, then by another standard's name."""

    def aliases(entry: Entry) -> list[str]:
        """Also without the category in front."""
        return [*entry.aliases, *(alias.rpartition("/")[2] for alias in entry.aliases)]

    readings: list[Callable[[str], str | None]] = [
        str,
        str.strip,
        lambda text: text.strip().casefold(),
        find_name,
    ]
    for read in readings:
        if (wanted := read(name)) and (
            found := [entry for entry in entries if read(entry.name or "") == wanted]
            or [entry for entry in entries if wanted in map(read, aliases(entry))]
        ):
            return found
    return []


def _why_no_choice(entries: Sequence[Entry], found: Sequence[Entry], name: str | None) -> str:
    if not entries:
        return "the collection holds no curve"
    shown = found or entries
    names = ", ".join(repr(entry.name) for entry in shown[:_NAMES_SHOWN])
    names += ", ..." * (len(shown) > _NAMES_SHOWN)
    if name is not None and found:
        return f"{name!r} names {len(found)} curves, {names}; give a name that only one has"
    cause = f"there are {len(entries)} curves" if name is None else f"no curve is named {name!r}"
    return f"{cause}; give the name of one: {names}"


def build_curve(file: CurveFile, entry: Entry, backend: str) -> EllipticCurve:
    with uncounted():
        stated, origin = entry.read(backend), entry.origin
        try:
            with origin.at("params").checking():
                curve = EllipticCurve(stated.base_field, stated.invariants, name=stated.name)
            _verify_orders(curve, stated, origin)
        except ValueError as error:
            if stated.is_basis_guessed:
                raise wrong_basis(origin, error) from error
            raise
        _take_group(curve, stated, origin)
    curve._about = stated.about | ({COLLECTION: file.heading} if file.heading else {})
    return curve


def _verify_orders(curve: EllipticCurve, stated: Parameters, origin: Node) -> None:
    """A file's "order" is that of its generator. It need be neither prime nor the largest."""
    n, cofactor, orders = stated.subgroup_order, stated.cofactor, curve._orders
    if stated.curve_order is not None:
        with origin.at("oefec.curve_order").checking():
            orders.verify_order(stated.curve_order, "the curve's order is wrong")
    if n is None:
        if cofactor is not None and orders.is_known and (cofactor < 1 or curve.order() % cofactor):
            cause = f"the cofactor is wrong: the curve has {brief(curve.order())} points"
            origin.at("cofactor").fail(cause)
        return
    size = curve.base_field().order()
    largest = size + 1 + isqrt(4 * size)
    with origin.at("order").checking():
        if not 0 < n <= largest:
            raise ValueError("the order is wrong: it lies outside Hasse's bound")
        if cofactor is not None:
            orders.verify_order(n * cofactor, "order times cofactor is wrong")
        elif n > 2 * isqrt(4 * size):  # only one multiple fits in Hasse's interval
            orders.verify_order(largest // n * n, "the order is wrong")
        elif (orders.is_known or not stated.generator) and curve.order() % n:
            raise ValueError(f"the order is wrong: the curve has {brief(curve.order())} points")


def _take_group(curve: EllipticCurve, stated: Parameters, origin: Node) -> None:
    n, place = stated.subgroup_order, origin.at("generator")
    if stated.generator is None:
        # A composite with no generator picks out no group: several may have that order.
        curve._orders.verify(None, n if n and is_prime(n) else None, None)
        return
    if stated.generator not in curve:
        place.fail("the generator is not a finite point of the curve")
    try:
        curve._orders.verify(None, n, G := curve(stated.generator))
    except ValueError:
        cause = "the generator does not have the stated order"
        if n and 0 < (stated.cofactor or 0) < _SMALL_COFACTOR and is_prime(n):
            cause += f", {brief(n)}, but the order {brief(G.order())}"
        place.fail(f"{cause}; correct one of them, or leave one empty")
