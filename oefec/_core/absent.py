"""Installed as `_native` by the pure-Python build: no field has a kernel, so all run on the
reference. Only what is used without one is here."""

from typing import Any, SupportsIndex

from oefec._core.errors import KernelsAbsentError
from oefec.plans.known import UNKNOWN, Known

OPERATIONS = BATCHED_OPERATIONS = FIELD_STEPS = ()


def compiled(call: str) -> Any:
    return lambda method: method


class FieldKernel:
    @staticmethod
    def takes(p: int, degree: int) -> bool:
        return False


class _Scalable:
    __slots__ = ()

    def __mul__(self: Any, k: SupportsIndex) -> Any:
        return self._times(k)

    __rmul__ = __mul__


class RawEngine:
    form: Any
    point_type: type

    def point(self, affine: object, known: Known = UNKNOWN) -> Any:
        P: Any = RawPoint.__new__(self.point_type)
        P.engine, P.affine, P.known = self, affine, known
        return P


class RawPoint(_Scalable):
    __slots__ = ("affine", "engine", "known")

    def _by_kept_recoder(self, *_: object) -> None:
        return None


class RawTable:
    __slots__ = ("bits", "point", "recoder")


class RawFixedBase(_Scalable):
    __slots__ = ("table",)


class RawArray:
    __slots__ = ("engine", "known", "listed", "packed")

    listed: list[Any]

    def __len__(self) -> int:
        return len(self.listed)


def each_product(scalars: list[int], points: Any) -> list[Any]:
    if isinstance(points, RawTable):
        return [points.times(k) for k in scalars]  # type: ignore[attr-defined]
    listed = points if isinstance(points, list) else [points] * len(scalars)
    return [k * P for k, P in zip(scalars, listed, strict=True)]


def short_products(scalars: object, points: object, _threads: object) -> Any:
    return scalars, points


def short_total(scalars: object, points: object, _threads: object) -> Any:
    return scalars, points


def _decline(*_: object) -> None:
    return None


request_key = short_sum = short_sums = short_conjugates = _decline


def total_bits(numbers: list[int], most: int) -> int:
    return sum(min(k.bit_length(), most) for k in numbers)


def instruction_sets() -> dict[str, bool]:
    return {"portable": True}


def is_verify_build() -> bool:
    return False


def most_bits(numbers: list[Any]) -> int | None:
    return max(map(int.bit_length, numbers)) if set(map(type, numbers)) == {int} else None


def passes_base_2(n: int) -> bool | None:
    return None


class _NeedsKernel:
    """Stands for the names that are imported, but reached only through a kernel."""

    def __init__(self, *_: object) -> None:
        raise KernelsAbsentError


ColumnKernel = CurveKernel = Exponent = Program = Recoder = Ring = _NeedsKernel
BasePhiRecoder = BinaryRecoder = BlockRecoder = CombRecoder = Modulus = _NeedsKernel
CyclicRecoder = FixedBaseRecoder = NafRecoder = TauNafRecoder = _NeedsKernel
Blocks = time_blocks = Formula = System = is_generated = _NeedsKernel
GlvRecoder = LookaheadRecoder = Walks = _NeedsKernel
count_matches = unpack_points = time_field = time_multipliers = time_recoding = _NeedsKernel
