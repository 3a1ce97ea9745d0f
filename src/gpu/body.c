/* Prints a kernel's passes.
 *
 * They are Stockham's, decimating in frequency: with s the product of the earlier radices,
 * butterfly q + s p reads every (length / r)-th number and writes w^(pk) times its leg k to
 * q + s (r p + k). So the first pass reads, and the last writes, in the order of memory, and they
 * do so themselves where enough threads share a line for that to coalesce. Guards only ever skip
 * loads and stores, so every thread meets every barrier. */
#include "gen/butterfly.h"
#include "gpu/printer.h"

enum { COALESCING_THREADS = 8 };

typedef enum place { IN_MEMORY, IN_TILE, TURNING } place;

typedef struct stage {
    const gy_gpu_pass *pass;
    int rest;    /* the length that later passes of this axis have left */
    int earlier; /* the stride that earlier passes have made, times that of the axis */
    int span;    /* the numbers that a transform along this axis extends over */
    place from, to;
} stage;

typedef struct body {
    gy_printer *p;
    const gy_shape *shape;
} body;

/* Declares `c`, a line of the group, and `j`, one of `count` items in it, from the item `i`. */
static void print_item(const body *b, int count, bool across) {
    const int lines = b->shape->lines;
    PRINT(b->p,
          across ? "        const int c = i %% %d, j = i / %d;\n"
                 : "        const int c = i / %d, j = i %% %d;\n",
          across ? lines : count, across ? lines : count);
}

/* Opens a loop in which each thread takes every THREADS-th item. It is unrolled if its body keeps
 * values in registers. */
static void print_rounds(const body *b, int count, bool across, bool unrolled) {
    const int items = b->shape->lines * count;
    const int rounds = (items + b->shape->threads - 1) / b->shape->threads;
    PRINT(b->p,
          "#pragma unroll%s\n    for (int round = 0; round < %d; round++) {\n"
          "        const int i = round * THREADS + THREAD;\n",
          unrolled ? "" : " 4", rounds);
    if (items % b->shape->threads) {
        PRINT(b->p, "        if (i >= %d) continue;\n", items);
    }
    print_item(b, count, across);
}

/* Defines NAME(i), the place in the tile of number `first` + i * `step`. Where the gaps fall
 * evenly, that is one address and constant offsets, which saves a register for each leg. A `radix`
 * says that the legs fill an aligned block. */
static void print_places(const body *b, const char *name, const char *first, int step, int radix) {
    const int bank = gy_bank_numbers(b->p->g);
    PRINT(b->p, "#undef %s\n#define %s(i) ", name, name);
    if (step % bank == 0) {
        PRINT(b->p, "(PLACE(c, %s) + (i) * %d)\n", first, step + step / bank);
    } else if (radix &&
               (bank % (step * radix) == 0 || (bank % step == 0 && step * radix % bank == 0))) {
        PRINT(b->p, "(PLACE(c, %s) + (i) * %d + (i) * %d / %d)\n", first, step, step, bank);
    } else {
        PRINT(b->p, "PLACE(c, %s + (i) * %d)\n", first, step);
    }
}

/* Defines, for butterfly `j`: FROM and TO, the numbers in its first leg; READ and WRITE, the places
 * of its legs; and P, the index of its twiddles. */
static void print_legs(const body *b, const stage *s) {
    const int radix = s->pass->radix;
    const int butterflies = s->span / radix;
    PRINT(b->p,
          "#undef FROM\n#undef P\n#undef TO\n"
          "#define FROM (j / %d * %d + j %% %d)\n"
          "#define P (j %% %d / %d)\n"
          "#define TO (j / %d * %d + j %% %d + %d * P)\n",
          butterflies, s->span, butterflies, butterflies, s->earlier, butterflies, s->span,
          s->earlier, s->earlier * radix);
    print_places(b, "READ", "FROM", butterflies, 0);
    print_places(b, "WRITE", "TO", s->earlier, radix);
}

/* Prints the store of `z`, which is leg `k` of butterfly `j`. */
static void print_leg_store(const body *b, const stage *s, const char *tile) {
    if (s->rest > 1) {
        PRINT(b->p, "            if (k) z = product(z, ENTRY(%d, (k - 1) * %d + (offset)P));\n",
              gy_argument(b->p, s->pass->twiddles), s->rest);
    }
    if (s->to == TURNING) {
        PRINT(b->p, "            z = turned(x, &l, TO + k * %d, z);\n", s->earlier);
    }
    if (s->to == IN_MEMORY) {
        PRINT(b->p, "            deliver(x, &l, TO + k * %d, z);\n", s->earlier);
    } else {
        PRINT(b->p, "            %s[WRITE(k)] = z;\n", tile);
    }
}

static void print_butterfly_pass(const body *b, const stage *s) {
    gy_printer *p = b->p;
    const int radix = s->pass->radix;
    const int count = b->shape->length / radix;
    const bool across =
        s->from == IN_MEMORY ? p->kernel->in.across : s->to == IN_MEMORY && p->kernel->out.across;
    const int rounds = (b->shape->lines * count + b->shape->threads - 1) / b->shape->threads;
    print_legs(b, s);
    PRINT(p, "    {\n    cvec v[%d][%d];\n", rounds, radix);
    print_rounds(b, count, across, true);
    if (s->from == IN_MEMORY) {
        PRINT(p,
              "        const line l = line_at(x, c);\n#pragma unroll\n"
              "        for (int t = 0; t < %d; t++) v[round][t] = fetch(x, &l, FROM + t * %d);\n   "
              " }\n",
              radix, s->span / radix);
    } else {
        PRINT(p,
              "#pragma unroll\n        for (int t = 0; t < %d; t++) v[round][t] = tile[READ(t)];\n "
              "   }\n",
              radix);
    }
    /* Rader's X[0] may overwrite an input, which all threads must have read by then. */
    if ((s->from != IN_MEMORY && s->to != IN_MEMORY) || s->to == TURNING) {
        PRINT(p, "    BARRIER;\n");
    }
    print_rounds(b, count, across, true);
    PRINT(p,
          "%s        butterfly_%d(v[round]);\n#pragma unroll\n"
          "        for (int k = 0; k < %d; k++) {\n            cvec z = v[round][k];\n",
          s->to == IN_TILE ? "" : "        const line l = line_at(x, c);\n", radix, radix);
    print_leg_store(b, s, "tile");
    PRINT(p, "        }\n    }\n    }\n%s", s->to == IN_MEMORY ? "" : "    BARRIER;\n");
}

/* As in the CPU's matrix engine, cosines meet the sums of legs j and r - j, and sines their
 * differences. A tile's 8 columns are the two parts of 4 butterflies, so a lane ends with both
 * parts of its outputs. */
static void print_matrix_pass(const body *b, const stage *s) {
    gy_printer *p = b->p;
    const int radix = s->pass->radix;
    const int count = b->shape->length / radix;
    const int items = b->shape->lines * count;
    const int down = (radix / 2 + GY_TILE_ROWS) / GY_TILE_ROWS;
    const int along = (radix / 2 + GY_TILE_DEPTH) / GY_TILE_DEPTH;
    const int warps = b->shape->threads / GY_WARP;
    print_legs(b, s);
    PRINT(
        p,
        "#pragma unroll 1\n"
        "    for (int task = THREAD / 32; task < %d; task += %d) {\n"
        "        const int lane = THREAD %% 32, block = task %% %d, first = task / %d * 4;\n"
        "        real even[4] = {0, 0, 0, 0}, odd[4] = {0, 0, 0, 0};\n"
        "#pragma unroll 1\n"
        "        for (int depth = 0; depth < %d; depth++) {\n"
        "            real cosines[A_COUNT], sines[A_COUNT], sums[B_COUNT], differences[B_COUNT];\n"
        "            for (int f = 0; f < A_COUNT; f++) {\n"
        "                const int fragment = (block * %d + depth) * 4 + A_PART(f);\n"
        "                const cvec w = ENTRY(%d, fragment * 32 + A_LANE(f));\n"
        "                cosines[f] = w.x;\n"
        "                sines[f] = w.y;\n"
        "            }\n",
        (items + 3) / 4 * down, warps, down, down, along, along, gy_argument(p, s->pass->matrix));
    PRINT(p,
          "            for (int f = 0; f < B_COUNT; f++) {\n"
          "                const int i = first + B_LANE(f) / 8, c = i / %d, j = i %% %d;\n"
          "                const int t = depth * 8 + B_PART(f) * 4 + B_LANE(f) %% 4;\n"
          "                SHARED const real *parts = (SHARED const real *)tile + B_LANE(f) / 4 %% "
          "2;\n"
          "                real u = 0, v = 0;\n"
          "                if (i < %d && 2 * t <= %d) u = parts[2 * READ(t)];\n"
          "                if (i < %d && t > 0 && 2 * t < %d) v = parts[2 * READ(%d - t)];\n"
          "                sums[f] = u + v;\n"
          "                differences[f] = u - v;\n"
          "            }\n"
          "            tile_product(even, cosines, sums);\n"
          "            tile_product(odd, sines, differences);\n"
          "        }\n",
          count, count, items, radix, items, radix, radix);
    PRINT(p,
          "        const int i = first + lane %% 4, c = i / %d, j = i %% %d;\n"
          "%s"
          "#pragma unroll\n"
          "        for (int part = 0; part < 4; part++) {\n"
          "            const int low = block * 16 + part / 2 * 8 + lane / 4;\n"
          "            const int k = part %% 2 ? %d - low : low;\n"
          "            if (i >= %d || 2 * low > %d || (part %% 2 && (low == 0 || k == low))) "
          "continue;\n"
          "            const cvec e = pair(even[part / 2 * 2], even[part / 2 * 2 + 1]);\n"
          "            const cvec o = pair(odd[part / 2 * 2], odd[part / 2 * 2 + 1]);\n"
          "            cvec z = part %% 2 ? add_i(e, o) : sub_i(e, o);\n",
          count, count, s->to == TURNING ? "        const line l = line_at(x, c);\n" : "", radix,
          items, radix);
    print_leg_store(b, s, "other");
    PRINT(p, "        }\n    }\n    BARRIER;\n"
             "    { SHARED cvec *swapped = tile; tile = other; other = swapped; }\n");
}

static void print_passes(const body *b, place from, place to) {
    const gy_shape *shape = b->shape;
    const int columns = shape->length / shape->rows;
    stage s = {.rest = columns, .earlier = 1, .span = columns};
    for (int i = 0; i < shape->pass_count; i++) {
        if (i == shape->row_passes) {
            s = (stage){.rest = shape->rows, .earlier = columns, .span = shape->length};
        }
        s.pass = &shape->passes[i];
        s.rest /= s.pass->radix;
        s.from = i == 0 ? from : IN_TILE;
        s.to = i == shape->pass_count - 1 ? to : IN_TILE;
        (s.pass->is_matrix ? print_matrix_pass : print_butterfly_pass)(b, &s);
        s.earlier *= s.pass->radix;
    }
}

/* Whether a pass can use a port itself: its threads must make runs in memory. */
static bool coalesces(const gy_shape *shape, const gy_port *port, int pass) {
    return shape->pass_count > 0 && !shape->has_matrices &&
           (port->across || shape->length / shape->passes[pass].radix >= COALESCING_THREADS);
}

static void print_butterflies(gy_printer *p) {
    const gy_shape *shape = &p->kernel->shape;
    uint64_t printed = 0;
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        const int radix = shape->passes[i].radix;
        if (!(printed >> radix & 1)) {
            gy_butterfly_build(p->g->butterfly, radix);
            PRINT(p, "FUNCTION void butterfly_%d(cvec *p) {\n", radix);
            gy_butterfly_print(p->g->butterfly, &p->text);
            PRINT(p, "}\n");
        }
        printed |= UINT64_C(1) << radix;
    }
}

static void print_signature(gy_printer *p) {
    const gy_shape *shape = &p->kernel->shape;
    const int tile = shape->lines * shape->pitch;
    PRINT(
        p,
        "#define PLACE(c, j) ((c) * %d + (j) + (j) / %d)\n"
        "KERNEL void gyre_kernel(GLOBAL real *src, GLOBAL real *src_imag, GLOBAL real *dst,\n"
        "                        GLOBAL real *dst_imag, GLOBAL real *work,\n"
        "                        GLOBAL const real *tables, const numbers n, const real scale) {\n"
        "    DECLARE_SHARED(shared, %d);\n"
        "    SHARED cvec *tile = shared;\n"
        "    const context arguments = {src + n.at[0], src_imag + n.at[1], dst + n.at[2],\n"
        "                               dst_imag + n.at[3], work + n.at[4], tables, n, scale};\n"
        "    const context *x = &arguments;\n",
        shape->pitch, gy_bank_numbers(p->g), shape->shared_bytes / (int)p->g->host.complex_size);
    if (shape->has_matrices) {
        PRINT(p, "    SHARED cvec *other = shared + %d;\n", tile);
    }
}

void gy_print_body(gy_printer *p) {
    const gy_gpu_kernel *k = p->kernel;
    const gy_shape *shape = &k->shape;
    body b = {p, shape};
    const bool untangles = k->out.end && k->out.end->form == GY_TANGLED;
    const bool reads = coalesces(shape, &k->in, 0);
    const bool writes = !untangles && coalesces(shape, &k->out, shape->pass_count - 1);
    print_butterflies(p);
    print_signature(p);
    if (!reads) {
        print_rounds(&b, shape->length, k->in.across, false);
        PRINT(p, "        const line l = line_at(x, c);\n"
                 "        tile[PLACE(c, j)] = fetch(x, &l, j);\n    }\n    BARRIER;\n");
    }
    if (k->turns) {
        print_passes(&b, reads ? IN_MEMORY : IN_TILE, TURNING);
    }
    print_passes(&b, reads && !k->turns ? IN_MEMORY : IN_TILE, writes ? IN_MEMORY : IN_TILE);
    if (untangles) {
        const int half = (int)k->out.end->n;
        print_rounds(&b, half + 1, k->out.across, false);
        PRINT(p,
              "        const line l = line_at(x, c);\n"
              "        deliver(x, &l, j, tile[PLACE(c, j %% %d)], tile[PLACE(c, (%d - j) %% "
              "%d)]);\n    }\n",
              half, half, half);
    } else if (!writes) {
        print_rounds(&b, shape->length, k->out.across, false);
        PRINT(p, "        const line l = line_at(x, c);\n"
                 "        deliver(x, &l, j, tile[PLACE(c, j)]);\n    }\n");
    }
    PRINT(p, "}\n");
}
