/* The passes are Stockham's, decimating in frequency: with s the product of the earlier radices,
 * butterfly q + s p reads every (length / r)-th number and writes w^(pk) times its leg k to
 * q + s (r p + k). So the first pass reads, and the last writes, in the order of memory, and they
 * do so themselves where enough threads share a line for that to coalesce. Guards only ever skip
 * loads and stores, so every thread meets every barrier. */
#include "gpu/emit/passes.h"

#include "gen/butterfly.h"
#include "gpu/emit/access.h"

enum { COALESCING_THREADS = 8 };

typedef enum place { IN_MEMORY, IN_TILE, AT_PRODUCT } place;

typedef struct pass {
    int radix;
    int rest;    /* the length that later passes of this axis have left */
    int earlier; /* the stride that earlier passes have made, times that of the axis */
    int span;    /* the numbers that a transform along this axis extends over */
    place from, to;
} pass;

/* Opens a loop in which each thread takes every THREADS-th item: `j` of the `count` in line `c`. It
 * is unrolled if its body keeps values in registers. */
static void print_rounds(gy_printer *p, int count, bool across, bool unrolled) {
    const int lines = p->sweep->shape.lines;
    const int items = lines * count;
    const int rounds = (items + p->sweep->shape.threads - 1) / p->sweep->shape.threads;
    PRINT(p,
          "#pragma unroll%s\n    for (int round = 0; round < %d; round++) {\n"
          "        const int i = round * THREADS + THREAD;\n",
          unrolled ? "" : " 4", rounds);
    if (items % p->sweep->shape.threads) {
        PRINT(p, "        if (i >= %d) continue;\n", items);
    }
    PRINT(p,
          across ? "        const int c = i %% %d, j = i / %d;\n"
                 : "        const int c = i / %d, j = i %% %d;\n",
          across ? lines : count, across ? lines : count);
}

/* Defines NAME(i), the place in the tile of number `first` + i * `step`. Where the gaps fall
 * evenly, that is one address and constant offsets, which saves a register for each leg. A `radix`
 * says that the legs fill an aligned block. */
static void print_places(gy_printer *p, const char *name, const char *first, int step, int radix) {
    const int bank = p->sweep->shape.bank;
    PRINT(p, "#undef %s\n#define %s(i) ", name, name);
    if (step % bank == 0) {
        PRINT(p, "(PLACE(c, %s) + (i) * %d)\n", first, step + step / bank);
    } else if (radix &&
               (bank % (step * radix) == 0 || (bank % step == 0 && step * radix % bank == 0))) {
        PRINT(p, "(PLACE(c, %s) + (i) * %d + (i) * %d / %d)\n", first, step, step, bank);
    } else {
        PRINT(p, "PLACE(c, %s + (i) * %d)\n", first, step);
    }
}

/* Defines, for butterfly `j`: FROM and TO, the numbers in its first leg; READ and WRITE, the places
 * of its legs; and P, the index of its twiddles. */
static void print_legs(gy_printer *p, const pass *s) {
    const int radix = s->radix;
    const int butterflies = s->span / radix;
    PRINT(p,
          "#undef FROM\n#undef P\n#undef TO\n"
          "#define FROM (j / %d * %d + j %% %d)\n"
          "#define P (j %% %d / %d)\n"
          "#define TO (j / %d * %d + j %% %d + %d * P)\n",
          butterflies, s->span, butterflies, butterflies, s->earlier, butterflies, s->span,
          s->earlier, s->earlier * radix);
    print_places(p, "READ", "FROM", butterflies, 0);
    print_places(p, "WRITE", "TO", s->earlier, radix);
}

/* Prints the store of `z`, which is leg `k` of butterfly `j`. */
static void print_leg_store(gy_printer *p, const pass *s, const char *tile) {
    if (s->rest > 1) {
        PRINT(p, "            if (k) z = product(z, ENTRY(%d, (k - 1) * %d + (offset)P));\n",
              gy_integer(p, gy_gpu_twiddle_table(p->tables, (int64_t)s->rest * s->radix, s->radix)),
              s->rest);
    }
    if (s->to == AT_PRODUCT) {
        PRINT(p, "            z = times_spectrum(x, &l, TO + k * %d, z);\n", s->earlier);
    }
    if (s->to == IN_MEMORY) {
        PRINT(p, "            deliver(x, &l, TO + k * %d, z);\n", s->earlier);
    } else {
        PRINT(p, "            %s[WRITE(k)] = z;\n", tile);
    }
}

static void print_butterfly_pass(gy_printer *p, const pass *s) {
    const int radix = s->radix;
    const int count = p->sweep->shape.length / radix;
    const bool across = (s->from == IN_MEMORY || s->to == IN_MEMORY) &&
                        p->sweep->sides[s->from == IN_MEMORY ? GY_INPUT : GY_OUTPUT].across;
    const int rounds =
        (p->sweep->shape.lines * count + p->sweep->shape.threads - 1) / p->sweep->shape.threads;
    print_legs(p, s);
    PRINT(p, "    {\n    cvec v[%d][%d];\n", rounds, radix);
    print_rounds(p, count, across, true);
    if (s->from == IN_MEMORY) {
        PRINT(p,
              "        const line l = line_at(x, c);\n#pragma unroll\n"
              "        for (int t = 0; t < %d; t++) v[round][t] = fetch(x, &l, FROM + t * %d);\n",
              radix, s->span / radix);
    } else {
        PRINT(p,
              "#pragma unroll\n        for (int t = 0; t < %d; t++) v[round][t] = tile[READ(t)];\n",
              radix);
    }
    PRINT(p, "    }\n");
    /* A convolution's extra output may overwrite an input that another thread has yet to read. */
    if ((s->from != IN_MEMORY && s->to != IN_MEMORY) || s->to == AT_PRODUCT) {
        PRINT(p, "    BARRIER;\n");
    }
    print_rounds(p, count, across, true);
    PRINT(p,
          "%s        butterfly_%d(v[round]);\n#pragma unroll\n"
          "        for (int k = 0; k < %d; k++) {\n            cvec z = v[round][k];\n",
          s->to == IN_TILE ? "" : "        const line l = line_at(x, c);\n", radix, radix);
    print_leg_store(p, s, "tile");
    PRINT(p, "        }\n    }\n    }\n%s", s->to == IN_MEMORY ? "" : "    BARRIER;\n");
}

/* As in the CPU's matrix engine, cosines meet the sums of legs j and r - j, and sines their
 * differences. A tile's 8 columns are the two parts of 4 butterflies, so a lane ends with both
 * parts of its outputs. */
static void print_matrix_pass(gy_printer *p, const pass *s) {
    const int radix = s->radix;
    const int count = p->sweep->shape.length / radix;
    const int items = p->sweep->shape.lines * count;
    const int down = (radix / 2 + GY_TILE_ROWS) / GY_TILE_ROWS;
    const int along = (radix / 2 + GY_TILE_DEPTH) / GY_TILE_DEPTH;
    const int warps = p->sweep->shape.threads / GY_WARP;
    print_legs(p, s);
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
        (items + 3) / 4 * down, warps, down, down, along, along,
        gy_integer(p, gy_gpu_matrix_table(p->tables, radix)));
    PRINT(p,
          "            for (int f = 0; f < B_COUNT; f++) {\n"
          "                const int i = first + B_LANE(f) / 8, c = i / %d, j = i %% %d;\n"
          "                const int t = depth * 8 + B_PART(f) * 4 + B_LANE(f) %% 4;\n"
          "                SHARED const real *parts = (SHARED const real *)tile;\n"
          "                parts += B_LANE(f) / 4 %% 2;\n"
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
          count, count, s->to == AT_PRODUCT ? "        const line l = line_at(x, c);\n" : "", radix,
          items, radix);
    print_leg_store(p, s, "other");
    PRINT(p, "        }\n    }\n    BARRIER;\n"
             "    { SHARED cvec *swapped = tile; tile = other; other = swapped; }\n");
}

static void print_transform(gy_printer *p, place from, place to) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    const int columns = shape->length / shape->rows;
    pass s = {.rest = columns, .earlier = 1, .span = columns};
    for (int i = 0; i < shape->pass_count; i++) {
        if (i == shape->row_passes) {
            s = (pass){.rest = shape->rows, .earlier = columns, .span = shape->length};
        }
        s.radix = shape->radices[i];
        s.rest /= s.radix;
        s.from = i == 0 ? from : IN_TILE;
        s.to = i == shape->pass_count - 1 ? to : IN_TILE;
        (shape->has_matrices ? print_matrix_pass : print_butterfly_pass)(p, &s);
        s.earlier *= s.radix;
    }
}

/* Whether a pass can reach memory itself: its threads must make runs there. */
static bool coalesces(const gy_gpu_shape *shape, const gy_access *access, int index) {
    return shape->pass_count > 0 && !shape->has_matrices &&
           (access->across || shape->length / shape->radices[index] >= COALESCING_THREADS);
}

void gy_print_butterflies(gy_printer *p) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    uint64_t printed = 0;
    for (int i = 0; i < shape->pass_count && !shape->has_matrices; i++) {
        const int radix = shape->radices[i];
        if (!(printed >> radix & 1)) {
            PRINT(p, "FUNCTION void butterfly_%d(cvec *p) {\n", radix);
            gy_print_butterfly(radix, &p->text);
            PRINT(p, "}\n");
        }
        printed |= UINT64_C(1) << radix;
    }
}

void gy_print_passes(gy_printer *p) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    const gy_access *in = &p->sweep->sides[GY_INPUT];
    const gy_access *out = &p->sweep->sides[GY_OUTPUT];
    const gy_segment *mirroring = gy_mirroring_store(p->sweep->nest);
    const bool writes = !mirroring && coalesces(shape, out, shape->pass_count - 1);
    place from = coalesces(shape, in, 0) ? IN_MEMORY : IN_TILE;
    PRINT(p,
          "#define PLACE(c, j) ((c) * %d + (j) + (j) / %d)\n"
          "    DECLARE_SHARED(shared, %d);\n    SHARED cvec *tile = shared;\n",
          shape->pitch, shape->bank, shape->shared_bytes / (int)p->tables->host->complex_size);
    if (shape->has_matrices) {
        PRINT(p, "    SHARED cvec *other = shared + %d;\n", shape->lines * shape->pitch);
    }
    if (from == IN_TILE) {
        print_rounds(p, shape->length, in->across, false);
        PRINT(p, "        const line l = line_at(x, c);\n"
                 "        tile[PLACE(c, j)] = fetch(x, &l, j);\n    }\n    BARRIER;\n");
    }
    if (p->sweep->has_product) {
        print_transform(p, from, AT_PRODUCT);
        from = IN_TILE;
    }
    print_transform(p, from, writes ? IN_MEMORY : IN_TILE);
    if (mirroring) {
        const int count = (int)mirroring->count;
        print_rounds(p, count + 1, out->across, false);
        PRINT(p,
              "        const line l = line_at(x, c);\n"
              "        deliver(x, &l, j, tile[PLACE(c, j %% %d)],\n"
              "                tile[PLACE(c, (%d - j) %% %d)]);\n    }\n",
              count, count, count);
    } else if (!writes) {
        print_rounds(p, shape->length, out->across, false);
        PRINT(p, "        const line l = line_at(x, c);\n"
                 "        deliver(x, &l, j, tile[PLACE(c, j)]);\n    }\n");
    }
}
