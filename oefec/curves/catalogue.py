"""Named curves. The tests verify each with PARI or OpenSSL, so loading does not."""

from typing import cast

from oefec._base.arguments import one_of
from oefec.backends.choice import BACKENDS
from oefec.codecs.named import entries, find_name, named_parameters, suggestion
from oefec.curves.curve import EllipticCurve, trusted_curve
from oefec.curves.model_curve import trusted_model

__all__ = ["curve", "curve_names", "entries"]


def curve_names() -> list[str]:
    return list(entries())


def curve(name: str, *, backend: str = "native") -> EllipticCurve:
    """A curve of the catalogue or of a standard, with its published generator if it has one. Its
    SEC, X9.62 and NIST names and its object identifier all serve, in any case.

    >>> curve("kobayashi-7")
    y^2 = x^3 - 3*x - 85 over GF(2**29 - 3, 7, modulus="x^7 - 2")
    >>> curve("prime256v1").name()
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
