/* The build-time generator: writes radices.h and butterflies.h for the CPU kernels. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "gen/butterfly.h"

static const int RADICES[] = {2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13,
                              14, 15, 16, 18, 20, 21, 24, 25, 27, 28, 30, 32};

static bool save(const char *path, const gy_text *text) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    bool written = text->length < text->capacity && fputs(text->data, file) >= 0;
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    static char list_data[1 << 12];
    static char code_data[1 << 18];
    gy_text list = {list_data, sizeof list_data, 0};
    gy_text code = {code_data, sizeof code_data, 0};
    if (argc != 3) {
        (void)fputs("usage: gyre_generate RADICES_H BUTTERFLIES_H\n", stderr);
        return EXIT_FAILURE;
    }
    gy_text_printf(&list, "/* Generated: X(radix, complex operations, those that multiply). */\n"
                          "#define GY_RADICES(X)");
    gy_text_printf(&code, "/* Generated from src/gen. */\n");
    for (size_t i = 0; i < sizeof RADICES / sizeof *RADICES; i++) {
        const int radix = RADICES[i];
        gy_text_printf(&code, "\nINLINE void butterfly_%d(operands *p) {\n", radix);
        const gy_butterfly_cost cost = gy_print_butterfly(radix, &code);
        gy_text_printf(&code, "}\n");
        gy_text_printf(&list, " \\\n    X(%d, %d, %d)", radix, cost.operations,
                       cost.multiplications);
    }
    gy_text_printf(&list, "\n");
    if (!save(argv[1], &list) || !save(argv[2], &code)) {
        perror("gyre_generate");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
