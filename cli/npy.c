/* Reads and writes .npy files, converting the stored numbers to the library's types. */
#include "npy.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/program.h"
#include "report.h"

enum {
    MAX_HEADER_SIZE = 1 << 16, /* an array of numbers needs under 2 KiB */
    HEADER_ALIGNMENT = 64,
    MAX_TRANSFER = 1 << 30, /* the C library of Windows counts a call's bytes in an int */
    CHUNK_SIZE = 1 << 16,
    CHUNK_FLOATS = CHUNK_SIZE / sizeof(float)
};

const file_format npy_format = {
    .name = "a NumPy .npy file", .extension = "npy", .signature = NPY_MAGIC};

static const bool host_is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

static size_t transfer_size(size_t left) {
    return left < MAX_TRANSFER ? left : MAX_TRANSFER;
}

/* An error is left in the stream. */
static void write_all(FILE *file, const void *from, size_t bytes) {
    for (size_t done = 0; done < bytes && !ferror(file); done += MAX_TRANSFER)
        fwrite((const char *)from + done, 1, transfer_size(bytes - done), file);
}

static bool read_exactly(FILE *file, const char *name, const char *part, void *to, size_t bytes) {
    size_t done = 0;
    for (size_t got = MAX_TRANSFER; got == MAX_TRANSFER; done += got)
        got = fread((char *)to + done, 1, transfer_size(bytes - done), file);
    if (done == bytes)
        return true;
    if (ferror(file))
        return FAIL("%s: %s", name, strerror(errno));
    return FAIL("%s: truncated: it ends inside its %s", name, part);
}

static uint64_t load_bits(const unsigned char *bytes, int size, bool big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
    return bits;
}

static bool read_magic(FILE *file, const char *name) {
    char magic[NPY_MAGIC_SIZE];
    size_t size = fread(magic, 1, sizeof magic, file);
    if (ferror(file))
        return FAIL("%s: %s", name, strerror(errno));
    if (size == 0)
        return FAIL("%s: the file is empty", name);
    if (size >= 2 && memcmp(magic, "PK", 2) == 0)
        return FAIL("%s: a zip archive such as .npz, not a .npy file; unzip it first", name);
    return memcmp(magic, NPY_MAGIC, size) == 0 || FAIL("%s: not a NumPy .npy file", name);
}

static bool check_file_size(FILE *file, const char *name, const npy_header *header) {
    off_t start = ftello(file);
    if (!gy_can_seek(file) || fseeko(file, 0, SEEK_END) != 0)
        return true; /* a pipe shows its length only when read */
    int64_t present = ftello(file) - start;
    int64_t needed = shape_count(&header->shape) * header->item_size;
    if (present < needed)
        return FAIL("%s: truncated: its shape needs %" PRId64 " bytes of data, and it has %" PRId64,
                    name, needed, present);
    return fseeko(file, start, SEEK_SET) == 0 || FAIL("%s: %s", name, strerror(errno));
}

bool npy_read_header(FILE *file, const char *name, npy_header *header) {
    unsigned char version[2], size_field[4];
    if (!read_magic(file, name) || !read_exactly(file, name, "header", version, sizeof version))
        return false;
    if (version[0] < 1 || version[0] > 3 || version[1] != 0)
        return FAIL("%s: .npy format %d.%d is unknown; 1.0 to 3.0 can be read", name, version[0],
                    version[1]);
    int field_size = version[0] == 1 ? 2 : 4;
    if (!read_exactly(file, name, "header", size_field, (size_t)field_size))
        return false;
    uint64_t size = load_bits(size_field, field_size, false);
    if (size > MAX_HEADER_SIZE)
        return FAIL("%s: a header of %" PRIu64 " bytes is too large for an array of numbers", name,
                    size);
    char text[MAX_HEADER_SIZE + 1];
    text[size] = '\0';
    return read_exactly(file, name, "header", text, size) && npy_parse_header(text, name, header) &&
           check_file_size(file, name, header);
}

/* Not every compiler has a type for these, or the function that converts it. */
static double half_value(unsigned bits) {
    const unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double steps = exponent ? (1024.0 + fraction) * (1U << (exponent - 1)) : fraction;
    const double size = exponent < 31 ? steps * 0x1p-24 : fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

/* The bytes of one real number: half of a complex item. */
static int number_size(const npy_header *header) {
    return header->kind == 'c' ? header->item_size / 2 : header->item_size;
}

gyre_precision npy_precision(const npy_header *header) {
    bool is_floating = header->kind == 'f' || header->kind == 'c';
    return is_floating && number_size(header) <= 4 ? GYRE_F32 : GYRE_F64;
}

static double decode_number(const unsigned char *bytes, const npy_header *header) {
    int size = number_size(header);
    uint64_t bits = load_bits(bytes, size, header->big_endian);
    if (header->kind == 'b')
        return bits != 0;
    if (header->kind == 'u')
        return (double)bits;
    if (header->kind == 'i') {
        uint64_t sign = UINT64_C(1) << ((8 * size - 1) & 63);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    if (size == 2)
        return half_value((unsigned)bits);
    union {
        uint32_t bits;
        float value;
    } f32 = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } f64 = {bits};
    return size == 4 ? f32.value : f64.value;
}

static bool is_complex(gyre_type type) {
    return type == GYRE_COMPLEX_F32 || type == GYRE_COMPLEX_F64;
}

static void store_number(void *values, gyre_type type, size_t index, double number) {
    if (type == GYRE_REAL_F32 || type == GYRE_COMPLEX_F32)
        ((float *)values)[index] = (float)number;
    else
        ((double *)values)[index] = number;
}

/* Radios write gigabytes of floats, for which decode_number is too slow. */
static bool read_widened(FILE *file, const char *name, size_t count, double *numbers) {
    float chunk[CHUNK_FLOATS];
    for (size_t done = 0; done < count; done += CHUNK_FLOATS) {
        size_t part = count - done < CHUNK_FLOATS ? count - done : CHUNK_FLOATS;
        if (!read_exactly(file, name, "data", chunk, part * sizeof *chunk))
            return false;
        for (size_t i = 0; i < part; i++)
            numbers[done + i] = chunk[i];
    }
    return true;
}

bool npy_read_values(FILE *file, const char *name, const npy_header *header, gyre_type type,
                     int64_t count, void *values) {
    size_t item_size = (size_t)header->item_size;
    bool is_native =
        header->kind == (is_complex(type) ? 'c' : 'f') && header->big_endian == host_is_big_endian;
    if (is_native && item_size == element_size(type))
        return read_exactly(file, name, "data", values, (size_t)count * item_size);
    if (is_native && number_size(header) == sizeof(float) && item_size < element_size(type))
        return read_widened(file, name, (size_t)count * item_size / sizeof(float), values);

    unsigned char chunk[CHUNK_SIZE];
    size_t stored = 0;
    for (size_t left = (size_t)count * item_size; left > 0;) {
        size_t bytes = left < sizeof chunk ? left : sizeof chunk;
        if (!read_exactly(file, name, "data", chunk, bytes))
            return false;
        for (size_t offset = 0; offset < bytes; offset += (size_t)number_size(header)) {
            store_number(values, type, stored++, decode_number(chunk + offset, header));
            if (is_complex(type) && header->kind != 'c')
                store_number(values, type, stored++, 0);
        }
        left -= bytes;
    }
    return true;
}

void npy_write_header(FILE *file, const array_shape *shape, bool fortran_order, gyre_type type) {
    char text[128 + MAX_AXES * sizeof "9223372036854775807, "];
    int length = snprintf(text, sizeof text, "{'descr': '%c%c%zu', 'fortran_order': %s, 'shape': (",
                          host_is_big_endian ? '>' : '<', is_complex(type) ? 'c' : 'f',
                          element_size(type), fortran_order ? "True" : "False");
    for (int axis = 0; axis < shape->rank; axis++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%" PRId64 ", ",
                           shape->n[fortran_order ? shape->rank - 1 - axis : axis]);
    length += snprintf(text + length, sizeof text - (size_t)length, "), }");

    /* Format 1.0: the magic, two version bytes, the size, and the text, padded up to a newline. */
    int preamble = NPY_MAGIC_SIZE + 4;
    int size = ((preamble + length) / HEADER_ALIGNMENT + 1) * HEADER_ALIGNMENT - preamble;
    fprintf(file, "%s%c%c%c%c%-*s\n", NPY_MAGIC, 1, 0, size & 0xff, size >> 8, size - 1, text);
}

void npy_write(FILE *file, const array_shape *shape, bool fortran_order, gyre_type type,
               const void *values) {
    npy_write_header(file, shape, fortran_order, type);
    write_all(file, values, element_size(type) * (size_t)shape_count(shape));
}

bool npy_write_numbers(FILE *file, const char *name, gyre_precision precision,
                       const double *numbers, int64_t count) {
    if (precision == GYRE_F64) {
        write_all(file, numbers, sizeof *numbers * (size_t)count);
    } else {
        float chunk[CHUNK_FLOATS];
        for (int64_t done = 0; done < count; done += CHUNK_FLOATS) {
            int64_t part = smaller(count - done, CHUNK_FLOATS);
            for (int64_t i = 0; i < part; i++)
                chunk[i] = (float)numbers[done + i];
            fwrite(chunk, sizeof *chunk, (size_t)part, file);
        }
    }
    return !ferror(file) || FAIL("%s: %s", name, strerror(errno));
}
