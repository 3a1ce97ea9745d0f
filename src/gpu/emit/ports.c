/* Prints a port's segments. A link first selects its elements and then makes one pair of accesses,
 * so that threads in different segments still reach memory together. */
#include "gpu/emit/ports.h"

#include <math.h>
#include <stdio.h>

/* Longer tables would crowd the data out of the cache, so they are products of two short ones. */
enum { LONGEST_TABLE = (1 << 15) + 1 };

/* Segments in which each t is one number: a segment of two real numbers has become two. */
typedef struct segments {
    int count;
    gy_segment list[2 * GY_MAX_SEGMENTS];
    int64_t numbers, missing; /* of the transform, and of those the ones in no segment */
} segments;

static segments segments_of(const gy_step *step, gy_side side, const gy_port *port) {
    const gy_transform all = gy_transform_of(step->transform.kind, step->transform.n, -1);
    const bool are_real = !gy_side_is_complex(all.kind, side);
    const int64_t numbers =
        (side == GY_INPUT ? all.inputs : all.outputs) + step->convolution.has_extra;
    segments found = {.numbers = numbers, .missing = numbers};
    for (int i = 0; i < port->segment_count; i++) {
        for (int part = 0; part <= are_real; part++) {
            gy_segment s = port->segments[i];
            if (are_real) {
                s.array[0] = s.array[part];
                s.numbers[0] = s.numbers[part];
                s.array[1].step = s.numbers[1].step = 0;
                s.factors.constant.re *= part && s.conjugates ? -1 : 1;
            }
            if (s.numbers[0].step && (s.array[0].step || s.array[1].step)) {
                found.list[found.count++] = s;
                found.missing -= s.count;
            }
        }
    }
    return found;
}

void gy_print_factor(gy_printer *p, const gy_factors *factors, int64_t count, bool is_scattered,
                     const char *t) {
    const int bits = (64 - __builtin_clzll((unsigned long long)count)) / 2;
    const bool in_one = count <= LONGEST_TABLE && !is_scattered;
    const int64_t chunk = in_one || factors->curve ? count : INT64_C(1) << bits;
    const int fine = gy_integer(p, gy_gpu_factor_table(p->tables, factors, chunk));
    if (chunk == count) {
        PRINT(p, "ENTRY(%d, %s)", fine, t);
        return;
    }
    const gy_factors coarse = gy_coarse_factors(factors, chunk);
    PRINT(p, "product(ENTRY(%d, (%s) >> %d), ENTRY(%d, (%s) & %" PRId64 "))",
          gy_integer(p, gy_gpu_factor_table(p->tables, &coarse, (count - 1) / chunk + 1)), t, bits,
          fine, t, chunk - 1);
}

static void print_segment_factor(gy_printer *p, const gy_segment *s, const char *t) {
    gy_print_factor(p, &s->factors, s->count + s->mirrors, false, t);
}

static bool has_table(const gy_factors *factors) {
    return factors->order > 2 || factors->curve;
}

/* With no point, whose form would follow the locale. */
static void print_constant(gy_printer *p, double value, const char *after) {
    int exponent = 0;
    const double mantissa = ldexp(frexp(fabs(value), &exponent), 24);
    PRINT(p, "%s0x%xp%df%s", value < 0 ? "-" : "", (unsigned)mantissa, exponent - 24, after);
}

/* Multiplies `z` by the factor of segment `i`. */
static void print_multiplication(gy_printer *p, const gy_factors *factors, int i) {
    if (has_table(factors)) {
        PRINT(p, " z = product(z, w%d);", i);
        return;
    }
    if (factors->order == 2) {
        PRINT(p, " z = either((%d + %d * t%d) & 1, pair(-z.x, -z.y), z);",
              (int)(factors->power.first % 2), (int)(factors->power.step % 2), i);
    }
    if (factors->constant.im != 0) {
        PRINT(p, " z = product(z, pair(");
        print_constant(p, factors->constant.re, ", ");
        print_constant(p, factors->constant.im, "));");
    } else if (factors->constant.re != 1) {
        PRINT(p, " z = scaled(z, ");
        print_constant(p, factors->constant.re, ");");
    }
    PRINT(p, "%s", factors->has_root_two ? " z = times_root_two(z);" : "");
}

/* Whether number `j` is in a segment that has this part in the array, or with -1 in any. Bitwise,
 * because a compiler would print a warning on a logical operator with a constant. */
static void print_any(gy_printer *p, const segments *all, int part) {
    PRINT(p, "(0");
    for (int i = 0; i < all->count; i++) {
        if (part < 0 || all->list[i].array[part].step) {
            PRINT(p, " | in%d", i);
        }
    }
    PRINT(p, ")");
}

/* Declares for each segment `in`, whether it holds number `j`; its `t`, which is otherwise 0; and
 * its factor `w`. Then selects the elements `e0` and `e1`: the same one if a part is absent. */
static void print_selection(gy_printer *p, gy_side side, const segments *all) {
    for (int i = 0; i < all->count; i++) {
        const gy_walk walk = all->list[i].numbers[0];
        const int64_t ends[2] = {walk.first, gy_walk_at(walk, all->list[i].count - 1)};
        /* Needless bounds would keep the compiler from dropping the legs that padding makes 0. */
        PRINT(p, "    const int in%d = (j - %" PRId64 ") %% %" PRId64 " == 0", i, walk.first,
              walk.step);
        if (ends[walk.step < 0] > 0) {
            PRINT(p, " && j >= %" PRId64, ends[walk.step < 0]);
        }
        if (ends[walk.step > 0] < all->numbers - 1) {
            PRINT(p, " && j <= %" PRId64, ends[walk.step > 0]);
        }
        PRINT(p, ";\n");
    }
    if (all->missing) {
        PRINT(p, "    if (!");
        print_any(p, all, -1);
        PRINT(p, ") %s;\n", gy_return_nothing(side));
    }
    PRINT(p, "    index e, e0, e1;\n");
    for (int i = 0; i < all->count; i++) {
        const gy_segment *s = &all->list[i];
        char t[16];
        (void)snprintf(t, sizeof t, "t%d", i);
        PRINT(p, "    const index %s = in%d ? (j - %" PRId64 ") / %" PRId64 " : 0;\n", t, i,
              s->numbers[0].first, s->numbers[0].step);
        for (int part = 0; part < 2; part++) {
            const gy_walk walk = s->array[s->array[part].step ? part : !part];
            PRINT(p, "    e = %" PRId64 " + %" PRId64 " * %s;\n", walk.first, walk.step, t);
            if (s->prime) {
                PRINT(p, "    e = INDEX_ENTRY(%d, e);\n",
                      gy_integer(p, gy_gpu_power_table(p->tables, s->prime)));
            }
            PRINT(p, "    if (%d | in%d) e%d = e;\n", i == 0, i, part);
        }
        if (has_table(&s->factors)) {
            PRINT(p, "    const cvec w%d = ", i);
            print_segment_factor(p, s, t);
            PRINT(p, ";\n");
        }
    }
}

/* Takes `z` from the parts that one side of each segment has to those of the other. */
static void print_arithmetic(gy_printer *p, gy_side side, const segments *all) {
    PRINT(p, "    const cvec given = z;\n    cvec chosen = z;\n");
    for (int i = 0; i < all->count; i++) {
        const gy_segment *s = &all->list[i];
        const gy_walk *from = side == GY_INPUT ? s->array : s->numbers;
        const char *conjugation = s->conjugates ? " z = conjugate(z);" : "";
        PRINT(p, "    z = pair(%s, %s);%s", from[0].step ? "given.x" : "0",
              from[1].step ? "given.y" : "0", side == GY_INPUT ? conjugation : "");
        print_multiplication(p, &s->factors, i);
        PRINT(p, "%s\n    z = chosen = either(%d | in%d, z, chosen);\n",
              side == GY_INPUT ? "" : conjugation, i == 0, i);
    }
}

/* Also leaves `even` and `odd`, of which the mirror image is made. */
static void print_mirrored(gy_printer *p, const gy_segment *s) {
    PRINT(p, "    mirror = conjugate(mirror);\n    const cvec w = ");
    print_segment_factor(p, s, "j");
    PRINT(p, ";\n    const cvec even = add(z, mirror), odd = product(sub(z, mirror), w);\n"
             "    z = add_times(odd, 0.5f, even);\n");
}

void gy_print_mirroring_store(gy_printer *p, const gy_segment *s, const gy_segment *inner) {
    PRINT(p, "    const index other = %" PRId64 " - j;\n    if (other < j) return;\n", s->count);
    if (inner) {
        PRINT(p, "    z = product(z, ");
        print_segment_factor(p, inner, "j");
        PRINT(p, ");\n    mirror = product(mirror, ");
        print_segment_factor(p, inner, "j ? other : 0");
        PRINT(p, ");\n");
    }
    print_mirrored(p, s);
    PRINT(p,
          "    store_%d(x, l, 0, j, pair(z.x, j ? z.y : 0));\n"
          "    z = add_times(odd, -0.5f, even);\n"
          "    if (other > j) store_%d(x, l, 0, other, pair(-z.x, j ? z.y : 0));\n",
          p->links[GY_OUTPUT] - 1, p->links[GY_OUTPUT] - 1);
}

void gy_print_port(gy_printer *p, gy_side side, const gy_step *step, const gy_port *port) {
    if (!port->segment_count) {
        return;
    }
    const int before = gy_open_link(p, side);
    if (port->segments->mirrors) {
        PRINT(p,
              "    cvec z = load_%d(x, l, row, j), mirror = load_%d(x, l, row, %" PRId64 " - j);\n"
              "    if (j == 0) z.y = mirror.y = 0;\n",
              before, before, port->segments->count);
        print_mirrored(p, port->segments);
        PRINT(p, "    return z;\n}\n");
        return;
    }
    const segments all = segments_of(step, side, port);
    print_selection(p, side, &all);
    if (side == GY_INPUT) {
        /* The compiler drops the second read where it is the first again, or is never used. */
        PRINT(p, "    cvec z = load_%d(x, l, row, e0);\n", before);
        if (!port->is_complex) {
            PRINT(p, "    z.y = load_%d(x, l, row, e1).x;\n", before);
        }
    }
    print_arithmetic(p, side, &all);
    for (int part = 0; side == GY_OUTPUT && part <= !port->is_complex; part++) {
        PRINT(p, "    if ");
        print_any(p, &all, part);
        PRINT(p, " store_%d(x, l, row, e%d, %s);\n", before, part, part ? "pair(z.y, 0)" : "z");
    }
    PRINT(p, "%s}\n", side == GY_INPUT ? "    return z;\n" : "");
}
