"""Searches for curves."""
