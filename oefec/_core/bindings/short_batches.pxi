# Batches with too little work to pay for any planning: the plain loop, with no Python in between.
# What a function here declines is left to oefec.batches, which also words every refusal.
from cpython.exc cimport PyErr_CheckSignals
from cpython.iterator cimport PyIter_Check

from itertools import chain, islice
from sys import modules

cdef enum:
    LONGEST_SHORT_BATCH = 1024
    LONGEST_SCALAR = 65536  # in bits; oefec.batches takes longer ones, or refuses them
    # Work is in bits of scalars. Planning a batch takes as long as a few hundred.
    LITTLE_WORK = 4096
    WORK_OF_A_SUM = 32
    # No fewer gain from a shared inversion; oefec.batches.break_even has the rest of the rule.
    FEWEST_PRODUCTS = 96
    FEWEST_WITHOUT_VECTORS = 128
    FEWEST_FOR_A_TABLE = 24
    MOST_SEPARATE_SUMS = 48
    MOST_SUMS_WITHOUT_KERNEL = 24


cdef class RawArray:
    """Holds a list of points, or the kernel's rows, or both. Only an empty one has no engine."""

    cdef public RawEngine engine
    cdef public list listed
    cdef public object packed, known

    def __len__(self):
        return len(self.packed if self.listed is None else self.listed)


cdef object as_array(RawEngine engine, list points):
    cdef RawArray array = RawArray.__new__(engine.array_type)
    cdef int facts = BOTH_HOLD
    for P in points:
        facts &= (<RawPoint>P).facts
    array.engine, array.listed, array.known = engine, points, KNOWN_BY_BITS[facts]
    return array


cdef inline bint is_one_base(points):
    return isinstance(points, (RawPoint, RawTable))


cdef object as_short_list(given, Py_ssize_t most):
    """A list if there are no more items than that; else something with the same items."""
    if type(given) is list:
        return given
    if type(given) is tuple:
        return given if len(given) > most else list(given)
    if type(given) is range:  # whose length may overflow
        return given if given[most:] else list(given)
    if isinstance(given, RawArray):
        points = (<RawArray>given).listed
        return given if points is None else points
    if PyIter_Check(given):
        first = list(islice(given, most + 1))
        return first if len(first) <= most else chain(first, given)
    numpy = modules.get("numpy")
    if numpy is not None and type(given) is numpy.ndarray and given.ndim == 1:
        return given.tolist() if len(given) <= most and given.dtype.kind in "iuO" else given
    return given


cdef object as_int(k):
    """NumPy's integers become Python's; anything else stays."""
    numpy = modules.get("numpy")
    return int(k) if numpy is not None and isinstance(k, numpy.integer) else k


@cython.final
@cython.freelist(4)
cdef class ShortBatch:
    """`count` stays 0 unless the terms are plainly right and few. An iterator that was read is
    replaced, so `scalars` and `points` can always be handed on."""

    cdef object scalars, points
    cdef RawEngine engine
    cdef CurveKernel kernel
    cdef Py_ssize_t count
    cdef size_t work, longest

    cdef int read(self, scalars, points, threads) except -1:
        cdef Py_ssize_t count = LONGEST_SHORT_BATCH
        self.scalars, self.points = scalars, points
        if is_counting() or not (threads is None or type(threads) is int and 1 <= threads <= 1024):
            return 0
        if isinstance(points, RawFixedBase):
            points = (<RawFixedBase>points).table
        if is_one_base(points):
            first = points if isinstance(points, RawPoint) else (<RawTable>points).point
        else:
            listed = as_short_list(points, count)
            if not isinstance(points, RawArray):
                self.points = listed
            if type(listed) is not list or not 0 < len(<list>listed) <= count:
                return 0
            points, count, first = listed, len(<list>listed), (<list>listed)[0]
            for P in <list>points:
                if not isinstance(P, RawPoint):
                    return 0
                if (<RawPoint>P).engine is not (<RawPoint>first).engine:
                    return 0
        self.engine = (<RawPoint?>first).engine
        self.kernel = self.engine.kernel
        if count := self.read_scalars(points, count):
            self.points, self.count = points, count
        return 0

    cdef Py_ssize_t read_scalars(self, points, Py_ssize_t most) except -1:
        """Returns the number of terms, or 0."""
        cdef size_t bits, field_bits = LONGEST_SCALAR
        if self.kernel is not None:
            field_bits = self.kernel.field.c.degree * self.kernel.field.c.prime.bits
        if type(self.scalars) is not int:
            self.scalars = as_short_list(self.scalars, most)
        if type(self.scalars) is list:
            scalars = <list>self.scalars
            if len(scalars) > most or (len(scalars) < most and not is_one_base(points)):
                return 0
        else:
            k = self.scalars if type(self.scalars) is int else as_int(self.scalars)
            if type(k) is not int:
                return 0
            scalars = [k] * (1 if is_one_base(points) else most)
        for k in scalars:
            if type(k) is not int:
                scalars = [as_int(k) for k in scalars]
                break
        for k in scalars:
            if type(k) is not int or (bits := bit_length(k)) > LONGEST_SCALAR:
                return 0
            self.work += min(bits, field_bits)
            self.longest = max(self.longest, min(bits, field_bits))
        self.scalars = scalars
        return len(scalars)

    cdef bint has_as_many_as(self, size_t count):
        """Where a short scalar counts for its share of the longest."""
        return self.work >= count * self.longest and <size_t>self.count >= count

    cdef bint products_pay_for_planning(self):
        cdef bint has_table = isinstance(self.points, RawTable)
        if self.kernel is None:
            return not has_table
        if (self.work // 4 if has_table else self.work) < LITTLE_WORK:
            return False
        # One point can be given a table, which saves the most where there is no phi.
        if isinstance(self.points, RawPoint) and not self.engine.has_frobenius:
            return self.has_as_many_as(FEWEST_FOR_A_TABLE)
        if is_one_base(self.points) or self.kernel.field.c.blocks.lanes > 1:
            return self.has_as_many_as(FEWEST_PRODUCTS)
        return self.has_as_many_as(FEWEST_WITHOUT_VECTORS)

    cdef bint sum_pays_for_planning(self):
        if self.kernel is None:
            return self.count >= 4
        cdef size_t work = WORK_OF_A_SUM * self.count
        if self.engine.has_frobenius:
            return self.has_as_many_as(24) and work + self.work >= LITTLE_WORK
        work += self.work * self.kernel.field.c.words  # each bit takes a doubling
        return self.has_as_many_as(self.fewest_summands()) and work >= LITTLE_WORK

    cdef size_t fewest_summands(self):
        """Where k * P splits its scalar, it has fewer doublings for a sum to share."""
        recoder = self.engine.automatic.get(self.longest)
        if not isinstance(recoder, GlvRecoder):
            return 4
        return 9 if (<GlvRecoder>recoder).own.parts > 2 or self.kernel.field.is_binary else 6

    cdef tuple declined(self, points):
        """An array stays one, since it may be packed already."""
        return self.scalars, points if isinstance(points, RawArray) else self.points


def each_product(list scalars not None, points):
    """By k * P. The points are a list, or one point or table for all."""
    cdef list products = []
    cdef bint is_listed = type(points) is list
    cdef Py_ssize_t i
    for i, k in enumerate(scalars):
        PyErr_CheckSignals()
        P = points[i] if is_listed else points
        if bit_length(k) <= 1 and k >= 0:
            P = (<RawTable>P).point if isinstance(P, RawTable) else P
            products.append(P if k else new_point((<RawPoint?>P).engine, BOTH_HOLD))
        elif isinstance(P, RawTable):
            products.append(times_table(<RawTable>P, k) if takes(<RawTable>P, k) else P.times(k))
        else:
            products.append(times_scalar(<RawPoint?>P, k))
    return products


def short_products(scalars, points, threads):
    """`multiply_many`; or else a tuple of the scalars and the points to go on with."""
    cdef ShortBatch batch = ShortBatch.__new__(ShortBatch)
    batch.read(scalars, points, threads)
    if not batch.count:
        return batch.declined(points)
    if batch.count >= FEWEST_FOR_A_TABLE and batch.products_pay_for_planning():
        return batch.declined(points)
    return as_array(batch.engine, each_product(batch.scalars, batch.points))


def short_total(scalars, points, threads):
    """The same for `multiscalar`."""
    cdef ShortBatch batch = ShortBatch.__new__(ShortBatch)
    batch.read(scalars, points, threads)
    if not batch.count:
        return batch.declined(points)
    if is_one_base(batch.points):
        k = sum(batch.scalars)
        # A sum can outgrow the table that has each scalar.
        if bit_length(k) <= LONGEST_SCALAR and (
            isinstance(points, RawPoint) or batch.count >= 16 or batch.points.reaches(bit_length(k))
        ):
            return k * points
    elif batch.count >= 4 and batch.sum_pays_for_planning():
        return batch.declined(points)
    return sum_points(each_product(batch.scalars, batch.points))


def sum_points(list points not None):
    """Of at least one point of one curve object."""
    cdef C.oef_affine_room total, addend
    cdef int facts = BOTH_HOLD
    cdef RawPoint P
    if not points:
        raise ValueError("malformed sum")
    if len(points) == 1:
        return points[0]
    cdef RawEngine engine = (<RawPoint?>points[0]).engine
    if engine.kernel is None:
        return sum(points)
    total.point.kind = C.OEF_INFINITY
    for item in points:
        P = <RawPoint?>item
        if P.engine is not engine:
            raise ValueError("malformed sum")
        P.load(&addend.point)
        C.oef_affine_add(engine.kernel.c, &total.point, &total.point, &addend.point)
        facts &= P.facts
    return stored_point(engine, &total.point, facts)


cdef inline bint is_short(RawArray array, Py_ssize_t most) except -1:
    if not array.listed or is_counting():
        return False
    return len(array.listed) <= (MOST_SUMS_WITHOUT_KERNEL if array.engine.kernel is None else most)


def short_sum(RawArray array not None):
    """Of the array's points, or None."""
    return sum_points(array.listed) if is_short(array, LITTLE_WORK // WORK_OF_A_SUM) else None


def short_sums(RawArray array not None, other, int sign, int other_sign):
    """sign * array + other_sign * other, for an array or one point; or None."""
    cdef C.oef_affine_room left, right
    cdef RawPoint P, Q
    cdef list others, sums = []
    cdef Py_ssize_t i
    if not is_short(array, MOST_SEPARATE_SUMS):
        return None
    cdef CurveKernel curve = array.engine.kernel
    if isinstance(other, RawPoint) and (<RawPoint>other).engine is array.engine:
        others = [other] * len(array.listed)
    elif isinstance(other, RawArray) and (<RawArray>other).engine is array.engine:
        others = (<RawArray>other).listed
    else:
        return None
    if others is None or len(others) != len(array.listed):
        return None
    for i in range(len(others)):
        P, Q = <RawPoint?>array.listed[i], <RawPoint?>others[i]
        if curve is None:
            sums.append((-P if sign < 0 else P) + (-Q if other_sign < 0 else Q))
            continue
        P.load(&left.point)
        Q.load(&right.point)
        if sign < 0:
            C.oef_conjugate_point(curve.c, &left.point, &left.point, 0, True, C.OEF_BY_RULE)
        if other_sign < 0:
            C.oef_conjugate_point(curve.c, &right.point, &right.point, 0, True, C.OEF_BY_RULE)
        C.oef_affine_add(curve.c, &left.point, &left.point, &right.point)
        sums.append(stored_point(array.engine, &left.point, P.facts & Q.facts & BOTH_HOLD))
    return as_array(array.engine, sums)


def short_conjugates(RawArray array not None, int power, bint negative):
    """phi^power of each point, negated if asked; or None."""
    if not is_short(array, MOST_SEPARATE_SUMS):
        return None
    cdef CurveKernel curve = array.engine.kernel
    if curve is None:
        images = [P.frobenius(power) for P in array.listed] if power else array.listed
        return as_array(array.engine, [-P for P in images] if negative else images)
    if not 0 <= power * curve.c.subfield_degree < curve.field.c.degree:
        raise ValueError("malformed operation")
    images = [conjugate_of(<RawPoint?>P, power, negative) for P in array.listed]
    return as_array(array.engine, images)


def total_bits(list numbers not None, size_t most):
    """Each counts for no more than `most`."""
    cdef size_t total = 0
    for k in numbers:
        total += min(bit_length(k), most)
    return total
