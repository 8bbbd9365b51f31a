"""Finite fields GF(p^m): the countable reference, and its link to the kernels."""
