/* Prints how a kernel finds its lines, and all that happens to a number between memory and the
 * passes: padding, real packing, conjugation, chirps, permutations, twiddles and scaling. Each is a
 * small function around the one before, so none costs a sweep of its own. */
#include "gpu/printer.h"

static void print_types(gy_printer *p) {
    const gy_gpu_kernel *k = p->kernel;
    const bool is_long = k->roots.order > INT32_MAX / 2 ||
                         k->spectrum_step > INT32_MAX / 2 / k->shape.length ||
                         k->ends->n > INT32_MAX / 8;
    PRINT(p,
          "typedef %s index;\n"
          "typedef struct { offset at[NUMBERS]; } numbers;\n"
          "typedef struct {\n"
          "    GLOBAL real *src, *src_imag, *dst, *dst_imag, *work;\n"
          "    GLOBAL const real *tables;\n"
          "    numbers n;\n"
          "    real scale;\n"
          "} context;\n"
          "typedef struct {\n"
          "    offset in, out, work;\n"
          "    index in_index, out_index, twiddle_index;\n"
          "    int exists;\n"
          "} line;\n"
          "#define NUMBER(i) x->n.at[i]\n"
          "#define ENTRY(table, i) *((GLOBAL const cvec *)(x->tables + NUMBER(table)) + "
          "(i))\n"
          "#define INTEGER(table, i) \\\n"
          "    (index)*((GLOBAL const unsigned *)(x->tables + NUMBER(table)) + (i))\n"
          /* Arrays need only the alignment of a real. */
          "#define IS_PAIR(pointer) (((size_t)(pointer) & (sizeof(cvec) - 1)) == 0)\n",
          is_long ? "offset" : "int");
}

static void print_term(gy_printer *p, const char *field, int64_t factor) {
    if (factor) {
        PRINT(p, "    l.%s += i * NUMBER(%d);\n", field, gy_argument(p, factor));
    }
}

static void print_index_term(gy_printer *p, const char *field, int64_t factor) {
    if (factor) {
        PRINT(p, "    l.%s += (index)i * %" PRId64 ";\n", field, factor);
    }
}

static void print_line_at(gy_printer *p) {
    const gy_gpu_kernel *k = p->kernel;
    int64_t lines = 1;
    for (int d = 0; d < k->dim_count; d++) {
        lines *= k->dims[d].count;
    }
    p->launch->groups = (lines + k->shape.lines - 1) / k->shape.lines;
    /* Dividing 64-bit numbers is slow. */
    const char *counter = lines > INT32_MAX ? "offset" : "unsigned";
    const bool uses_ends = k->turns && k->ends->convolution == GY_BY_RADER;
    PRINT(p,
          "FUNCTION line line_at(const context *x, int in_group) {\n"
          "    line l = {0, 0, 0, 0, 0, 0, 0};\n"
          "    %s i, rest = ((%s)NUMBER(%d) + GROUP) * %d + in_group;\n"
          "    l.exists = rest < (%s)NUMBER(%d);\n",
          counter, counter, GY_GPU_FIRST_GROUP, k->shape.lines, counter, gy_argument(p, lines));
    for (int d = 0; d < k->dim_count; d++) {
        const gy_line_dim *dim = &k->dims[d];
        if (d < k->dim_count - 1) {
            const int count = gy_argument(p, dim->count);
            PRINT(p, "    i = rest %% (%s)NUMBER(%d);\n    rest /= (%s)NUMBER(%d);\n", counter,
                  count, counter, count);
        } else {
            PRINT(p, "    i = rest;\n");
        }
        print_term(p, "in", k->in.end || uses_ends ? dim->in_stride : 0);
        print_term(p, "out", k->out.end || uses_ends ? dim->out_stride : 0);
        print_term(p, "work", dim->work_stride);
        print_index_term(p, "in_index", dim->in_index);
        print_index_term(p, "out_index", dim->out_index);
        print_index_term(p, "twiddle_index", dim->twiddle_index);
    }
    PRINT(p, "    return l;\n}\n");
}

void gy_print_roots(gy_printer *p, const char *name, const gy_root_tables *roots) {
    const int coarse = gy_argument(p, roots->coarse);
    PRINT(p, "FUNCTION cvec %s(const context *x, index k) {\n", name);
    if (roots->fine_bits) {
        PRINT(p, "    return product(ENTRY(%d, k >> %d), ENTRY(%d, k & %" PRId64 "));\n}\n", coarse,
              roots->fine_bits, gy_argument(p, roots->fine), (INT64_C(1) << roots->fine_bits) - 1);
    } else {
        PRINT(p, "    return ENTRY(%d, k);\n}\n", coarse);
    }
}

static bool is_real(const gy_end *end) {
    return end->form == GY_REAL || end->form == GY_PAIRED;
}

/* Defines NAME_AT(row, j), an element's offset. Dense strides are constants, so that the compiler
 * sees the offsets between a thread's accesses. */
static void print_offset(gy_printer *p, const gy_end *end, const char *name, const char *base) {
    PRINT(p, "#define %s_AT(row, j) (l->%s + (offset)(j) * ", name, base);
    if (end->stride == 1 || end->stride == 2) {
        PRINT(p, "%" PRId64, end->stride);
    } else {
        PRINT(p, "NUMBER(%d)", gy_argument(p, end->stride));
    }
    if (end->rows > 1) {
        PRINT(p, " + (offset)(row) * NUMBER(%d)", gy_argument(p, end->row_stride));
    }
    PRINT(p, ")\n");
}

/* Whether a complex number's parts are neighbours in the array. */
static bool has_pairs(const gy_end *end) {
    return end->form == GY_PAIRED ? end->stride == 1
                                  : !is_real(end) && end->array.re == end->array.im;
}

static void print_read(gy_printer *p, const gy_end *end) {
    const int64_t needed = gy_end_numbers(end) * (end->form == GY_PAIRED ? 2 : 1);
    PRINT(p, READ_SIGNATURE);
    if (end->row_count < end->rows) {
        PRINT(p, "    if (row >= %" PRId64 ") return pair(0, 0);\n", end->row_count);
    }
    if (end->form == GY_PAIRED) {
        PRINT(p, "    j *= 2;\n");
    }
    if (end->count < needed || end->may_end_early) {
        const int count = gy_argument(p, end->count);
        PRINT(p, "    if (j >= NUMBER(%d)) return pair(0, 0);\n", count);
        if (end->form == GY_PAIRED) {
            PRINT(p, "    if (j + 1 == NUMBER(%d)) return pair(x->src[IN_AT(row, j)], 0);\n",
                  count);
        }
    }
    PRINT(p, "    GLOBAL const real *at = x->src + IN_AT(row, j);\n");
    if (has_pairs(end)) {
        PRINT(p, "    if (IS_PAIR(x->src + l->in)) return *(GLOBAL const cvec *)at;\n");
    }
    PRINT(p, "    return pair(at[0], %s);\n}\n",
          has_pairs(end)           ? "at[1]"
          : end->form == GY_PAIRED ? "x->src[IN_AT(row, j + 1)]"
          : end->form == GY_REAL   ? "0"
                                   : "x->src_imag[IN_AT(row, j)]");
}

/* Prints `input`, which gives number j of the complex transform. */
static void print_input(gy_printer *p, const gy_end *end) {
    const int64_t n = end->n;
    print_offset(p, end, "IN", "in");
    (end->map.kind ? gy_print_mapped_read : print_read)(p, end);
    if (end->form == GY_TANGLED) {
        gy_print_roots(p, "tangle_root", &end->tangle_roots);
    }
    PRINT(p, "FUNCTION cvec input(" CONTEXT ", index j) {\n    index row = 0;\n");
    if (end->rows > 1) {
        PRINT(p, "    row = j / %" PRId64 ";\n    j %%= %" PRId64 ";\n", n, n);
    }
    if (end->form == GY_HERMITIAN) {
        PRINT(p,
              "    const int mirrored = j > %" PRId64 ";\n"
              "    cvec z = read(x, l, mirrored && row ? %" PRId64
              " - row : row, mirrored ? %" PRId64 " - j : j);\n"
              "    z.y = mirrored ? -z.y : z.y;\n",
              n / 2, end->rows, n);
        if (end->rows == 1) {
            PRINT(p, "    z.y = j ? z.y : 0;\n");
        }
    } else {
        PRINT(p, "    cvec z = read(x, l, row, j);\n");
    }
    if (end->conjugates && end->form != GY_PAIRED) {
        PRINT(p, "    z = conjugate(z);\n");
    }
    if (end->form == GY_TANGLED) {
        PRINT(p,
              "    cvec b = %s(read(x, l, row, %" PRId64 " - j));\n"
              "    if (j == 0) z.y = b.y = 0;\n"
              "    z = add_i(add(z, b), product(sub(z, b), tangle_root(x, j)));\n",
              end->conjugates ? "" : "conjugate", n);
    }
    PRINT(p, "    return z;\n}\n");
}

static void print_write(gy_printer *p, const gy_end *end) {
    PRINT(p, WRITE_SIGNATURE "%s    GLOBAL real *at = x->dst + OUT_AT(row, k);\n",
          end->form == GY_PAIRED ? "    k *= 2;\n" : "");
    if (has_pairs(end)) {
        PRINT(p, "    if (IS_PAIR(x->dst + l->out)) { *(GLOBAL cvec *)at = z; return; }\n");
    }
    PRINT(p, "    at[0] = z.x;\n    %s\n}\n",
          has_pairs(end)           ? "at[1] = z.y;"
          : end->form == GY_PAIRED ? "x->dst[OUT_AT(row, k + 1)] = z.y;"
          : end->form == GY_REAL   ? ""
                                   : "x->dst_imag[OUT_AT(row, k)] = z.y;");
}

/* Prints `output`, which stores number k of the complex transform, or bin k once untangled. */
static void print_output(gy_printer *p, const gy_end *end) {
    const gy_gpu_kernel *k = p->kernel;
    const int64_t n = end->n;
    print_offset(p, end, "OUT", "out");
    (end->map.kind ? gy_print_mapped_write : print_write)(p, end);
    PRINT(p, "FUNCTION void output(" CONTEXT ", index k, cvec z) {\n    index row = 0;\n");
    if (end->rows > 1) {
        PRINT(p, "    row = k / %" PRId64 ";\n    k %%= %" PRId64 ";\n", n, n);
    }
    if (end->may_end_early) {
        PRINT(p, "    if (k >= NUMBER(%d)) return;\n", gy_argument(p, end->count));
    }
    if (k->mirrored_digit) {
        /* The lines of the first digits 0 and half hold their own mirror images. */
        PRINT(p,
              "    if (k > %" PRId64 ") {\n"
              "        if (2 * (l->out_index %% %" PRId64 ") %% %" PRId64 " == 0) return;\n"
              "        k = %" PRId64 " - k;\n"
              "        z = conjugate(z);\n"
              "    }\n",
              n / 2, k->mirrored_digit, k->mirrored_digit, n);
    } else if (end->form == GY_HERMITIAN) {
        PRINT(p, "    if (k > %" PRId64 ") return;\n", n / 2);
    }
    if (end->form == GY_HERMITIAN && end->rows == 1) {
        PRINT(p, "    if (k == 0 || k == %" PRId64 ") z.y = 0;\n", n % 2 ? 0 : n / 2);
    }
    if (end->conjugates && end->form != GY_PAIRED) {
        PRINT(p, "    z = conjugate(z);\n");
    }
    if (k->scale != 1) {
        PRINT(p, "    z = pair(z.x * x->scale, z.y * x->scale);\n");
    }
    PRINT(p, "    write(x, l, row, k, z);\n}\n");
}

static void print_fetch(gy_printer *p) {
    const gy_port *port = &p->kernel->in;
    const gy_end *end = port->end;
    PRINT(p, "FUNCTION cvec fetch(" CONTEXT ", int element) {\n"
             "    if (!l->exists) return pair(0, 0);\n");
    if (!end) {
        PRINT(p,
              "    const cvec z = *(GLOBAL const cvec *)(x->work + l->work + element * "
              "NUMBER(%d));\n",
              gy_argument(p, port->step));
        PRINT(p, "    return %s;\n}\n",
              port->twiddled ? "product(z, root(x, l->twiddle_index * element))" : "z");
        return;
    }
    PRINT(p, "    const index j = l->in_index + (index)element * %" PRId64 ";\n", port->step);
    if (end->convolution) {
        const bool is_rader = end->convolution == GY_BY_RADER;
        PRINT(p, "    if (j >= %" PRId64 ") return pair(0, 0);\n", end->n - is_rader);
        PRINT(p,
              is_rader ? "    return input(x, l, INTEGER(%d, j));\n}\n"
                       : "    return product(input(x, l, j), ENTRY(%d, j));\n}\n",
              gy_argument(p, end->convolution_table));
    } else {
        PRINT(p, "    return input(x, l, j);\n}\n");
    }
}

/* With a convolution, `finished` makes its result m the transform's output k. */
static void print_deliver(gy_printer *p) {
    const gy_gpu_kernel *k = p->kernel;
    const gy_end *end = k->out.end;
    const bool untangles = end && end->form == GY_TANGLED;
    if (untangles) {
        gy_print_roots(p, "tangle_root", &end->tangle_roots);
    }
    PRINT(p,
          "FUNCTION void deliver(" CONTEXT ", int element, cvec z%s) {\n"
          "    if (!l->exists) return;\n",
          untangles ? ", cvec mirror" : "");
    if (k->wanted < k->shape.length) {
        PRINT(p, "    if (element >= %" PRId64 ") return;\n", k->wanted);
    }
    if (!end) {
        PRINT(p, "    *(GLOBAL cvec *)(x->work + l->work + element * NUMBER(%d)) = %s;\n}\n",
              gy_argument(p, k->out.step),
              k->out.twiddled ? "product(z, root(x, l->twiddle_index * element))" : "z");
        return;
    }
    PRINT(p, "    index k = l->out_index + (index)element * %" PRId64 ";\n", k->out.step);
    const int table = end->convolution ? gy_argument(p, end->convolution_table) : 0;
    if (untangles) {
        if (end->convolution) {
            PRINT(p,
                  "    z = product(z, ENTRY(%d, k %% %" PRId64 "));\n"
                  "    mirror = product(mirror, ENTRY(%d, (%" PRId64 " - k) %% %" PRId64 "));\n",
                  table, end->n, table, end->n, end->n);
        }
        PRINT(p,
              "    mirror = conjugate(mirror);\n"
              "    z = sub_i(add(z, mirror), product(sub(z, mirror), tangle_root(x, k)));\n"
              "    z = pair(z.x / 2, k %% %" PRId64 " ? z.y / 2 : 0);\n",
              end->n);
    } else if (end->convolution) {
        const bool is_rader = end->convolution == GY_BY_RADER;
        PRINT(p, "    if (k >= %" PRId64 ") return;\n", end->n - is_rader);
        PRINT(p, is_rader ? "    k = INTEGER(%d, k);\n" : "    z = product(z, ENTRY(%d, k));\n",
              table);
    }
    PRINT(p, "    output(x, l, k, z);\n}\n");
}

/* Rader's x[0] joins the convolution's first bin, which also gives X[0]. */
static void print_turned(gy_printer *p) {
    const gy_gpu_kernel *k = p->kernel;
    PRINT(p,
          "FUNCTION cvec turned(" CONTEXT ", int element, cvec z) {\n"
          "    const index k = l->out_index + (index)element * %" PRId64 ";\n"
          "    const cvec result = product(z, ENTRY(%d, k));\n",
          k->spectrum_step, gy_argument(p, k->spectrum));
    if (k->ends->convolution == GY_BY_RADER) {
        PRINT(p, "    if (k == 0 && l->exists) {\n"
                 "        const cvec first = input(x, l, 0);\n"
                 "        output(x, l, 0, add(first, z));\n"
                 "        return add(result, first);\n"
                 "    }\n");
    }
    PRINT(p, "    return result;\n}\n");
}

void gy_print_ports(gy_printer *p) {
    const gy_gpu_kernel *k = p->kernel;
    const bool uses_ends = k->turns && k->ends->convolution == GY_BY_RADER;
    print_types(p);
    print_line_at(p);
    if (k->roots.order) {
        gy_print_roots(p, "root", &k->roots);
    }
    if (k->in.end || uses_ends) {
        print_input(p, k->ends);
    }
    if (k->out.end || uses_ends) {
        print_output(p, k->ends + 1);
    }
    print_fetch(p);
    print_deliver(p);
    if (k->turns) {
        print_turned(p);
    }
}
