"""Finite fields as users hold them: `GF`, `Field` and `FieldArray`."""
