"""Equations of curves, and the isomorphisms between them."""
