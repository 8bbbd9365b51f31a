# The everyday calls on one point or element, with no Python in between.
#
# Each function here takes the plain case of one Python method. It is given the method's `self` and
# its other arguments, and returns None for any other case. The method then does the work, and so it
# alone words the refusals, takes further spellings, and counts.
from libc.string cimport memcmp

from functools import wraps
from os import urandom
from random import Random

ctypedef object (*plain_case)(object, tuple)


def compiled(str call not None):
    """A decorator that puts the plain case of that call in front of a method."""
    cdef plain_case attempt = <plain_case><size_t>PLAIN_CASES[call]

    def decorate(general):
        code = general.__code__
        first_name = code.co_varnames[1] if code.co_argcount > 1 else None

        def method(self, /, *given, **named):
            result = None
            if is_counting():
                pass
            elif not named:
                result = attempt(self, given)
            elif not given and len(named) == 1 and first_name in named:
                result = attempt(self, (named[first_name],))
            return general(self, *given, **named) if result is None else result

        return wraps(general)(method)

    return decorate


cdef inline CurveKernel kernel_of_point(value):
    """None for anything but a point that has one."""
    if not isinstance(value, RawPoint) or (<RawPoint>value).engine is None:
        return None
    return (<RawPoint>value).engine.kernel


cdef inline bint is_on(value, CurveKernel curve) except -1:
    """Whether it is a point of an equal curve, in the words of the same field."""
    cdef CurveKernel own = kernel_of_point(value)
    return own is curve or (
        own is not None and own.field is curve.field and own.invariants == curve.invariants
    )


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


cdef object signed_sum(point, tuple given, bint subtracts):
    cdef C.oef_affine_room left, right
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None or len(given) != 1:
        return None
    if not is_on(given[0], curve):
        return point if is_zero_integer(given[0]) else None
    cdef RawPoint P = <RawPoint>point, Q = <RawPoint>given[0]
    P.load(&left.point)
    Q.load(&right.point)
    if subtracts:
        C.oef_conjugate_point(curve.c, &right.point, &right.point, 0, True, C.OEF_BY_RULE)
    C.oef_affine_add(curve.c, &left.point, &left.point, &right.point)
    return stored_point(P.engine, &left.point, known_of_sum(P.facts, facts_within(P.engine, Q)))


cdef object plain_sum(point, tuple given):
    return signed_sum(point, given, False)


cdef object plain_difference(point, tuple given):
    return signed_sum(point, given, True)


cdef RawPoint conjugate_of(RawPoint P, int power, bint negative):
    """phi^power P, negated if asked, on a curve that has a kernel."""
    cdef C.oef_affine_room image
    P.load(&image.point)
    C.oef_conjugate_point(
        P.engine.kernel.c, &image.point, &image.point, power, negative, C.OEF_BY_RULE
    )
    return stored_point(P.engine, &image.point, P.facts)


cdef object plain_negative(point, tuple given):
    if kernel_of_point(point) is None or given:
        return None
    return conjugate_of(<RawPoint>point, 0, True)


cdef object plain_frobenius(point, tuple given):
    cdef CurveKernel curve = kernel_of_point(point)
    power = given[0] if given else 1
    if curve is None or len(given) > 1 or type(power) is not int:
        return None
    degree = curve.field.c.degree // curve.c.subfield_degree
    return conjugate_of(<RawPoint>point, power % degree, False)


cdef object plain_equality(point, tuple given):
    cdef C.oef_affine_room left, right
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None or len(given) != 1:
        return None
    if is_on(given[0], curve):
        (<RawPoint>given[0]).load(&right.point)
    elif is_zero_integer(given[0]):
        right.point.kind = C.OEF_INFINITY
    else:
        return None
    (<RawPoint>point).load(&left.point)
    if left.point.kind == C.OEF_INFINITY or right.point.kind == C.OEF_INFINITY:
        return left.point.kind == right.point.kind
    return not memcmp(
        C.oef_abscissa(&left.point), C.oef_abscissa(&right.point), affine_bytes(curve)
    )


cdef object plain_hash(point, tuple given):
    cdef C.oef_affine_room P
    cdef CurveKernel curve = kernel_of_point(point)
    if curve is None or given:
        return None
    (<RawPoint>point).load(&P.point)
    return hash(read_point(curve, &P.point) or 0)


cdef object plain_encoding(point, tuple given):
    cdef C.oef_affine_room P
    cdef uint8_t[C.OEF_MAX_ENCODED] data
    cdef CurveKernel curve = kernel_of_point(point)
    compressed = given[0] if given else False
    if curve is None or len(given) > 1 or type(compressed) is not bool:
        return None
    (<RawPoint>point).load(&P.point)
    cdef size_t size = curve.field.encoded_size
    return (<char *>data)[:C.oef_encode_point(curve.c, data, &P.point, size, compressed)]


cdef object plain_decoding(curve, tuple given):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    if engine.kernel is None or len(given) != 1:
        return None
    if type(given[0]) is not bytes and type(given[0]) is not bytearray:
        return None
    data = given[0]
    cdef size_t size = engine.kernel.field.encoded_size
    if not C.oef_decode_point(engine.kernel.c, &P.point, data, len(data), size):
        return None
    return stored_point(engine, &P.point, BOTH_HOLD if P.point.kind == C.OEF_INFINITY else 0)


cdef bint read_into(C.oef_word *target, FieldKernel field, value) except -1:
    cdef Element a = read_element(field, value)
    if a is not None:
        C.oef_copy(field.c, target, a.lanes)
    return a is not None


cdef object plain_lift(curve, tuple given):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    cdef CurveKernel kernel = engine.kernel
    cdef C.oef_word *x = C.oef_abscissa(&P.point)
    if kernel is None or len(given) != 1 or not read_into(x, kernel.field, given[0]):
        return None
    if not C.oef_curve_lift(kernel.c, C.oef_ordinate(kernel.c, &P.point), x, NULL):
        return None
    P.point.kind = C.OEF_AFFINE
    return stored_point(engine, &P.point, 0)


cdef object plain_point(curve, tuple given):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    cdef CurveKernel kernel = engine.kernel
    if len(given) == 1 and type(given[0]) is tuple:
        given = <tuple>given[0]
    elif len(given) == 1 and is_zero_integer(given[0]):
        return new_point(engine, BOTH_HOLD)
    if kernel is None or len(given) != 2:
        return None
    cdef C.oef_word *x = C.oef_abscissa(&P.point)
    cdef C.oef_word *y = C.oef_ordinate(kernel.c, &P.point)
    if not (read_into(x, kernel.field, given[0]) and read_into(y, kernel.field, given[1])):
        return None
    P.point.kind = C.OEF_AFFINE
    return stored_point(engine, &P.point, 0) if C.oef_curve_contains(kernel.c, x, y) else None


def system_bits(int bits):
    """As `SystemRandom` has them, for whole bytes."""
    return int.from_bytes(urandom(bits // 8), "little")


cdef object plain_random_point(curve, tuple given):
    cdef C.oef_affine_room P
    cdef RawEngine engine = <RawEngine?>curve.engine
    rng = given[0] if given else None
    if engine.kernel is None or len(given) > 1 or not (rng is None or isinstance(rng, Random)):
        return None
    cdef int order_bits = engine.kernel.field.order_bits
    if order_bits <= 3:  # the curve may have no point but infinity
        return None
    getrandbits = system_bits if rng is None else rng.getrandbits
    engine.kernel.draw_into(&P.point, getrandbits, (order_bits // 64 + 2) * 64, None)  # drawn_bits
    return stored_point(engine, &P.point, 0)


cdef object plain_element(field, tuple given):
    kernel = field.backends.kernel
    if type(kernel) is not FieldKernel or (<FieldKernel>kernel).field is not field:
        return None
    return read_element(<FieldKernel>kernel, given[0]) if len(given) == 1 else None


cdef dict PLAIN_CASES = {
    "P + Q": <size_t>plain_sum,
    "P - Q": <size_t>plain_difference,
    "-P": <size_t>plain_negative,
    "P.frobenius(i)": <size_t>plain_frobenius,
    "P == Q": <size_t>plain_equality,
    "hash(P)": <size_t>plain_hash,
    "P.to_bytes(compressed)": <size_t>plain_encoding,
    "E.from_bytes(encoded)": <size_t>plain_decoding,
    "E.lift_x(x)": <size_t>plain_lift,
    "E.random_point(rng)": <size_t>plain_random_point,
    "E(x, y)": <size_t>plain_point,
    "F(value)": <size_t>plain_element,
}
