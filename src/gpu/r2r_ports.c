/* Prints the loads and stores of a transform from real to real, as its maps describe them. To the
 * other ports, they look like the array of an ordinary Fourier transform. */
#include "gpu/printer.h"

/* The elements that hold one part of number j. Paired reals are neighbours in the same run. */
static gy_index_run run_of(const gy_end *end, bool imaginary) {
    const gy_index_run re = end->map.re;
    if (end->form == GY_PAIRED) {
        return (gy_index_run){re.first + imaginary * re.step, 2 * re.step};
    }
    return imaginary ? end->map.im : re;
}

static bool stays_inside(const gy_end *end) {
    for (int part = 0; part < 2; part++) {
        const gy_index_run run = run_of(end, part);
        const int64_t ends[2] = {run.first, run.first + (gy_end_numbers(end) - 1) * run.step};
        if (ends[run.step < 0] < 0 || ends[run.step > 0] >= end->map.n) {
            return false;
        }
    }
    return true;
}

/* Finds the `place` of element `i` in the array. */
static void print_place(gy_printer *p, const gy_end *end, const char *if_absent) {
    const gy_real_map *map = &end->map;
    if (map->folds) {
        PRINT(p, "    i = i < %" PRId64 " ? i : %" PRId64 " - i;\n", map->n, 2 * map->n - 1);
    } else if (!stays_inside(end)) {
        PRINT(p, "    if (i < 0 || i >= %" PRId64 ") %s;\n", map->n, if_absent);
    }
    if (map->reversed) {
        PRINT(p, "    const index place = %" PRId64 " - i;\n", map->n - 1);
    } else {
        PRINT(p, "    const index place = i;\n");
    }
}

/* Gives `value` the sign and the weight of element `i`. The weight is sqrt 2 times 2^exponent. */
static void print_factors(gy_printer *p, const gy_real_map *map, int exponent) {
    if (map->signs.step) {
        PRINT(p, "    value = ((%" PRId64 " + (i & 3) * %" PRId64 ") & 2) ? -value : value;\n",
              map->signs.first, map->signs.step);
    }
    if (map->weighs_first) {
        PRINT(p, "    if (i == 0");
        if (map->weighs_last) {
            PRINT(p, " || i == %" PRId64, map->n - 1);
        }
        const bool is_f32 = p->g->host.precision == GYRE_F32;
        /* In two parts, as the rounding of one would add up over the dimensions. */
        PRINT(p,
              is_f32
                  ? ") value = fma(value, 0x1.6a09e6p%df, value * 0x1.9fcef4p%df);\n"
                  : ") value = fma(value, 0x1.6a09e667f3bccp%d, value * 0x1.21165f626cdd5p%d);\n",
              exponent, exponent - (is_f32 ? 26 : 53));
    }
}

void gy_print_mapped_read(gy_printer *p, const gy_end *end) {
    const gy_real_map *map = &end->map;
    PRINT(p, "FUNCTION real read_real(" CONTEXT ", index i) {\n");
    print_place(p, end, "return 0");
    if (end->count < map->n) {
        PRINT(p, "    if (place >= NUMBER(%d)) return 0;\n", gy_argument(p, end->count));
    }
    PRINT(p, "    real value = x->src[IN_AT(0, place)];\n");
    print_factors(p, map, 0);
    PRINT(p, "    return value;\n}\n");
    if (map->roots.order) {
        gy_print_roots(p, "in_root", &map->roots);
    }
    PRINT(p, READ_SIGNATURE "    cvec z = pair(0, 0);\n");
    for (int part = 0; part < 2; part++) {
        const gy_index_run run = run_of(end, part);
        if (run.step) {
            PRINT(p, "    z.%c = %sread_real(x, l, %" PRId64 " + j * %" PRId64 ");\n", "xy"[part],
                  part && map->conjugates ? "-" : "", run.first, run.step);
        }
    }
    PRINT(p, "    return %s;\n}\n", map->roots.order ? "product(z, in_root(x, j))" : "z");
}

void gy_print_mapped_write(gy_printer *p, const gy_end *end) {
    const gy_real_map *map = &end->map;
    PRINT(p, "FUNCTION void write_real(" CONTEXT ", index i, real value) {\n");
    print_place(p, end, "return");
    print_factors(p, map, -1);
    PRINT(p, "    x->dst[OUT_AT(0, place)] = value;\n}\n");
    if (map->roots.order) {
        gy_print_roots(p, "out_root", &map->roots);
    }
    PRINT(p, WRITE_SIGNATURE "%s%s",
          map->roots.order ? "    z = product(z, out_root(x, k));\n" : "",
          map->mixes ? "    z = add_i(z, z);\n" : "");
    /* Where the two runs meet, the real part is the one to stay. */
    for (int part = 1; part >= 0; part--) {
        const gy_index_run run = run_of(end, part);
        if (run.step) {
            PRINT(p, "    write_real(x, l, %" PRId64 " + k * %" PRId64 ", %sz.%c);\n", run.first,
                  run.step, part && map->conjugates ? "-" : "", "xy"[part]);
        }
    }
    PRINT(p, "}\n");
}
