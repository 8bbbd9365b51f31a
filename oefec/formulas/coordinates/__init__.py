"""Coordinate systems: the class that they derive from, one file for each, and their list."""
