# A `Known` in four bits: for each fact, whether it holds and whether it is known not to.
from oefec.plans.known import Known

cdef enum:
    TRACE_ZERO = 1
    IN_SUBGROUP = 2
    TRACE_NOT_ZERO = 4
    OUTSIDE_SUBGROUP = 8
    BOTH_HOLD = 3  # masks what multiples inherit

cdef tuple FACT_VALUES = (None, True, None, None, False, None)
cdef tuple KNOWN_BY_BITS = tuple(
    [Known(FACT_VALUES[code & 5], FACT_VALUES[code >> 1 & 5]) for code in range(16)]
)
cdef dict BITS_OF_KNOWN = {KNOWN_BY_BITS[code]: code for code in range(15, -1, -1)}


cdef inline int with_trace(int known, bint is_zero) noexcept:
    return known & (IN_SUBGROUP | OUTSIDE_SUBGROUP) | (TRACE_ZERO if is_zero else TRACE_NOT_ZERO)


cdef inline int known_of_sum(int first, int second) noexcept:
    """Mirrors the function of that name in oefec.plans.known."""
    return first & second & BOTH_HOLD | (first & BOTH_HOLD) << 2 & second | (
        (second & BOTH_HOLD) << 2 & first
    )
