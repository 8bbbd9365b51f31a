"""The width-w non-adjacent form."""

from typing import SupportsIndex

from oefec._base.arguments import integer, scalar


def naf(k: SupportsIndex, w: SupportsIndex = 2) -> list[int]:
    """Returns the width-w non-adjacent form of k, least significant digit first.

    Each digit is zero, or odd and below 2^(w-1) in size. Of any w digits in a row, at most one is
    not zero.

    Args:
        k: Any integer.
        w: The width, from 2 to 1,024.

    >>> naf(7), naf(-1122, 4)
    ([-1, 0, 0, 1], [0, -1, 0, 0, 0, -3, 0, 0, 0, 0, -1])
    """
    number, width = scalar(k), integer(w, "the width w", least=2, most=2**10)
    sign = -1 if number < 0 else 1
    bits = f"0{abs(number):b}"[::-1]  # reading text keeps this linear in the length
    digits: list[int] = []
    carry = 0
    while (place := len(digits)) < len(bits):
        if int(bits[place]) == carry:
            digits.append(0)
            continue
        window = int(bits[place : place + width][::-1], 2) + carry
        carry = window >> width - 1
        digits += [sign * (window - (carry << width)), *[0] * (width - 1)]
    return without_leading_zeros(digits)


def naf_blocks(k: int, length: int) -> list[tuple[int, int]]:
    """Cuts the NAF from the top into blocks of `length` digits, the last perhaps shorter. Returns
    the length and the value of each, most significant first."""
    digits = naf(k)
    blocks = (digits[max(0, end - length) : end] for end in range(len(digits), 0, -length))
    return [(len(block), sum(d << i for i, d in enumerate(block))) for block in blocks]


def signed_windows(k: int, width: int) -> list[int]:
    """The digits in base 2^w, least significant first. Those of |k| are in (-2^(w-1), 2^(w-1)]."""
    bits, below = f"{abs(k):b}", 2 ** (width - 1) - 1
    digits, carry = [], 0
    for end in range(len(bits), 0, -width):
        carry, digit = divmod(int(bits[max(0, end - width) : end], 2) + carry + below, 2**width)
        digits.append(digit - below)
    return without_leading_zeros([digit if k > 0 else -digit for digit in (*digits, carry)])


def without_leading_zeros(digits: list[int]) -> list[int]:
    while digits and not digits[-1]:
        digits.pop()
    return digits
