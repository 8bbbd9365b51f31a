# Fields and their elements.
cimport cython
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.stdint cimport uint8_t, uint64_t

from oefec._core cimport kernels as C

# The one import against the layering. Element inherits its Python methods as a static type,
# because allocating instances of a Python subclass takes longer than a product.
from oefec.counting import active_scope
from oefec.fields.element import FieldElement


cdef extern from "Python.h":
    void *PyObject_Malloc(size_t)
    object PyObject_Init(PyObject *, PyTypeObject *)
    int PyContextVar_Get(object, PyObject *, PyObject **) except -1

cdef object scope_variable = active_scope


def cpu_has_avx2():
    return C.oef_cpu_has_avx2()


cdef inline bint is_counting() except -1:
    cdef PyObject *scope
    PyContextVar_Get(scope_variable, NULL, &scope)
    Py_XDECREF(scope)
    return scope != <PyObject *>None


cdef int check(C.oef_status status) except -1:
    if status == C.OEF_NO_MEMORY:
        raise MemoryError
    return 0  # an interruption has been raised by its Watch


@cython.final
cdef class FieldKernel:
    cdef C.oef_field c
    cdef object field, p

    def __cinit__(self, field, p, tail, bint avx2):
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        if not 1 <= len(tail) <= C.OEF_MAX_DEGREE:
            raise ValueError("no kernel has this degree")
        for i, coefficient in enumerate(tail):
            words[i] = coefficient
        self.field, self.p = field, p
        check(C.oef_field_init(&self.c, p, len(tail), words, avx2))

    def __dealloc__(self):
        C.oef_field_free(&self.c)

    @property
    def name(self):
        return self.c.kernel.decode()

    def element(self, tuple coefficients not None):
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        if len(coefficients) != self.c.degree:
            raise ValueError("one coefficient is needed for each power of x")
        for i in range(self.c.degree):
            words[i] = coefficients[i]
        cdef Element r = new_element(self)
        C.oef_encode(&self.c, r.lanes, words)
        return r

    def inverses(self, list elements not None):
        cdef size_t count = len(elements)
        cdef bytearray values = pack(self, elements), results = bytearray(len(values))
        cdef C.oef_word *r = words_of(results)
        cdef C.oef_word *a = words_of(values)
        with nogil:
            C.oef_invert_many(&self.c, r, a, count)
        return unpack(self, results)


@cython.no_gc
cdef class Lanes:
    cdef FieldKernel kernel
    cdef C.oef_word lanes[1]  # allocated to the field's length by new_element

    def __cinit__(self):
        raise TypeError("elements are made by calling their field")


@cython.final
@cython.no_gc
cdef class Element(Lanes, FieldElement):
    """Each operation defers to FieldElement when counting, and for an unusual operand."""

    @property
    def _field(self):
        return self.kernel.field

    @property
    def _coefficients(self):
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        C.oef_decode(&self.kernel.c, words, self.lanes)
        return tuple([words[i] for i in range(self.kernel.c.degree)])

    def __add__(self, other):
        cdef Element b = operand(self, other)
        if b is None:
            return FieldElement.__add__(self, other)
        cdef Element r = new_element(self.kernel)
        self.kernel.c.add(&self.kernel.c, r.lanes, self.lanes, b.lanes)
        return r

    def __sub__(self, other):
        cdef Element b = operand(self, other)
        if b is None:
            return FieldElement.__sub__(self, other)
        cdef Element r = new_element(self.kernel)
        self.kernel.c.sub(&self.kernel.c, r.lanes, self.lanes, b.lanes)
        return r

    def __mul__(self, other):
        cdef Element b = operand(self, other)
        if b is None:
            return FieldElement.__mul__(self, other)
        cdef Element r = new_element(self.kernel)
        self.kernel.c.mul(&self.kernel.c, r.lanes, self.lanes, b.lanes)
        return r

    def __truediv__(self, other):
        cdef Element b = operand(self, other)
        if b is None or not b:
            return FieldElement.__truediv__(self, other)
        cdef Element r = new_element(self.kernel)
        C.oef_invert(&self.kernel.c, r.lanes, b.lanes)
        self.kernel.c.mul(&self.kernel.c, r.lanes, self.lanes, r.lanes)
        return r

    def __radd__(self, other):
        cdef Element a = operand(self, other)
        return FieldElement.__radd__(self, other) if a is None else a + self

    def __rsub__(self, other):
        cdef Element a = operand(self, other)
        return FieldElement.__rsub__(self, other) if a is None else a - self

    def __rmul__(self, other):
        cdef Element a = operand(self, other)
        return FieldElement.__rmul__(self, other) if a is None else a * self

    def __rtruediv__(self, other):
        cdef Element a = operand(self, other)
        return FieldElement.__rtruediv__(self, other) if a is None else a / self

    def __pow__(self, exponent, modulus):
        if modulus is not None:
            return NotImplemented
        if type(exponent) is int and exponent == 2 and not is_counting():
            return self * self
        return FieldElement.__pow__(self, exponent)

    def __neg__(self):
        if is_counting():
            return FieldElement.__neg__(self)
        cdef Element r = new_element(self.kernel)
        C.oef_neg(&self.kernel.c, r.lanes, self.lanes)
        return r

    def __bool__(self):
        return not C.oef_is_zero(&self.kernel.c, self.lanes)

    def __eq__(self, other):
        if belongs(other, self.kernel):
            return C.oef_equal(&self.kernel.c, self.lanes, (<Element>other).lanes)
        if type(other) is int and other == 0:
            return not self
        return FieldElement.__eq__(self, other)

    def __hash__(self):
        return FieldElement.__hash__(self)

    def _inverse(self):
        if is_counting():
            return FieldElement._inverse(self)
        cdef Element r = new_element(self.kernel)
        C.oef_invert(&self.kernel.c, r.lanes, self.lanes)
        return r

    def _frobenius(self, unsigned power):
        if is_counting():
            return FieldElement._frobenius(self, power)
        cdef Element r = new_element(self.kernel)
        C.oef_frobenius(&self.kernel.c, r.lanes, self.lanes, power % self.kernel.c.degree)
        return r

    def _norm(self):
        if is_counting():
            return FieldElement._norm(self)
        cdef Element r = new_element(self.kernel)
        C.oef_norm(&self.kernel.c, r.lanes, self.lanes)
        return r

    def _power(self, exponent):
        if is_counting():
            return FieldElement._power(self, exponent)
        cdef size_t bits = exponent.bit_length()
        cdef bytes digits = exponent.to_bytes(bits // 8 + 1, "little")
        cdef Element r = new_element(self.kernel)
        C.oef_pow(&self.kernel.c, r.lanes, self.lanes, <const uint8_t *>digits, bits)
        return r


cdef inline Element new_element(FieldKernel kernel):
    cdef size_t size = (<PyTypeObject *>Element).tp_basicsize
    cdef void *memory = PyObject_Malloc(size + (kernel.c.words - 1) * sizeof(C.oef_word))
    if memory == NULL:
        raise MemoryError
    cdef Element r = <Element>PyObject_Init(<PyObject *>memory, <PyTypeObject *>Element)
    Py_INCREF(kernel)
    # Sets r.kernel, which an assignment would first try to release.
    (<PyObject **>r.lanes - 1)[0] = <PyObject *>kernel
    return r


cdef inline Element copy_element(FieldKernel kernel, const C.oef_word *lanes):
    cdef Element r = new_element(kernel)
    C.oef_copy(&kernel.c, r.lanes, lanes)
    return r


cdef inline bint belongs(value, FieldKernel kernel) noexcept:
    return type(value) is Element and (<Element>value).kernel is kernel


cdef inline const C.oef_word *lanes_of(value, FieldKernel kernel) except NULL:
    if not belongs(value, kernel):
        raise TypeError("the element belongs to another kernel")
    return (<Element>value).lanes


cdef Element constant(FieldKernel kernel, integer):
    cdef uint64_t[C.OEF_MAX_DEGREE] words
    for i in range(kernel.c.degree):
        words[i] = 0
    words[0] = integer % kernel.p
    cdef Element r = new_element(kernel)
    C.oef_encode(&kernel.c, r.lanes, words)
    return r


cdef inline Element operand(Element self, other):
    """`other` as an element of the same kernel, or None where the reference must take over."""
    if is_counting():
        return None
    if belongs(other, self.kernel):
        return <Element>other
    return constant(self.kernel, other) if type(other) is int else None


cdef inline C.oef_word *words_of(bytearray buffer):
    return <C.oef_word *><char *>buffer


cdef bytearray pack(FieldKernel kernel, list elements):
    cdef bytearray buffer = bytearray(len(elements) * kernel.c.words * sizeof(C.oef_word))
    cdef Py_ssize_t i
    for i in range(len(elements)):
        C.oef_copy(&kernel.c, words_of(buffer) + i * kernel.c.words, lanes_of(elements[i], kernel))
    return buffer


cdef list unpack(FieldKernel kernel, bytearray buffer):
    cdef Py_ssize_t words = kernel.c.words, i
    cdef Py_ssize_t count = len(buffer) // (words * <Py_ssize_t>sizeof(C.oef_word))
    return [copy_element(kernel, words_of(buffer) + i * words) for i in range(count)]
