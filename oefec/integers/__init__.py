"""Integers alone: primes, factors, numbers as text, and the recodings of scalars."""
