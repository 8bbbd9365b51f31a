"""The cofactors that a search asks of a curve and of its twist, and which of them are possible."""

from math import gcd

from oefec._base.arguments import integer

MOST_COFACTOR = 2**16


def read_cofactor(q: int, model: str, given: object, name: str = "cofactor") -> int:
    """The default is the least that a seeded curve can have."""
    least = 4 if model != "weierstrass" else 2 - q % 2
    default = 8 if (model, q % 4) == ("montgomery", 1) else least
    cofactor = default if given is None else integer(given, name, 1, MOST_COFACTOR)
    if cofactor % least == 0:
        return cofactor
    if least == 2:
        raise ValueError(f"an ordinary binary curve has an even order, so the {name} must be even")
    raise ValueError(
        f"the order of every {model.title()} curve is a multiple of 4, so the {name} must be too"
    )


def check_seeded_montgomery(q: int, cofactor: int) -> None:
    if q % 4 == 1 and cofactor % 8:
        raise ValueError(
            "over this field 8 divides the order of every Montgomery curve with B = 1 and one "
            f"point of order 2; ask for twist_cofactor={cofactor} and take the twist, or give "
            "candidates"
        )


def check_together(q: int, cofactor: int, twist_cofactor: int) -> None:
    """The two orders add up to 2q + 2, which rules out many pairs. In a tiny field a prime may
    divide a cofactor, but there a search ends by itself."""
    if q < 16 * max(cofactor, twist_cofactor) ** 2 or _fit(q, cofactor, twist_cofactor):
        return
    fitting = next((h for h in range(1, MOST_COFACTOR + 1) if _fit(q, cofactor, h)), None)
    if cofactor % 4 == 0:  # as for an Edwards curve, whose twist is one too
        fitting = next((h for h in range(4, MOST_COFACTOR + 1, 4) if _fit(q, cofactor, h)), fitting)
    raise ValueError(
        f"no curve over this field has the cofactor {cofactor} and a twist with {twist_cofactor}, "
        f"since the two orders add up to 2q + 2; try twist_cofactor={fitting}"
    )


def _fit(q: int, h: int, twist_h: int) -> bool:
    """Whether h n + twist_h n' = 2q + 2 has solutions in odd n and n' that are prime to both."""
    common = gcd(h, twist_h)
    (total, rest), h, twist_h = divmod(2 * q + 2, common), h // common, twist_h // common
    return not rest and gcd(total, h * twist_h) == 1 and (h + twist_h - total) % 2 == 0
