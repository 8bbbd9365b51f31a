# Elements of a field's kernel.
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from libc.string cimport memset

# Element inherits its Python methods as a static type, because allocating instances of a Python
# subclass takes longer than a product.
from oefec.arithmetic.element import FieldElement


cdef extern from "Python.h":
    void *PyObject_Malloc(size_t)
    object PyObject_Init(PyObject *, PyTypeObject *)

cdef dict PRODUCT_ALGORITHMS = read_names(C.oef_product_algorithms)
cdef dict INVERSE_ALGORITHMS = read_names(C.oef_inverse_algorithms)
cdef dict SUBFIELD_ALGORITHMS = read_names(C.oef_subfield_algorithms)
cdef dict MAP_ALGORITHMS = read_names(C.oef_map_algorithms)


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

    def parent(self):
        return self.kernel.field

    def list(self):
        return FieldElement.list(self) if self.kernel.under_tower else self.coordinates()

    def __getitem__(self, index):
        return self.list()[index]

    def coordinates(self):
        cdef uint64_t[C.OEF_MAX_WORDS] words
        cdef int limbs = self.kernel.c.prime.limbs, i
        if self.kernel.is_binary:
            return [*unpack_bits(self.to_integer(), self.kernel.c.degree)]
        self.kernel.c.decode(self.kernel.c, words, self.lanes)
        return [read_words(words + i * limbs, limbs) for i in range(self.kernel.c.degree)]

    @property
    def raw(self):
        cdef uint64_t[C.OEF_MAX_WORDS] words
        if self.kernel.flat == NULL:
            return read_words(self.lanes, self.kernel.c.plain_words)
        if self.kernel.is_binary:
            self.kernel.flat.decode(self.kernel.flat, words, self.lanes)
            return read_words(words, self.kernel.c.plain_words)
        if self.kernel.under_tower:
            return self.kernel.field.backends.representation.raw_of(self.coordinates())
        return tuple(self.coordinates())

    def to_integer(self):
        cdef uint64_t[C.OEF_MAX_WORDS] words
        C.oef_to_number(self.kernel.c, words, self.lanes)
        return read_words(words, C.oef_number_words(self.kernel.c))

    def __add__(self, other):
        cdef Element b = operand(self, other)
        if b is None:
            return FieldElement.__add__(self, other)
        cdef Element r = new_element(self.kernel)
        self.kernel.c.add(self.kernel.c, r.lanes, self.lanes, b.lanes)
        return r

    def __sub__(self, other):
        cdef Element b = operand(self, other)
        if b is None:
            return FieldElement.__sub__(self, other)
        cdef Element r = new_element(self.kernel)
        self.kernel.c.sub(self.kernel.c, r.lanes, self.lanes, b.lanes)
        return r

    def __mul__(self, other):
        cdef Element b = operand(self, other)
        if b is None:
            return FieldElement.__mul__(self, other)
        cdef Element r = new_element(self.kernel)
        self.kernel.c.mul(self.kernel.c, r.lanes, self.lanes, b.lanes)
        return r

    def __truediv__(self, other):
        cdef Element b = operand(self, other)
        if b is None or not b:
            return FieldElement.__truediv__(self, other)
        cdef Element r = new_element(self.kernel)
        C.oef_invert(self.kernel.c, r.lanes, b.lanes)
        self.kernel.c.mul(self.kernel.c, r.lanes, self.lanes, r.lanes)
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
        cdef Element r
        if modulus is not None:
            return NotImplemented
        if type(exponent) is int and not is_counting():
            if exponent == 2:
                r = new_element(self.kernel)
                self.kernel.c.square(self.kernel.c, r.lanes, self.lanes)
                return r
            if exponent == -1:
                return self.inverse()
        return FieldElement.__pow__(self, exponent)

    def __neg__(self):
        if is_counting():
            return FieldElement.__neg__(self)
        cdef Element r = new_element(self.kernel)
        C.oef_neg(self.kernel.c, r.lanes, self.lanes)
        return r

    def __bool__(self):
        return not C.oef_is_zero(self.kernel.c, self.lanes)

    def __eq__(self, other):
        cdef Element b = as_element(self.kernel, other)
        if b is None:
            return FieldElement.__eq__(self, other)
        return C.oef_equal(self.kernel.c, self.lanes, b.lanes)

    def __ne__(self, other):
        cdef Element b = as_element(self.kernel, other)
        if b is None:
            return FieldElement.__ne__(self, other)
        return not C.oef_equal(self.kernel.c, self.lanes, b.lanes)

    def __lt__(self, other):
        return FieldElement.__lt__(self, other)

    def __le__(self, other):
        return FieldElement.__le__(self, other)

    def __hash__(self):
        return element_hash(self.kernel, self.lanes)

    def inverse(self, method="auto", *, subfield="auto"):
        if method != "auto" or subfield != "auto" or is_counting() or not self:
            return FieldElement.inverse(self, method, subfield=subfield)
        cdef Element r = new_element(self.kernel)
        C.oef_invert(self.kernel.c, r.lanes, self.lanes)
        return r

    def is_square(self):
        if self.kernel.is_binary or is_counting():
            return FieldElement.is_square(self)
        return C.oef_is_square(self.kernel.c, self.lanes)

    def sqrt(self, method="auto", *, exponentiation="auto", extend=False, all=False):
        cdef Element r
        cdef bint is_plain = method == "auto" == exponentiation and not all
        if is_plain and not self.kernel.is_binary and not is_counting():
            r = new_element(self.kernel)
            if C.oef_sqrt(self.kernel.c, r.lanes, self.lanes, NULL):
                return r
        return FieldElement.sqrt(
            self, method, exponentiation=exponentiation, extend=extend, all=all
        )

    def frobenius(self, i=1, method="auto"):
        if type(i) is not int or method != "auto" or is_counting():
            return FieldElement.frobenius(self, i, method)
        power = i % self.kernel.c.degree
        return self.kernel.frobenius(self, power, method) if power else self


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
    C.oef_copy(kernel.c, r.lanes, lanes)
    return r


cdef inline Element encoded(FieldKernel kernel, const uint64_t *coefficients):
    cdef Element r = new_element(kernel)
    kernel.c.encode(kernel.c, r.lanes, coefficients)
    return r


cdef inline bint belongs(value, FieldKernel kernel) noexcept:
    return type(value) is Element and (<Element>value).kernel is kernel


cdef inline const C.oef_word *lanes_of(value, FieldKernel kernel) except NULL:
    if not belongs(value, kernel):
        raise TypeError("the element belongs to another kernel")
    return (<Element>value).lanes


cdef Py_hash_t element_hash(FieldKernel kernel, const C.oef_word *lanes) except -1:
    cdef uint64_t[C.OEF_MAX_WORDS] number
    C.oef_to_number(kernel.c, number, lanes)
    if C.oef_number_is_constant(kernel.c, number):
        return hash(read_words(number, kernel.c.prime.limbs))
    return C.oef_number_hash(kernel.c, number)


cdef Element constant(FieldKernel kernel, integer):
    cdef uint64_t[C.OEF_MAX_WORDS] words
    memset(words, 0, kernel.c.plain_words * sizeof(uint64_t))
    write_residue(kernel, words, integer)
    return encoded(kernel, words)


cdef inline bint is_plain_integer(FieldKernel kernel, value) except -1:
    """For p = 2 a larger one is ambiguous."""
    return type(value) is int and not (kernel.is_binary and bit_length(value) > 1)


cdef inline Element as_element(FieldKernel kernel, value):
    """From an element of this kernel or an integer; None where the reference must take over."""
    if belongs(value, kernel):
        return <Element>value
    return constant(kernel, value) if is_plain_integer(kernel, value) else None


cdef inline Element operand(Element self, other):
    return None if is_counting() else as_element(self.kernel, other)


cdef Element read_element(FieldKernel kernel, value):
    """As `as_element`, and also from a list or a tuple of coefficients."""
    cdef uint64_t[C.OEF_MAX_WORDS] words
    cdef Py_ssize_t i
    if type(value) is not list and type(value) is not tuple:
        return as_element(kernel, value)
    if len(value) > kernel.c.degree or (kernel.under_tower and len(value) < kernel.c.degree):
        return None
    memset(words, 0, kernel.c.plain_words * sizeof(uint64_t))
    for i, coefficient in enumerate(value):
        if not is_plain_integer(kernel, coefficient):
            return None
        if kernel.is_binary:
            words[i >> 6] |= <uint64_t>bit_length(coefficient) << (i & 63)
        else:
            write_residue(kernel, words + i * kernel.c.prime.limbs, coefficient)
    return encoded(kernel, words)
