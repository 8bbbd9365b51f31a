"""Group laws on raw coordinates.

They use only + - * and **, so they run on field elements of either back end and on symbols. `x**2`
counts as a squaring, and a product with an integer as `mul_const`. M, S and I in the costs are
field multiplications, squarings and inversions.
"""
