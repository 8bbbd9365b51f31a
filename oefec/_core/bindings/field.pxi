# The kernel of a field.
cimport cython
from cpython.object cimport PyObject
from cpython.ref cimport Py_XDECREF
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

cimport oefec._core.bindings.kernels as C

from oefec.counting import active_scope
from oefec.fields.bits import pack_bits, unpack_bits


cdef extern from "Python.h":
    int PyContextVar_Get(object, PyObject *, PyObject **) except -1

cdef object scope_variable = active_scope


def cpu_has_avx2():
    return C.oef_cpu_has_avx2()


def is_verify_build():
    return C.oef_is_verify_build()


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
    cdef C.oef_field *c  # in `room`, since an object is not aligned for vectors
    cdef void *room
    cdef object field, p
    cdef bint is_binary

    def __cinit__(self, field, p, tail, bint extensions):
        """`extensions` allows those of the CPU's instructions that it has beyond the basic set."""
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        cdef uint64_t[C.OEF_MAX_LIMBS] prime
        cdef int limbs = (p.bit_length() + 63) // 64, i
        if not FieldKernel.covers(p, len(tail)):
            raise ValueError("no kernel has this shape")
        self.room = calloc(1, sizeof(C.oef_field) + 64)
        if self.room == NULL:
            raise MemoryError
        self.c = <C.oef_field *>C.oef_align(self.room, 64)
        self.field, self.p, self.is_binary = field, p, p == 2
        if self.is_binary:
            write_words(words, C.OEF_MAX_DEGREE, pack_bits(tail))
            check(C.oef_gf2_init(self.c, len(tail), words, extensions))
            return
        write_words(prime, limbs, p)
        for i in range(len(tail)):
            write_words(words + i * limbs, limbs, tail[i])
        check(C.oef_field_init(self.c, prime, limbs, len(tail), words, extensions))

    @staticmethod
    def covers(p, degree):
        if p == 2:
            return 1 <= degree <= C.OEF_GF2_MAX_DEGREE
        if p.bit_length() <= 64:
            return 1 <= degree <= C.OEF_MAX_DEGREE
        return 1 <= degree <= 2 and p.bit_length() <= 64 * C.OEF_MAX_LIMBS

    def __dealloc__(self):
        if self.room != NULL:
            C.oef_field_free(self.c)
        free(self.room)

    @property
    def name(self):
        return self.c.kernel.decode()

    def element(self, tuple coefficients not None):
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        if len(coefficients) != self.c.degree or self.is_binary:
            raise ValueError("this takes one coefficient for each power of x, for odd p")
        cdef int limbs = self.c.prime.limbs, i
        for i in range(self.c.degree):
            write_words(words + i * limbs, limbs, coefficients[i])
        return encoded(self, words)

    def from_integer(self, number):
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        if self.is_binary:
            write_words(words, self.c.gf2.words, number)
        else:
            write_digits(self, words, self.c.degree, number)
        return encoded(self, words)

    def inverses(self, list elements not None):
        cdef size_t count = len(elements)
        cdef bytearray values = pack(self, elements), results = bytearray(len(values))
        cdef C.oef_word *r = words_of(results)
        cdef C.oef_word *a = words_of(values)
        with nogil:
            C.oef_invert_many(self.c, r, a, count)
        return unpack(self, results)

    def ladder(self, tuple rungs not None, u, curve_constant, k, size_t bits):
        """Climbs from (X0, Z0, X1, Z1) through the bits of k, of which there are at most 2048. The
        constant is (A + 2) / 4, or for p = 2 it is b."""
        cdef C.oef_rungs state
        cdef uint64_t[C.OEF_MAX_DEGREE] words
        cdef const C.oef_word *difference = lanes_of(u, self)
        cdef const C.oef_word *constant = lanes_of(curve_constant, self)
        cdef int i
        if len(rungs) != 4 or bits > 64 * C.OEF_MAX_DEGREE:
            raise ValueError("malformed ladder")
        write_words(words, C.OEF_MAX_DEGREE, k)
        for i in range(2):
            C.oef_copy(self.c, state.x[i], lanes_of(rungs[2 * i], self))
            C.oef_copy(self.c, state.z[i], lanes_of(rungs[2 * i + 1], self))
        with nogil:
            if self.is_binary:
                C.oef_lopez_dahab_ladder(self.c, &state, difference, constant, words, bits)
            else:
                C.oef_ladder(self.c, &state, difference, constant, words, bits)
        return (copy_element(self, state.x[0]), copy_element(self, state.z[0]),
                copy_element(self, state.x[1]), copy_element(self, state.z[1]))


cdef inline C.oef_word *words_of(bytearray buffer):
    return <C.oef_word *><char *>buffer


cdef bytearray pack(FieldKernel kernel, list elements):
    cdef bytearray buffer = bytearray(len(elements) * kernel.c.words * sizeof(C.oef_word))
    cdef Py_ssize_t i
    for i in range(len(elements)):
        C.oef_copy(kernel.c, words_of(buffer) + i * kernel.c.words, lanes_of(elements[i], kernel))
    return buffer


cdef list unpack(FieldKernel kernel, bytearray buffer):
    cdef Py_ssize_t words = kernel.c.words, i
    cdef Py_ssize_t count = len(buffer) // (words * <Py_ssize_t>sizeof(C.oef_word))
    return [copy_element(kernel, words_of(buffer) + i * words) for i in range(count)]
