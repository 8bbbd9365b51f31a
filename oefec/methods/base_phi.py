"""The methods of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic Curves
Defined over GF(2^(mn))", in every characteristic.

Each takes the digits of their Algorithm 1. With `reduce="trace"` those are right only for points of
trace zero, and with "full" for every point.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, one_of
from oefec._base.progress import progress
from oefec.integers.recoding.expansion import reduced_digits, unwrapped_digits
from oefec.methods.horner import Addend, horner, signed_conjugate
from oefec.methods.windows import DEFAULT_WIDTH
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

MAX_WINDOW = 14
_ENUMERATED_BITS = 17  # the paper's largest subfield


def mueller(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    """A table of the multiples up to q / 2, and one addition for each digit."""
    digits = _digits(group, k, reduce)
    sizes, multiple, wanted = {abs(digit) for digit in digits}, group.zero, {}
    with progress("Recording the plan", count := _largest_digit(group, digits)) as advance:
        for size in range(1, count + 1):
            multiple = group.add(multiple, P)
            if size in sizes:
                wanted[size] = multiple
            advance(1)
    table = dict(zip(wanted, group.normalise(wanted.values()), strict=True))
    return horner(group, [[(c, 0, table[abs(c)])] if c else () for c in digits], group.frobenius)


def cheon(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    return algorithm_2(group, P, _digits(group, k, reduce))


def mbb(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    return algorithm_3(group, P, _digits(group, k, reduce))


def proposal_1(
    group: Group, P: Any, k: int, *, w: SupportsIndex = DEFAULT_WIDTH, reduce: str = "trace"
) -> Any:
    return algorithm_4(group, P, _digits(group, k, reduce, signed=False), _window(w))


def proposal_2(
    group: Group, P: Any, k: int, *, w: SupportsIndex = DEFAULT_WIDTH, reduce: str = "trace"
) -> Any:
    return algorithm_5(group, P, _digits(group, k, reduce), _window(w))


def algorithm_2(group: Group, P: Any, digits: Sequence[int]) -> Any:
    """Cheon and others: T gathers the conjugates whose digits are at least i in size, and Q the
    values of T."""
    by_size = defaultdict(list)
    for digit, conjugate in zip(digits, _signed_conjugates(group, P, digits), strict=True):
        by_size[abs(digit)].append(conjugate)
    T = Q = group.zero
    with progress("Recording the plan", count := _largest_digit(group, digits)) as advance:
        for i in range(count, 0, -1):
            for conjugate in by_size.get(i, ()):
                T = group.add(T, conjugate)
            Q = group.add(Q, T)
            advance(1)
    return Q


def algorithm_3(group: Group, P: Any, digits: Sequence[int]) -> Any:
    """The multiple-base binary method: all digits share their doublings."""
    terms = list(zip(digits, _signed_conjugates(group, P, digits), strict=True))
    columns = [[(1, 0, Q) for c, Q in terms if abs(c) >> i & 1] for i in range(_bits(digits))]
    return horner(group, columns)


def algorithm_4(group: Group, P: Any, digits: Sequence[int], w: int) -> Any:
    """Proposal 1, for digits from 0: a window takes one bit of w digits."""
    S = _window_sums(group, P, w, group.frobenius)
    blocks = [digits[i : i + w] for i in range(0, len(digits), w)]
    columns: list[list[Addend]] = []
    for j in range(_bits(digits)):
        windows = (sum((c >> j & 1) << i for i, c in enumerate(block)) for block in blocks)
        terms = [[(1, 0, S[a])] if a else () for a in windows]
        columns.append([(1, 0, horner(group, terms, lambda T, n: group.frobenius(T, w * n)))])
    return horner(group, columns)


def algorithm_5(group: Group, P: Any, digits: Sequence[int], w: int) -> Any:
    """Proposal 2: a window takes w bits of one digit. There are as many rounds as the longest digit
    needs, which is one more than usual if it is q / 2."""
    S = _window_sums(group, P, w, lambda Q: group.add_affine([(Q, Q)])[0])
    columns: list[list[Addend]] = []
    for i in range(0, _bits(digits), w):
        terms = [[(c, 0, S[a])] if (a := abs(c) >> i & 2**w - 1) else () for c in digits]
        columns.append([(1, 0, horner(group, terms, group.frobenius))])
    return horner(group, columns, lambda Q, n: group.double(Q, w * n))


def enumeration_obstacle(facts: CurveFacts) -> str | None:
    if facts.frobenius_obstacle() or facts.q <= 2**_ENUMERATED_BITS:
        return facts.frobenius_obstacle()
    return f"it takes q / 2 additions, and so is limited to q up to 2^{_ENUMERATED_BITS}"


def wraps(facts: CurveFacts, signed: bool) -> bool:
    """Remainders from 0 need not end if t > 1. There the digits are shifted up instead."""
    return not signed and facts.ring.t > 1


def _digits(group: Group, k: int, reduce: str, signed: bool = True) -> list[int]:
    one_of(reduce, ("trace", "full"), "reduce option")
    facts = group.facts
    expand = reduced_digits if wraps(facts, signed) else unwrapped_digits
    return expand(facts.ring, k, group.degree, reduce == "trace", signed)


def _window(w: SupportsIndex) -> int:
    return integer(w, "the width w", least=1, most=MAX_WINDOW)


def _bits(digits: Sequence[int]) -> int:
    return max((digit.bit_length() for digit in digits), default=0)


def _largest_digit(group: Group, digits: Sequence[int]) -> int:
    """q / 2, except on the tiny fields where the last digits absorb a rest."""
    return max([group.facts.q // 2, *map(abs, digits)])


def _signed_conjugates(group: Group, P: Any, digits: Sequence[int]) -> list[Any]:
    conjugates = accumulate(digits[1:], lambda Q, _: group.frobenius(Q), initial=P)
    pairs = zip(digits, conjugates, strict=False)
    return [signed_conjugate(group, digit or 1, 0, Q) for digit, Q in pairs]


def _window_sums(group: Group, P: Any, w: int, shift: Callable[[Any], Any]) -> list[Any]:
    """S_a for each a below 2^w, affine, where bit i of a stands for P shifted i times."""
    S = [group.zero, P]
    while len(S) < 2**w:
        S.append(shift(S[len(S) // 2]))
        S += group.add_affine([(S[-1], P)])
    return S
