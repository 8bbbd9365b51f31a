/* Runs the export's self-test, and then multiplies for each record on the standard input. A record
 * is one byte for the length of k, then k, and then a point, which is padded with zeros. The answer
 * is one byte of status and the result. The operands are on the heap, and have their exact sizes,
 * so that the sanitizer sees any access past their ends. */

#define main selftest
#include "selftest.c"
#undef main

#include <stdlib.h>

static uint8_t *read_bytes(size_t length, size_t kept)
{
    uint8_t buffer[256], *bytes = malloc(kept);
    if (fread(buffer, 1, length, stdin) != length)
        exit(9);
    return memcpy(bytes, buffer, kept);
}

int main(void)
{
    int length, failure = selftest();
    while (!failure && (length = getchar()) != EOF) {
        uint8_t *k = read_bytes((size_t)length, (size_t)length);
        int first = ungetc(getchar(), stdin);
        uint8_t *point = read_bytes(CURVE_POINT_BYTES, first ? CURVE_POINT_BYTES : 1);
        uint8_t *out = first ? point : calloc(1, CURVE_POINT_BYTES); /* It may be the input. */
        putchar(curve_multiply(out, k, (size_t)length, point));
        fwrite(out, 1, CURVE_POINT_BYTES, stdout);
        if (out != point)
            free(out);
        free(point);
        free(k);
    }
    return failure;
}
