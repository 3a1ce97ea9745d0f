/* Strides, split layout, padding, and the conversion of stored types. */
#include "gpu/emit/array.h"

/* Rounding to odd first makes the later rounding the only one. */
static const char NARROWED_F64[] =
    "FUNCTION float narrowed(double v) {\n"
    "    const float near = (float)v;\n"
    "    if (near == v || v != v) return near;\n"
    "    return FLOAT_OF((BITS_OF(near) - (fabs((double)near) > fabs(v))) | 1);\n"
    "}\n";
static const char NARROWED_F32[] = "#define narrowed(v) (v)\n";

static const char CUDA_F16[] = "FUNCTION float from_f16(unsigned short h) {\n"
                               "    float v;\n"
                               "    asm(\"cvt.f32.f16 %0, %1;\" : \"=f\"(v) : \"h\"(h));\n"
                               "    return v;\n"
                               "}\n"
                               "FUNCTION unsigned short to_f16(float v) {\n"
                               "    unsigned short h;\n"
                               "    asm(\"cvt.rn.f16.f32 %0, %1;\" : \"=h\"(h) : \"f\"(v));\n"
                               "    return h;\n"
                               "}\n";

static const char OPENCL_F16[] =
    "FUNCTION float from_f16(ushort h) { return vload_half(0, (const half *)&h); }\n"
    "FUNCTION ushort to_f16(float v) { ushort h; vstore_half_rte(v, 0, (half *)&h); return h; }\n";

static const char BF16[] =
    "FUNCTION float from_bf16(unsigned short h) { return FLOAT_OF((unsigned)h << 16); }\n"
    "FUNCTION unsigned short to_bf16(float v) {\n"
    "    const unsigned bits = BITS_OF(v);\n"
    "    return (v != v ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;\n"
    "}\n";

static const struct {
    const char *number, *pair, *widen, *narrow;
} TYPES[] = {[GYRE_STORAGE_I8] = {"schar", "char2", "", NULL},
             [GYRE_STORAGE_U8] = {"unsigned char", "uchar2", "", NULL},
             [GYRE_STORAGE_I16] = {"short", "short2", "", NULL},
             [GYRE_STORAGE_I32] = {"int", "int2", "", NULL},
             [GYRE_STORAGE_F16] = {"unsigned short", "ushort2", "from_f16", "to_f16"},
             [GYRE_STORAGE_BF16] = {"unsigned short", "ushort2", "from_bf16", "to_bf16"},
             [GYRE_STORAGE_NATIVE] = {"real", "cvec", "", NULL}};

const char *gy_number_type(const gy_gpu_array *array) {
    return TYPES[array->storage].number;
}

const char *gy_pair_type(const gy_gpu_array *array) {
    return TYPES[array->storage].pair;
}

static bool is_short_float(const gy_end *end) {
    return TYPES[end->parts->storage].narrow != NULL;
}

/* Defines WIDEN(v) or NARROW(v), from or to a stored number. */
static void print_conversion(gy_printer *p, gy_side side) {
    const gy_end *ends = p->sweep->nest->ends;
    const gy_end *end = &ends[side];
    const bool is_known =
        side == GY_OUTPUT && p->links[GY_INPUT] && is_short_float(&ends[GY_INPUT]);
    if (is_short_float(end) && !is_known) {
        PRINT(p, "%s%s", p->is_cuda ? CUDA_F16 : OPENCL_F16, BF16);
    }
    if (side == GY_INPUT) {
        PRINT(p, "#define WIDEN(v) ((real)%s(v)", TYPES[end->parts->storage].widen);
        if (end->bias != 0) {
            void *bias = NULL;
            const int64_t table = gy_gpu_new_table(p->tables, p->tables->host->real_size, &bias);
            gy_set_real(p->tables->host, bias, 0, end->bias);
            PRINT(p, " + REAL_ENTRY(%d, 0)", gy_integer(p, table));
        }
        PRINT(p, ")\n");
    } else if (is_short_float(end)) {
        PRINT(p, "%s#define NARROW(v) %s(narrowed(v))\n",
              p->tables->host->precision == GYRE_F32 ? NARROWED_F32 : NARROWED_F64,
              TYPES[end->parts->storage].narrow);
    } else {
        PRINT(p, "#define NARROW(v) (v)\n");
    }
}

/* Arrays need only the alignment of a number, which is too little for a vector of CUDA's. The
 * compiler would split a plain store, to merge it with that of an unaligned line. */
static void print_pair_access(gy_printer *p, gy_side side, const char *type) {
    PRINT(p, "    %s{\n        %s v;\n", p->is_cuda ? "if (l->is_easy) " : "", type);
    if (side == GY_INPUT) {
        PRINT(p, p->is_cuda ? "        v = *(%s *)re;\n" : "        v = vload2(0, re);\n", type);
        PRINT(p, "        return pair(WIDEN(v.x), WIDEN(v.y));\n    }\n");
    } else {
        PRINT(p, "        v.x = NARROW(z.x);\n        v.y = NARROW(z.y);\n");
        PRINT(p, p->is_cuda ? "        __stwb((%s *)re, v);\n" : "        vstore2(v, 0, re);\n",
              type);
        PRINT(p, "        return;\n    }\n");
    }
}

/* A dense stride is part of a type, so that a thread's accesses share one address. */
static void print_pointer(gy_printer *p, const gy_end *end, const char *name, int array, int part) {
    const char *type = gy_number_type(end->parts);
    PRINT(p, "    GLOBAL %s *%s = ", type, name);
    if (end->stride == 1 || end->stride == 2) {
        PRINT(p, "((GLOBAL %s (*)[%d])(x->array%d + place + %d))[j];\n", type, (int)end->stride,
              array, part);
    } else {
        PRINT(p, "x->array%d + place + %d + j * INTEGER(%d);\n", array, part,
              gy_integer(p, end->stride));
    }
}

bool gy_print_array(gy_printer *p, gy_side side, bool in_pairs) {
    const gy_nest *nest = p->sweep->nest;
    const gy_end *end = &nest->ends[side];
    const gy_port *port = gy_port_of(nest->steps, side);
    const bool has_two = port->is_complex || in_pairs;
    const int array = 2 * (int)side;
    const int length = end->is_short ? gy_integer(p, port->length) : 0;
    print_conversion(p, side);
    gy_open_link(p, side);
    if (end->rows < nest->rows) {
        PRINT(p, "    if (row >= %" PRId64 ") %s;\n", end->rows, gy_return_nothing(side));
    }
    if (end->is_short) {
        PRINT(p, "    if (j >= INTEGER(%d)) %s;\n", length, gy_return_nothing(side));
    }
    PRINT(p, "    offset place = l->%s;\n", gy_side_name(side));
    if (nest->rows > 1) {
        PRINT(p, "    place += (offset)row * INTEGER(%d);\n", gy_integer(p, end->row_stride));
    }
    print_pointer(p, end, "re", array, 0);
    if (has_two) {
        print_pointer(p, end, "im", array + port->is_split, !port->is_split);
    }
    if (side == GY_INPUT && in_pairs && end->is_short) {
        PRINT(p, "    if (j + 1 == INTEGER(%d)) return pair(WIDEN(*re), 0);\n", length);
    }
    if (has_two && !port->is_split) {
        print_pair_access(p, side, gy_pair_type(end->parts));
    }
    if (side == GY_INPUT) {
        PRINT(p, "    return pair(WIDEN(*re), %s);\n}\n", has_two ? "WIDEN(*im)" : "0");
    } else {
        PRINT(p, "    *re = NARROW(z.x);%s\n}\n", has_two ? " *im = NARROW(z.y);" : "");
    }
    return has_two && !port->is_split && p->is_cuda;
}
