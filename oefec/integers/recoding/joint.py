"""The joint sparse form of two integers."""


def joint_sparse_form(first: int, second: int) -> list[tuple[int, int]]:
    """Pairs of digits from -1, 0 and 1, least significant first. About half of them are (0, 0),
    which no other such form beats: Solinas, "Low-weight binary representations for pairs of
    integers".

    >>> joint_sparse_form(53, 102)
    [(-1, 0), (-1, -1), (0, 0), (-1, 1), (0, 0), (0, 1), (1, 1)]
    """
    length = max(first.bit_length(), second.bit_length())
    texts = [f"{abs(k):0{length + 3}b}"[::-1] for k in (first, second)]  # linear in the length
    signs = [-1 if k < 0 else 1 for k in (first, second)]
    carries, pairs = [0, 0], list[tuple[int, int]]()
    while (place := len(pairs)) < length or any(carries):
        lows = [int(texts[i][place : place + 3][::-1], 2) + carries[i] for i in (0, 1)]
        digits = _digit(lows[0], lows[1]), _digit(lows[1], lows[0])
        carries = [(int(texts[i][place]) + carries[i] - digits[i]) // 2 for i in (0, 1)]
        pairs.append((signs[0] * digits[0], signs[1] * digits[1]))
    return pairs


def _digit(low: int, other: int) -> int:
    """That of the NAF, unless the opposite one moves the next non-zero digit beside the other's."""
    if low % 2 == 0:
        return 0
    digit = 2 - low % 4
    return -digit if low % 8 in (3, 5) and other % 4 == 2 else digit
