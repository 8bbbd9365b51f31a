#include "base/base.h"

#ifdef OEF_VERIFY
#include <stdio.h>
#include <stdlib.h>

void oef_check_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: a kernel broke its bound: %s\n", file, line, condition);
    abort();
}
#endif
