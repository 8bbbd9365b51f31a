"""Curves and points as files, as bytes, and as text for other systems."""
