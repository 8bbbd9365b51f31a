# Arrays of elements, stored as field/arrays.h says.
from cpython.buffer cimport (
    PyBUF_RECORDS_RO, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer
)
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int64_t, uint8_t

cdef enum Work:
    ADD, SUB, MUL, INVERT, FROBENIUS, ENCODE, DECODE, POWER

cdef dict COMBINATIONS = {"add": ADD, "sub": SUB, "mul": MUL}
cdef enum:
    ELEMENTS_AT_ONCE = 4096  # a multiple of any lanes
    QUICK_WORDS = 65536  # up to here, quick work keeps the GIL and answers no signal


cdef struct Task:
    Work work
    const C.oef_field *F
    C.oef_word *r
    const C.oef_word *a
    const C.oef_word *b
    bint a_repeats, b_repeats  # its one block stands for all
    uint64_t *plain
    const C.oef_exponent *exponent
    int power
    bint is_signed


cdef void combine_part(const Task *t, size_t at, size_t blocks) noexcept nogil:
    cdef const C.oef_block_kernel *kernel = t.F.blocks
    cdef size_t run = 1 if t.a_repeats or t.b_repeats else blocks, end = at + blocks * kernel.words
    cdef const C.oef_word *a
    cdef const C.oef_word *b
    while at < end:
        a, b = t.a if t.a_repeats else t.a + at, t.b if t.b_repeats else t.b + at
        if t.work == MUL:
            kernel.mul(t.F, t.r + at, a, b, NULL, run)
        else:
            (kernel.add if t.work == ADD else kernel.sub)(t.F, t.r + at, a, b, run)
        at += run * kernel.words


cdef void raise_one_by_one(Task *t, size_t at, size_t count) noexcept nogil:
    """The elements of one block."""
    cdef C.oef_word[C.OEF_MOST_SCATTERED] elements
    cdef size_t i
    C.oef_array_scatter(t.F, elements, t.F.words, count, t.a + at)
    for i in range(count):
        C.oef_power(t.F, elements + i * t.F.words, elements + i * t.F.words, t.exponent)
    C.oef_array_gather(t.F, t.r + at, elements, t.F.words, count)


cdef void take_part(Task *t, size_t first, size_t count) noexcept nogil:
    cdef size_t words = t.F.blocks.words, at = C.oef_blocks_for(t.F, first) * words
    cdef size_t blocks = C.oef_blocks_for(t.F, count), i
    cdef C.oef_rounding outer
    C.oef_round_to_nearest(&outer)
    if t.work <= MUL:
        combine_part(t, at, blocks)
    elif t.work == INVERT:
        C.oef_invert_blocks(t.F, t.r + at, t.a + at, blocks)
    elif t.work == FROBENIUS:
        for i in range(blocks):
            C.oef_block_frobenius(t.F, t.r + at + i * words, t.a + at + i * words, t.power)
    elif t.work == ENCODE:
        C.oef_array_encode(t.F, t.r + at, t.plain + first * t.F.plain_words, t.is_signed, count)
    elif t.work == DECODE:
        C.oef_array_decode(t.F, t.plain + first * t.F.plain_words, t.a + at, count)
    else:
        raise_one_by_one(t, at, count)
    C.oef_restore_rounding(&outer)


cdef int run_task(Task *t, size_t count) except -1:
    cdef size_t size = t.F.blocks.lanes if t.work == POWER else ELEMENTS_AT_ONCE, first = 0
    cdef C.oef_poll poll
    if t.work < POWER and count * t.F.words <= QUICK_WORDS:
        take_part(t, 0, count)
        return 0
    with Watch.over(&poll, "Computing"), nogil:
        while first < count and not C.oef_should_stop(&poll, 1, 1):
            take_part(t, first, min(size, count - first))
            first += size
    return 0


cdef Blocks new_blocks(FieldKernel kernel, Py_ssize_t count):
    """With nothing in them yet."""
    cdef Blocks r = Blocks.__new__(Blocks)
    cdef size_t blocks = C.oef_blocks_for(kernel.c, count)
    if not blocks >> 48:
        r.memory = PyMem_RawMalloc(8 * blocks * kernel.c.blocks.words + 64)
    if r.memory == NULL:
        raise MemoryError
    r.kernel, r.count, r.words = kernel, count, <C.oef_word *>C.oef_align(r.memory, 64)
    return r


@cython.final
cdef class Blocks:
    """They do not change once they are filled."""

    cdef FieldKernel kernel
    cdef Py_ssize_t count
    cdef C.oef_word *words
    cdef void *memory

    def __init__(self):
        raise TypeError("blocks are made by their static methods")

    def __dealloc__(self):
        PyMem_RawFree(self.memory)

    def __len__(self):
        return self.count

    cdef Task task(self, Work work, Blocks r) noexcept:
        cdef Task t
        memset(&t, 0, sizeof(Task))
        t.work, t.F, t.a, t.r = work, self.kernel.c, self.words, r.words
        return t

    @staticmethod
    def of(FieldKernel kernel not None, list elements not None):
        cdef Blocks r = new_blocks(kernel, len(elements))
        cdef bytearray packed = pack(kernel, elements)
        C.oef_array_gather(kernel.c, r.words, words_of(packed), kernel.c.words, r.count)
        return r

    def elements(self, Py_ssize_t start, Py_ssize_t stop):
        cdef const C.oef_field *F = self.kernel.c
        cdef C.oef_word[C.OEF_MOST_SCATTERED] room
        cdef Py_ssize_t lanes = F.blocks.lanes, i
        cdef list found = []
        if not 0 <= start <= stop <= self.count:
            raise IndexError(start)
        for i in range(start, stop):
            if i == start or i % lanes == 0:
                C.oef_array_scatter(F, room, F.words, lanes,
                                    self.words + i // lanes * F.blocks.words)
            found.append(copy_element(self.kernel, room + i % lanes * F.words))
        return found

    @staticmethod
    def of_coordinate(FieldKernel kernel not None, rows_in points, bint is_y):
        """From packed points, of which none is infinity."""
        cdef Blocks r = new_blocks(kernel, points.shape[0])
        cdef Py_ssize_t words = kernel.c.words
        step_of(points, r.count, 2 * words)
        C.oef_array_gather(kernel.c, r.words, &points[0, 0] + is_y * words, 2 * words, r.count)
        return r

    def write_coordinate(self, rows_out points, bint is_y):
        cdef Py_ssize_t words = self.kernel.c.words
        if points.shape[0] != self.count or points.shape[1] != 2 * words:
            raise ValueError("malformed array")
        C.oef_array_scatter(self.kernel.c, &points[0, 0] + is_y * words, 2 * words, self.count,
                            self.words)

    @staticmethod
    def of_integers(FieldKernel kernel not None, coefficients):
        """From a NumPy array of integers with a row for each element. None unless p is odd and of
        one word, and each row is m adjacent integers of 64 bits."""
        if kernel.is_binary or kernel.c.prime.limbs > 1:
            return None
        cdef Blocks r = new_blocks(kernel, len(coefficients))
        return r if r.code(ENCODE, 0, coefficients) else None

    @staticmethod
    def of_parts(FieldKernel kernel not None, Py_ssize_t count, parts):
        """From NumPy arrays of plain coefficients. All but the last fill their blocks."""
        cdef Blocks r = new_blocks(kernel, count)
        cdef Py_ssize_t start = 0
        for part in parts:
            if not r.code(ENCODE, start, part):
                raise ValueError("malformed array")
            start += len(part)
        if start != count:
            raise ValueError("malformed array")
        return r

    def decode(self, Py_ssize_t start, coefficients):
        """Fills them in, from an element that begins a block."""
        if not self.code(DECODE, start, coefficients):
            raise ValueError("malformed array")

    cdef bint code(self, Work work, Py_ssize_t start, coefficients) except -1:
        """False, with nothing done, if they do not have the right shape and type."""
        cdef Task t = self.task(work, self)
        cdef Py_buffer view
        PyObject_GetBuffer(coefficients, &view, PyBUF_RECORDS_RO)
        try:
            if not (
                1 <= view.ndim <= 2 and view.itemsize == 8 and PyBuffer_IsContiguous(&view, b"C")
                and view.format[0] in b"lqLQ" and (work == ENCODE or not view.readonly)
                and (view.shape[1] if view.ndim == 2 else 1) == t.F.plain_words
                and 0 <= start <= self.count - view.shape[0] and start % t.F.blocks.lanes == 0
            ):
                return False
            t.plain, t.is_signed = <uint64_t *>view.buf, view.format[0] in b"lq"
            t.a = t.r = self.words + start // t.F.blocks.lanes * t.F.blocks.words
            run_task(&t, view.shape[0])
            return True
        finally:
            PyBuffer_Release(&view)

    @staticmethod
    def joined(FieldKernel kernel not None, list parts not None):
        cdef Blocks part, r = new_blocks(kernel, sum([len(each) for each in parts]))
        cdef Py_ssize_t start = 0
        for part in parts:
            if part is None or part.kernel is not kernel:
                raise ValueError("malformed array")
            C.oef_array_copy(kernel.c, r.words, start, part.words, 0, part.count)
            start += part.count
        C.oef_array_pad(kernel.c, r.words, r.count)
        return r

    def between(self, Py_ssize_t start, Py_ssize_t stop):
        if not 0 <= start <= stop <= self.count:
            raise IndexError(start)
        cdef Blocks r = new_blocks(self.kernel, stop - start)
        C.oef_array_copy(self.kernel.c, r.words, 0, self.words, start, r.count)
        C.oef_array_pad(self.kernel.c, r.words, r.count)
        return r

    def picked(self, const int64_t[::1] indices):
        """A negative index counts from the end."""
        cdef Blocks r = new_blocks(self.kernel, indices.shape[0])
        cdef Py_ssize_t i, index
        for i in range(r.count):
            index = indices[i] + (self.count if indices[i] < 0 else 0)
            if not 0 <= index < self.count:
                raise IndexError(f"index {indices[i]} is out of range for {self.count} items")
            C.oef_array_copy(self.kernel.c, r.words, i, self.words, index, 1)
        C.oef_array_pad(self.kernel.c, r.words, r.count)
        return r

    def zeros(self):
        """A byte for each element."""
        cdef bytearray flags = bytearray(self.count)
        C.oef_array_zeros(self.kernel.c, <uint8_t *><char *>flags, self.words, self.count)
        return flags

    def combine(self, str operation, Blocks other not None):
        """By "add", "sub" or "mul". A single element stands for all."""
        cdef Blocks r = new_blocks(self.kernel, other.count if self.count == 1 else self.count)
        cdef Task t = self.task(COMBINATIONS[operation], r)
        if other.kernel is not self.kernel or other.count not in (1, r.count):
            raise ValueError("malformed array")
        t.b, t.a_repeats, t.b_repeats = other.words, self.count == 1, other.count == 1
        run_task(&t, r.count)
        return r

    def inverses(self):
        """None of them is zero."""
        cdef Blocks r = new_blocks(self.kernel, self.count)
        cdef Task t = self.task(INVERT, r)
        run_task(&t, r.count)
        return r

    def frobenius(self, int power):
        if not 0 <= power < self.kernel.c.degree:
            raise ValueError("the power must lie below the degree")
        cdef Blocks r = new_blocks(self.kernel, self.count)
        cdef Task t = self.task(FROBENIUS, r)
        t.power = power
        run_task(&t, r.count)
        return r

    def power(self, Exponent e not None):
        cdef Blocks r = new_blocks(self.kernel, self.count)
        cdef Task t = self.task(POWER, r)
        t.exponent = &e.c
        run_task(&t, r.count)
        return r
