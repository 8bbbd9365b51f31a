"""The methods of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic Curves
Defined over GF(2^(mn))", in every characteristic.

Each takes the digits c_j of their Algorithm 1. With `reduce="trace"` those are right only for
points of trace zero, and with "full" for every point. As in the paper, m is the number of bits of a
digit, and the numbers in the margin are its lines.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, one_of
from oefec.integers.recoding.expansion import reduced_digits, unwrapped_digits
from oefec.methods.windows import DEFAULT_W
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

MAX_W = 14
_ENUMERATED_BITS = 17  # the paper's largest subfield


def mueller(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    """Computes k P = phi(... phi(phi(c_(l1-1) P) + c_(l1-2) P) ... + c_1 P) + c_0 P from a table of
    the multiples j P up to q / 2, with one addition for each base-phi digit.

    It is Mueller's method, in section III.1.A of Lee, Chee, Hwang and Ryou, "Improved Scalar
    Multiplication on Elliptic Curves Defined over GF(2^(mn))".
    """
    c = _digits(group, k, reduce)
    sizes = {abs(c_j) for c_j in c}
    multiple, table = group.zero, {}
    for j in range(1, _largest_digit(group, c) + 1):
        multiple = group.add(multiple, P)
        if j in sizes:  # the others are never read, and so need not be made affine
            table[j] = multiple
    table = dict(zip(table, group.normalise(table.values()), strict=True))

    Q, run = group.zero, 0  # the maps since the last addition are taken as one power of phi
    for c_j in reversed(c):
        run += 1
        if c_j:
            Q, run = group.frobenius(Q, run), 0
            Q = group.add(Q, table[c_j]) if c_j > 0 else group.subtract(Q, table[-c_j])
    return group.frobenius(Q, run)


def cheon(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    """Computes k P by the method of Cheon and others, on the signed base-phi digits of k."""
    return algorithm_2(group, P, _digits(group, k, reduce))


def mbb(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    """Computes k P by the multiple-base binary method, on the signed base-phi digits of k."""
    return algorithm_3(group, P, _digits(group, k, reduce))


def proposal_1(
    group: Group, P: Any, k: int, *, w: SupportsIndex = DEFAULT_W, reduce: str = "trace"
) -> Any:
    """Computes k P by the paper's proposed method 1, on base-phi digits from 0 to q - 1."""
    return algorithm_4(group, P, _digits(group, k, reduce, signed=False), proposal_w(w))


def proposal_2(
    group: Group, P: Any, k: int, *, w: SupportsIndex = DEFAULT_W, reduce: str = "trace"
) -> Any:
    """Computes k P by the paper's proposed method 2, on the signed base-phi digits of k."""
    return algorithm_5(group, P, _digits(group, k, reduce), proposal_w(w))


def algorithm_2(group: Group, P: Any, c: Sequence[int]) -> Any:
    """Computes the sum of c_j phi^j P with about q / 2 additions and no doubling. In round i, T is
    the sum of the signed conjugates whose digits are at least i in size. So Q, which adds up the
    values of T, takes each of them |c_j| times.

    It is Algorithm 2 of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic
    Curves Defined over GF(2^(mn))".
    """
    by_size = defaultdict(list)
    for c_j, P_j in zip(c, signed_conjugates(group, P, c), strict=True):  # 1
        by_size[abs(c_j)].append(P_j)
    T = Q = group.zero  # 2
    for i in range(_largest_digit(group, c), 0, -1):  # 3
        for P_j in by_size.get(i, ()):  # 4 and 5, as P_j has the sign of c_j
            T = group.add(T, P_j)
        Q = group.add(Q, T)  # 6
    return Q  # 8


def algorithm_3(group: Group, P: Any, c: Sequence[int]) -> Any:
    """Computes the sum of c_j phi^j P by the binary method on all the digits at once, so that they
    share their doublings.

    It is Algorithm 3 of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic
    Curves Defined over GF(2^(mn))".
    """
    m, l1 = _bits(c), len(c)
    P_ = signed_conjugates(group, P, c)  # 1
    T, run = group.zero, 0  # 2
    for i in reversed(range(m)):  # 3
        run += 1  # 4: T = 2T, taken with the rest of its run before the next addition
        for j in range(l1):  # 5
            if abs(c[j]) >> i & 1:
                T, run = group.double(T, run), 0
                T = group.add(T, P_[j])
    return group.double(T, run)  # 7


def algorithm_4(group: Group, P: Any, c: Sequence[int], w: int) -> Any:
    """Computes the sum of c_j phi^j P for digits that are not negative. A window a takes one bit of
    each of w digits, and adds S_a = a_(w-1) phi^(w-1) P + ... + a_0 P. It spends maps to save
    additions, which suits a normal basis.

    It is Algorithm 4 of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic
    Curves Defined over GF(2^(mn))".
    """
    m, l2 = _bits(c), len(c)
    S = sums_of_conjugates(group, P, w)  # 1
    Q = group.zero  # 2
    for j in reversed(range(m)):  # 3
        Q, T, run = group.double(Q), group.zero, 0  # 4
        for i in reversed(range((l2 + w - 1) // w)):  # 5
            run += w  # 6: T = phi^w T, taken as one power before the next addition
            a = _from_bits(digit >> j & 1 for digit in c[w * i : w * i + w])  # 7
            if a:  # 8
                T, run = group.frobenius(T, run), 0
                T = group.add(T, S[a])
        Q = group.add(Q, group.frobenius(T, run))  # 10
    return Q  # 12


def algorithm_5(group: Group, P: Any, c: Sequence[int], w: int) -> Any:
    """Computes the sum of c_j phi^j P for signed digits. A window a takes w bits of one digit, and
    adds or subtracts S_a = a P. There are as many rounds as the longest digit needs, which may be
    one more than usual if it is q / 2.

    It is Algorithm 5 of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic
    Curves Defined over GF(2^(mn))".
    """
    m, l1 = _bits(c), len(c)
    S = small_multiples(group, P, w)  # 1
    Q = group.zero  # 2
    for i in reversed(range((m + w - 1) // w)):  # 3
        Q, T, run = group.double(Q, w), group.zero, 0  # 4
        for j in reversed(range(l1)):  # 5
            run += 1  # 6: T = phi T, taken as one power before the next addition
            a = (abs(c[j]) >> w * i) % 2**w  # 7
            if a:  # 8
                T, run = group.frobenius(T, run), 0
                T = group.add(T, S[a]) if c[j] > 0 else group.subtract(T, S[a])
        Q = group.add(Q, group.frobenius(T, run))  # 10
    return Q  # 12


def signed_conjugates(group: Group, P: Any, c: Sequence[int]) -> list[Any]:
    """Computes P_j, which is phi^j P if c_j >= 0, and otherwise -phi^j P."""
    P_, conjugate = [], P
    for j, c_j in enumerate(c):
        if j:
            conjugate = group.frobenius(conjugate)
        P_.append(conjugate if c_j >= 0 else group.negate(conjugate))
    return P_


def sums_of_conjugates(group: Group, P: Any, w: int) -> list[Any]:
    """Computes S_a = a_(w-1) phi^(w-1) P + ... + a_0 P, affine, for each a of w bits."""
    S = [group.zero, P]
    for a in range(2, 2**w, 2):
        S.append(group.frobenius(S[a // 2]))
        S += group.add_affine([(S[a], P)])
    return S


def small_multiples(group: Group, P: Any, w: int) -> list[Any]:
    """Computes S_a = a P, affine, for each a of w bits."""
    S = [group.zero, P]
    for a in range(2, 2**w, 2):
        S += group.add_affine([(S[a // 2], S[a // 2])])
        S += group.add_affine([(S[a], P)])
    return S


def enumeration_obstacle(facts: CurveFacts) -> str | None:
    if facts.frobenius_obstacle() or facts.q <= 2**_ENUMERATED_BITS:
        return facts.frobenius_obstacle()
    return f"it takes q / 2 additions, and so is limited to q up to 2^{_ENUMERATED_BITS}"


def wraps(facts: CurveFacts, signed: bool) -> bool:
    """Remainders from 0 need not end if t > 1. There the digits are shifted up instead."""
    return not signed and facts.ring.t > 1


def _digits(group: Group, k: int, reduce: str, signed: bool = True) -> list[int]:
    """Expands k by Algorithm 1, or by wrapped digits where that might not end."""
    one_of(reduce, ("trace", "full"), "reduce option")
    facts = group.facts
    expand = reduced_digits if wraps(facts, signed) else unwrapped_digits
    return expand(facts.ring, k, group.degree, reduce == "trace", signed)


def proposal_w(w: SupportsIndex) -> int:
    return integer(w, "the width w", least=1, most=MAX_W)


def _bits(digits: Sequence[int]) -> int:
    return max((digit.bit_length() for digit in digits), default=0)


def _largest_digit(group: Group, digits: Sequence[int]) -> int:
    """Returns q / 2, except on the tiny fields where the last digits absorb a rest."""
    return max([group.facts.q // 2, *map(abs, digits)])


def _from_bits(bits: Iterable[int]) -> int:
    return sum(bit << i for i, bit in enumerate(bits))
