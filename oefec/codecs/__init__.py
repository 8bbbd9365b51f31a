"""Curves and points as files, bytes and programs."""
