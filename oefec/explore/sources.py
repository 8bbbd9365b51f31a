"""`oefec.source`: the reference's own text of each algorithm and formula, by name."""

from difflib import get_close_matches
from typing import Any

from oefec._base.source_text import SourceText, text_of
from oefec.arithmetic import bits, roots
from oefec.arithmetic.batch_inversion import invert_all
from oefec.arithmetic.binary import PolynomialBasis
from oefec.arithmetic.binary_inverses import BINARY_INVERSES
from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.coefficients import Arithmetic
from oefec.arithmetic.descent import by_descent
from oefec.arithmetic.inverses import INVERSES
from oefec.arithmetic.normal_basis import NormalBasis
from oefec.arithmetic.powers import POWERS
from oefec.arithmetic.prime_field import combined_inverse
from oefec.arithmetic.products import PRODUCTS
from oefec.batches.sorting import pippenger, straus
from oefec.engine.sampling import random_member
from oefec.formulas import affine
from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.models import binary, montgomery, solving
from oefec.integers.lattices import Lattice
from oefec.integers.recoding import carries, comb, covers, expansion, lookahead, tau_naf, window
from oefec.integers.recoding.joint import joint_sparse_form
from oefec.integers.recoding.naf import naf
from oefec.methods.registry import JOINT_METHODS, METHODS
from oefec.methods.trace import trace
from oefec.plans import ladder
from oefec.plans.law import DOUBLINGS
from oefec.theory import pairings, rho, velu

_BAILEY_PAAR = Arithmetic.invert, conjugate_product


def _with_bases(system: type[Coordinates], above: str | None = None) -> tuple[type, ...]:
    """The class and those that it derives from, but for the plain system that it builds on."""
    known = SYSTEMS[above, "repeated"] if above else Coordinates
    return tuple(base for base in system.__mro__ if base not in known.__mro__)


# By kind, and then by name: a function, a class, a module, or a tuple of them. Methods come first.
SOURCES: dict[str, dict[str, Any]] = {
    "multiply": {name: listed.function for name, listed in METHODS.items()},
    "multiscalar": {"straus": straus, "pippenger": pippenger}
    | {name: listed.function for name, listed in JOINT_METHODS.items()},
    "coordinates": {
        **{name: _with_bases(c) for (name, way), c in SYSTEMS.items() if way == "repeated"},
        "affine": affine,
        "x-only": (ladder.climb, montgomery.MontgomeryModel, binary.BinaryModel),
    },
    "double": {
        way: _with_bases(system, name)
        for (name, way), system in SYSTEMS.items()
        if way in DOUBLINGS[2:]
    },
    "point": {
        "base-point": (random_member, solving.Subfield.random_point, solving.ordinates),
        "trace": trace,
        "rho": rho.ReferenceWalks,
        "miller": pairings.miller,
        "velu": velu.velu,
    },
    "digits": {
        "naf": naf,
        "joint-sparse": joint_sparse_form,
        "parts": Lattice,
        "tau-naf": tau_naf.tau_digits,
        "wrapped": expansion.cyclic_digits,
        "unwrapped": expansion.unwrapped_digits,
    },
    "cover": {
        "window-table": window.table_of_at_most,
        "greedy": window.greedy_cover,
        "optimal": (covers.optimal_cover, covers.ReferenceCoverSearch.shortest),
        "carrying": carries.search,
        "lookahead": lookahead.look_ahead,
    },
    "recoding": comb.RECODINGS,
    "mul": {
        "accumulate": Arithmetic.multiply,
        **PRODUCTS,
        "square": Arithmetic.square,
        "comb": bits.comb,
        "massey-omura": NormalBasis.multiply,
    },
    "inverse": {
        **INVERSES,
        "itoh-tsujii": _BAILEY_PAAR,
        "bailey-paar": _BAILEY_PAAR,
        **BINARY_INVERSES,
        "combined": combined_inverse,
        "montgomery-trick": invert_all,
    },
    "pow": POWERS,
    "sqrt": {
        "descent": by_descent,
        "tonelli-shanks": roots.tonelli_shanks,
        "3-mod-4": roots.root_3_mod_4,
        "5-mod-8": roots.root_5_mod_8,
    },
    "frobenius": {
        "table": Arithmetic.frobenius,
        "squaring": PolynomialBasis.frobenius,
        "quadrupling": PolynomialBasis.frobenius,
    },
    "quadratic": {"half-trace": roots.half_trace, "solve-quadratic": roots.solve_artin_schreier},
}


def source_names() -> list[str]:
    """Returns the names of all the algorithms that `source` can show, each as "kind.name".

    >>> import oefec
    >>> [name for name in oefec.source_names() if name.startswith("sqrt.")]
    ['sqrt.descent', 'sqrt.tonelli-shanks', 'sqrt.3-mod-4', 'sqrt.5-mod-8']
    """
    return [f"{kind}.{name}" for kind, names in SOURCES.items() for name in names]


def source(name: str) -> str:
    """Returns the Python source of a multiplication method, a field algorithm or a formula.

    The helpers that it uses from its own file follow it. The result is a string that shows as plain
    text at the prompt, and highlighted in Jupyter.

    Args:
        name: The name that selects the algorithm, such as "cyclic-window" or "im". Where two
            algorithms share a name, put the kind first, as in "pow.binary". A method of
            `Point.multiply` needs no kind.

    Raises:
        ValueError: The name is unknown or ambiguous.

    >>> import oefec
    >>> oefec.source("3-mod-4")
    # oefec/arithmetic/roots.py
    <BLANKLINE>
    def root_3_mod_4(Z: E, power: Callable[[E, int], E]) -> E | None:
    ...
        Y = Z * power(Z, u)  # 2
        return Y if Y**2 == Z else None  # 3
    """
    if not isinstance(name, str):
        raise TypeError(
            f'source takes a name such as "cyclic-window", not {type(name).__name__}; '
            "inspect.getsource shows a function of your own"
        )
    matches = [full for full in source_names() if name in (full, _short(full))]
    if not matches:
        raise ValueError(_unknown(name))
    chosen, *others = matches
    if others and name not in METHODS:
        raise ValueError(f"the name {name!r} is ambiguous; write {_either(matches)}")
    entry = SOURCES[chosen.partition(".")[0]][_short(chosen)]
    note = "".join(f'# "{other}" is another algorithm of this name.\n' for other in others)
    return SourceText(note + text_of(entry if isinstance(entry, tuple) else [entry]))


def _short(full_name: str) -> str:
    return full_name.partition(".")[2]


def _unknown(name: str) -> str:
    names = source_names()
    candidates = dict.fromkeys(names if "." in name else map(_short, names))
    close = [full for full in names if full.startswith(f"{name.partition('.')[0]}.")]
    close = close or get_close_matches(name.lower(), candidates)
    guess = f"try {_either(close)}, or " if close else ""
    return f"there is no algorithm {name!r}; {guess}see oefec.source_names()"


def _either(names: list[str]) -> str:
    return " or ".join(map(repr, names))
