"""Named curves. The tests verify each with PARI or OpenSSL, so loading does not."""

from typing import cast

from oefec._base.arguments import one_of
from oefec.backends.choice import BACKENDS
from oefec.codecs.named import entries, find_name, named_parameters, suggestion
from oefec.curves.curve import EllipticCurve, trusted_curve
from oefec.curves.model_curve import trusted_model

__all__ = ["curve", "curve_names", "entries"]


def curve_names() -> list[str]:
    """Returns the names of the curves in the built-in catalogue, which `curve` takes.

    >>> import oefec
    >>> "kobayashi-7" in oefec.curve_names()
    True
    """
    return list(entries())


def curve(name: str, *, backend: str = "native") -> EllipticCurve:
    """Returns a curve of the catalogue or of a standard, with its published generator if any.

    Args:
        name: One of `curve_names()`, a SEC, X9.62 or NIST name, or an object identifier. Upper and
            lower case are the same.
        backend: "native" for the compiled arithmetic, or "python" for the readable reference.

    Raises:
        ValueError: No curve has this name.

    >>> import oefec
    >>> oefec.curve("kobayashi-7")
    y^2 = x^3 - 3*x - 85 over GF(2**29 - 3, 7, modulus="x^7 - 2")
    >>> oefec.curve("prime256v1").name()
    'p-256'
    """
    if not isinstance(name, str) or (ours := find_name(name)) is None:
        raise ValueError(
            f"unknown curve {name!r}{suggestion(str(name))}; choose from "
            f"{', '.join(map(repr, entries()))}, or a name of `openssl ecparam -list_curves`"
        )
    one_of(backend, BACKENDS, "backend")
    stated = named_parameters(ours, backend)
    n, cofactor = cast(int, stated.subgroup_order), cast(int, stated.cofactor)
    statement = n * cofactor, n, stated.generator, ours, stated.about, ()
    if stated.form:
        return trusted_model(stated.form.name, stated.form.parameters, *statement)
    return trusted_curve(stated.base_field, stated.invariants, *statement)
