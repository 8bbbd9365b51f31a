# Timings taken around loops in C. Each returns the seconds and the results, to be checked.
from time import perf_counter

cdef dict TIMED_OPERATIONS = read_names(C.oef_timed_operations)


def time_field(FieldKernel kernel not None, str operation, list a, list b, size_t rounds,
               str method=None):
    if len(a) != len(b) or len(a) % 2:
        raise ValueError("the operands come in two lists of one even length")
    cdef int code = TIMED_OPERATIONS[operation], by = INVERSE_ALGORITHMS[method or "itoh-tsujii"]
    cdef bytearray left = pack(kernel, a), right = pack(kernel, b), results = bytearray(len(left))
    start = perf_counter()
    C.oef_repeat_field(kernel.c, code, by, words_of(results),
                       words_of(left), words_of(right), len(a), rounds)
    return perf_counter() - start, unpack(kernel, results)


def time_multipliers(size_t steps):
    """The kind of each of the CPU's multipliers, and its seconds for one product."""
    cdef C.oef_multiplier[C.OEF_MOST_MULTIPLIERS] multipliers
    cdef C.oef_multiplier *each
    found = []
    for i in range(C.oef_list_multipliers(multipliers)):
        each = &multipliers[i]
        start = perf_counter()
        each.run(steps)
        seconds = perf_counter() - start
        found.append((each.kind.decode(), seconds / (steps * each.products)))
    return found


def time_blocks(FieldKernel kernel not None, str operation, list a, list b, size_t rounds):
    """The same for "add", "mul" or "sqr" on blocks."""
    cdef Blocks left = Blocks.of(kernel, a), right = Blocks.of(kernel, b), r = Blocks.of(kernel, a)
    cdef Task t = left.task(COMBINATIONS.get(operation, MUL), r)
    cdef size_t blocks = C.oef_blocks_for(t.F, len(a)), words = t.F.blocks.words, i, _round
    cdef bint is_square = operation == "sqr"
    if len(a) != len(b):
        raise ValueError("the operands come in two lists of one length")
    t.b, start = right.words, perf_counter()
    for _round in range(rounds):
        if is_square:
            for i in range(blocks):
                t.F.blocks.square(t.F, t.r + i * words, t.a + i * words, NULL)
        else:
            combine_part(&t, 0, blocks)
    return perf_counter() - start, r.elements(0, len(a))


def time_subfield(FieldKernel kernel not None, list residues not None):
    """Inversions in GF(p), of integers in (0, p) for odd p."""
    cdef Py_ssize_t limbs = kernel.c.prime.limbs, count = len(residues), i
    if kernel.is_binary or not all([0 < a < kernel.p for a in residues]):
        raise ValueError("the residues must lie between 0 and an odd p")
    # A long residue is stored times R, as that of one is.
    radix = read_words(kernel.c.one, limbs) if limbs > 1 else 1
    cdef bytearray buffer = bytearray(8 * limbs * count)
    cdef uint64_t *words = words_of(buffer)
    for i in range(count):
        write_words(words + i * limbs, limbs, residues[i] * radix % kernel.p)
    start = perf_counter()
    C.oef_repeat_subfield(kernel.c, words, count)
    seconds, scale = perf_counter() - start, pow(radix, -1, kernel.p)
    return seconds, [read_words(words + i * limbs, limbs) * scale % kernel.p for i in range(count)]


def time_powers(FieldKernel kernel not None, list bases not None, list exponents not None):
    cdef bytearray buffer = pack(kernel, bases)
    cdef C.oef_word *a = words_of(buffer)
    cdef Exponent e
    if len(exponents) != len(bases) or None in exponents:
        raise ValueError("one exponent is needed for each base")
    start = perf_counter()
    for e in exponents:
        C.oef_power(kernel.c, a, a, &e.c)
        a += kernel.c.words
    return perf_counter() - start, unpack(kernel, buffer)


def time_program(Program setup not None, Program body not None, law, list points, size_t rounds):
    """The points fill the first registers, and every register is returned."""
    if body.curve is not setup.curve or setup.registers != body.registers:
        raise ValueError("the programs must share a curve and a register file")
    cdef Machine machine = Machine(body.curve, law, body.registers, points)
    C.oef_machine_run(&machine.c, setup.c)
    start = perf_counter()
    for _ in range(rounds):
        C.oef_machine_run(&machine.c, body.c)
    return perf_counter() - start, machine.points(body.registers)


def time_plans(CurveKernel curve not None, list plans not None, law, list points not None):
    """A plan is a program on this curve and the register of its result. There is one a point."""
    cdef Program program
    cdef uint32_t result, registers = max([(<Program?>plan[0]).registers for plan in plans])
    cdef Machine store = Machine(curve, law, len(plans), points)
    cdef Machine machine = Machine(curve, law, registers, [])
    cdef size_t i = 0
    start = perf_counter()
    for program, result in plans:
        machine.run(program, result, store.point(i))
        i += 1
    return perf_counter() - start, store.points(len(plans))


def time_multiply(Recoder recoder not None, list scalars not None, list points not None):
    """For points of trace zero, recoding and the final inversion included."""
    cdef Py_ssize_t count = len(scalars), i
    cdef Scalars k = Scalars(count)
    k.borrowed = [recoder.read(k.c + i, scalars[i]) for i in range(count)]
    cdef CurveKernel curve = recoder.curve
    cdef C.c_bool trace_zero = True
    cdef Machine store = Machine(curve, recoder.law, count, points)
    cdef Machine machine = Machine(
        curve, recoder.law, recoder.c.registers + C.OEF_LOOP_REGISTERS, []
    )
    start = perf_counter()
    for i in range(count):
        C.oef_affine_copy(curve.c, machine.point(0), store.point(i))
        check(C.oef_multiply(recoder.c, &machine.c, k.c[i], &trace_zero))
        C.oef_affine_copy(curve.c, store.point(i), machine.point(0))
    return perf_counter() - start, store.points(count)


def time_recoding(Recoder recoder not None, list scalars not None):
    """That part of `time_multiply`, for a recoder of terms. Returns how many each scalar has."""
    cdef Py_ssize_t count = len(scalars), i
    cdef Scalars k = Scalars(count)
    if recoder.c.recode == NULL:
        raise ValueError("this recoder lists no terms")
    k.borrowed = [recoder.read(k.c + i, scalars[i]) for i in range(count)]
    cdef size_t capacity = max([recoder.c.capacity(recoder.c, k.c[i].bits) for i in range(count)])
    cdef bytearray room = bytearray(capacity * sizeof(C.oef_term)), found = bytearray(8 * count)
    cdef uint64_t *lengths = words_of(found)
    start = perf_counter()
    for i in range(count):
        lengths[i] = recoder.c.recode(recoder.c, <C.oef_term *><char *>room, k.c[i], True)
    return perf_counter() - start, [lengths[i] - 1 for i in range(count)]


def time_base_points(Program cofactor not None, uint32_t result, law, list abscissas, Exponent u):
    """Lee's Algorithm 2 on each x in turn. Returns the points of those that gave one."""
    cdef CurveKernel curve = cofactor.curve
    cdef bytearray buffer = pack(curve.field, abscissas)
    cdef const C.oef_word *x = words_of(buffer)
    cdef size_t count = len(abscissas), found = 0
    cdef Machine store = Machine(curve, law, count, [])
    cdef Machine machine = Machine(curve, law, cofactor.registers, [])
    cdef C.oef_point *point
    start = perf_counter()
    for _ in range(count):
        point = store.point(found)
        if C.oef_curve_lift(curve.c, C.oef_ordinate(curve.c, point), x, exponent_or_null(u)):
            C.oef_copy(curve.c.field, C.oef_abscissa(point), x)
            point.kind = C.OEF_AFFINE
            machine.run(cofactor, result, point)
            found += point.kind != C.OEF_INFINITY
        x += curve.c.field.words
    return perf_counter() - start, store.points(found)
