/* Converts raw samples, by a plan that has a storage stage and no transform. */
#include "raw.h"

#include <errno.h>
#include <string.h>

#include "arguments.h"
#include "report.h"

bool parse_raw_format(const char *text, const raw_format **format) {
    static const raw_format formats[] = {
        {.bytes = 1, .storage = GYRE_STORAGE_I8, .full_scale = 0x1p7},
        {.bytes = 1, .storage = GYRE_STORAGE_U8, .full_scale = 0x1p7},
        {.bytes = 2, .storage = GYRE_STORAGE_I16, .full_scale = 0x1p15},
        {.bytes = 4, .storage = GYRE_STORAGE_I32, .full_scale = 0x1p31},
        {.bytes = 2, .storage = GYRE_STORAGE_F16, .full_scale = 1},
        {.bytes = 4, .storage = GYRE_STORAGE_NATIVE, .full_scale = 1},
        {.bytes = 8, .storage = GYRE_STORAGE_NATIVE, .full_scale = 1},
    };
    int choice;
    if (!parse_choice("--raw", text, "i8|u8|i16|i32|f16|f32|f64", &choice))
        return false;
    *format = &formats[choice];
    return true;
}

bool raw_open(raw_reader *reader, const raw_format *format, bool is_iq, const char *name) {
    reader->format = format;
    if (format->storage == GYRE_STORAGE_NATIVE)
        return true;
    /* Unsigned sound is silent at 128, and a radio's samples lie evenly around 127.5. */
    bool is_unsigned = format->storage == GYRE_STORAGE_U8;
    double full_scale = format->full_scale - (is_unsigned && is_iq ? 0.5 : 0);
    gyre_problem copy = {.struct_size = sizeof copy,
                         .kind = GYRE_C2C,
                         .precision = GYRE_F64,
                         .loop_rank = 1,
                         .loops = {{.n = BLOCK_NUMBERS / 2, .in_stride = 1, .out_stride = 1}},
                         .in_storage = format->storage,
                         .in_bias = is_unsigned ? -full_scale : 0};
    gyre_options options = {.struct_size = sizeof options,
                            .scaling = GYRE_SCALE_FACTOR,
                            .scale_factor = 1 / full_scale,
                            .placement = GYRE_OUT_OF_PLACE};
    return succeeded(gyre_plan_general(&reader->conversion, &copy, &options), name);
}

void raw_close(raw_reader *reader) {
    if (reader->conversion)
        gyre_destroy(reader->conversion);
}

bool raw_read(raw_reader *reader, FILE *file, const char *name, double *numbers, int64_t count) {
    if (!reader->conversion) {
        npy_header floats = {.kind = 'f',
                             .item_size = reader->format->bytes,
                             .big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
        return npy_read_values(file, name, &floats, GYRE_REAL_F64, count, numbers);
    }
    if (fread(reader->stored, (size_t)reader->format->bytes, (size_t)count, file) != (size_t)count)
        return FAIL("%s: %s", name, ferror(file) ? strerror(errno) : "changed while it was read");
    double *to = count == BLOCK_NUMBERS ? numbers : reader->converted;
    if (!succeeded(gyre_execute(reader->conversion, reader->stored, to), name))
        return false;
    if (to != numbers)
        memcpy(numbers, to, (size_t)count * sizeof *numbers);
    return true;
}
