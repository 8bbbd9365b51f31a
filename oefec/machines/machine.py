"""A processor, as the cycles of its operations on words."""

from __future__ import annotations

from dataclasses import astuple, dataclass

from oefec._base.arguments import amount, integer, one_of, optional_name
from oefec._base.markup import printable
from oefec._stored import Reduced, restores, stored

WORD_SIZES = 8, 16, 32, 64
_WEIGHTS = "mul", "add", "load", "store", "half_mul"


@dataclass(frozen=True, init=False, repr=False)
class Machine:
    """A processor, described by its word size and the cycles of its operations on words.

    Whatever takes a machine also takes the name of a preset. Each parameter is an attribute too.

    Args:
        word_size: The bits of a word, which are 8, 16, 32 or 64. It may also be one of the presets
            "avr", "cortex-m0" and "cortex-m4", which supplies the cycles that are not given.
        mul: The cycles of the two-word product of two words.
        add: The cycles of a sum, or of any other step between registers.
        load: The cycles to read a word from RAM.
        store: The cycles to write a word to RAM.
        half_mul: The cycles of the product of two half words, if that is quicker than `mul`.
        name: The machine's label in tables.

    >>> Machine("avr")
    Machine(8, mul=2, add=1, load=2, store=2, name='avr')
    >>> Machine(16, mul=8, add=1, load=3, store=4).word_size
    16
    """

    word_size: int
    mul: float
    add: float
    load: float
    store: float
    half_mul: float
    name: str | None

    def __init__(
        self,
        word_size: int | str,
        mul: float | None = None,
        add: float | None = None,
        load: float | None = None,
        store: float | None = None,
        half_mul: float | None = None,
        name: str | None = None,
    ) -> None:
        given = dict(zip(_WEIGHTS, (mul, add, load, store, half_mul), strict=True))
        weights = {
            key: amount(n, f"the cycles of {key}") for key, n in given.items() if n is not None
        }
        if isinstance(word_size, str):
            one_of(word_size, _PRESETS, "machine")
            name = word_size if name is None and not weights else name
            word_size, preset = _PRESETS[word_size]
            weights = preset | weights
        if missing := [key for key in _WEIGHTS[:4] if key not in weights]:
            raise TypeError(f"a machine needs the cycles of {', '.join(missing)}")
        if (bits := integer(word_size, "word_size")) not in WORD_SIZES:
            raise ValueError("word_size is the bits of a word: 8, 16, 32 or 64")
        weights.setdefault("half_mul", weights["mul"])
        vars(self).update(weights, word_size=bits, name=optional_name(name))

    def __str__(self) -> str:
        return printable(self.name) if self.name else repr(self)

    def __repr__(self) -> str:
        shown = _WEIGHTS[: 4 if self.half_mul == self.mul else 5]
        weights = ", ".join(f"{key}={getattr(self, key):g}" for key in shown)
        name = "" if self.name is None else f", name={self.name!r}"
        return f"Machine({self.word_size}, {weights}{name})"

    def __reduce__(self) -> Reduced:
        return stored("machine", *astuple(self))


restores("machine")(Machine)

# Those of the AVR and the Cortex-M4 are the timings of their instructions. The Cortex-M0 multiplies
# only half words, and has too few registers for compiled C. So its word product and its sum were
# fitted to simulated runs, and include the moves around them.
_PRESETS: dict[str, tuple[int, dict[str, float]]] = {
    "avr": (8, {"mul": 2, "add": 1, "load": 2, "store": 2}),
    "cortex-m0": (32, {"mul": 56, "add": 1.8, "load": 2, "store": 2, "half_mul": 1}),
    "cortex-m4": (32, {"mul": 1, "add": 1, "load": 2, "store": 2}),
}
PRESETS = tuple(_PRESETS)


def as_machine(machine: object) -> Machine:
    """From a `Machine`, or the name of a preset."""
    if isinstance(machine, str):
        return Machine(machine)
    if not isinstance(machine, Machine):
        raise TypeError(
            f"a machine is an oefec.Machine or one of {', '.join(map(repr, PRESETS))}, "
            f"not {type(machine).__name__}"
        )
    return machine
