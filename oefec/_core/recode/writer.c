#include "recode/writer.h"

#include <stdlib.h>
#include <string.h>

void oef_writer_init(oef_writer *w) {
    w->program = (oef_program){.instructions = w->room};
    w->capacity = sizeof w->room / sizeof *w->room, w->status = OEF_OK;
}

void oef_writer_free(oef_writer *w) {
    if (w->program.instructions != w->room) free(w->program.instructions);
}

void oef_writer_grow(oef_writer *w) {
    const size_t bytes = w->capacity * sizeof(oef_instruction);
    oef_instruction *held = w->program.instructions == w->room ? NULL : w->program.instructions;
    oef_instruction *larger = realloc(held, 2 * bytes);
    if (!larger) { /* writing goes on over the old instructions, so that no caller need check */
        w->status = OEF_NO_MEMORY, w->program.length = 0;
        return;
    }
    if (!held) memcpy(larger, w->room, bytes);
    w->program.instructions = larger, w->capacity *= 2;
}
