/* An end is a chain of small functions, each around the one before, so that none costs a sweep:
 * the array, a job's stages, the step's own port, its plain transform's symmetries, and the
 * rewrites' ports. */
#include "gpu/emit/access.h"

#include "gpu/emit/array.h"
#include "gpu/emit/ports.h"
#include "gpu/emit/stages.h"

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
    const gy_port *port = gy_port_of(step, side);
    const gy_walk *walks = port->segment_count == 1 ? port->segments->array : NULL;
    return walks && !port->is_complex && gy_side_is_complex(step->transform.kind, side) &&
           walks[0].step == 2 && walks[1].step == 2 && walks[0].first % 2 == 0 &&
           walks[1].first == walks[0].first + 1;
}

/* A line is easy if its pairs are aligned, and if it lies within its signal. */
static void print_is_easy(gy_printer *p, gy_side side, bool needs_alignment) {
    const gy_nest *nest = p->sweep->nest;
    const bool has_signal = nest->ends[side].stages.signal.samples > 0;
    p->has_easy_lines[side] =
        (needs_alignment || has_signal) && (side == GY_INPUT || !nest->collection.values);
    if (!p->has_easy_lines[side]) {
        return;
    }
    PRINT(p, "FUNCTION int is_easy_%s(" CONTEXT ") {\n    return ", gy_side_name(side));
    if (needs_alignment) {
        const bool pairs_samples = has_signal && !gy_port_of(nest->steps, side)->is_complex;
        PRINT(p, "IS_PAIR(x->array%d + l->%s%s)%s", 2 * (int)side, gy_side_name(side),
              pairs_samples ? " + SAMPLE_in(0)" : "", has_signal ? " && " : "");
    }
    if (has_signal) {
        gy_print_is_inside(p, side);
    }
    PRINT(p, ";\n}\n");
}

static void print_chain(gy_printer *p, gy_side side) {
    const gy_nest *nest = p->sweep->nest;
    const int first = nest->depth > 1 && !gy_port_of(nest->steps, side)->segment_count;
    const bool has_pairs = nest->ends[side].stride == 1 && takes_pairs(&nest->steps[first], side);
    bool in_pairs = has_pairs && !gy_has_stage_links(nest, side);
    bool needs_alignment = gy_print_array(p, side, in_pairs);
    gy_print_stages(p, side);
    if (has_pairs && !in_pairs && side == GY_INPUT) {
        needs_alignment = in_pairs = gy_print_paired_stages(p);
    }
    print_is_easy(p, side, needs_alignment);
    /* A store that mirrors is no link, as it takes two numbers. */
    const int depth = side == GY_OUTPUT && gy_mirroring_store(nest) ? 1 : nest->depth;
    for (int i = 0; i < depth; i++) {
        gy_port port = *gy_port_of(&nest->steps[i], side);
        port.is_complex |= in_pairs && i == first;
        gy_print_port(p, side, &nest->steps[i], &port);
        if (i == 0) {
            print_plain(p, side);
        }
    }
}

/* Declares where number `element` of the line is: `j` at an end, or `at` in the workspace. */
static void print_place(gy_printer *p, gy_side side) {
    const gy_access *access = &p->sweep->sides[side];
    if (access->is_end) {
        PRINT(p, "    const index j = l->%s_index + (index)element * %" PRId64 ";\n",
              gy_side_name(side), access->stride);
        return;
    }
    PRINT(p,
          "    GLOBAL cvec *at = (GLOBAL cvec *)(x->array%d + l->work + element * INTEGER(%d));\n",
          GY_SWEEP_WORK_ARRAY, gy_integer(p, access->stride));
}

static void print_fetch(gy_printer *p) {
    const gy_access *access = &p->sweep->sides[GY_INPUT];
    PRINT(p, "FUNCTION cvec fetch(" CONTEXT ", int element) {\n");
    print_place(p, GY_INPUT);
    if (access->is_end) {
        PRINT(p, "    return load_%d(x, l, 0, j);\n}\n", p->links[GY_INPUT] - 1);
    } else {
        PRINT(p, "    return *at;\n}\n");
    }
}

static void print_deliver(gy_printer *p) {
    const gy_gpu_sweep *sweep = p->sweep;
    const gy_access *access = &sweep->sides[GY_OUTPUT];
    const gy_segment *mirroring = gy_mirroring_store(sweep->nest);
    const gy_step *inner = gy_innermost(sweep->nest);
    PRINT(p, "FUNCTION void deliver(" CONTEXT ", int element, cvec z%s) {\n",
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
        PRINT(p, "    *at = z;\n");
    }
    PRINT(p, "}\n");
}

/* The first bin is the sum of all inputs, and what joins it reaches all outputs. */
static void print_product(gy_printer *p) {
    const gy_step *step = gy_innermost(p->sweep->nest);
    const int64_t n = step->transform.n;
    const gy_given_spectrum *given = &p->sweep->nest->spectrum;
    const int table =
        gy_integer(p, given->stride ? given->table : gy_gpu_spectrum_table(p->tables, step));
    const bool is_dense = given->stride <= 1;
    PRINT(p,
          "FUNCTION cvec times_spectrum(" CONTEXT ", int element, cvec z) {\n"
          "    const index k = (l->exists ? l->out_index : 0) + (index)element * %" PRId64 ";\n"
          "    const cvec result = product(z, ENTRY(%d, (l->exists ? l->spectrum : 0) + (offset)k "
          "* %s(%d)));\n",
          p->sweep->spectrum_stride, table, is_dense ? "" : "INTEGER",
          is_dense ? 1 : gy_integer(p, given->stride));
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
    if (p->sweep->nest->terms.count) {
        return;
    }
    print_fetch(p);
    print_deliver(p);
    if (p->sweep->has_product) {
        print_product(p);
    }
}
