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
                  known, tick, law=None):
    """In turn under a law, which works on the recoder's equation; with none, affine and in step."""
    cdef bint trace_zero = BITS_OF_KNOWN[known] & recoder.shortcut
    cdef Py_ssize_t count = len(scalars), size = 2 * recoder.curve.field.c.words, i
    cdef Py_ssize_t stride = step_of(points, count, size) // size
    cdef Scalars k = Scalars(count)
    cdef Machine machine
    cdef C.oef_poll poll
    cdef C.oef_status status
    if not count or r.shape[0] != count or r.shape[1] != size:
        raise ValueError("malformed array")
    if law is None and recoder.c.recode == NULL:
        raise ValueError("this recoder takes one point at a time")
    for i in range(count):
        k.borrowed.append(recoder.read(k.c + i, scalars[i]))
    if law is None:
        with Watch.calling(&poll, tick), nogil:
            status = C.oef_multiply_many(recoder.c, recoder.curve.c, &r[0, 0], k.c, &points[0, 0],
                                         stride, count, trace_zero, &poll)
    else:
        registers = recoder.c.registers + C.OEF_LOOP_REGISTERS + count
        machine = Machine(recoder.curve, law, registers, [])
        with Watch.calling(&machine.c.poll, tick), nogil:
            status = C.oef_multiply_in_turn(recoder.c, &machine.c, &r[0, 0], k.c, &points[0, 0],
                                            stride, count, trace_zero)
    check(status)


def move_points(CurveKernel target not None, CurveKernel source not None, rows_out r, rows_in a,
                isomorphism):
    """From one equation to another, by a map as `Maps` takes it."""
    cdef Maps maps = Maps(source.field, [isomorphism])
    cdef Py_ssize_t size = 2 * source.field.c.words, i
    cdef C.oef_affine_room P
    is_alike = r.shape[0] == a.shape[0] and r.shape[1] == a.shape[1] == size
    if not is_alike or target.field is not source.field:
        raise ValueError("malformed array")
    with nogil:
        for i in range(a.shape[0]):
            C.oef_unpack(source.c, &P.point, &a[i, 0])
            C.oef_apply(source.c, maps.c, &P.point, C.OEF_BY_RULE)
            C.oef_pack(target.c, &r[i, 0], &P.point)


@cython.final
cdef class Multiscalar:
    """A sum in the making, for one thread. Its buckets are affine, or else in the law's system."""

    cdef C.oef_multiscalar c
    cdef CurveKernel curve
    cdef Ring ring

    def __cinit__(self, CurveKernel curve not None, law, bint in_system, bint is_pippenger,
                  int width, size_t bits, Ring ring, bint trace_zero):
        cdef C.oef_multiscalar_shape shape
        if not 2 <= width <= (15 if is_pippenger else 8) or bits > (8192 if ring is None else 64):
            raise ValueError("malformed sum")
        if ring is not None and ring.c.m > C.OEF_MAX_DEGREE:
            raise ValueError("the digits are too many for the kernel")
        self.curve, self.ring = curve, ring
        shape.is_pippenger, shape.width, shape.bits = is_pippenger, width, bits
        shape.ring, shape.trace_zero, shape.in_system = NULL, trace_zero, in_system
        if ring is not None:
            shape.ring = &ring.c
        check(C.oef_multiscalar_init(&self.c, curve.c, read_law(curve, law), shape))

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

    def finish(self, tick):
        cdef C.oef_poll poll
        with Watch.calling(&poll, tick), nogil:
            C.oef_multiscalar_finish(&self.c, &poll)
        return read_register(self.curve, &self.c.machine, 0)
