# Timings taken around loops in C. Each returns the seconds and the results, to be checked.
from time import perf_counter

TIMED_OPERATIONS = (  # in the order of oef_timed_operation
    "add", "sub", "mul", "sqr", "mul_pair", "sqr_pair", "frobenius", "inv", "inv_pair"
)


def time_field(FieldKernel kernel not None, str operation, list a, list b, size_t rounds):
    if len(a) != len(b) or len(a) % 2:
        raise ValueError("the operands come in two lists of one even length")
    cdef int code = TIMED_OPERATIONS.index(operation)
    cdef bytearray left = pack(kernel, a), right = pack(kernel, b), results = bytearray(len(left))
    start = perf_counter()
    C.oef_repeat_field(&kernel.c, <C.oef_timed_operation>code, words_of(results), words_of(left),
                       words_of(right), len(a), rounds)
    return perf_counter() - start, unpack(kernel, results)


def time_subfield_inverse(uint64_t p, list residues not None, size_t rounds):
    cdef Py_ssize_t count = len(residues), i
    cdef bytearray buffer = bytearray(2 * count * sizeof(uint64_t))
    cdef uint64_t *words = words_of(buffer)
    for i in range(count):
        words[i] = residues[i]
    start = perf_counter()
    C.oef_repeat_subfield_inverse(p, words + count, words, count, rounds)
    return perf_counter() - start, [words[count + i] for i in range(count)]


cdef list read_points(CurveKernel curve, C.oef_machine *machine, size_t count):
    return [read_point(curve, machine.registers + i) for i in range(count)]


def time_program(Program setup not None, Program body not None, str coordinates, list points,
                 size_t rounds):
    """The points fill the first registers, and every register is returned."""
    if body.curve is not setup.curve or not len(points) <= setup.registers == body.registers:
        raise ValueError("the programs must share a curve and a register file")
    cdef C.oef_machine machine
    cdef size_t i
    start_machine(&machine, body.curve, coordinates, body.registers)
    try:
        for i in range(<size_t>len(points)):
            load_point(body.curve, machine.registers + i, points[i])
        C.oef_machine_run(&machine, setup.c)
        start = perf_counter()
        for i in range(rounds):
            C.oef_machine_run(&machine, body.c)
        seconds = perf_counter() - start
        return seconds, read_points(body.curve, &machine, body.registers)
    finally:
        C.oef_machine_free(&machine)


def time_multiply(Recoder recoder not None, list scalars not None, list points not None):
    """For points of trace zero, recoding and the final inversion included."""
    cdef Py_ssize_t count = len(scalars), i
    if len(points) != count:
        raise ValueError("one point is needed for each scalar")
    cdef bytearray buffer = bytearray(count * sizeof(C.oef_scalar))
    cdef C.oef_scalar *k = <C.oef_scalar *><char *>buffer
    _digits = [recoder.read(k + i, scalars[i]) for i in range(count)]
    cdef const C.oef_curve *E = &recoder.curve.c
    cdef C.c_bool trace_zero = True
    cdef C.oef_machine store, machine
    start_machine(&store, recoder.curve, "affine", count)
    try:
        for i in range(count):
            load_point(recoder.curve, store.registers + i, points[i])
        recoder.start(&machine)
        try:
            start = perf_counter()
            for i in range(count):
                C.oef_point_copy(E, machine.registers, store.registers + i)
                check(C.oef_multiply(&recoder.c, &machine, k[i], &trace_zero))
                C.oef_point_copy(E, store.registers + i, machine.registers)
            seconds = perf_counter() - start
        finally:
            C.oef_machine_free(&machine)
        return seconds, read_points(recoder.curve, &store, count)
    finally:
        C.oef_machine_free(&store)
