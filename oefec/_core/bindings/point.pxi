# What a Point holds, and the way from k * P to its recoder with no Python in between.


cdef enum:
    PACKED_WORDS = 8


# With Cython's own methods, a subclass would look __rmul__ up on every call.
@cython.c_api_binop_methods(True)
cdef class PointState:
    """Leaves every other case to the subclass's `_times`.

    A small point that comes from a kernel stays packed until its coordinates are asked for: making
    their objects takes a tenth as long as a multiple of a fixed base.
    """

    cdef public object _curve, _trace_zero, _prime_order
    cdef object xy
    cdef CurveKernel packed_on  # None unless `packed` holds the point
    cdef C.oef_word packed[PACKED_WORDS]

    @property
    def _xy(self):
        cdef C.oef_affine_room affine
        if self.xy is None and self.packed_on is not None:
            C.oef_unpack(self.packed_on.c, &affine.point, self.packed)
            self.xy = read_point(self.packed_on, &affine.point)
        return self.xy

    @_xy.setter
    def _xy(self, xy):
        self.xy, self.packed_on = xy, None

    cdef inline int load(self, CurveKernel curve, C.oef_point *point) except -1:
        if self.packed_on is not curve:
            return load_point(curve, point, self._xy)
        C.oef_unpack(curve.c, point, self.packed)
        return 0

    cdef inline int store(self, CurveKernel curve, C.oef_point *point) except -1:
        """For a new one, from a point that is not projective."""
        if 2 * curve.field.c.words > PACKED_WORDS:
            self.xy = read_point(curve, point)
        else:
            C.oef_pack(curve.c, self.packed, point)
            self.packed_on = curve
        return 0

    def __mul__(left, right):
        if type(left) is int or not isinstance(left, PointState):
            left, right = right, left
        return times_scalar(<PointState>left, right)


@cython.c_api_binop_methods(True)
cdef class FixedBaseState:
    """The same for a FixedBase."""

    cdef public object _point, _recoder, _bits

    def __mul__(left, right):
        if type(left) is int or not isinstance(left, FixedBaseState):
            left, right = right, left
        return times_fixed(<FixedBaseState>left, right)


cdef object times_fixed(FixedBaseState base, k):
    if type(k) is int and type(base._recoder) is FixedBaseRecoder:
        if bit_length(k) <= <size_t>base._bits and not is_counting():
            return times_point(<Recoder>base._recoder, k, <PointState?>base._point)
    return base._times(k)


cdef object times_scalar(PointState P, k):
    if type(k) is int and not is_counting():
        recoder = (<dict?>P._curve._engine.automatic).get(bit_length(k))
        if isinstance(recoder, Recoder):
            return times_point(<Recoder>recoder, k, P)
    return P._times(k)


cdef object times_point(Recoder recoder, k, PointState P):
    cdef C.c_bool trace_zero = P._trace_zero is True
    cdef C.oef_affine_room affine
    affine.point.kind = C.OEF_INFINITY
    if recoder.c.multiples == NULL:
        P.load(recoder.curve, &affine.point)
    recoder.run(k, &affine.point, &trace_zero)
    if recoder.c.trace != NULL:
        P._trace_zero = True if trace_zero else False
    cdef PointState product = PointState.__new__(type(P))
    product._curve = P._curve
    product.store(recoder.curve, &affine.point)
    product._trace_zero, product._prime_order = P._trace_zero or None, P._prime_order or None
    return product
