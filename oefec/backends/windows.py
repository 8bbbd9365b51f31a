"""The exhaustive searches over window tables, on the reference or on their kernels."""

from array import array
from fractions import Fraction
from functools import lru_cache

from oefec._base.progress import progress
from oefec._core import IS_COMPILED
from oefec._core._native import ColumnKernel, count_matches
from oefec.integers.recoding.covers import ReferenceCoverSearch, Solver
from oefec.integers.recoding.matches import mean_greedy_length
from oefec.integers.recoding.window import WindowTable, greedy_patterns

_BLOCK = 64  # columns that the kernel covers together
_PATTERN_TESTS_PER_CALL = 2**23  # at most a tenth of a second, for Ctrl-C


def _mean_in_kernel(table: WindowTable) -> Fraction:
    patterns = array("I", greedy_patterns(table))
    columns, total = 1 << table.m, 0
    blocks = -(-columns // _BLOCK)
    stride = _PATTERN_TESTS_PER_CALL >> len(patterns).bit_length()  # a power of two
    with progress(f"A({table.L}, {table.m})", blocks) as advance:
        for first in range(0, blocks, stride):
            total += count_matches(table.m, patterns.tobytes(), first, min(first + stride, blocks))
            advance(stride)
    return Fraction(total, columns)


REFERENCE_SOLVER = Solver(ReferenceCoverSearch, mean_greedy_length)
FASTEST_SOLVER = Solver(
    ColumnKernel if IS_COMPILED else ReferenceCoverSearch,
    lru_cache(maxsize=256)(_mean_in_kernel if IS_COMPILED else mean_greedy_length),
)
# A curve on the reference finds its covers there too. The size of its default table is a constant,
# which would take the reference minutes to find.
CURVE_SOLVERS = {
    "native": FASTEST_SOLVER,
    "python": FASTEST_SOLVER._replace(new_cover_search=ReferenceCoverSearch),
}
