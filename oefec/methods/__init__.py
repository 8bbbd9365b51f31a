"""Scalar multiplication: each method is one function over a `Group`."""
