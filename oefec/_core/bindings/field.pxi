# The kernel of a field.
cimport cython
from cpython.object cimport PyObject
from cpython.ref cimport Py_XDECREF
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

cimport oefec._core.bindings.kernels as C

from oefec._base.counting import active_scope
from oefec.arithmetic.bits import pack_bits, unpack_bits


cdef extern from "Python.h":
    int PyContextVar_Get(object, PyObject *, PyObject **) except -1

cdef enum:
    LADDER_WORDS = 32  # of the scalar, in one call

cdef object scope_variable = active_scope


cdef dict read_names(const C.oef_name *entry):
    names = {}
    while entry.name != NULL:
        names[entry.name.decode()] = entry.value
        entry += 1
    return names


def instruction_sets():
    """Each name, best first, and whether this CPU has those instructions."""
    cdef int i = 0
    present = {}
    while C.oef_instruction_sets[i] != NULL:
        present[C.oef_instruction_sets[i].name.decode()] = C.oef_instruction_sets[i].is_present()
        i += 1
    return present


cdef list SET_NAMES = [*instruction_sets()]


cdef const C.oef_family *family_for(p, degree) except? NULL:
    if not 1 <= degree <= 64 * C.OEF_MAX_WORDS:
        return NULL
    return C.oef_family_for(p == 2, (p.bit_length() + 63) // 64, degree)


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
    cdef C.oef_field *c
    cdef const C.oef_field *flat  # its coefficients are the `raw` bits; NULL for a normal basis
    cdef object field, p
    cdef bint is_binary
    cdef int order_bits, encoded_size  # the bits of p^m, and the bytes of p^m - 1
    cdef tuple under_tower  # the kernels that a tower's refers to, or None

    def __cinit__(self, field, p, tail, str instruction_set not None, choices, theta):
        """The field takes the best kernel of that set, or of those that it falls back on. The
        caller has checked that the `Choices` apply, and that a theta generates a normal basis."""
        cdef C.oef_choices chosen
        chosen.product = PRODUCT_ALGORITHMS[choices.product]
        chosen.inversion = INVERSE_ALGORITHMS[choices.inversion]
        chosen.subfield = SUBFIELD_ALGORITHMS[choices.subfield]
        cdef uint64_t[C.OEF_MAX_WORDS] words
        cdef uint64_t[C.OEF_MAX_LIMBS] prime
        cdef int limbs = (p.bit_length() + 63) // 64, place = SET_NAMES.index(instruction_set), i
        cdef const C.oef_family *family = family_for(p, len(tail))
        if family == NULL:
            raise ValueError("no kernel has this shape")
        self.field, self.p, self.is_binary = field, p, p == 2
        order = p ** len(tail)
        self.order_bits, self.encoded_size = bit_length(order), (bit_length(order - 1) + 7) // 8
        write_words(prime, limbs, p)
        if self.is_binary:
            i = (len(tail) + 63) // 64
            write_words(words, i, pack_bits(tail))
            if theta is not None:
                family = &C.oef_normal_family
                write_words(words + i, i, theta)
        else:
            for i in range(len(tail)):
                write_words(words + i * limbs, limbs, tail[i])
        self.c = C.oef_field_new(
            family, prime, limbs, len(tail), words, C.oef_instruction_sets[place], chosen
        )
        if self.c == NULL:
            raise MemoryError
        self.flat = self.c if theta is None else NULL

    def make_tower(self, FieldKernel flat not None, FieldKernel prime not None, to_flat, from_flat):
        """Before any use. The arguments are those of oef_make_tower, and of a `Tower`."""
        cdef int size = 8 * (self.c.plain_words if self.is_binary else self.c.prime.limbs)
        rows = [*to_flat, *from_flat]
        if self.under_tower or {len(rows) / 2, *map(len, rows)} != {self.c.degree}:
            raise ValueError("malformed tower")
        numbers = map(pack_bits, rows) if self.is_binary else [c for row in rows for c in row]
        cdef bytearray words = bytearray().join([n.to_bytes(size, "little") for n in numbers])
        self.under_tower, self.flat = (flat, prime), flat.c
        check(C.oef_make_tower(self.c, flat.c, prime.c, words_of(words)))

    @staticmethod
    def takes(p, degree):
        return family_for(p, degree) != NULL

    def __dealloc__(self):
        C.oef_field_free(self.c)

    @property
    def name(self):
        return self.c.kernel.decode()

    @property
    def block_name(self):
        return self.c.blocks.name.decode()

    @property
    def lanes(self):
        return self.c.blocks.lanes

    def element(self, tuple coefficients not None):
        cdef uint64_t[C.OEF_MAX_WORDS] words
        if len(coefficients) != self.c.degree or self.is_binary:
            raise ValueError("this takes one coefficient for each power of x, for odd p")
        cdef int limbs = self.c.prime.limbs, i
        for i in range(self.c.degree):
            write_words(words + i * limbs, limbs, coefficients[i])
        return encoded(self, words)

    def from_coordinates(self, bits):
        """For p = 2: an element from its `raw` bits, in the field's own basis."""
        cdef uint64_t[C.OEF_MAX_WORDS] words
        cdef Element r = new_element(self)
        if not self.is_binary or bits >> self.c.degree:
            raise ValueError("this takes one bit for each coordinate, for p = 2")
        write_words(r.lanes, self.c.words, bits)
        if self.flat != NULL:
            C.oef_copy(self.c, words, r.lanes)
            self.flat.encode(self.flat, r.lanes, words)
        return r

    def from_integer(self, number):
        cdef uint64_t[C.OEF_MAX_WORDS] words
        cdef Element r = new_element(self)
        write_words(words, C.oef_number_words(self.c), number)
        if not C.oef_from_number(self.c, r.lanes, words):
            raise ValueError("the number is not below the order of the field")
        return r

    def product(self, a, b, str algorithm):
        cdef Element r = new_element(self)
        if self.is_binary:
            raise ValueError("the named products are for odd p")
        self.c.coefficients.multiply(
            self.c, r.lanes, lanes_of(a, self), lanes_of(b, self), PRODUCT_ALGORITHMS[algorithm]
        )
        return r

    def inverse(self, a, str algorithm, str subfield):
        cdef Element r = new_element(self)
        cdef const C.oef_word *x = lanes_of(a, self)
        self.c.invert(self.c, r.lanes, x, INVERSE_ALGORITHMS[algorithm],
                      SUBFIELD_ALGORITHMS[subfield])
        return r

    cpdef frobenius(self, a, int power, str algorithm):
        if not 0 < power < self.c.degree:
            raise ValueError("the power must lie between 0 and the degree")
        cdef Element r = new_element(self)
        if self.is_binary:
            C.oef_frobenius_by(self.c, r.lanes, lanes_of(a, self), power, MAP_ALGORITHMS[algorithm])
        else:
            C.oef_frobenius(self.c, r.lanes, lanes_of(a, self), power)
        return r

    def norm(self, a):
        cdef Element r = new_element(self)
        C.oef_norm(self.c, r.lanes, lanes_of(a, self))
        return r

    def power(self, a, Exponent e not None):
        cdef Element r = new_element(self)
        C.oef_power(self.c, r.lanes, lanes_of(a, self), &e.c)
        return r

    def root(self, a, Exponent u):
        """By descent, or by Lee's algorithm with this exponent. None for a non-square."""
        cdef Element r = new_element(self)
        return r if C.oef_sqrt(self.c, r.lanes, lanes_of(a, self), exponent_or_null(u)) else None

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
        cdef uint64_t[LADDER_WORDS] words
        cdef const C.oef_word *difference = lanes_of(u, self)
        cdef const C.oef_word *constant = lanes_of(curve_constant, self)
        cdef int i
        if len(rungs) != 4 or bits > 64 * LADDER_WORDS:
            raise ValueError("malformed ladder")
        write_words(words, LADDER_WORDS, k)
        cdef bytearray room = pack(self, [*rungs])
        for i in range(2):
            state.x[i] = words_of(room) + 2 * i * self.c.words
            state.z[i] = state.x[i] + self.c.words
        with nogil:
            if self.is_binary:
                C.oef_lopez_dahab_ladder(self.c, &state, difference, constant, words, bits)
            else:
                C.oef_ladder(self.c, &state, difference, constant, words, bits)
        return tuple(unpack(self, room))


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
