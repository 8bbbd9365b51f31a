"""Scalars rewritten as digits, and window tables. Integers only."""
