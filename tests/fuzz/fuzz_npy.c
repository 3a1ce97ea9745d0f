/* Feeds arbitrary bytes to the .npy reader. An array that it accepts must be readable to the end,
 * and must come back the same after being written. */
#include <stdlib.h>
#include <string.h>

#include "npy.h"

static void require(bool condition) {
    if (!condition)
        abort();
}

static size_t bytes_as(const npy_header *header, gyre_type type) {
    return (size_t)shape_count(&header->shape) * element_size(type);
}

static void *read_values(FILE *file, const npy_header *header, gyre_type type) {
    size_t bytes = bytes_as(header, type);
    void *values = malloc(bytes ? bytes : 1);
    require(values &&
            npy_read_values(file, "input", header, type, shape_count(&header->shape), values));
    return values;
}

static void check_rewritten(const npy_header *header, gyre_type type, const void *values) {
    char *written = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&written, &size);
    npy_write(file, &header->shape, header->fortran_order, type, values);
    fclose(file);

    npy_header again;
    file = fmemopen(written, size, "rb");
    require(npy_read_header(file, "output", &again) && again.shape.rank == header->shape.rank &&
            memcmp(again.shape.n, header->shape.n, sizeof(int64_t) * again.shape.rank) == 0);
    void *values_again = read_values(file, &again, type);
    require(memcmp(values, values_again, bytes_as(header, type)) == 0);
    fclose(file);
    free(values_again);
    free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = fmemopen((void *)data, size, "rb");
    if (!file)
        return 0;
    npy_header header;
    if (npy_read_header(file, "input", &header)) {
        gyre_precision precision = size % 4 < 2 ? npy_precision(&header) : GYRE_F64;
        gyre_type type = element_type(header.kind == 'c' || size % 2, precision);
        void *values = read_values(file, &header, type);
        check_rewritten(&header, type, values);
        free(values);
    }
    fclose(file);
    return 0;
}
