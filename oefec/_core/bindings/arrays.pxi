# Arrays of packed points, as the rows of NumPy arrays of words.

ctypedef const uint64_t[:, ::1] rows_in
ctypedef uint64_t[:, ::1] rows_out


cdef Py_ssize_t step_of(rows_in operand, Py_ssize_t count, Py_ssize_t words) except -1:
    """The words from one row to the next: 0 for a single row that stands for all."""
    if operand.shape[1] != words or operand.shape[0] not in (1, count):
        raise ValueError("malformed array")
    return words if operand.shape[0] == count else 0


def pack_points(RawEngine engine not None, rows_out r, list points not None):
    """Returns what is known of them all, or None if one is not a point of this very curve."""
    cdef CurveKernel curve = <CurveKernel?>engine.kernel
    cdef C.oef_affine_room affine
    cdef int facts = BOTH_HOLD
    cdef RawPoint P
    cdef Py_ssize_t i
    if r.shape[0] != len(points) or r.shape[1] != 2 * curve.field.c.words:
        raise ValueError("malformed array")
    for i in range(r.shape[0]):
        if not isinstance(points[i], RawPoint) or (<RawPoint>points[i]).engine is not engine:
            return None
        P = points[i]
        P.load(&affine.point)
        C.oef_pack(curve.c, &r[i, 0], &affine.point)
        facts &= P.facts
    return KNOWN_BY_BITS[facts]


def unpack_points(RawEngine engine not None, rows_in a, known):
    cdef CurveKernel curve = <CurveKernel?>engine.kernel
    cdef C.oef_affine_room affine
    cdef int facts = BITS_OF_KNOWN[known]
    cdef list points = []
    cdef Py_ssize_t i
    if a.shape[1] != 2 * curve.field.c.words:
        raise ValueError("malformed array")
    for i in range(a.shape[0]):
        C.oef_unpack(curve.c, &affine.point, &a[i, 0])
        points.append(stored_point(engine, &affine.point, facts))
    return points


def add_points(CurveKernel curve not None, rows_out r, rows_in a, rows_in b):
    cdef Py_ssize_t count = r.shape[0], size = 2 * curve.field.c.words, i
    cdef Py_ssize_t a_step = step_of(a, count, size), b_step = step_of(b, count, size)
    cdef C.oef_sums sums
    cdef C.oef_poll poll
    step_of(r, count, size)
    try:
        check(C.oef_sums_init(&sums, curve.c))
        with Watch.over(&poll, "Adding"), nogil:
            for i in range(count):
                if C.oef_should_stop(&poll, 1, C.OEF_OPERATIONS_PER_POLL):
                    break
                C.oef_sums_add(&sums, &r[i, 0], &a[0, 0] + i * a_step, &b[0, 0] + i * b_step)
            C.oef_sums_flush(&sums)
    finally:
        C.oef_sums_free(&sums)


def conjugate_points(CurveKernel curve not None, rows_out r, rows_in a, int power, bint negative):
    cdef Py_ssize_t size = 2 * curve.field.c.words, step = step_of(a, r.shape[0], size), i
    cdef C.oef_poll poll
    step_of(r, r.shape[0], size)
    if not 0 <= power * curve.c.subfield_degree < curve.field.c.degree:
        raise ValueError("malformed operation")
    with Watch.over(&poll, "Computing"), nogil:
        for i in range(r.shape[0]):
            if C.oef_should_stop(&poll, 1, C.OEF_OPERATIONS_PER_POLL):
                break
            C.oef_conjugate_packed(curve.c, &r[i, 0], &a[0, 0] + i * step, power, negative)
