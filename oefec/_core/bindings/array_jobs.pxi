# Jobs on a part of an array, which threads may share. A part is a slice that begins a block, and is
# short enough to need no poll.

cdef dict TOTALS = {"add": C.OEF_SUM, "mul": C.OEF_PRODUCT}


cdef struct Part:
    size_t first, count
    size_t at  # in words


cdef Part part_of(Blocks a, slice part, Blocks other) except *:
    """The other array, if there is one, must be as long, and of the same field."""
    cdef Py_ssize_t start = part.start, stop = part.stop, lanes = a.kernel.c.blocks.lanes
    if not 0 <= start <= stop <= a.count or start % lanes:
        raise ValueError("malformed array")
    if other is not None and (other.kernel is not a.kernel or other.count != a.count):
        raise ValueError("malformed array")
    return Part(start, stop - start, start // lanes * a.kernel.c.blocks.words)


cdef const C.oef_field *prime_field_of(FieldKernel kernel, FieldKernel prime) except? NULL:
    if prime is None:
        return NULL
    if prime.p != kernel.p or prime.c.degree > 1 or prime.c.prime.limbs > 1 or prime.is_binary:
        raise ValueError("malformed prime field")
    return prime.c


def blocks_like(Blocks a not None):
    """Zeros, which the jobs below fill in."""
    cdef Blocks r = new_blocks(a.kernel, a.count)
    memset(r.words, 0, 8 * C.oef_blocks_for(a.kernel.c, a.count) * a.kernel.c.blocks.words)
    return r


def total_of(str operation, Blocks a not None, Blocks factors, slice part not None):
    """By "add" or "mul", of the elements or of their products with the factors."""
    cdef C.oef_total kind = TOTALS[operation]
    cdef Part p = part_of(a, part, factors)
    cdef Element r = new_element(a.kernel)
    cdef const C.oef_word *b = NULL if factors is None else factors.words + p.at
    with nogil:
        C.oef_array_total(a.kernel.c, kind, r.lanes, a.words + p.at, b, p.count)
    return r


def running_totals(str operation, Blocks r not None, Blocks a not None, carry, slice part not None):
    """From the total so far. Returns the new one."""
    cdef C.oef_total kind = TOTALS[operation]
    cdef Part p = part_of(a, part, r)
    cdef Element total = copy_element(a.kernel, lanes_of(carry, a.kernel))
    with nogil:
        C.oef_running_totals(a.kernel.c, kind, r.words + p.at, total.lanes, a.words + p.at, p.count)
    return total


def conjugate_totals(str operation, Blocks r not None, Blocks a not None, int degree,
                     slice part not None):
    """Traces or norms, over the subfield of this degree."""
    cdef C.oef_total kind = TOTALS[operation]
    cdef const C.oef_field *F = a.kernel.c
    cdef Part p = part_of(a, part, r)
    cdef size_t i, at
    if degree < 1 or F.degree % degree:
        raise ValueError("malformed subfield")
    cdef int count = F.degree // degree
    with nogil:
        for i in range(C.oef_blocks_for(F, p.count)):
            at = p.at + i * F.blocks.words
            C.oef_conjugate_total(F, kind, r.words + at, a.words + at, 0, degree, count)


def stored_words(FieldKernel kernel not None, element):
    return pack(kernel, [element])


def binary_traces(Blocks r not None, Blocks a not None, bytearray mask not None,
                  slice part not None):
    """A trace is the parity of those bits of `stored_words` that the mask has too."""
    cdef Part p = part_of(a, part, r)
    cdef const C.oef_word *bits = words_of(mask)
    if not a.kernel.is_binary or <size_t>len(mask) != a.kernel.c.words * sizeof(C.oef_word):
        raise ValueError("this is for p = 2, and a mask as long as an element")
    with nogil:
        C.oef_binary_traces(a.kernel.c, r.words + p.at, a.words + p.at, bits, p.count)


def square_roots(Blocks r, uint8_t[::1] are_squares, Blocks a not None, FieldKernel prime,
                 slice part not None):
    """For odd p. With None for r, it only finds the squares. `prime` is GF(p), or None."""
    cdef const C.oef_field *P = prime_field_of(a.kernel, prime)
    cdef Part p = part_of(a, part, r)
    cdef C.oef_word *roots = NULL if r is None else r.words + p.at
    cdef C.oef_status status
    if a.kernel.is_binary or are_squares.shape[0] != a.count:
        raise ValueError("malformed array")
    with nogil:
        status = C.oef_array_roots(a.kernel.c, P, roots, &are_squares[p.first], a.words + p.at,
                                   p.count)
    check(status)


def lift_abscissas(CurveKernel curve not None, rows_out r, Blocks x not None, FieldKernel prime,
                   uint64_t most, slice part not None):
    """Infinity stands for no point. Unless `most` is 0, it bounds the last coefficient of y."""
    cdef const C.oef_field *P = prime_field_of(x.kernel, prime)
    cdef Part p = part_of(x, part, None)
    cdef C.oef_status status
    if x.kernel is not curve.field or r.shape[0] != x.count or r.shape[1] != 2 * x.kernel.c.words:
        raise ValueError("malformed array")
    if most and x.kernel.c.plain_words != x.kernel.c.degree:
        raise ValueError("malformed bound")
    with nogil:
        status = C.oef_lift_array(curve.c, P, &r[p.first, 0], x.words + p.at, p.count)
        if most and status == C.OEF_OK:
            C.oef_keep_low_ordinates(curve.c, &r[p.first, 0], p.count, most)
    check(status)


def sum_chains(CurveKernel curve not None, rows_out r, rows_out carries, rows_in points,
               Py_ssize_t length, tick):
    """As group/chains.h says. r may be None."""
    cdef Py_ssize_t count = points.shape[0], size = 2 * curve.field.c.words
    cdef C.oef_word *sums = NULL
    cdef C.oef_poll poll
    cdef C.oef_status status
    if count < 1 or length < 1 or carries.shape[0] != (count + length - 1) // length:
        raise ValueError("malformed array")
    if points.shape[1] != size or carries.shape[1] != size:
        raise ValueError("malformed array")
    if r is not None:
        if r.shape[0] != count or r.shape[1] != size:
            raise ValueError("malformed array")
        sums = &r[0, 0]
    with Watch.calling(&poll, tick), nogil:
        status = C.oef_sum_chains(curve.c, sums, &carries[0, 0], &points[0, 0], count, length,
                                  &poll)
    check(status)
