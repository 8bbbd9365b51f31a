"""Numbers that nobody chose, for derived generators and seeded curves."""

from hashlib import shake_256


def hash_below(text: str, bound: int) -> int:
    """SHAKE-256 of the text, 8 bytes longer than the bound, big-endian and modulo the bound."""
    digest = shake_256(text.encode()).digest((bound.bit_length() + 7) // 8 + 8)
    return int.from_bytes(digest, "big") % bound
