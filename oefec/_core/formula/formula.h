/* Traced formulas: straight-line programs of field operations, which oefec.formulas.programs makes.
 *
 * A field's kernel compiles template.h with its own sums, or also its products, inlined. That gives
 * an interpreter for any program, and a function for each that the build wrote to generated.inc. So
 * this folder lies below the families, which include it. Threads may share a formula. */
#ifndef OEF_FORMULA_H
#define OEF_FORMULA_H

#include "field/field.h"

/* Python reads its opcodes from this list. */
#define OEF_FIELD_STEPS(X)                                                              \
    X(OEF_STEP_END, "end")                                                              \
    X(OEF_STEP_ADD, "add")                                                              \
    X(OEF_STEP_SUB, "sub")                                                              \
    X(OEF_STEP_MUL, "mul")                                                              \
    X(OEF_STEP_SQR, "sqr")                                                              \
    X(OEF_STEP_INV, "inv")     /* of a value that a guard has passed */                 \
    X(OEF_STEP_GUARD, "guard") /* gives up if `left` is zero */                         \
    X(OEF_STEP_PAIR, "pair")   /* a product, taken together with that of the next step */
typedef enum { OEF_FIELD_STEPS(OEF_AS_CONSTANT) OEF_FIELD_STEP_COUNT } oef_field_operation;
extern const oef_name oef_field_steps[];

/* The last three are places in the interpreter's frame, in words. */
typedef struct {
    uint16_t operation, target, left, right;
} oef_field_step;

#define OEF_MAX_COORDINATES 16 /* of an operand or a result */
#define OEF_MAX_FRAME 128      /* elements, on the stack */

typedef struct oef_formula oef_formula;

/* The operands and the result are elements that lie one after another. r may be P or Q. Returns
 * false, and leaves r as it was, if a guard fails. */
typedef bool oef_formula_run(const oef_field *, const oef_formula *, oef_word *r, const oef_word *P,
                             const oef_word *Q);

struct oef_formula {
    oef_formula_run *run;
    const oef_word *constants;
    /* The rest is for the interpreter. Its frame has P, Q, the constants, and then temporaries. */
    const oef_field_step *steps;
    int sizes[2], constant_count, frame, output_count;
    uint16_t outputs[OEF_MAX_COORDINATES];
};

oef_formula_run *oef_interpreter(const oef_field *);
/* NULL unless the build has compiled the program with this fingerprint for the field's kernel. */
oef_formula_run *oef_generated(const oef_field *, uint64_t fingerprint);

#endif
