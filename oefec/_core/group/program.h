/* Straight-line programs of group operations on a file of registers: compiled plans. */
#ifndef OEF_PROGRAM_H
#define OEF_PROGRAM_H

#include "group/endomorphism.h"
#include "group/law.h"

/* The operations, each with its name in a plan. Python reads its opcodes from this list.
 *
 * Those from OEF_FIRST_BATCHED on come in batches that share one inversion. There `argument` counts
 * the instructions left in the batch, this one included, and no target is one of the operands. */
#define OEF_OPERATIONS(X)                                                 \
    X(OEF_ADD, "add")               /* target = left + right */           \
    X(OEF_DOUBLE, "double")         /* target = 2^argument left */        \
    X(OEF_TRIPLE, "triple")         /* target = 3 left */                 \
    X(OEF_NEGATE, "negate")         /* target = -left */                  \
    X(OEF_FROBENIUS, "frobenius")   /* target = phi^argument left */      \
    X(OEF_APPLY, "apply")           /* target = a map of left, affine */  \
    X(OEF_NORMALISE, "normalise")   /* target = left, affine */           \
    X(OEF_ADD_AFFINE, "add_affine") /* target = left + right, all affine */
typedef enum { OEF_OPERATIONS(OEF_AS_CONSTANT) OEF_OPERATION_COUNT } oef_operation;
#define OEF_FIRST_BATCHED OEF_NORMALISE
extern const oef_name oef_operations[];

typedef struct {
    uint32_t operation, target, left, right, argument;
} oef_instruction;

typedef struct {
    oef_instruction *instructions;
    size_t length;
    const oef_endomorphism *maps; /* the argument of OEF_APPLY is an index here */
    size_t map_count;
} oef_program;

typedef struct {
    const oef_curve *curve;
    oef_law law;
    char *registers; /* points, sized by the field and the coordinate system */
    size_t point_size;
    oef_word *denominators, *inverses; /* scratch for a batch */
    oef_poll poll;
    void *memory; /* if `room` is too small */
    oef_word room[4096]; /* 32 kB, which spares most multiplications a malloc */
} oef_machine;

static inline oef_point *oef_register(const oef_machine *machine, size_t i) {
    return (oef_point *)(machine->registers + i * machine->point_size);
}

#define OEF_MAX_REGISTERS (1 << 24)

/* Whether a machine with this many registers, all affine at first, can run the program. */
bool oef_program_is_valid(const oef_curve *, oef_program, uint32_t registers);

/* All registers start at infinity. Call oef_machine_free afterwards, also on failure. */
oef_status oef_machine_init(oef_machine *, const oef_curve *, oef_law, uint32_t registers);
void oef_machine_free(oef_machine *);
/* Puts a point that is not projective in a register, in the form that the law starts from. */
void oef_machine_load(oef_machine *, size_t i, const oef_point *P);
/* r = 2^times P, where r is P if times is 0. False if interrupted. */
bool oef_machine_double(oef_machine *, oef_point *r, const oef_point *P, uint32_t times);

/* Runs a valid program. */
oef_status oef_machine_run(oef_machine *, oef_program);

#endif
