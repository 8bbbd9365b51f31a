"""Curves from files and to collections: choosing one, and verifying what its file says of it."""

from collections.abc import Callable, Iterable, Sequence
from math import isqrt
from typing import Any

from oefec._base.arguments import brief, one_of, optional_name
from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path
from oefec._base.listing import bounded
from oefec.backends.choice import BACKENDS
from oefec.codecs.document import FormatError, Node
from oefec.codecs.formats import read_file
from oefec.codecs.forms import STATED
from oefec.codecs.json_reader import wrong_basis
from oefec.codecs.named import find_name
from oefec.codecs.parameters import CurveFile, Entry, Parameters
from oefec.codecs.saving import COLLECTION, collection_at, save_collection, unreadable
from oefec.curves.curve import EllipticCurve
from oefec.curves.model_curve import trusted_model
from oefec.engine.stating import state_order, state_subgroup
from oefec.integers.primes import is_prime

_NAMES_SHOWN = 40
_SMALL_COFACTOR = 2**16


def load_curve(
    path: PathLike, name: str | None = None, *, model: str = "weierstrass", backend: str = "native"
) -> EllipticCurve:
    """Reads a curve from a PEM file, a DER file, or a JSON file in the std-curves format.

    The field, the equation, the order and the generator are verified.

    Args:
        path: The file.
        name: The name or an alias of the curve. It is needed only if the file holds several.
        model: With "stated", a Montgomery or an Edwards entry gives a `MontgomeryCurve` or an
            `EdwardsCurve`. By default it gives its Weierstrass model. Either is saved as it came.
        backend: "native" for the compiled arithmetic, or "python" for the readable reference.

    Raises:
        ValueError: The file is malformed, states something false, or has no curve of that name.

    >>> import oefec
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     oefec.curve("p-256").save(f"{folder}/curve.pem")
    ...     oefec.load_curve(f"{folder}/curve.pem").name()
    'p-256'
    """
    one_of(model, ("weierstrass", "stated"), "model")
    one_of(backend, BACKENDS, "backend")
    optional_name(name)
    file = read_file(source := as_path(path, "the curve file"))
    found = file.entries if name is None else _named(file.entries, name)
    if len(found) != 1:
        raise FormatError(f"{source}: {_why_no_choice(file.entries, found, name)}")
    return build_curve(file, found[0], backend, model == "stated")


def save_curves(
    curves: Iterable[EllipticCurve],
    path: PathLike,
    name: str | None = None,
    *,
    overwrite: bool = False,
) -> None:
    """Writes several curves to one JSON file in the format of the std-curves database.

    A failure leaves no partial file.

    Args:
        curves: The curves. Those that have no name are numbered.
        path: The file.
        name: The name of the collection. By default it keeps the name that it has, or takes the
            file's.
        overwrite: Whether to replace any file. Otherwise the only file that is replaced is a
            collection whose curves are all among these, and its names and descriptions are kept.

    >>> import oefec
    >>> import tempfile
    >>> curves = [oefec.EllipticCurve(oefec.GF(11), [1, b], name=f"b{b}") for b in (1, 2)]
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     oefec.save_curves(curves, f"{folder}/toys.json")
    ...     oefec.load_curve(f"{folder}/toys.json", "b2")
    y^2 = x^3 + x + 2 over GF(11)
    """
    is_many = isinstance(curves, Iterable) and not isinstance(curves, EllipticCurve)
    given: list[Any] = [*bounded(curves, "curves")] if is_many else [None]
    if not all(isinstance(curve, EllipticCurve) for curve in given):
        raise TypeError("save_curves takes a list of curves; E.save(path) writes one")
    save_collection([curve.engine for curve in given], path, name, overwrite)


def curves_at(path: PathLike) -> list[EllipticCurve]:
    """The curves that a collection must hold to be saved there without `overwrite`, each in its
    own model."""
    if (file := collection_at(path)) is None:
        return []
    try:
        return [build_curve(file, entry, "native", keeps_form=True) for entry in file.entries]
    except ValueError as error:
        raise unreadable(as_path(path, "the curve file")) from error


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


def build_curve(
    file: CurveFile, entry: Entry, backend: str, keeps_form: bool = False
) -> EllipticCurve:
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
    curve.engine.about = stated.about | ({COLLECTION: file.heading} if file.heading else {})
    if (form := stated.form) and keeps_form:
        return trusted_model(form.name, form.parameters, *curve.engine.statement())
    if form:
        curve.engine.about[STATED] = form.name, form.parameters
    return curve


def _verify_orders(curve: EllipticCurve, stated: Parameters, origin: Node) -> None:
    """A file's "order" is that of its generator. It need be neither prime nor the largest."""
    n, cofactor, orders = stated.subgroup_order, stated.cofactor, curve.engine.orders
    if stated.curve_order is not None:
        with origin.at("oefec.curve_order").checking():
            state_order(orders, stated.curve_order, "the curve's order is wrong")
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
            state_order(orders, n * cofactor, "order times cofactor is wrong")
        elif n > 2 * isqrt(4 * size):  # only one multiple fits in Hasse's interval
            state_order(orders, largest // n * n, "the order is wrong")
        elif (orders.is_known or not stated.generator) and curve.order() % n:
            raise ValueError(f"the order is wrong: the curve has {brief(curve.order())} points")


def _take_group(curve: EllipticCurve, stated: Parameters, origin: Node) -> None:
    n, place = stated.subgroup_order, origin.at("generator")
    if stated.generator is None:
        # A composite with no generator picks out no group: several may have that order.
        state_subgroup(curve.engine.orders, n if n and is_prime(n) else None, None)
        return
    if stated.generator not in curve:
        place.fail("the generator is not a finite point of the curve")
    try:
        state_subgroup(curve.engine.orders, n, (G := curve(stated.generator)).affine)
    except ValueError:
        cause = "the generator does not have the stated order"
        if n and 0 < (stated.cofactor or 0) < _SMALL_COFACTOR and is_prime(n):
            cause += f", {brief(n)}, but the order {brief(G.order())}"
        place.fail(f"{cause}; correct one of them, or leave one empty")
