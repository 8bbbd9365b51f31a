"""Scalars that come as an array over GF(r), or as NumPy's rows of words."""

from typing import Any

from oefec._base.masks import unmasked
from oefec.fields.field_array import FieldArray


class ScalarRows:
    """A slice of them is a list of integers. Each row has the least significant word first."""

    def __init__(self, given: Any) -> None:
        if isinstance(given, FieldArray) and given.parent().degree() > 1:
            raise TypeError(
                f"scalars are integers or lie in a prime field, not in {given.parent()}"
            )
        if not isinstance(given, FieldArray):
            given = unmasked(given)
            is_words = given.dtype.kind == "u" and given.dtype.itemsize == 8 and given.shape[-1]
            if not is_words or given.ndim > 2 + (given.shape[1] == 1):
                raise ValueError(
                    "the scalars must have one axis, or be rows of uint64 words with the least "
                    f"significant first; these have the shape {given.shape} and type {given.dtype}"
                )
        self._given = given

    def __len__(self) -> int:
        return len(self._given)

    def __getitem__(self, part: slice) -> list[int]:
        rows = self._given[part]
        words = (rows.to_numpy() if isinstance(rows, FieldArray) else rows).astype("<u8", "C")
        encoded = words.view(f"V{8 * words.shape[-1]}").ravel().tolist()
        return [int.from_bytes(row, "little") for row in encoded]
