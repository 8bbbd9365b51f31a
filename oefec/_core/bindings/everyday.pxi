# The everyday calls on one point or element, with no Python in between.
#
# Each `plain_` function takes the plain case of one Python method, and returns None for any other.
# The method then does the work, and so it alone words the refusals, takes further spellings, and
# counts.
from libc.string cimport memcmp

from os import urandom
from random import Random


cdef inline CurveKernel kernel_of_point(value):
    """None for anything but a point that has one."""
    if not isinstance(value, RawPoint) or (<RawPoint>value).engine is None:
        return None
    return (<RawPoint>value).engine.kernel


cdef inline bint is_on(value, RawEngine engine) except -1:
    """Whether it is a point of an equal curve, in the words of the same field."""
    cdef CurveKernel own = kernel_of_point(value), curve = engine.kernel
    if own is None:
        return False
    if not ((<RawPoint>value).engine.form is engine.form or value.engine.form == engine.form):
        return False
    return own is curve or (own.field is curve.field and own.invariants == curve.invariants)


cdef inline CurveKernel kernel_of_coordinates(RawEngine engine):
    """None also if the coordinates that users give are not the kernel's."""
    return engine.kernel if engine.form is None else None


cdef inline bint is_zero_integer(value) except -1:
    return type(value) is int and bit_length(value) == 0


cdef int facts_within(RawEngine engine, RawPoint P) except -1:
    """What is known of a point of an equal curve, which may have another subgroup."""
    if P.engine is engine or (
        (<object>P.engine).orders.known_subgroup_order
        == (<object>engine).orders.known_subgroup_order
    ):
        return P.facts
    return P.facts & (TRACE_ZERO | TRACE_NOT_ZERO)


cdef object signed_sum(point, other, bint subtracts):
    cdef C.oef_affine_room left, right
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None:
        return None
    if not is_on(other, (<RawPoint>point).engine):
        return point if is_zero_integer(other) else None
    cdef RawPoint P = <RawPoint>point, Q = <RawPoint>other
    P.load(&left.point)
    Q.load(&right.point)
    if subtracts:
        C.oef_conjugate_point(curve.c, &right.point, &right.point, 0, True, C.OEF_BY_RULE)
    C.oef_affine_add(curve.c, &left.point, &left.point, &right.point)
    return stored_point(P.engine, &left.point, known_of_sum(P.facts, facts_within(P.engine, Q)))


cdef object plain_sum(point, other, _):
    return signed_sum(point, other, False)


cdef object plain_difference(point, other, _):
    return signed_sum(point, other, True)


cdef RawPoint conjugate_of(RawPoint P, int power, bint negative):
    """phi^power P, negated if asked, on a curve that has a kernel."""
    cdef C.oef_affine_room image
    P.load(&image.point)
    C.oef_conjugate_point(
        P.engine.kernel.c, &image.point, &image.point, power, negative, C.OEF_BY_RULE
    )
    return stored_point(P.engine, &image.point, P.facts)


cdef object plain_negative(point, _, __):
    return None if kernel_of_point(point) is None else conjugate_of(<RawPoint>point, 0, True)


cdef object plain_frobenius(point, power, _):
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None or type(power) is not int:
        return None
    degree = curve.field.c.degree // curve.c.subfield_degree
    return conjugate_of(<RawPoint>point, power % degree, False)


cdef object plain_equality(point, other, _):
    cdef C.oef_affine_room left, right
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None:
        return None
    if is_on(other, (<RawPoint>point).engine):
        (<RawPoint>other).load(&right.point)
    elif is_zero_integer(other):
        right.point.kind = C.OEF_INFINITY
    else:
        return None
    (<RawPoint>point).load(&left.point)
    if left.point.kind == C.OEF_INFINITY or right.point.kind == C.OEF_INFINITY:
        return left.point.kind == right.point.kind
    return not memcmp(
        C.oef_abscissa(&left.point), C.oef_abscissa(&right.point), affine_bytes(curve)
    )


cdef object plain_hash(point, _, __):
    cdef C.oef_affine_room P
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None:
        return None
    (<RawPoint>point).load(&P.point)
    if P.point.kind == C.OEF_INFINITY:
        return 0
    return hash((  # a hash is its own hash
        element_hash(curve.field, C.oef_abscissa(&P.point)),
        element_hash(curve.field, C.oef_ordinate(curve.c, &P.point)),
    ))


cdef object plain_encoding(point, compressed, _):
    cdef C.oef_affine_room P
    cdef uint8_t[C.OEF_MAX_ENCODED] data
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None or not (compressed is None or type(compressed) is bool):
        return None
    (<RawPoint>point).load(&P.point)
    cdef size_t size = curve.field.encoded_size
    return (<char *>data)[:C.oef_encode_point(curve.c, data, &P.point, size, compressed is True)]


cdef object plain_decoding(curve, data, _):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    if engine.kernel is None or not (type(data) is bytes or type(data) is bytearray):
        return None
    cdef size_t size = engine.kernel.field.encoded_size
    if not C.oef_decode_point(engine.kernel.c, &P.point, data, len(data), size):
        return None
    return stored_point(engine, &P.point, BOTH_HOLD if P.point.kind == C.OEF_INFINITY else 0)


cdef bint read_into(C.oef_word *target, FieldKernel field, value) except -1:
    cdef Element a = read_element(field, value)
    if a is not None:
        C.oef_copy(field.c, target, a.lanes)
    return a is not None


cdef object plain_lift(curve, abscissa, _):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    cdef CurveKernel kernel = kernel_of_coordinates(engine)
    cdef C.oef_word *x = C.oef_abscissa(&P.point)
    if kernel is None or not read_into(x, kernel.field, abscissa):
        return None
    if not C.oef_curve_lift(kernel.c, C.oef_ordinate(kernel.c, &P.point), x, NULL):
        return None
    P.point.kind = C.OEF_AFFINE
    return stored_point(engine, &P.point, 0)


cdef object plain_point(curve, first, second):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    cdef CurveKernel kernel = kernel_of_coordinates(engine)
    if kernel is None:
        return None
    if second is None and is_zero_integer(first):
        return new_point(engine, BOTH_HOLD)
    if second is None and type(first) is tuple and len(<tuple>first) == 2:
        first, second = <tuple>first
    cdef C.oef_word *x = C.oef_abscissa(&P.point)
    cdef C.oef_word *y = C.oef_ordinate(kernel.c, &P.point)
    if not (read_into(x, kernel.field, first) and read_into(y, kernel.field, second)):
        return None
    P.point.kind = C.OEF_AFFINE
    return stored_point(engine, &P.point, 0) if C.oef_curve_contains(kernel.c, x, y) else None


def system_bits(int bits):
    """As `SystemRandom` has them, for whole bytes."""
    return int.from_bytes(urandom(bits // 8), "little")


cdef object plain_random_point(curve, rng, _):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    if engine.kernel is None or not (rng is None or isinstance(rng, Random)):
        return None
    cdef int order_bits = engine.kernel.field.order_bits
    if order_bits <= 3:  # the curve may have no point but infinity
        return None
    getrandbits = system_bits if rng is None else rng.getrandbits
    engine.kernel.draw_into(&P.point, getrandbits, (order_bits // 64 + 2) * 64, None)  # drawn_bits
    return stored_point(engine, &P.point, 0)


cdef object plain_element(field, value, _):
    kernel = field.backends.kernel
    if type(kernel) is not FieldKernel or (<FieldKernel>kernel).field is not field:
        return None
    return read_element(<FieldKernel>kernel, value)


# Each with the number of arguments that it reads. A call with more is no plain case.
cdef dict PLAIN_CASES = {
    "P + Q": (<size_t>plain_sum, 1),
    "P - Q": (<size_t>plain_difference, 1),
    "-P": (<size_t>plain_negative, 0),
    "P.frobenius(i)": (<size_t>plain_frobenius, 1),
    "P == Q": (<size_t>plain_equality, 1),
    "hash(P)": (<size_t>plain_hash, 0),
    "P.to_bytes(compressed)": (<size_t>plain_encoding, 1),
    "E.from_bytes(encoded)": (<size_t>plain_decoding, 1),
    "E.lift_x(x)": (<size_t>plain_lift, 1),
    "E.random_point(rng)": (<size_t>plain_random_point, 1),
    "E(x, y)": (<size_t>plain_point, 2),
    "F(value)": (<size_t>plain_element, 1),
}


def compiled(str call not None):
    """A decorator that puts the plain case of that call in front of a method."""
    address, arguments = PLAIN_CASES[call]
    return lambda general: compiled_method(general, <plain_case><size_t>address, arguments)
