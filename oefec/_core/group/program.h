/* Straight-line programs of group operations on a file of registers: compiled plans. */
#ifndef OEF_PROGRAM_H
#define OEF_PROGRAM_H

#include "group/group.h"

typedef enum {
    OEF_ADD,        /* target = left + right */
    OEF_DOUBLE,     /* target = 2^argument left */
    OEF_NEGATE,     /* target = -left */
    OEF_FROBENIUS,  /* target = phi^argument left */
    /* The last two come in batches that share one inversion. `argument` counts the instructions
     * left in the batch, this one included. No target of a batch is one of its operands. */
    OEF_NORMALISE,  /* target = left, affine */
    OEF_ADD_AFFINE, /* target = left + right, all affine */
    OEF_OPERATIONS
} oef_operation;

typedef struct {
    uint32_t operation, target, left, right, argument;
} oef_instruction;

typedef struct {
    oef_instruction *instructions;
    size_t length;
} oef_program;

typedef enum {
    OEF_IN_AFFINE,     /* every point is affine */
    OEF_IN_JACOBIAN,   /* every point is Jacobian, and batches invert nothing */
    OEF_IN_MIXED,      /* sums and doubles are Jacobian, and batches give affine points */
    OEF_IN_LIM_HWANG,  /* the same with Lim and Hwang's formulas */
    OEF_IN_LOPEZ_DAHAB /* the same with Lopez and Dahab's */
} oef_coordinates;

/* How a run of doublings is taken. Mirrors oefec.methods.law. */
typedef enum {
    OEF_REPEATED,
    OEF_CHAINED, /* only OEF_IN_LIM_HWANG */
    /* The rest are only OEF_IN_AFFINE. All but the last take a lone doubling plainly. */
    OEF_MUELLER,
    OEF_ALGORITHM_A,
    OEF_ALGORITHM_B,
    OEF_ADACHI_HIRATA,
    OEF_SAKAI_SAKURAI,
    OEF_SAKAI_SAKURAI_ALWAYS
} oef_doubling;

typedef struct {
    oef_coordinates coordinates;
    oef_doubling doubling;
    oef_map_method frobenius;
} oef_law;

typedef struct {
    const oef_curve *curve;
    oef_law law;
    oef_point_sum *add; /* by that law */
    oef_point *registers;
    oef_word *denominators, *inverses; /* scratch for a batch */
    oef_poll poll;
    void *memory; /* if `room` is too small */
    oef_word room[4096];
} oef_machine;

#define OEF_MAX_REGISTERS (1 << 24)

/* Whether a machine with this many registers, all affine at first, can run the program. */
bool oef_program_is_valid(const oef_curve *, oef_program, uint32_t registers);

/* All registers start at infinity. Call oef_machine_free afterwards, also on failure. */
oef_status oef_machine_init(oef_machine *, const oef_curve *, oef_law, uint32_t registers);
void oef_machine_free(oef_machine *);
/* r = 2^times P, where r is P if times is 0. False if interrupted. */
bool oef_machine_double(oef_machine *, oef_point *r, const oef_point *P, uint32_t times);

/* Runs a valid program. */
oef_status oef_machine_run(oef_machine *, oef_program);

#endif
