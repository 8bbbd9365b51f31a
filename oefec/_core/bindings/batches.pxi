# Many multiplications in one call. `tick` is called now and then, and stops the call by raising.


@cython.final
cdef class Scalars:
    cdef bytearray room
    cdef list borrowed
    cdef C.oef_scalar *c

    def __cinit__(self, Py_ssize_t count):
        self.room, self.borrowed = bytearray(count * sizeof(C.oef_scalar)), []
        self.c = <C.oef_scalar *><char *>self.room


def multiply_rows(Recoder recoder not None, rows_out r, list scalars not None, rows_in points,
                  known, tick):
    cdef bint trace_zero = BITS_OF_KNOWN[known] & recoder.shortcut
    cdef Py_ssize_t count = len(scalars), size = 2 * recoder.curve.field.c.words, i
    cdef Py_ssize_t stride = step_of(points, count, size) // size
    cdef Scalars k = Scalars(count)
    cdef C.oef_poll poll
    cdef C.oef_status status
    if not count or r.shape[0] != count or r.shape[1] != size:
        raise ValueError("malformed array")
    if recoder.c.recode == NULL:
        raise ValueError("this recoder takes one point at a time")
    for i in range(count):
        k.borrowed.append(recoder.read(k.c + i, scalars[i]))
    with Watch.calling(&poll, tick), nogil:
        status = C.oef_multiply_many(recoder.c, recoder.curve.c, &r[0, 0], k.c, &points[0, 0],
                                     stride, count, trace_zero, &poll)
    check(status)


@cython.final
cdef class Multiscalar:
    """A sum in the making, for one thread."""

    cdef C.oef_multiscalar c
    cdef CurveKernel curve
    cdef Ring ring

    def __cinit__(self, CurveKernel curve not None, bint is_pippenger, int width, size_t bits,
                  Ring ring, bint trace_zero):
        cdef C.oef_multiscalar_shape shape
        if not 2 <= width <= (15 if is_pippenger else 8) or bits > (8192 if ring is None else 64):
            raise ValueError("malformed sum")
        if ring is not None and ring.c.m > C.OEF_MAX_DEGREE:
            raise ValueError("the digits are too many for the kernel")
        self.curve, self.ring = curve, ring
        shape.is_pippenger, shape.width, shape.bits = is_pippenger, width, bits
        shape.ring, shape.trace_zero = NULL, trace_zero
        if ring is not None:
            shape.ring = &ring.c
        check(C.oef_multiscalar_init(&self.c, curve.c, shape))

    def __dealloc__(self):
        C.oef_multiscalar_free(&self.c)

    def add(self, list scalars not None, rows_in points, tick):
        cdef Py_ssize_t count = len(scalars), i
        cdef Scalars k = Scalars(count)
        cdef C.oef_poll poll
        cdef size_t bits = self.c.shape.bits if self.ring is None else self.ring.order_bits
        order = None if self.ring is None else self.ring.order
        if not count or points.shape[0] != count or points.shape[1] != 2 * self.curve.field.c.words:
            raise ValueError("malformed array")
        for i in range(count):
            k.borrowed.append(read_reduced(k.c + i, scalars[i], order, bits))
        with Watch.calling(&poll, tick), nogil:
            C.oef_multiscalar_add(&self.c, k.c, &points[0, 0], count, &poll)

    def finish(self, law, tick):
        cdef Machine machine = Machine(self.curve, law, 2, [])
        with Watch.calling(&machine.c.poll, tick), nogil:
            C.oef_multiscalar_finish(&self.c, &machine.c)
        return read_register(self.curve, &machine.c, 0)
