# The C interface. Each contract is in its header, and that of this folder in bindings.h.
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "field/blocks.h" nogil:
    enum: OEF_MAX_DEGREE
    enum: OEF_MAX_LIMBS
    enum: OEF_MAX_WORDS
    ctypedef struct oef_name:
        const char *name
        int value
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
    ctypedef int oef_product_algorithm
    ctypedef int oef_inverse_algorithm
    ctypedef int oef_subfield_algorithm
    ctypedef int oef_map_algorithm
    ctypedef struct oef_choices:
        oef_product_algorithm product
        oef_inverse_algorithm inversion
        oef_subfield_algorithm subfield
    enum: OEF_BY_RULE
    const oef_name *oef_product_algorithms
    const oef_name *oef_inverse_algorithms
    const oef_name *oef_subfield_algorithms
    const oef_name *oef_map_algorithms
    ctypedef struct oef_block_kernel:
        const char *name
        int lanes, words
        void (*add)(const oef_field *, oef_word *, const oef_word *, const oef_word *, size_t) nogil
        void (*sub)(const oef_field *, oef_word *, const oef_word *, const oef_word *, size_t) nogil
        void (*mul)(const oef_field *, oef_word *, const oef_word *, const oef_word *,
                    const oef_word *, size_t) nogil
        void (*square)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
    ctypedef struct oef_coefficient_kernel:
        void (*multiply)(const oef_field *, oef_word *, const oef_word *, const oef_word *,
                         oef_product_algorithm) nogil
    ctypedef struct oef_field:
        const oef_block_kernel *blocks
        const char *kernel
        void (*add)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
        void (*sub)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
        void (*mul)(const oef_field *, oef_word *, const oef_word *, const oef_word *) nogil
        void (*square)(const oef_field *, oef_word *, const oef_word *) nogil
        void (*encode)(const oef_field *, oef_word *, const uint64_t *) nogil
        void (*decode)(const oef_field *, uint64_t *, const oef_word *) nogil
        void (*invert)(const oef_field *, oef_word *, const oef_word *, oef_inverse_algorithm,
                       oef_subfield_algorithm) nogil
        const oef_coefficient_kernel *coefficients
        const oef_word *one
        oef_prime prime
        int degree, words, plain_words
        uint64_t p
    ctypedef struct oef_family:
        pass
    ctypedef struct oef_instruction_set:
        const char *name
        c_bool (*is_present)() nogil

    enum: OEF_OPERATIONS_PER_POLL
    bint oef_should_stop(oef_poll *, uint32_t, uint32_t)
    void *oef_align(void *, size_t)
    bint oef_is_verify_build()
    bint oef_passes_base_2(const uint64_t *, int)
    oef_field *oef_field_new(const oef_family *, const uint64_t *, int, int, const uint64_t *,
                             const oef_instruction_set *, oef_choices)
    void oef_field_free(oef_field *)
    void oef_frobenius(const oef_field *, oef_word *, const oef_word *, int)
    void oef_frobenius_by(const oef_field *, oef_word *, const oef_word *, int, oef_map_algorithm)
    void oef_norm(const oef_field *, oef_word *, const oef_word *)
    void oef_invert(const oef_field *, oef_word *, const oef_word *)
    void oef_invert_many(const oef_field *, oef_word *, const oef_word *, size_t)
    void oef_copy(const oef_field *, oef_word *, const oef_word *)
    void oef_neg(const oef_field *, oef_word *, const oef_word *)
    bint oef_words_are_zero(const oef_word *, int)
    bint oef_is_zero(const oef_field *, const oef_word *)
    bint oef_equal(const oef_field *, const oef_word *, const oef_word *)


cdef extern from "dispatch/dispatch.h" nogil:
    const oef_instruction_set *oef_instruction_sets[]
    const oef_family *oef_family_for(bint, int, int)
    const oef_family oef_normal_family


cdef extern from "field/tower.h" nogil:
    oef_status oef_make_tower(oef_field *, const oef_field *, const oef_field *, const uint64_t *)


cdef extern from "field/powers.h" nogil:
    ctypedef enum oef_power_algorithm:
        OEF_BINARY
        OEF_SQUARE_AND_MULTIPLY
        OEF_BY_FROBENIUS
    const oef_name *oef_power_algorithms
    ctypedef struct oef_exponent:
        oef_power_algorithm algorithm
        int parts
        size_t bits
        uint64_t *words

    void oef_power(const oef_field *, oef_word *, const oef_word *, const oef_exponent *)
    bint oef_is_square(const oef_field *, const oef_word *)
    bint oef_sqrt(const oef_field *, oef_word *, const oef_word *, const oef_exponent *)


cdef extern from "field/numbers.h" nogil:
    int oef_number_words(const oef_field *)
    void oef_to_number(const oef_field *, uint64_t *, const oef_word *)
    bint oef_from_number(const oef_field *, oef_word *, uint64_t *)
    bint oef_number_is_constant(const oef_field *, const uint64_t *)
    uint64_t oef_number_hash(const oef_field *, const uint64_t *)
    void oef_take_digits(const oef_prime *, uint64_t *, int, uint64_t *, int)


cdef extern from "group/ladder.h" nogil:
    ctypedef struct oef_rungs:
        oef_word *x[2]
        oef_word *z[2]

    void oef_ladder(const oef_field *, oef_rungs *, const oef_word *, const oef_word *,
                    const uint64_t *, size_t)
    void oef_lopez_dahab_ladder(const oef_field *, oef_rungs *, const oef_word *, const oef_word *,
                                const uint64_t *, size_t)


cdef extern from "group/group.h" nogil:
    ctypedef enum oef_point_kind:
        OEF_INFINITY
        OEF_AFFINE
    ctypedef struct oef_point:
        oef_point_kind kind
    ctypedef struct oef_curve:
        const oef_field *field
        const oef_word *infinity
        int subfield_degree

    oef_curve *oef_curve_new(const oef_field *, const oef_word **, int)
    bint oef_curve_contains(const oef_curve *, const oef_word *, const oef_word *)
    oef_word *oef_abscissa(oef_point *)
    oef_word *oef_ordinate(const oef_curve *, oef_point *)
    void oef_affine_add(const oef_curve *, oef_point *, const oef_point *, const oef_point *)
    void oef_affine_copy(const oef_curve *, oef_point *, const oef_point *)
    void oef_conjugate_point(const oef_curve *, oef_point *, oef_point *, int, bint,
                             oef_map_algorithm)


cdef extern from "group/solving.h" nogil:
    bint oef_curve_lift(const oef_curve *, oef_word *, const oef_word *, const oef_exponent *)
    bint oef_point_from_fraction(const oef_curve *, oef_point *, uint64_t *, int,
                                 const oef_exponent *)


cdef extern from "group/sec1.h" nogil:
    enum: OEF_MAX_ENCODED
    size_t oef_encode_point(const oef_curve *, uint8_t *, const oef_point *, size_t, bint)
    bint oef_decode_point(const oef_curve *, oef_point *, const uint8_t *, size_t, size_t)


cdef extern from "formula/formula.h" nogil:
    enum:
        OEF_MAX_COORDINATES, OEF_MAX_FRAME, OEF_FIELD_STEP_COUNT
    const oef_name *oef_field_steps
    ctypedef struct oef_field_step:
        pass
    ctypedef struct oef_formula
    ctypedef c_bool oef_formula_run(const oef_field *, const oef_formula *, oef_word *,
                                    const oef_word *, const oef_word *) noexcept
    ctypedef struct oef_formula:
        oef_formula_run *run
        const oef_word *constants
        const oef_field_step *steps
        int sizes[2]
        int constant_count, frame, output_count
        uint16_t outputs[OEF_MAX_COORDINATES]
    oef_formula_run *oef_interpreter(const oef_field *)
    oef_formula_run *oef_generated(const oef_field *, uint64_t)

cdef extern from "group/law.h" nogil:
    enum:
        OEF_ROLE_COUNT
    const oef_name *oef_roles
    ctypedef struct oef_system:
        int coordinates
        c_bool makes_projective, has_own_model, affine_tables, commutes, runs_in_quads
        uint32_t longest_run
        oef_formula roles[OEF_ROLE_COUNT]
    ctypedef struct oef_law:
        const oef_system *system
        oef_map_algorithm frobenius
    void oef_point_normalise(const oef_curve *, const oef_law *, oef_point *, const oef_point *)

cdef extern from "bindings/bindings.h" nogil:
    ctypedef union oef_affine_room:
        oef_point point


cdef extern from "group/endomorphism.h" nogil:
    ctypedef struct oef_polynomial:
        const oef_word *coefficients
        size_t length
    ctypedef struct oef_endomorphism:
        int power
        oef_polynomial abscissa, factor, rest, denominator
        const oef_formula *on_general
        const oef_formula *on_addend
    void oef_apply(const oef_curve *, const oef_endomorphism *, oef_point *, oef_map_algorithm)


cdef extern from "group/program.h" nogil:
    enum: OEF_FIRST_BATCHED
    const oef_name *oef_operations
    ctypedef struct oef_instruction:
        pass
    ctypedef struct oef_program:
        oef_instruction *instructions
        size_t length
        const oef_endomorphism *maps
        size_t map_count
    ctypedef struct oef_machine:
        const oef_curve *curve
        oef_law law
        oef_poll poll

    oef_point *oef_register(const oef_machine *, size_t)
    void oef_machine_load(oef_machine *, size_t, const oef_point *)
    bint oef_program_is_valid(const oef_curve *, oef_program, uint32_t)
    oef_status oef_machine_init(oef_machine *, const oef_curve *, oef_law, uint32_t)
    void oef_machine_free(oef_machine *)
    oef_status oef_machine_run(oef_machine *, oef_program)


cdef extern from "search/search.h" nogil:
    uint64_t oef_count_matches(int, uint32_t *, size_t, uint32_t, uint32_t)
    int oef_fitting_traces(const oef_curve *, const oef_point *, uint64_t, uint64_t, int64_t *)
    enum: OEF_WALK_ROUNDS
    ctypedef struct oef_walker:
        uint64_t a, b
    ctypedef struct oef_landmark:
        uint64_t key, a, b
    ctypedef struct oef_walks:
        const oef_curve *curve
        uint64_t order, rarity
        int conjugates
        size_t choices, count
        const oef_word *steps
        const uint64_t *multiples
        oef_walker *walkers
        oef_word *points
    oef_status oef_walk(const oef_walks *, oef_landmark *, size_t *)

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
    enum: OEF_MAX_RING_DEGREE
    enum: OEF_HEADROOM
    enum: OEF_PAIR_LIMBS
    ctypedef struct oef_scalar:
        const uint8_t *bytes
        size_t bits
        bint negative
    ctypedef struct oef_ring:
        uint64_t q
        int m, limbs
        const uint64_t *fractions
    uint32_t OEF_END
    ctypedef struct oef_term:
        uint32_t shifts, entry
        uint16_t rotation
        bint negative
    ctypedef struct oef_trace:
        oef_program program
        uint32_t result
    uint32_t OEF_NOTHING
    ctypedef struct oef_writer:
        oef_program program
        oef_status status
    ctypedef struct oef_recoder:
        size_t (*capacity)(const oef_recoder *, size_t) nogil
        size_t (*recode)(const oef_recoder *, oef_term *, oef_scalar, c_bool) nogil
        uint32_t (*write)(const oef_recoder *, oef_writer *, oef_scalar, c_bool) nogil
        oef_program table
        const uint32_t *entry
        uint32_t registers
        const oef_word *multiples
        const oef_trace *trace

    uint64_t oef_load_word(const uint8_t *)
    void oef_store_word(uint8_t *, uint64_t)
    void oef_ring_init(oef_ring *, uint64_t, int64_t, int)
    void oef_writer_init(oef_writer *)
    void oef_writer_free(oef_writer *)

cdef extern from "recode/binary.h" nogil:
    void oef_binary_recoder_init(oef_recoder *)

cdef extern from "recode/naf_blocks.h" nogil:
    ctypedef struct oef_block_recoder:
        oef_recoder base

    void oef_block_recoder_init(oef_block_recoder *, int)

cdef extern from "recode/comb.h" nogil:
    enum: OEF_MAX_GROUP
    enum: OEF_MAX_GREEDY_GROUPS
    const oef_name *oef_comb_recodings
    ctypedef int oef_comb_recoding
    ctypedef struct oef_comb_recoder:
        oef_recoder base

    void oef_comb_recoder_init(oef_comb_recoder *, const oef_ring *, oef_trace, oef_comb_recoding,
                               const uint8_t *, int)

cdef extern from "recode/base_phi.h" nogil:
    enum: OEF_MAX_PLACES
    const oef_name *oef_base_phi_methods
    ctypedef struct oef_modulus:
        int limbs, places
        const uint64_t *fractions
        const uint64_t *basis
    ctypedef struct oef_base_phi_recoder:
        oef_recoder base
        int method, width
        c_bool wraps
        oef_ring ring
        oef_modulus moduli[2]
        oef_trace trace

    uint32_t oef_base_phi_recoder_init(oef_base_phi_recoder *)

cdef extern from "recode/naf.h" nogil:
    ctypedef struct oef_naf_recoder:
        oef_recoder base

    void oef_naf_recoder_init(oef_naf_recoder *, int)

cdef extern from "recode/tau_naf.h" nogil:
    enum: OEF_TAU_HEADROOM
    enum: OEF_TAU_MAX_LIMBS
    ctypedef struct oef_tau_digit:
        pass
    ctypedef struct oef_tau_recoder:
        oef_naf_recoder naf

    void oef_tau_recoder_init(oef_tau_recoder *, int, const oef_tau_digit *, int, int)

cdef extern from "recode/cyclic.h" nogil:
    ctypedef struct oef_pattern:
        pass
    ctypedef struct oef_cyclic_recoder:
        oef_recoder base

    void oef_cyclic_recoder_init(oef_cyclic_recoder *, const oef_ring *, oef_trace,
                                 const oef_pattern *)
    void oef_take_optimal_covers(oef_cyclic_recoder *, int, const char *, size_t)

cdef extern from "search/lookahead_tables.h" nogil:
    enum: OEF_LOOKAHEAD_DEGREE
    ctypedef struct oef_lookahead_tables:
        pass
    ctypedef struct oef_lookahead_recoder:
        oef_recoder base

    oef_status oef_lookahead_tables_init(oef_lookahead_tables *, const oef_columns *,
                                         const uint32_t *)
    void oef_lookahead_tables_free(oef_lookahead_tables *)
    void oef_lookahead_recoder_init(oef_lookahead_recoder *, const oef_ring *, oef_trace,
                                    const oef_lookahead_tables *)

cdef extern from "recode/glv.h" nogil:
    enum: OEF_MOST_PARTS
    ctypedef struct oef_lattice:
        size_t part_bits, unsplit_bits, part_limbs, point
        const uint64_t *fractions
        const uint64_t *basis
    ctypedef struct oef_glv_recoder:
        oef_recoder base
        int parts
        oef_lattice lattices[2]

    void oef_glv_recoder_init(oef_glv_recoder *, int, int)

cdef extern from "recode/fixed_base.h" nogil:
    ctypedef struct oef_fixed_recoder:
        oef_recoder base

    void oef_fixed_recoder_init(oef_fixed_recoder *, int, const oef_word *)

cdef extern from "simd/rounding.h" nogil:
    ctypedef struct oef_rounding:
        pass

    void oef_round_to_nearest(oef_rounding *)
    void oef_restore_rounding(const oef_rounding *)

cdef extern from "field/arrays.h" nogil:
    size_t oef_blocks_for(const oef_field *, size_t)
    void oef_array_gather(const oef_field *, oef_word *, const oef_word *, size_t, size_t)
    void oef_array_scatter(const oef_field *, oef_word *, size_t, size_t, const oef_word *)
    void oef_array_encode(const oef_field *, oef_word *, const uint64_t *, bint, size_t)
    void oef_array_decode(const oef_field *, uint64_t *, const oef_word *, size_t)
    void oef_array_copy(const oef_field *, oef_word *, size_t, const oef_word *, size_t, size_t)
    void oef_array_pad(const oef_field *, oef_word *, size_t)
    void oef_array_zeros(const oef_field *, uint8_t *, const oef_word *, size_t)
    void oef_invert_blocks(const oef_field *, oef_word *, const oef_word *, size_t)
    void oef_block_frobenius(const oef_field *, oef_word *, const oef_word *, int)
    enum: OEF_MOST_SCATTERED

cdef extern from "field/totals.h" nogil:
    ctypedef enum oef_total:
        OEF_SUM
        OEF_PRODUCT

    void oef_conjugate_total(const oef_field *, oef_total, oef_word *, const oef_word *, int, int,
                             int)
    void oef_binary_traces(const oef_field *, oef_word *, const oef_word *, const oef_word *,
                           size_t)
    void oef_array_total(const oef_field *, oef_total, oef_word *, const oef_word *,
                         const oef_word *, size_t)
    void oef_running_totals(const oef_field *, oef_total, oef_word *, oef_word *, const oef_word *,
                            size_t)

cdef extern from "field/strip_roots.h" nogil:
    oef_status oef_array_roots(const oef_field *, const oef_field *, oef_word *, uint8_t *,
                               const oef_word *, size_t)

cdef extern from "group/lifting.h" nogil:
    oef_status oef_lift_array(const oef_curve *, const oef_field *, oef_word *, const oef_word *,
                              size_t)
    void oef_keep_low_ordinates(const oef_curve *, oef_word *, size_t, uint64_t)

cdef extern from "group/chains.h" nogil:
    oef_status oef_sum_chains(const oef_curve *, oef_word *, oef_word *, const oef_word *, size_t,
                              size_t, oef_poll *)

cdef extern from "group/sums.h" nogil:
    ctypedef struct oef_sums:
        pass

    oef_status oef_sums_init(oef_sums *, const oef_curve *)
    void oef_sums_free(oef_sums *)
    void oef_sums_add(oef_sums *, oef_word *, const oef_word *, const oef_word *)
    void oef_sums_flush(oef_sums *)
    void oef_conjugate_packed(const oef_curve *, oef_word *, const oef_word *, int, bint)
    void oef_pack(const oef_curve *, oef_word *, const oef_point *)
    void oef_unpack(const oef_curve *, oef_point *, const oef_word *)

cdef extern from "multiply/multiply.h" nogil:
    oef_status oef_multiply(const oef_recoder *, oef_machine *, oef_scalar, c_bool *)
    oef_status oef_multiply_many(const oef_recoder *, const oef_curve *, oef_word *,
                                 const oef_scalar *, const oef_word *, size_t, size_t, bint,
                                 oef_poll *)
    oef_status oef_multiply_in_turn(const oef_recoder *, oef_machine *, oef_word *,
                                    const oef_scalar *, const oef_word *, size_t, size_t, bint)
    oef_status oef_tabulate(oef_machine *, oef_word *, size_t, int)

cdef extern from "multiply/multiscalar.h" nogil:
    ctypedef struct oef_multiscalar_shape:
        c_bool is_pippenger
        int width
        size_t bits
        const oef_ring *ring
        c_bool trace_zero, in_system
    ctypedef struct oef_multiscalar:
        oef_multiscalar_shape shape
        oef_machine machine

    oef_status oef_multiscalar_init(oef_multiscalar *, const oef_curve *, oef_law,
                                    oef_multiscalar_shape)
    void oef_multiscalar_free(oef_multiscalar *)
    bint oef_multiscalar_add(oef_multiscalar *, const oef_scalar *, const oef_word *, size_t,
                             oef_poll *)
    bint oef_multiscalar_finish(oef_multiscalar *, oef_poll *)


cdef extern from "bindings/multipliers.h" nogil:
    enum: OEF_MOST_MULTIPLIERS
    ctypedef struct oef_multiplier:
        const char *kind
        int products
        void (*run)(size_t)

    int oef_list_multipliers(oef_multiplier *)

cdef extern from "bindings/timing.h" nogil:
    ctypedef int oef_timed_operation
    const oef_name *oef_timed_operations

    void oef_repeat_subfield(const oef_field *, uint64_t *, size_t)
    void oef_repeat_field(const oef_field *, oef_timed_operation, int, oef_word *,
                          const oef_word *, const oef_word *, size_t, size_t)
