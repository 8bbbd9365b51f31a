# Scalar multiplications that are recoded in C.

from libc.stdint cimport int64_t, uint8_t

# A call releases the GIL from this many steps (bits of the scalar, and the table's instructions)
# times words of an element, about 100 us. Below that, handing it over could cost more.
cdef size_t LONG_CALL = 4096


cdef bytes read_reduced(C.oef_scalar *scalar, k, order, size_t bits):
    """Modulo the order, if k has more than that many bits."""
    cdef bytes digits = read_scalar(scalar, k)
    if scalar.bits <= bits:
        return digits
    if order is None:
        raise ValueError("the scalar is too long for the kernel")
    return read_scalar(scalar, k % order)


@cython.final
cdef class Ring:
    """Z[phi] modulo phi^m - 1, whose norm is `order`. The fractions are over that."""

    cdef C.oef_ring c
    cdef object order
    cdef size_t order_bits
    cdef bytearray fractions

    def __cinit__(self, uint64_t q, int64_t t, order, list numerators not None):
        cdef int m = len(numerators), limbs = (order.bit_length() + 63) // 64, i
        self.order, self.order_bits = order, order.bit_length()
        if self.order_bits > C.OEF_MAX_EXPANDED_BITS or not 2 <= m <= C.OEF_MAX_RING_DEGREE:
            raise ValueError("the group is too large for the kernel")
        C.oef_ring_init(&self.c, q, t, m)
        self.fractions = bytearray(8 * m * (limbs + 1))
        for i in range(m):
            fraction = (numerators[i] % order << 64 * (limbs + 1)) // order
            write_words(words_of(self.fractions) + i * (limbs + 1), limbs + 1, fraction)
        self.c.fractions, self.c.limbs = words_of(self.fractions), limbs


cdef class Recoder:
    """What all recoders share. Each subclass holds its own C struct, and hands it to `adopt`."""

    cdef C.oef_recoder *c
    cdef CurveKernel curve
    cdef object law
    cdef C.oef_law c_law
    cdef object order  # that scalars of more than `most_bits` are reduced by, if any
    cdef size_t most_bits
    cdef size_t steps  # of a multiplication, beside those for the bits of the scalar
    cdef int shortcut  # the fact about a point that `recode` is told
    cdef list borrowed  # what `c` points into

    def __cinit__(self):
        if type(self) is Recoder:
            raise TypeError("a recoder is made by one of the subclasses")

    cdef int adopt(self, C.oef_recoder *c, Program table, bytes entries, law) except -1:
        self.c, self.curve, self.law, self.borrowed = c, table.curve, law, [table, entries]
        self.c_law, self.most_bits = read_law(self.curve, law), 2**31
        self.shortcut = TRACE_ZERO
        c.table, c.registers, c.entry = table.c, table.registers, <const uint32_t *><char *>entries
        self.steps = c.table.length
        return 0

    cdef bytes read(self, C.oef_scalar *scalar, k):
        """Fills in `scalar`, which stays valid as long as the result."""
        return read_reduced(scalar, k, self.order, self.most_bits)

    @cython.final
    cdef int run(self, k, C.oef_point *point, C.c_bool *trace_zero) except -1:
        """Replaces the affine point by k times it."""
        cdef C.oef_scalar scalar
        cdef C.oef_machine machine
        cdef C.oef_status status
        _digits = self.read(&scalar, k)
        start_machine(&machine, self.curve, self.c_law, self.c.registers + C.OEF_LOOP_REGISTERS)
        try:
            C.oef_machine_load(&machine, 0, point)
            if (scalar.bits + self.steps) * self.curve.field.c.words < LONG_CALL:
                status = C.oef_multiply(self.c, &machine, scalar, trace_zero)
            else:
                with Watch.over(&machine.poll, "Multiplying"), nogil:
                    status = C.oef_multiply(self.c, &machine, scalar, trace_zero)
            check(status)
            C.oef_affine_copy(self.curve.c, point, C.oef_register(&machine, 0))
            return 0
        finally:
            C.oef_machine_free(&machine)

    def __call__(self, k, point, known):
        """k * point, and what is now known of the point."""
        cdef int bits = BITS_OF_KNOWN[known]
        cdef C.c_bool is_zero = bits & self.shortcut
        cdef C.oef_affine_room P
        load_point(self.curve, &P.point, point)
        self.run(k, &P.point, &is_zero)
        product = read_point(self.curve, &P.point)
        return product, known if self.c.trace == NULL else KNOWN_BY_BITS[with_trace(bits, is_zero)]

    def instructions(self, k, bint trace_zero):
        """Those that come before any terms, and the register of k P if they compute that."""
        cdef C.oef_scalar scalar
        cdef C.oef_writer writer
        code = code_of(self.c.table)
        if self.c.write == NULL:
            has_trace = self.c.trace != NULL and not trace_zero
            return (code_of(self.c.trace.program) + code if has_trace else code), None
        _digits = self.read(&scalar, k)
        C.oef_writer_init(&writer)
        try:
            product = self.c.write(self.c, &writer, scalar, trace_zero)
            check(writer.status)
            return code + code_of(writer.program), None if product == C.OEF_NOTHING else product
        finally:
            C.oef_writer_free(&writer)

    def terms(self, k, bint trace_zero):
        """Those of recode.h, as (shifts, entry, rotation, negative). The last has no entry."""
        cdef C.oef_scalar scalar
        if self.c.recode == NULL:
            return []
        _digits = self.read(&scalar, k)
        cdef size_t capacity = self.c.capacity(self.c, scalar.bits)
        cdef bytearray room = bytearray(capacity * sizeof(C.oef_term))
        cdef C.oef_term *term = <C.oef_term *><char *>room
        self.c.recode(self.c, term, scalar, trace_zero)
        found = []
        while term.entry != C.OEF_END:
            found.append((term.shifts, term.entry, term.rotation, bool(term.negative)))
            term += 1
        return [*found, (term.shifts, None, 0, False)]


cdef bytes code_of(C.oef_program program):
    return (<char *>program.instructions)[:program.length * sizeof(C.oef_instruction)]


@cython.final
cdef class BinaryRecoder(Recoder):
    cdef C.oef_recoder own

    def __cinit__(self, Program table not None, bytes entries not None, law):
        C.oef_binary_recoder_init(&self.own)
        self.adopt(&self.own, table, entries, law)


@cython.final
cdef class BlockRecoder(Recoder):
    cdef C.oef_block_recoder own

    def __cinit__(self, Program table not None, bytes entries not None, law, int width):
        C.oef_block_recoder_init(&self.own, width)
        self.adopt(&self.own.base, table, entries, law)


@cython.final
cdef class NafRecoder(Recoder):
    cdef C.oef_naf_recoder own

    def __cinit__(self, Program table not None, bytes entries not None, law, int width):
        C.oef_naf_recoder_init(&self.own, width)
        self.adopt(&self.own.base, table, entries, law)


@cython.final
cdef class TauNafRecoder(Recoder):
    cdef C.oef_tau_recoder own
    cdef object reduce  # takes k to the x and y of x + y tau

    def __cinit__(self, Program table not None, bytes entries not None, law, int width,
                  bytes alphas not None, int t, reduce):
        C.oef_tau_recoder_init(
            &self.own, width, <const C.oef_tau_digit *><char *>alphas, t, table.curve.field.c.degree
        )
        self.adopt(&self.own.naf.base, table, entries, law)
        self.borrowed.append(alphas)
        self.reduce = reduce

    cdef bytes read(self, C.oef_scalar *scalar, k):
        """As tau_naf.h lays it out."""
        x, y = self.reduce(k)
        cdef size_t limbs = (max(x.bit_length(), y.bit_length()) + C.OEF_TAU_HEADROOM) // 64 + 1
        if limbs > C.OEF_TAU_MAX_LIMBS:
            raise ValueError("the scalar is not reduced")
        cdef bytes digits = (
            x.to_bytes(8 * limbs, "little", signed=True)
            + y.to_bytes(8 * limbs, "little", signed=True)
        )
        scalar.bytes, scalar.bits, scalar.negative = <const uint8_t *>digits, 128 * limbs, False
        return digits


@cython.final
cdef class CyclicRecoder(Recoder):
    cdef C.oef_cyclic_recoder own
    cdef char *covers

    def __cinit__(self, Program table not None, bytes entries not None, law, Program trace not None,
                  uint32_t trace_register, bytes patterns not None, Ring ring not None,
                  ColumnKernel optimal):
        cdef C.oef_poll poll
        cdef C.oef_status status
        cdef size_t stride = 0
        if ring.c.m > C.OEF_MAX_DEGREE:
            raise ValueError("the columns are too long for the kernel")
        C.oef_cyclic_recoder_init(&self.own, &ring.c, C.oef_trace(trace.c, trace_register),
                                  <const C.oef_pattern *><char *>patterns if patterns else NULL)
        self.adopt(&self.own.base, table, entries, law)
        self.borrowed += [trace, patterns, ring]
        self.order, self.most_bits = ring.order, ring.order_bits
        if optimal is not None:
            check(C.oef_columns_index(&optimal.c))
            with Watch.over(&poll, "Covering"), nogil:
                status = C.oef_all_covers(&optimal.c, &self.covers, &stride, &poll)
            check(status)
            C.oef_take_optimal_covers(&self.own, optimal.c.count, self.covers, stride)

    def __dealloc__(self):
        free(self.covers)


@cython.final
cdef class LookaheadRecoder(Recoder):
    cdef C.oef_lookahead_recoder own
    cdef C.oef_lookahead_tables tables

    def __cinit__(self, Program table not None, bytes entries not None, law, Program trace not None,
                  uint32_t trace_register, Ring ring not None, ColumnKernel columns not None):
        if not columns.c.m == ring.c.m <= C.OEF_LOOKAHEAD_DEGREE:
            raise ValueError("the columns are too long for the kernel")
        cdef const uint32_t *registers = <const uint32_t *><char *>entries
        check(C.oef_lookahead_tables_init(&self.tables, &columns.c, registers))
        C.oef_lookahead_recoder_init(&self.own, &ring.c, C.oef_trace(trace.c, trace_register),
                                     &self.tables)
        self.adopt(&self.own.base, table, entries, law)
        self.borrowed += [trace, ring]
        self.order, self.most_bits = ring.order, ring.order_bits

    def __dealloc__(self):
        C.oef_lookahead_tables_free(&self.tables)


@cython.final
cdef class FixedBaseRecoder(Recoder):
    """For scalars of that many bits, or for any if the order of the point divides `order`."""

    cdef C.oef_fixed_recoder own

    def __cinit__(self, CurveKernel curve not None, law, point, int width, size_t bits, order):
        cdef Machine machine = Machine(curve, law, 1, [point])
        cdef C.oef_status status
        if not 2 <= width <= 16 or (order is not None and order.bit_length() > bits):
            raise ValueError("malformed table")
        cdef size_t rows = bits // width + 1
        cdef bytearray table = bytearray((rows * 16 * curve.field.c.words << width - 1) + 64)
        cdef C.oef_word *multiples = <C.oef_word *>C.oef_align(<char *>table, 64)
        C.oef_fixed_recoder_init(&self.own, width, multiples)
        self.adopt(&self.own.base, Program(curve, b"", 1), b"", law)
        self.borrowed.append(table)
        self.order, self.most_bits = order, bits
        with Watch.over(&machine.c.poll, "Precomputing"), nogil:
            status = C.oef_tabulate(&machine.c, multiples, rows, width)
        check(status)
