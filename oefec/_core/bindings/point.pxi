# What curves, points and fixed bases hold, and the way from a product to its recoder with no Python
# in between. Each class leaves every other case to its subclass.
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.type cimport PyType_IsSubtype
from libc.string cimport memcpy

cdef enum:
    OWN_WORDS = 8  # a longer point allocates its words


cdef class RawEngine:
    cdef public object curve, array_type
    cdef public object form  # of a curve whose users see other coordinates than the kernel
    cdef public type point_type
    cdef public CurveKernel kernel
    cdef public dict automatic  # the multiplier behind k * P, by the bits of k
    cdef public dict requested  # those behind P.multiply, by `request_key`
    cdef public bint has_frobenius

    def point(self, affine, known=None):
        """Unchecked: the coordinates are elements of the very field object, and on the curve."""
        cdef RawPoint P = new_point(self, 0 if known is None else BITS_OF_KNOWN[known])
        P.xy = affine
        return P


# With Cython's own methods, a subclass would look __rmul__ up on every call.
@cython.c_api_binop_methods(True)
cdef class RawPoint:
    """A point that comes from a kernel has only its words until its coordinates are asked for:
    making their objects takes longer than a negation. The point at infinity has neither."""

    cdef readonly RawEngine engine
    cdef object xy
    cdef int facts
    cdef C.oef_word *words  # of x and then y, or NULL
    cdef C.oef_word own_words[OWN_WORDS]

    def __dealloc__(self):
        if self.words != self.own_words:
            PyMem_Free(self.words)

    @property
    def affine(self):
        cdef C.oef_affine_room room
        if self.xy is None and self.words != NULL:
            self.load(&room.point)
            self.xy = read_point(self.engine.kernel, &room.point)
        return self.xy

    @property
    def known(self):
        return KNOWN_BY_BITS[self.facts]

    @known.setter
    def known(self, known):
        self.facts = BITS_OF_KNOWN[known]

    cdef inline int load(self, C.oef_point *point) except -1:
        if self.words == NULL:
            return load_point(self.engine.kernel, point, self.xy)
        point.kind = C.OEF_AFFINE
        memcpy(C.oef_abscissa(point), self.words, affine_bytes(self.engine.kernel))
        return 0

    def _by_kept_recoder(self, k, method, dict options not None):
        """The product if a like request has left its recoder, and otherwise None."""
        if type(k) is int and not is_counting():
            recoder = self.engine.requested.get(request_key(k, method, options))
            if isinstance(recoder, Recoder):
                return times_point(<Recoder>recoder, k, self)
        return None

    def __mul__(left, right):
        if type(left) is int or not isinstance(left, RawPoint):
            left, right = right, left
        return times_scalar(<RawPoint>left, right)


cpdef tuple request_key(k, method, dict options):
    """Requests with one key get the same method, law and options. Only plain options have a key,
    since 4.0 equals 4 and must still be refused."""
    if type(method) is not str:
        return None
    cdef tuple key = (method, bit_length(k))
    for name, value in options.items():
        if type(value) is list or type(value) is tuple:
            value = tuple(value)
            if most_bits(list(value)) is None:
                return None
        elif type(value) not in (int, str, type):
            return None
        key += (name, value)
    return key


cdef inline size_t affine_bytes(CurveKernel curve) noexcept:
    return 2 * curve.field.c.words * sizeof(C.oef_word)


cdef inline RawPoint new_point(RawEngine engine, int facts):
    """At infinity. `RawPoint.__new__` would take longer than a negation, for a subclass."""
    if engine.point_type is None or not PyType_IsSubtype(engine.point_type, RawPoint):
        raise TypeError("the engine has no type of point")
    cdef tuple nothing = ()
    cdef RawPoint P = <RawPoint>(<PyTypeObject *>RawPoint).tp_new(
        engine.point_type, <PyObject *>nothing, NULL
    )
    P.engine, P.facts = engine, facts
    return P


cdef inline RawPoint stored_point(RawEngine engine, C.oef_point *point, int facts):
    """From one that is not projective."""
    cdef RawPoint P = new_point(engine, facts)
    cdef size_t size = affine_bytes(engine.kernel)
    if point.kind != C.OEF_INFINITY:
        P.words = P.own_words
        if size > sizeof(P.own_words):
            P.words = <C.oef_word *>PyMem_Malloc(size)
        if P.words == NULL:
            raise MemoryError
        memcpy(P.words, C.oef_abscissa(point), size)
    return P


cdef class RawTable:
    cdef public RawPoint point
    cdef public Recoder recoder
    cdef public size_t bits


@cython.c_api_binop_methods(True)
cdef class RawFixedBase:
    cdef public RawTable table

    def __mul__(left, right):
        if type(left) is int or not isinstance(left, RawFixedBase):
            left, right = right, left
        if type(right) is int and takes((<RawFixedBase>left).table, right):
            return times_table((<RawFixedBase>left).table, right)
        return left._times(right)


cdef inline bint takes(RawTable table, k) except -1:
    return table.recoder is not None and bit_length(k) <= table.bits and not is_counting()


cdef inline object times_table(RawTable table, k):
    return times_point(table.recoder, k, table.point)


cdef object times_scalar(RawPoint P, k):
    if type(k) is int and not is_counting():
        recoder = P.engine.automatic.get(bit_length(k))
        if isinstance(recoder, Recoder):
            return times_point(<Recoder>recoder, k, P)
    return P._times(k)


cdef object times_point(Recoder recoder, k, RawPoint P):
    cdef C.c_bool trace_zero = P.facts & recoder.shortcut
    cdef C.oef_affine_room affine
    affine.point.kind = C.OEF_INFINITY
    if recoder.c.multiples == NULL:
        P.load(&affine.point)
    recoder.run(k, &affine.point, &trace_zero)
    if recoder.c.trace != NULL:
        P.facts = with_trace(P.facts, trace_zero)
    return stored_point(P.engine, &affine.point, P.facts & BOTH_HOLD)
