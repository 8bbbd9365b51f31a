"""The everyday mathematics of curves: group structure, logarithms, pairings and isogenies."""
