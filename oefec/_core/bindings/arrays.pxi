# Arrays of elements and of packed points, as the rows of NumPy arrays of words.

ctypedef const uint64_t[:, ::1] rows_in
ctypedef uint64_t[:, ::1] rows_out

cdef tuple ELEMENTWISE = ("power", "frobenius", "sqrt", "is_square")
cdef enum:
    POWER, FROBENIUS, SQRT, IS_SQUARE
    INVERSES_AT_ONCE = 512
    PAIRS_AT_ONCE = 4096


cdef Py_ssize_t step_of(rows_in operand, Py_ssize_t count, Py_ssize_t words) except -1:
    """The words from one row to the next: 0 for a single row that stands for all."""
    if operand.shape[1] != words or operand.shape[0] not in (1, count):
        raise ValueError("malformed array")
    return words if operand.shape[0] == count else 0


def element_words(FieldKernel kernel not None):
    return kernel.c.words


def pack_elements(FieldKernel kernel not None, list elements not None):
    return pack(kernel, elements)


def unpack_element(FieldKernel kernel not None, rows_in a, Py_ssize_t i):
    if not 0 <= i < a.shape[0] or a.shape[1] != kernel.c.words:
        raise IndexError(i)
    return copy_element(kernel, &a[i, 0])


def convert(FieldKernel kernel not None, rows_out r, rows_in a, bint encodes):
    """Between elements and their coefficients as field.h has them, which are below p."""
    cdef const C.oef_field *F = kernel.c
    cdef Py_ssize_t plain = F.plain_words, i
    step_of(r, a.shape[0], F.words if encodes else plain)
    step_of(a, r.shape[0], plain if encodes else F.words)
    with nogil:
        for i in range(min(r.shape[0], a.shape[0])):
            if encodes:
                F.encode(F, &r[i, 0], &a[i, 0])
            else:
                F.decode(F, &r[i, 0], &a[i, 0])


def combine_rows(FieldKernel kernel not None, str operation, rows_out r, rows_in a, rows_in b):
    cdef const C.oef_field *F = kernel.c
    cdef Py_ssize_t count = r.shape[0], words = F.words, first = 0, i
    cdef Py_ssize_t a_step = step_of(a, count, words), b_step = step_of(b, count, words)
    cdef int code = ("add", "sub", "mul").index(operation)
    function = F.add if code == 0 else F.sub if code == 1 else F.mul
    cdef C.oef_poll poll
    step_of(r, count, words)
    with Watch.over(&poll, "Computing"), nogil:
        while first < count and not C.oef_should_stop(&poll, 1, 1):
            for i in range(first, min(count, first + PAIRS_AT_ONCE)):
                function(F, &r[0, 0] + i * words, &a[0, 0] + i * a_step, &b[0, 0] + i * b_step)
            first += PAIRS_AT_ONCE


def elementwise(FieldKernel kernel not None, str operation, rows_out r, rows_in a,
                Exponent e=None, int power=0):
    """Returns the first row that has no square root, if any. "is_square" gives 1 or 0."""
    cdef const C.oef_field *F = kernel.c
    cdef Py_ssize_t count = r.shape[0], i, failed = -1
    cdef Py_ssize_t a_step = step_of(a, count, F.words)
    cdef int code = ELEMENTWISE.index(operation)
    cdef const C.oef_word *x
    cdef C.oef_poll poll
    step_of(r, count, F.words)
    if not 0 <= power < F.degree or (code == POWER) == (e is None) or (
        code >= SQRT and kernel.is_binary
    ):
        raise ValueError("malformed operation")
    with Watch.over(&poll, "Computing"), nogil:
        for i in range(count):
            if C.oef_should_stop(&poll, 1, 16):
                break
            x = &a[0, 0] + i * a_step
            if code == POWER:
                C.oef_power(F, &r[i, 0], x, &e.c)
            elif code == FROBENIUS:
                C.oef_frobenius(F, &r[i, 0], x, power)
            elif code == IS_SQUARE:
                r[i, 0] = C.oef_is_square(F, x)
            elif not C.oef_sqrt(F, &r[i, 0], x, NULL):
                failed = i
                break
    return None if failed < 0 else failed


def invert_rows(FieldKernel kernel not None, rows_out r, rows_in a):
    """None of them is zero."""
    cdef Py_ssize_t count = r.shape[0], first = 0
    cdef C.oef_poll poll
    if a.shape[0] != count or not r.shape[1] == a.shape[1] == kernel.c.words:
        raise ValueError("malformed array")
    with Watch.over(&poll, "Inverting"), nogil:
        while first < count and not C.oef_should_stop(&poll, 1, 1):
            C.oef_invert_many(kernel.c, &r[first, 0], &a[first, 0],
                              min(count - first, <Py_ssize_t>INVERSES_AT_ONCE))
            first += INVERSES_AT_ONCE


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
