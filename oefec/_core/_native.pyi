from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypeVar, final

from oefec.arithmetic.choices import Choices
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.rational_map import RationalMap
from oefec.integers.lattices import Lattice
from oefec.plans.known import Known

_Point: TypeAlias = tuple[FieldElement, FieldElement] | None
_Law: TypeAlias = tuple[Any, str, str, str]
_Rungs: TypeAlias = tuple[FieldElement, FieldElement, FieldElement, FieldElement]

_Tick: TypeAlias = Callable[[int], None]
_Self = TypeVar("_Self")
_Method = TypeVar("_Method", bound=Callable[..., Any])
_Array = TypeVar("_Array", bound=RawArray)

OPERATIONS: tuple[str, ...]
BATCHED_OPERATIONS: tuple[str, ...]
FIELD_STEPS: tuple[str, ...]

def compiled(call: str) -> Callable[[_Method], _Method]: ...
def instruction_sets() -> dict[str, bool]: ...
def is_generated(kernel: FieldKernel, fingerprint: int) -> bool: ...
def is_verify_build() -> bool: ...
def most_bits(numbers: list[Any]) -> int | None: ...
def passes_base_2(n: int) -> bool | None: ...

@final
class FieldKernel:
    def __new__(
        cls,
        field: AnyField | None,
        p: int,
        tail: tuple[int, ...],
        instruction_set: str,
        choices: Choices,
        theta: int | None,
    ) -> FieldKernel: ...
    def make_tower(
        self,
        flat: FieldKernel,
        prime: FieldKernel,
        to_flat: Sequence[Sequence[int]],
        from_flat: Sequence[Sequence[int]],
    ) -> None: ...
    @staticmethod
    def takes(p: int, degree: int) -> bool: ...
    @property
    def name(self) -> str: ...
    @property
    def block_name(self) -> str: ...
    @property
    def lanes(self) -> int: ...
    def element(self, coefficients: tuple[int, ...]) -> FieldElement: ...
    def from_coordinates(self, bits: int) -> FieldElement: ...
    def from_integer(self, number: int) -> FieldElement: ...
    def product(self, a: FieldElement, b: FieldElement, algorithm: str) -> FieldElement: ...
    def inverse(self, a: FieldElement, algorithm: str, subfield: str) -> FieldElement: ...
    def frobenius(self, a: FieldElement, power: int, algorithm: str) -> FieldElement: ...
    def norm(self, a: FieldElement) -> FieldElement: ...
    def power(self, a: FieldElement, e: Exponent) -> FieldElement: ...
    def root(self, a: FieldElement, u: Exponent | None) -> FieldElement | None: ...
    def inverses(self, elements: list[FieldElement]) -> list[FieldElement]: ...
    def ladder(
        self, rungs: _Rungs, u: FieldElement, curve_constant: FieldElement, k: int, bits: int
    ) -> _Rungs: ...

@final
class Exponent:
    def __new__(cls, kernel: FieldKernel, number: int, method: str) -> Exponent: ...

@final
class Formula:
    def __new__(
        cls,
        field: FieldKernel,
        fingerprint: int,
        sizes: tuple[int, ...],
        constants: list[FieldElement],
        frame: int,
        steps: tuple[int, ...],
        outputs: tuple[int, ...],
    ) -> Formula: ...
    def __call__(self, *operands: Sequence[FieldElement]) -> list[FieldElement] | None: ...

@final
class System:
    def __new__(
        cls,
        formulas: dict[str, Formula],
        coordinates: int = 2,
        *,
        makes_projective: bool = False,
        has_own_model: bool = False,
        affine_tables: bool = True,
        commutes: bool = True,
        runs_in_quads: bool = False,
        longest_run: int = 1,
    ) -> System: ...

@final
class CurveKernel:
    def __new__(
        cls,
        field: FieldKernel,
        invariants: tuple[FieldElement, ...],
        subfield_degree: int,
        make_system: Callable[[Any], System] | None = None,
    ) -> CurveKernel: ...
    def contains(self, x: object, y: object) -> bool: ...
    def draw(
        self, getrandbits: Callable[[int], int], bits: int, u: Exponent | None
    ) -> tuple[FieldElement, FieldElement]: ...
    @property
    def infinity(self) -> bytes: ...
    def only_trace(self, point: _Point, q: int, bound: int) -> int | None: ...
    def add(self, first: _Point, second: _Point) -> _Point: ...

@final
class Walks:
    def __new__(
        cls,
        curve: CurveKernel,
        order: int,
        conjugates: int,
        rarity: int,
        steps: list[tuple[int, _Point]],
        starts: list[tuple[int, _Point]],
    ) -> Walks: ...
    def advance(self) -> list[tuple[int, int, int]]: ...

@final
class Program:
    def __new__(
        cls,
        curve: CurveKernel,
        words: bytes,
        registers: int,
        maps: Sequence[RationalMap] = (),
        formulas: Sequence[dict[str, Formula]] = (),
    ) -> Program: ...
    def run(
        self, point: _Point, result: int, law: _Law, others: Sequence[_Point] = ()
    ) -> _Point: ...

@final
class ColumnKernel:
    def __new__(cls, entries: Sequence[Sequence[int]]) -> ColumnKernel: ...
    def parity_total(self) -> int: ...
    def shortest(self, column: int) -> list[int]: ...
    def total(self, cutoff: int) -> int: ...
    def search(self, digits: Sequence[int], beam: int) -> list[list[int]]: ...

@final
class Ring:
    def __new__(cls, q: int, t: int, order: int, numerators: list[int]) -> Ring: ...

class Recoder:
    def __call__(self, k: int, point: _Point, known: Known) -> tuple[_Point, Known]: ...
    def instructions(self, k: int, trace_zero: bool) -> tuple[bytes, int | None]: ...
    def terms(self, k: int, trace_zero: bool) -> list[tuple[int, int | None, int, bool]]: ...

@final
class BinaryRecoder(Recoder):
    def __new__(cls, table: Program, entries: bytes, law: _Law) -> BinaryRecoder: ...

@final
class BlockRecoder(Recoder):
    def __new__(cls, table: Program, entries: bytes, law: _Law, width: int) -> BlockRecoder: ...

@final
class CombRecoder(Recoder):
    def __new__(
        cls,
        table: Program,
        entries: bytes,
        law: _Law,
        trace: Program,
        trace_register: int,
        ring: Ring,
        sizes: bytes,
        recoding: str,
    ) -> CombRecoder: ...

@final
class Modulus:
    def __new__(cls, ring: Ring, norm: int, numerators: list[int], basis: list[int]) -> Modulus: ...

@final
class BasePhiRecoder(Recoder):
    def __new__(
        cls,
        trace: Program,
        trace_register: int,
        law: _Law,
        ring: Ring,
        for_any: Modulus,
        for_trace_zero: Modulus,
        method: str,
        width: int,
        wraps: bool,
    ) -> BasePhiRecoder: ...

@final
class NafRecoder(Recoder):
    def __new__(cls, table: Program, entries: bytes, law: _Law, width: int) -> NafRecoder: ...

@final
class TauNafRecoder(Recoder):
    def __new__(
        cls,
        table: Program,
        entries: bytes,
        law: _Law,
        width: int,
        alphas: bytes,
        t: int,
        reduce: Callable[[int], tuple[int, int]],
    ) -> TauNafRecoder: ...

@final
class CyclicRecoder(Recoder):
    def __new__(
        cls,
        table: Program,
        entries: bytes,
        law: _Law,
        trace: Program,
        trace_register: int,
        patterns: bytes,
        ring: Ring,
        optimal: ColumnKernel | None,
    ) -> CyclicRecoder: ...

@final
class LookaheadRecoder(Recoder):
    def __new__(
        cls,
        table: Program,
        entries: bytes,
        law: _Law,
        trace: Program,
        trace_register: int,
        ring: Ring,
        columns: ColumnKernel,
    ) -> LookaheadRecoder: ...

@final
class GlvRecoder(Recoder):
    def __new__(
        cls,
        table: Program,
        entries: bytes,
        law: _Law,
        width: int,
        whole: Lattice,
        of_subgroup: Lattice,
    ) -> GlvRecoder: ...

@final
class FixedBaseRecoder(Recoder):
    def __new__(
        cls, curve: CurveKernel, law: _Law, point: _Point, width: int, bits: int, order: int | None
    ) -> FixedBaseRecoder: ...

class RawEngine:
    curve: Any
    form: Any
    point_type: type
    array_type: type
    kernel: CurveKernel | None
    automatic: dict[int, Any]
    requested: dict[object, Any]
    has_frobenius: bool
    def point(self, affine: _Point, known: Known | None = None) -> Any: ...

class RawPoint:
    engine: Any
    known: Known
    def _by_kept_recoder(self, k: object, method: object, options: dict[str, Any]) -> Any: ...
    @property
    def affine(self) -> _Point: ...
    def __mul__(self: _Self, k: SupportsIndex) -> _Self: ...
    def __rmul__(self: _Self, k: SupportsIndex) -> _Self: ...

class RawTable:
    point: RawPoint
    recoder: Recoder | None
    bits: int

class RawFixedBase:
    table: Any
    def __mul__(self, k: SupportsIndex) -> Any: ...
    def __rmul__(self, k: SupportsIndex) -> Any: ...

class RawArray:
    engine: Any
    listed: list[Any] | None
    packed: Any
    known: Known
    def __len__(self) -> int: ...

@final
class Multiscalar:
    def __new__(
        cls,
        curve: CurveKernel,
        law: _Law,
        in_system: bool,
        is_pippenger: bool,
        width: int,
        bits: int,
        ring: Ring | None,
        trace_zero: bool,
    ) -> Multiscalar: ...
    def add(self, scalars: list[int], points: Any, tick: _Tick) -> None: ...
    def finish(self, tick: _Tick) -> _Point: ...

@final
class Blocks:
    def __len__(self) -> int: ...
    @staticmethod
    def of(kernel: FieldKernel, elements: list[FieldElement]) -> Blocks: ...
    def elements(self, start: int, stop: int) -> list[FieldElement]: ...
    @staticmethod
    def of_coordinate(kernel: FieldKernel, points: Any, is_y: bool) -> Blocks: ...
    def write_coordinate(self, points: Any, is_y: bool) -> None: ...
    @staticmethod
    def of_integers(kernel: FieldKernel, coefficients: Any) -> Blocks | None: ...
    @staticmethod
    def of_parts(kernel: FieldKernel, count: int, parts: Iterable[Any]) -> Blocks: ...
    def decode(self, start: int, coefficients: Any) -> None: ...
    @staticmethod
    def joined(kernel: FieldKernel, parts: list[Blocks]) -> Blocks: ...
    def between(self, start: int, stop: int) -> Blocks: ...
    def picked(self, indices: Any) -> Blocks: ...
    def zeros(self) -> bytearray: ...
    def combine(self, operation: str, other: Blocks) -> Blocks: ...
    def inverses(self) -> Blocks: ...
    def frobenius(self, power: int) -> Blocks: ...
    def power(self, e: Exponent) -> Blocks: ...

def blocks_like(a: Blocks) -> Blocks: ...
def total_of(operation: str, a: Blocks, factors: Blocks | None, part: slice) -> FieldElement: ...
def running_totals(
    operation: str, r: Blocks, a: Blocks, carry: FieldElement, part: slice
) -> FieldElement: ...
def conjugate_totals(operation: str, r: Blocks, a: Blocks, degree: int, part: slice) -> None: ...
def stored_words(kernel: FieldKernel, element: FieldElement) -> bytearray: ...
def binary_traces(r: Blocks, a: Blocks, mask: bytearray, part: slice) -> None: ...
def square_roots(
    r: Blocks | None, are_squares: Any, a: Blocks, prime: FieldKernel | None, part: slice
) -> None: ...
def lift_abscissas(
    curve: CurveKernel, r: Any, x: Blocks, prime: FieldKernel | None, most: int, part: slice
) -> None: ...
def sum_chains(
    curve: CurveKernel, r: Any, carries: Any, points: Any, length: int, tick: Callable[[int], None]
) -> None: ...
def time_blocks(
    kernel: FieldKernel, operation: str, a: list[Any], b: list[Any], rounds: int
) -> tuple[float, list[FieldElement]]: ...
def pack_points(engine: RawEngine, r: Any, points: list[Any]) -> Known | None: ...
def unpack_points(engine: RawEngine, a: Any, known: Known) -> list[Any]: ...
def add_points(curve: CurveKernel, r: Any, a: Any, b: Any) -> None: ...
def conjugate_points(curve: CurveKernel, r: Any, a: Any, power: int, negative: bool) -> None: ...
def multiply_rows(
    recoder: Recoder,
    r: Any,
    scalars: list[int],
    points: Any,
    known: Known,
    tick: _Tick,
    law: _Law | None = None,
) -> None: ...
def move_points(
    target: CurveKernel, source: CurveKernel, r: Any, a: Any, isomorphism: Any
) -> None: ...
def each_product(scalars: list[int], points: object) -> list[Any]: ...
def short_products(scalars: object, points: object, threads: object) -> Any: ...
def short_total(scalars: object, points: object, threads: object) -> Any: ...
def short_sum(array: RawArray) -> Any: ...
def short_sums(array: _Array, other: object, sign: int, other_sign: int) -> _Array | None: ...
def short_conjugates(array: _Array, power: int, negative: bool) -> _Array | None: ...
def sum_points(points: list[Any]) -> Any: ...
def total_bits(numbers: list[int], most: int) -> int: ...
def count_matches(m: int, patterns: bytes, first_block: int, end_block: int) -> int: ...
def time_field(
    kernel: FieldKernel,
    operation: str,
    a: list[FieldElement],
    b: list[FieldElement],
    rounds: int,
    method: str | None = None,
) -> tuple[float, list[FieldElement]]: ...
def time_multipliers(steps: int) -> list[tuple[str, float]]: ...
def time_subfield(kernel: FieldKernel, residues: list[int]) -> tuple[float, list[int]]: ...
def time_powers(
    kernel: FieldKernel, bases: list[FieldElement], exponents: list[Exponent]
) -> tuple[float, list[FieldElement]]: ...
def time_program(
    setup: Program, body: Program, law: _Law, points: list[_Point], rounds: int
) -> tuple[float, list[_Point]]: ...
def time_plans(
    curve: CurveKernel, plans: list[tuple[Program, int]], law: _Law, points: list[_Point]
) -> tuple[float, list[_Point]]: ...
def request_key(k: int, method: object, options: dict[str, Any]) -> tuple[object, ...] | None: ...
def time_recoding(recoder: Recoder, scalars: list[int]) -> tuple[float, list[int]]: ...
def time_multiply(
    recoder: Recoder, scalars: list[int], points: list[_Point]
) -> tuple[float, list[_Point]]: ...
def time_base_points(
    cofactor: Program, result: int, law: _Law, abscissas: list[FieldElement], u: Exponent | None
) -> tuple[float, list[_Point]]: ...
