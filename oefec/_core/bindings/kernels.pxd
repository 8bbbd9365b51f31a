# The C interface. Each contract is in its header.
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "field/field.h" nogil:
    enum: OEF_MAX_DEGREE
    enum: OEF_MAX_LIMBS
    ctypedef enum oef_status:
        OEF_OK
        OEF_NO_MEMORY
        OEF_INTERRUPTED
    ctypedef bint c_bool "bool"
    ctypedef int64_t oef_i128  # Cython needs only to know that it is an integer
    ctypedef struct oef_poll:
        c_bool (*interrupt)(void *) noexcept nogil
        void *context
        uint32_t work
        c_bool has_stopped
    ctypedef uint64_t oef_word
    ctypedef struct oef_prime:
        int limbs, bits, twos
    enum: OEF_GF2_MAX_DEGREE
    ctypedef enum oef_map_method:
        OEF_BY_RULE
        OEF_BY_SQUARING
        OEF_BY_QUADRUPLING
        OEF_BY_TABLE
    ctypedef struct oef_gf2:
        int words
    ctypedef struct oef_block_kernel:
        int lanes
    ctypedef struct oef_field:
        oef_block_kernel blocks
        const char *kernel
        void (*add)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
        void (*sub)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
        void (*mul)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
        void (*encode)(const oef_field *, oef_word *, const uint64_t *) nogil
        void (*decode)(const oef_field *, uint64_t *, const oef_word *) nogil
        const oef_coefficient_kernel *coefficients
        oef_prime prime
        oef_gf2 gf2
        int degree
        int words

    enum: OEF_OPERATIONS_PER_POLL
    bint oef_should_stop(oef_poll *, uint32_t, uint32_t)
    void *oef_align(void *, size_t)
    bint oef_cpu_has_avx2()
    bint oef_is_verify_build()
    bint oef_passes_base_2(const uint64_t *, int)
    oef_status oef_field_init(oef_field *, const uint64_t *, int, int, const uint64_t *, bint)
    oef_status oef_gf2_init(oef_field *, int, const uint64_t *, bint)
    void oef_gf2_frobenius(const oef_field *, oef_word *, const oef_word *, int, oef_map_method)
    void oef_field_free(oef_field *)
    void oef_fraction_digits(const oef_prime *, uint64_t *, int, uint64_t *, int)
    void oef_prime_digits(const oef_prime *, uint64_t *, int, uint64_t *, int)
    void oef_frobenius(const oef_field *, oef_word *, const oef_word *, int)
    void oef_norm(const oef_field *, oef_word *, const oef_word *)
    void oef_invert(const oef_field *, oef_word *, const oef_word *)
    void oef_invert_many(const oef_field *, oef_word *, const oef_word *, size_t)
    void oef_copy(const oef_field *, oef_word *, const oef_word *)
    void oef_square(const oef_field *, oef_word *, const oef_word *)
    void oef_neg(const oef_field *, oef_word *, const oef_word *)
    bint oef_words_are_zero(const oef_word *, int)
    bint oef_is_zero(const oef_field *, const oef_word *)
    bint oef_equal(const oef_field *, const oef_word *, const oef_word *)


cdef extern from "field/named/named.h" nogil:
    ctypedef enum oef_product_method:
        OEF_SCHOOLBOOK
        OEF_KARATSUBA_HIGH
        OEF_KARATSUBA_LOW
        OEF_KARATSUBA
    ctypedef enum oef_inverse_method:
        OEF_ITOH_TSUJII
        OEF_IE
        OEF_IP
        OEF_IM
        OEF_CLOSED_FORM
        OEF_EUCLID
        OEF_ALMOST_INVERSE
    ctypedef struct oef_coefficient_kernel:
        void (*multiply)(const oef_field *, oef_word *, const oef_word *, const oef_word *,
                         oef_product_method) nogil

    void oef_invert_by(const oef_field *, oef_word *, const oef_word *, oef_inverse_method, bint)


cdef extern from "field/powers.h" nogil:
    ctypedef enum oef_power_method:
        OEF_BINARY
        OEF_SQUARE_AND_MULTIPLY
        OEF_BY_FROBENIUS
        OEF_BY_FROBENIUS_FIXED
    ctypedef struct oef_exponent:
        oef_power_method method
        int parts
        size_t bits
        uint64_t *words

    void oef_power(const oef_field *, oef_word *, const oef_word *, const oef_exponent *)
    bint oef_is_square(const oef_field *, const oef_word *)
    bint oef_sqrt(const oef_field *, oef_word *, const oef_word *, const oef_exponent *)


cdef extern from "group/ladder.h" nogil:
    ctypedef struct oef_rungs:
        oef_word *x[2]
        oef_word *z[2]

    void oef_ladder(const oef_field *, oef_rungs *, const oef_word *, const oef_word *,
                    const uint64_t *, size_t)


cdef extern from "group/coordinates/lopez_dahab.h" nogil:
    void oef_lopez_dahab_ladder(const oef_field *, oef_rungs *, const oef_word *, const oef_word *,
                                const uint64_t *, size_t)


cdef extern from "group/group.h" nogil:
    ctypedef enum oef_point_kind:
        OEF_INFINITY
        OEF_AFFINE
    ctypedef struct oef_point:
        oef_word *x
        oef_word *y
        oef_point_kind kind
    ctypedef struct oef_curve:
        const oef_field *field
        bint is_short, is_binary
        oef_word *infinity
        int subfield_degree

    void oef_curve_init(oef_curve *, const oef_field *, const oef_word **, int)
    bint oef_curve_contains(const oef_curve *, const oef_word *, const oef_word *)
    bint oef_curve_lift(const oef_curve *, oef_word *, const oef_word *, const oef_exponent *)
    void oef_affine_add(const oef_curve *, oef_point *, const oef_point *, const oef_point *)
    void oef_point_copy(const oef_curve *, oef_point *, const oef_point *)
    void oef_point_normalise(const oef_curve *, oef_point *, const oef_point *)
    void oef_point_make_jacobian(const oef_curve *, oef_point *)


cdef extern from "group/program.h" nogil:
    ctypedef struct oef_instruction:
        uint32_t operation, target, left, right, argument
    ctypedef struct oef_program:
        oef_instruction *instructions
        size_t length
    ctypedef enum oef_coordinates:
        OEF_IN_AFFINE
        OEF_IN_JACOBIAN
        OEF_IN_MIXED
        OEF_IN_LIM_HWANG
        OEF_IN_LOPEZ_DAHAB
    ctypedef enum oef_doubling:
        OEF_REPEATED
        OEF_CHAINED
        OEF_MUELLER
        OEF_ALGORITHM_A
        OEF_ALGORITHM_B
        OEF_ADACHI_HIRATA
        OEF_SAKAI_SAKURAI
        OEF_SAKAI_SAKURAI_ALWAYS
    ctypedef struct oef_law:
        oef_coordinates coordinates
        oef_doubling doubling
        oef_map_method frobenius
    ctypedef struct oef_machine:
        oef_law law
        oef_point *registers
        oef_poll poll

    bint oef_program_is_valid(const oef_curve *, oef_program, uint32_t)
    oef_status oef_machine_init(oef_machine *, const oef_curve *, oef_law, uint32_t)
    void oef_machine_free(oef_machine *)
    oef_status oef_machine_run(oef_machine *, oef_program)


cdef extern from "search/point_counting.h" nogil:
    int oef_fitting_traces(const oef_curve *, const oef_point *, uint64_t, uint64_t, int64_t *)

cdef extern from "search/columns.h" nogil:
    enum: OEF_COLUMN_DEGREE
    enum: OEF_COLUMN_ENTRIES
    enum: OEF_MAX_BEAM
    enum: OEF_MAX_COLUMNS
    ctypedef struct oef_orbit:
        uint32_t least, size
    ctypedef struct oef_columns:
        int m, count
        uint8_t *distance
        oef_orbit *orbits
        uint32_t orbit_count
    ctypedef struct oef_column_sum:
        uint16_t length
        uint16_t *terms

    oef_status oef_columns_init(oef_columns *, int, const int8_t *, int)
    void oef_columns_free(oef_columns *)
    oef_status oef_columns_index(oef_columns *)
    int oef_shortest_cover(const oef_columns *, uint16_t *, uint32_t, oef_poll *)
    oef_status oef_total_length(const oef_columns *, uint64_t *, uint64_t, oef_poll *)
    oef_status oef_all_covers(const oef_columns *, char **, size_t *, oef_poll *)
    oef_status oef_search_columns(const oef_columns *, oef_column_sum *, int *, const oef_i128 *,
                                  int)

cdef extern from "recode/recode.h" nogil:
    enum: OEF_LOOP_REGISTERS
    enum: OEF_MAX_EXPANDED_BITS
    enum: OEF_TAU_HEADROOM
    enum: OEF_TAU_MAX_LIMBS
    ctypedef struct oef_scalar:
        const uint8_t *bytes
        size_t bits
        bint negative
    ctypedef struct oef_pattern:
        pass
    ctypedef struct oef_tau_digit:
        pass
    ctypedef struct oef_ring:
        int m, limbs
        const uint64_t *fractions
    uint32_t OEF_END
    ctypedef struct oef_term:
        uint32_t shifts, entry
        uint16_t rotation
        bint negative
    ctypedef enum oef_recoding:
        OEF_NAF
        OEF_TAU_NAF
        OEF_CYCLIC_WINDOW
        OEF_FIXED_BASE
    ctypedef struct oef_recoder:
        oef_recoding kind
        const oef_word *multiples
        oef_program table
        const uint32_t *entry
        uint32_t registers
        int width
        const oef_tau_digit *alphas
        oef_ring ring
        oef_program trace
        uint32_t trace_register
        const oef_pattern *patterns
        char *covers
        size_t cover_stride

    uint64_t oef_load_word(const uint8_t *)
    void oef_store_word(uint8_t *, uint64_t)
    void oef_ring_init(oef_ring *, uint64_t, int64_t, int)
    void oef_recoder_init_cyclic(oef_recoder *)
    size_t oef_term_capacity(const oef_recoder *, size_t)
    void oef_recode(const oef_recoder *, oef_term *, oef_scalar, bint)

cdef extern from "group/sums.h" nogil:
    ctypedef struct oef_sums:
        pass

    oef_status oef_sums_init(oef_sums *, const oef_curve *)
    void oef_sums_free(oef_sums *)
    void oef_sums_add(oef_sums *, oef_word *, const oef_word *, const oef_word *)
    void oef_sums_flush(oef_sums *)
    void oef_conjugate_packed(const oef_curve *, oef_word *, const oef_word *, int, bint)
    void oef_pack(const oef_curve *, oef_word *, oef_point *)
    void oef_unpack(const oef_curve *, oef_point *, const oef_word *)

cdef extern from "multiply/multiply.h" nogil:
    oef_status oef_multiply(const oef_recoder *, oef_machine *, oef_scalar, c_bool *)
    oef_status oef_multiply_many(const oef_recoder *, const oef_curve *, oef_word *,
                                 const oef_scalar *, const oef_word *, size_t, size_t, bint,
                                 oef_poll *)
    oef_status oef_tabulate(oef_machine *, oef_word *, size_t, int)

cdef extern from "multiply/multiscalar.h" nogil:
    ctypedef struct oef_multiscalar_shape:
        c_bool is_pippenger
        int width
        size_t bits
        const oef_ring *ring
        c_bool trace_zero
    ctypedef struct oef_multiscalar:
        oef_multiscalar_shape shape

    oef_status oef_multiscalar_init(oef_multiscalar *, const oef_curve *, oef_multiscalar_shape)
    void oef_multiscalar_free(oef_multiscalar *)
    bint oef_multiscalar_add(oef_multiscalar *, const oef_scalar *, const oef_word *, size_t,
                             oef_poll *)
    bint oef_multiscalar_finish(oef_multiscalar *, oef_machine *)


cdef extern from "search/search.h" nogil:
    uint64_t oef_count_matches(int, uint32_t *, size_t, uint32_t, uint32_t)


cdef extern from "bindings/timing.h" nogil:
    ctypedef enum oef_timed_operation:
        pass

    void oef_repeat_field(const oef_field *, oef_timed_operation, int, oef_word *,
                          const oef_word *, const oef_word *, size_t, size_t)
