/* An end is a chain of small functions, each around the one before, so that none costs a sweep:
 * the array, the step's own port, its plain transform's symmetries, and the rewrites' ports. */
#include "gpu/emit/access.h"

#include "gpu/emit/ports.h"

static const char *const SIDES[] = {[GY_INPUT] = "in", [GY_OUTPUT] = "out"};

static const gy_port *port_of(const gy_step *step, gy_side side) {
    return side == GY_INPUT ? &step->load : &step->store;
}

const gy_segment *gy_mirroring_store(const gy_nest *nest) {
    const gy_segment *s = nest->depth > 1 ? nest->steps[1].store.segments : NULL;
    return s && s->mirrors ? s : NULL;
}

/* Storage and padding. `in_pairs` takes reals j and j + 1 at once, for an even j. */
static void print_array(gy_printer *p, gy_side side, bool in_pairs) {
    const gy_nest *nest = p->sweep->nest;
    const gy_end *end = &nest->ends[side];
    const gy_port *port = port_of(nest->steps, side);
    const char *type = gy_real_type(port->real_bytes);
    const char *absent = side == GY_INPUT ? " pair(0, 0)" : "";
    const bool has_two = port->is_complex || in_pairs;
    const int array = 2 * (int)side;
    const int length = end->is_short ? gy_integer(p, port->length) : 0;
    gy_open_link(p, side);
    if (end->rows < nest->rows) {
        PRINT(p, "    if (row >= %" PRId64 ") return%s;\n", end->rows, absent);
    }
    if (end->is_short) {
        PRINT(p, "    if (j >= INTEGER(%d)) return%s;\n", length, absent);
    }
    /* Dense strides are constants, so that the compiler sees how a thread's accesses lie. */
    const bool is_dense = end->stride == 1 || end->stride == 2;
    PRINT(p, "    offset place = l->%s + (offset)j * %s(%d);\n", SIDES[side],
          is_dense ? "" : "INTEGER", is_dense ? (int)end->stride : gy_integer(p, end->stride));
    if (nest->rows > 1) {
        PRINT(p, "    place += (offset)row * INTEGER(%d);\n", gy_integer(p, end->row_stride));
    }
    PRINT(p, "    GLOBAL %s *re = x->array%d + place, *im = x->array%d + place + %d;\n", type,
          array, array + port->is_split, !port->is_split);
    if (side == GY_INPUT && in_pairs && end->is_short) {
        PRINT(p, "    if (j + 1 == INTEGER(%d)) return pair(*re, 0);\n", length);
    }
    if (has_two && !port->is_split) {
        PRINT(p, "    if (IS_PAIR(x->array%d + l->%s)) {\n        %s2 v;\n", array, SIDES[side],
              type);
        PRINT(p,
              side == GY_INPUT
                  ? "        v = *(GLOBAL %s2 *)re; return pair(v.x, v.y);\n    }\n"
                  : "        v.x = z.x; v.y = z.y; *(GLOBAL %s2 *)re = v; return;\n    }\n",
              type);
    }
    if (side == GY_INPUT) {
        PRINT(p, "    return pair(*re, %s);\n}\n", has_two ? "*im" : "0");
    } else {
        PRINT(p, "    *re = z.x;%s\n}\n", has_two ? " *im = z.y;" : "");
    }
}

/* Makes the step's transform a forward one of complex numbers: by conjugating both sides, and by
 * the symmetry of a real transform's bins. It also finds the row of a plane, and scales. */
static void print_plain(gy_printer *p, gy_side side) {
    const gy_nest *nest = p->sweep->nest;
    const gy_transform *transform = &nest->steps->transform;
    const int64_t n = transform->n;
    const int64_t digit = p->sweep->mirrored_digit;
    const bool is_hermitian = gy_is_hermitian(nest, side);
    const int before = gy_open_link(p, side);
    if (nest->rows > 1) {
        PRINT(p, "    row = j / %" PRId64 ";\n    j %%= %" PRId64 ";\n", n, n);
    }
    PRINT(p, "    int conjugates = %d;\n",
          transform->sign > 0 && gy_side_is_complex(transform->kind, side));
    if (is_hermitian) {
        PRINT(p, "    const int is_upper = j > %" PRId64 ";\n", n / 2);
        if (side == GY_OUTPUT && digit) {
            /* The lines of the first digits 0 and half hold their own mirror images. */
            PRINT(p, "    if (is_upper && 2 * l->out_index %% %" PRId64 " == 0) return;\n", digit);
        } else if (side == GY_OUTPUT) {
            PRINT(p, "    if (is_upper) return;\n");
        }
        PRINT(p,
              "    row = is_upper && row ? %" PRId64 " - row : row;\n"
              "    j = is_upper ? %" PRId64 " - j : j;\n    conjugates ^= is_upper;\n",
              nest->rows, n);
    }
    if (side == GY_INPUT) {
        PRINT(p, "    cvec z = load_%d(x, l, row, j);\n", before);
    }
    if (is_hermitian && nest->rows == 1) {
        PRINT(p, "    z.y = j == 0 || j == %" PRId64 " ? 0 : z.y;\n", n % 2 ? 0 : n / 2);
    }
    PRINT(p, "    z.y = conjugates ? -z.y : z.y;\n");
    if (side == GY_INPUT) {
        PRINT(p, "    return z;\n}\n");
    } else {
        PRINT(p, "    store_%d(x, l, row, j, %s);\n}\n", before,
              p->launch->scale == 1 ? "z" : "scaled(z, x->scale)");
    }
}

/* Whether each complex number of a port is two reals at an even place. */
static bool takes_pairs(const gy_step *step, gy_side side) {
    const gy_port *port = port_of(step, side);
    const gy_walk *walks = port->segment_count == 1 ? port->segments->array : NULL;
    return walks && !port->is_complex && gy_side_is_complex(step->transform.kind, side) &&
           walks[0].step == 2 && walks[1].step == 2 && walks[0].first % 2 == 0 &&
           walks[1].first == walks[0].first + 1;
}

static void print_chain(gy_printer *p, gy_side side) {
    const gy_nest *nest = p->sweep->nest;
    const int first = nest->depth > 1 && !port_of(nest->steps, side)->segment_count;
    const bool in_pairs = nest->ends[side].stride == 1 && takes_pairs(&nest->steps[first], side);
    print_array(p, side, in_pairs);
    /* A store that mirrors is no link, as it takes two numbers. */
    const int depth = side == GY_OUTPUT && gy_mirroring_store(nest) ? 1 : nest->depth;
    for (int i = 0; i < depth; i++) {
        gy_port port = *port_of(&nest->steps[i], side);
        port.is_complex |= in_pairs && i == first;
        gy_print_port(p, side, &nest->steps[i], &port);
        if (i == 0) {
            print_plain(p, side);
        }
    }
}

/* Declares where number `element` of the line is: `j` at an end, or `at` in the workspace, with its
 * twiddle `w`. */
static void print_place(gy_printer *p, gy_side side) {
    const gy_access *access = &p->sweep->sides[side];
    if (access->is_end) {
        PRINT(p, "    const index j = l->%s_index + (index)element * %" PRId64 ";\n", SIDES[side],
              access->stride);
        return;
    }
    PRINT(p,
          "    GLOBAL cvec *at = (GLOBAL cvec *)(x->array%d + l->work + element * INTEGER(%d));\n",
          GY_SWEEP_WORK_ARRAY, gy_integer(p, access->stride));
    if (access->twiddled) {
        const int64_t order = p->sweep->twiddle_order;
        const gy_factors roots = {
            .constant = {.re = 1}, .sign = -1, .order = order, .power = {.step = 1}};
        PRINT(p, "    const cvec w = ");
        gy_print_factor(p, &roots, order, false, "l->twiddle_index * element");
        PRINT(p, ";\n");
    }
}

static void print_fetch(gy_printer *p) {
    const gy_access *access = &p->sweep->sides[GY_INPUT];
    PRINT(p, "FUNCTION cvec fetch(" CONTEXT ", int element) {\n"
             "    if (!l->exists) return pair(0, 0);\n");
    print_place(p, GY_INPUT);
    if (access->is_end) {
        PRINT(p, "    return load_%d(x, l, 0, j);\n}\n", p->links[GY_INPUT] - 1);
    } else {
        PRINT(p, "    return %s;\n}\n", access->twiddled ? "product(*at, w)" : "*at");
    }
}

static void print_deliver(gy_printer *p) {
    const gy_gpu_sweep *sweep = p->sweep;
    const gy_access *access = &sweep->sides[GY_OUTPUT];
    const gy_segment *mirroring = gy_mirroring_store(sweep->nest);
    const gy_step *inner = gy_innermost(sweep->nest);
    PRINT(p,
          "FUNCTION void deliver(" CONTEXT ", int element, cvec z%s) {\n"
          "    if (!l->exists) return;\n",
          mirroring ? ", cvec mirror" : "");
    if (sweep->wanted < sweep->shape.length) {
        PRINT(p, "    if (element >= %" PRId64 ") return;\n", sweep->wanted);
    }
    print_place(p, GY_OUTPUT);
    if (mirroring) {
        gy_print_mirroring_store(p, mirroring,
                                 inner->convolution.fill ? inner->store.segments : NULL);
    } else if (access->is_end) {
        PRINT(p, "    store_%d(x, l, 0, j, z);\n", p->links[GY_OUTPUT] - 1);
    } else {
        PRINT(p, "    *at = %s;\n", access->twiddled ? "product(z, w)" : "z");
    }
    PRINT(p, "}\n");
}

/* The first bin is the sum of all inputs, and what joins it reaches all outputs. */
static void print_product(gy_printer *p) {
    const gy_step *step = gy_innermost(p->sweep->nest);
    const int64_t n = step->transform.n;
    PRINT(p,
          "FUNCTION cvec times_spectrum(" CONTEXT ", int element, cvec z) {\n"
          "    const index k = l->out_index + (index)element * %" PRId64 ";\n"
          "    const cvec result = product(z, ENTRY(%d, k));\n",
          p->sweep->spectrum_stride, gy_integer(p, gy_gpu_spectrum_table(p->tables, step)));
    if (step->convolution.has_extra) {
        PRINT(p,
              "    if (k == 0 && l->exists) {\n"
              "        const cvec extra = load_%d(x, l, 0, %" PRId64 ");\n"
              "        store_%d(x, l, 0, %" PRId64 ", add(extra, z));\n"
              "        return add(result, extra);\n    }\n",
              p->links[GY_INPUT] - 1, n, p->links[GY_OUTPUT] - 1, n);
    }
    PRINT(p, "    return result;\n}\n");
}

void gy_print_access(gy_printer *p) {
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        if (gy_reaches_end(p->sweep, side)) {
            print_chain(p, side);
        }
    }
    print_fetch(p);
    print_deliver(p);
    if (p->sweep->has_product) {
        print_product(p);
    }
}
