# The walks of Pollard's rho.


@cython.final
cdef class Walks:
    """Mirrors `ReferenceWalks`, for one thread. Steps and starts are pairs of a multiple and its
    point."""

    cdef C.oef_walks c
    cdef CurveKernel curve
    cdef bytearray steps, multiples, points, walkers, landmarks

    def __cinit__(self, CurveKernel curve not None, uint64_t order, int conjugates,
                  uint64_t rarity, list steps not None, list starts not None):
        cdef size_t count = len(starts), i
        if not 0 < conjugates <= curve.field.c.degree // curve.c.subfield_degree or rarity >> 24:
            raise ValueError("malformed walk")
        if not 2 * conjugates <= len(steps) <= 2**16:
            raise ValueError("malformed walk")
        self.curve, self.multiples = curve, bytearray(len(steps) * sizeof(uint64_t))
        self.steps, self.points = self.packed(steps), self.packed(starts)
        self.walkers = bytearray(count * sizeof(C.oef_walker))
        self.landmarks = bytearray(count * C.OEF_WALK_ROUNDS * sizeof(C.oef_landmark))
        self.c = C.oef_walks(
            curve.c, order, rarity, conjugates, len(steps) // (2 * conjugates), count,
            words_of(self.steps), words_of(self.multiples), <C.oef_walker *>words_of(self.walkers),
            words_of(self.points),
        )
        for i in range(<size_t>len(steps)):
            words_of(self.multiples)[i] = steps[i][0]
        for i in range(count):
            self.c.walkers[i].b = starts[i][0]

    cdef bytearray packed(self, list pairs):
        cdef size_t size = 2 * self.curve.field.c.words, i
        cdef bytearray room = bytearray(len(pairs) * size * sizeof(C.oef_word))
        cdef C.oef_affine_room P
        for i in range(<size_t>len(pairs)):
            load_point(self.curve, &P.point, pairs[i][1])
            C.oef_pack(self.curve.c, words_of(room) + i * size, &P.point)
        return room

    def advance(self):
        cdef C.oef_landmark *found = <C.oef_landmark *>words_of(self.landmarks)
        cdef size_t count, i
        cdef C.oef_status status
        with nogil:
            status = C.oef_walk(&self.c, found, &count)
        check(status)
        return [(found[i].key, found[i].a, found[i].b) for i in range(count)]
