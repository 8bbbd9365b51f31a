/* Loops that do nothing but multiply, for the benchmark's limit. */
#ifndef OEF_MULTIPLIERS_H
#define OEF_MULTIPLIERS_H

#include "base/base.h"

typedef struct {
    const char *kind; /* as benchmark/limit.py names it */
    int products;     /* of one step */
    void (*run)(size_t steps);
} oef_multiplier;

#define OEF_MOST_MULTIPLIERS 16

/* Lists those that this CPU has, a kind once for each width of vector, and returns their number. */
int oef_list_multipliers(oef_multiplier *);

#endif
