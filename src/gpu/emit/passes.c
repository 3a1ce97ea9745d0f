/* The passes are Stockham's, decimating in frequency: with s the product of the earlier radices,
 * butterfly q + s p reads every (length / r)-th number and writes w^(pk) times its leg k to
 * q + s (r p + k). So the first pass reads, and the last writes, in the order of memory, and they
 * do so themselves where enough threads share a line for that to coalesce. Guards only ever skip
 * loads and stores, so every thread meets every barrier. */
#include "gpu/emit/passes.h"

#include "gen/butterfly.h"
#include "gpu/emit/ports.h"
#include "math/integers.h"

enum {
    HELD_ROUNDS = 32, /* a longer move does not wait in registers */
    TWIDDLE_DIGIT = 4 /* of the legs, where their twiddles are multiplied together */
};

static void print_place(gy_printer *p, gy_layout layout, const char *number) {
    PRINT(p, "c * %d + (%s)", layout.pitch, number);
    if (layout.crowd) {
        PRINT(p, " + c / %d", layout.crowd);
    }
    if (layout.bank) {
        PRINT(p, " + (%s) / %d * %d", number, layout.bank, layout.gap);
    }
}

/* Defines NAME(i), the place in the tile of number FIRST + i * STEP. */
static void print_places(gy_printer *p, gy_layout layout, bool is_even, gy_side side) {
    const char *name = side == GY_INPUT ? "READ" : "WRITE";
    PRINT(p, "#undef %s\n#define %s(i) (", name, name);
    if (is_even) {
        const char *step = side == GY_INPUT ? "FROM_STEP" : "TO_STEP";
        print_place(p, layout, side == GY_INPUT ? "FROM" : "TO");
        PRINT(p, " + (i) * %s", step);
        if (layout.bank) {
            PRINT(p, " + (i) * %s / %d * %d", step, layout.bank, layout.gap);
        }
    } else {
        print_place(p, layout, side == GY_INPUT ? "FROM + (i) * FROM_STEP" : "TO + (i) * TO_STEP");
    }
    PRINT(p, ")\n");
}

/* Defines, for butterfly `j`: FROM and TO, the numbers in its first leg, and the steps to the next;
 * READ and WRITE, the places of its legs; and their TWIDDLE. */
static void print_legs(gy_printer *p, const gy_visit *s) {
    const int butterflies = s->span / s->radix;
    const bool is_whole = s->span == p->sweep->shape.length;
    PRINT(p, "#undef FROM\n#undef FROM_STEP\n#undef TO\n#undef TO_STEP\n#undef START\n#undef J\n");
    PRINT(p,
          is_whole ? "#define START 0\n#define J j\n"
                   : "#define START (j / %d * %d)\n#define J (j %% %d)\n",
          butterflies, s->span, butterflies);
    PRINT(p,
          "#define FROM (START + J)\n#define FROM_STEP %d\n#define TO_STEP %d\n"
          "#define TO (START + J %% TO_STEP + J / TO_STEP * %d)\n",
          butterflies, s->earlier, s->earlier * s->radix);
    print_places(p, s->read, gy_reads_evenly(s, s->read), GY_INPUT);
    print_places(p, s->written, gy_writes_evenly(s, s->written), GY_OUTPUT);
    if (s->rest > 1) {
        PRINT(p,
              "#undef TWIDDLE\n#define TWIDDLE(k) ENTRY(%d, ((k) - 1) * %d + (offset)(J / "
              "TO_STEP))\n",
              gy_integer(p, gy_gpu_twiddle_table(p->tables, (int64_t)s->rest * s->radix, s->radix)),
              s->rest);
    }
}

/* Multiplies the legs in `u` by the twiddles between two sweeps. Each is the product of the first
 * leg's, and of one that is the same for all of a line's butterflies. */
static void print_sweep_twiddles(gy_printer *p, const gy_visit *s, gy_side side) {
    const int64_t order = p->sweep->twiddle_order;
    gy_factors roots = {.constant = {.re = 1}, .sign = -1, .order = order, .power = {.step = 1}};
    PRINT(p, "            const cvec first = ");
    gy_print_factor(p, &roots, order, true,
                    side == GY_INPUT ? "l.twiddle_index * FROM" : "l.twiddle_index * TO");
    PRINT(p, ";\n            u[0] = product(u[0], first);\n");
    if (s->radix > 1) {
        roots.order = order / s->items.count;
        PRINT(p,
              "#pragma unroll\n"
              "            for (int k = 1; k < %d; k++) u[k] = product(u[k], product(first, ",
              s->radix);
        gy_print_factor(p, &roots, roots.order, false, "l.twiddle_index * k");
        PRINT(p, "));\n");
    }
}

static void print_accesses(gy_printer *p, const gy_visit *s, gy_side side) {
    const gy_segment *mirroring = gy_mirroring_store(p->sweep->nest);
    PRINT(p, "#pragma unroll\n            for (int k = 0; k < %d; k++) ", s->radix);
    if (side == GY_INPUT) {
        PRINT(p, "u[k] = fetch(x, &l, FROM + k * FROM_STEP);\n");
    } else if (mirroring) {
        PRINT(p, "deliver(x, &l, j, u[0], mirror);\n");
    } else {
        PRINT(p, "deliver(x, &l, TO + k * TO_STEP, u[k]);\n");
    }
}

/* Moves the legs in `u` from or to memory. A line is guarded as a whole, so that its loads do not
 * wait for each other. */
static void print_memory_legs(gy_printer *p, const gy_visit *s, gy_side side) {
    const bool is_twiddled = p->sweep->sides[side].twiddled;
    PRINT(p, "        { line l = line_at(x, turn, c);\n        if (l.exists) {\n");
    if (is_twiddled && side == GY_OUTPUT) {
        print_sweep_twiddles(p, s, side);
    }
    if (p->sweep->sides[side].is_end && p->has_easy_lines[side]) {
        PRINT(p, "            if (is_easy_%s(x, &l)) {\n            l.is_easy = 1;\n",
              gy_side_name(side));
        print_accesses(p, s, side);
        PRINT(p, "            } else\n");
    }
    print_accesses(p, s, side);
    if (is_twiddled && side == GY_INPUT) {
        print_sweep_twiddles(p, s, side);
    }
    if (side == GY_INPUT) {
        PRINT(p,
              "        } else {\n#pragma unroll\n"
              "            for (int k = 0; k < %d; k++) u[k] = pair(0, 0);\n",
              s->radix);
    }
    PRINT(p, "        } }\n");
}

/* Prints the store of `z`, which is leg `k` of butterfly `j`. */
static void print_tile_store(gy_printer *p, const gy_visit *s, const char *tile) {
    if (s->to == GY_AT_PRODUCT) {
        PRINT(p, "            z = times_spectrum(x, &l, TO + k * TO_STEP, z);\n");
    }
    PRINT(p, "            %s[WRITE(k)] = z;\n", tile);
}

static void print_reads(gy_printer *p, const gy_visit *s) {
    const gy_segment *mirroring = gy_mirroring_store(p->sweep->nest);
    if (s->from == GY_IN_MEMORY) {
        print_memory_legs(p, s, GY_INPUT);
    } else if (mirroring && s->to == GY_IN_MEMORY) {
        PRINT(p, "        const int image = j ? %d - j : 0;\n        u[0] = tile[",
              (int)mirroring->count);
        print_place(p, s->read, "j");
        PRINT(p, "];\n        const cvec mirror = tile[");
        print_place(p, s->read, "image");
        PRINT(p, "];\n");
    } else {
        PRINT(p, "#pragma unroll\n        for (int k = 0; k < %d; k++) u[k] = tile[READ(k)];\n",
              s->radix);
    }
}

static void print_writes(gy_printer *p, const gy_visit *s) {
    if (s->radix > 1) {
        PRINT(p, "        butterfly_%d(u);\n", s->radix);
    }
    if (s->to == GY_IN_MEMORY) {
        print_memory_legs(p, s, GY_OUTPUT);
        return;
    }
    PRINT(p,
          "%s        cvec w[%d];\n#pragma unroll\n"
          "        for (int k = 0; k < %d; k++) {\n            cvec z = u[k];\n",
          s->to == GY_AT_PRODUCT ? "        const line l = line_at(x, turn, c);\n" : "", s->radix,
          s->radix);
    if (s->rest > 1) {
        const bool multiplies =
            p->sweep->multiplies_twiddles && s->earlier == 1 && s->rest >= GY_WARP;
        PRINT(p,
              "            const int low = k %% %d;\n"
              "            if (k) z = product(z, w[k] = low && low < k ? product(w[low], w[k - "
              "low]) : TWIDDLE(k));\n",
              multiplies ? TWIDDLE_DIGIT : 1);
    }
    print_tile_store(p, s, "tile");
    PRINT(p, "        }\n");
}

/* All rounds read before any writes, where the tile is both source and target or the loads are many
 * enough to overlap. */
static void print_butterfly_pass(gy_printer *p, const gy_visit *s) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    const int rounds = (int)gy_divide_up(shape->lines * s->items.count, shape->threads);
    const bool holds = s->from == GY_IN_MEMORY
                           ? s->radix > 1 || (rounds <= HELD_ROUNDS && !gy_loads_much(p->sweep))
                           : s->to != GY_IN_MEMORY;
    PRINT(p, "    {\n    cvec v[%d][%d];\n", holds ? rounds : 1, s->radix);
    gy_print_rounds(p, s->items, holds);
    PRINT(p, "        cvec *u = v[%s];\n", holds ? "round" : "0");
    print_reads(p, s);
    if (holds) {
        /* A convolution's extra output may overwrite an input that another thread has yet to read.
         */
        const bool waits = s->from != GY_IN_MEMORY || s->to == GY_AT_PRODUCT;
        PRINT(p, "    }\n%s", waits ? "    BARRIER;\n" : "");
        gy_print_rounds(p, s->items, true);
        PRINT(p, "        cvec *u = v[round];\n");
    }
    print_writes(p, s);
    PRINT(p, "    }\n    }\n%s", s->to == GY_IN_MEMORY ? "" : "    BARRIER;\n");
}

/* As in the CPU's matrix engine, cosines meet the sums of legs j and r - j, and sines their
 * differences. A tile's 8 columns are the two parts of 4 butterflies, so a lane ends with both
 * parts of its outputs. */
static void print_matrix_pass(gy_printer *p, const gy_visit *s) {
    const int radix = s->radix;
    const int count = p->sweep->shape.length / radix;
    const int items = p->sweep->shape.lines * count;
    const int down = (radix / 2 + GY_TILE_ROWS) / GY_TILE_ROWS;
    const int along = (radix / 2 + GY_TILE_DEPTH) / GY_TILE_DEPTH;
    const int warps = p->sweep->shape.threads / GY_WARP;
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
          count, count,
          s->to == GY_AT_PRODUCT ? "        const line l = line_at(x, turn, c);\n" : "", radix,
          items, radix);
    if (s->rest > 1) {
        PRINT(p, "            if (k) z = product(z, TWIDDLE(k));\n");
    }
    print_tile_store(p, s, "other");
    PRINT(p, "        }\n    }\n    BARRIER;\n"
             "    { SHARED cvec *swapped = tile; tile = other; other = swapped; }\n");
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
    const gy_tile *tile = p->tile;
    const bool has_matrices = p->sweep->shape.has_matrices;
    if (has_matrices) {
        PRINT(p, "    SHARED cvec *other = tile + %d;\n", tile->numbers / 2);
    }
    for (const gy_visit *s = tile->visits; s < tile->visits + tile->visit_count; s++) {
        print_legs(p, s);
        (has_matrices && s->radix > 1 ? print_matrix_pass : print_butterfly_pass)(p, s);
    }
}
