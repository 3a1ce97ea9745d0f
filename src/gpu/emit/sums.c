/* Every sum has a fixed order and no atomics. A thread's own is compensated. */
#include "gpu/emit/sums.h"

#include "gpu/emit/passes.h"
#include "math/integers.h"

enum { PLAIN_TERMS = 16 }; /* lose too little to need compensation */

/* An infinite sum has no excess, which would make it a NaN. */
static const char TOTAL[] =
    "typedef struct { cvec sum, excess; } total;\n"
    "FUNCTION total no_total(void) { total t; t.sum = t.excess = pair(0, 0); return t; }\n"
    "FUNCTION total plus(total t, cvec z) {\n"
    "    const cvec term = sub(z, t.excess), sum = add(t.sum, term), e = sub(sub(sum, t.sum), "
    "term);\n"
    "    t.sum = sum;\n"
    "    t.excess = pair(isfinite(e.x) ? e.x : 0, isfinite(e.y) ? e.y : 0);\n"
    "    return t;\n"
    "}\n";

/* How many threads share the sum of a line. */
static int shares_of(const gy_printer *p) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    int shares = 1;
    while (2 * shares * shape->lines <= shape->threads && 2 * shares <= shape->length) {
        shares *= 2;
    }
    return shares;
}

/* Prints NAME(x, l, m, share), the sum of every `shares`-th term. TERM(k) must be defined. */
static void print_sum(gy_printer *p, const char *name, const gy_terms *terms, int shares) {
    PRINT(p,
          "FUNCTION cvec %s(" CONTEXT ", index m, int share) {\n"
          "    index first = 0, end = INTEGER(%d);\n",
          name, gy_integer(p, terms->count));
    if (terms->bands.count) {
        const int runs = gy_integer(p, terms->bands.runs);
        PRINT(p,
              "    first = INDEX_ENTRY(%d, 3 * m);\n    end = INDEX_ENTRY(%d, 3 * m + 1);\n"
              "    const offset weights = (offset)INDEX_ENTRY(%d, 3 * m + 2) - first;\n",
              runs, runs, runs);
    } else if (terms->hop) {
        const int skip = gy_integer(p, p->sweep->nest->ends[GY_OUTPUT].stages.finish.skip);
        const int hop = gy_integer(p, terms->hop);
        PRINT(p,
              "    const index at = m + INTEGER(%d), hop = INTEGER(%d), past = at - INTEGER(%d);\n"
              "    first = past < 0 ? 0 : past / hop + 1;\n    end = at / hop < end ? at / hop + 1 "
              ": end;\n",
              skip, hop, gy_integer(p, terms->span));
    }
    PRINT(p,
          "    total t = no_total();\nUNROLL_A_LITTLE\n"
          "    for (index k = first + share; k < end; k += %d) t = plus(t, ",
          shares);
    if (terms->bands.count) {
        PRINT(p, "scaled(TERM(k), REAL_ENTRY(%d, weights + k))",
              gy_integer(p, terms->bands.weights));
    } else {
        PRINT(p, "TERM(k)");
    }
    PRINT(p, ");\n    return t.sum;\n}\n#undef TERM\n");
}

void gy_print_sum_functions(gy_printer *p) {
    const gy_nest *nest = p->sweep->nest;
    const gy_end_stages *in = &nest->ends[GY_INPUT].stages;
    const gy_collection *collection = &nest->collection;
    if (nest->terms.count || in->mean == GY_OWN_MEAN || collection->values) {
        PRINT(p, "%s", TOTAL);
    }
    if (nest->terms.count || in->mean == GY_OWN_MEAN) {
        PRINT(p, "#define TERM(k) load_%d(x, l, 0, k)\n",
              in->mean ? p->element_links[GY_INPUT] : p->links[GY_INPUT] - 1);
        print_sum(p, "line_sum", in->mean ? &(gy_terms){.count = in->reach.count} : &nest->terms,
                  shares_of(p));
    }
    if (collection->bands.count) {
        PRINT(p, "#define TERM(k) GET(l->slot * %" PRId64 " + (k))\n", collection->values);
        print_sum(p, "band", &(gy_terms){.bands = collection->bands}, 1);
        PRINT(p, "#define OUTPUT(m) band(x, &l, m, 0)\n");
    } else if (collection->values) {
        PRINT(p, "#define OUTPUT(m) GET(l.slot * %" PRId64 " + (m))\n", collection->values);
    }
}

/* Leaves a block open, in which one thread has the sum `z` of each line `l` that exists. */
static void print_line_sums(gy_printer *p) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    const bool across = p->sweep->sides[GY_INPUT].across;
    const gy_items items = {.count = shares_of(p), .run = across ? 1 : shares_of(p)};
    const char *start = "        const line l = line_at(x, turn, c);\n"
                        "        if (!l.exists || j >= %d) continue;\n        cvec z = %s;\n";
    gy_print_rounds(p, items, false);
    PRINT(p, start, items.count, "line_sum(x, &l, l.out_index, j)");
    for (int shares = items.count; shares > 1;) {
        const int fewer = (int)gy_divide_up(shares, PLAIN_TERMS);
        PRINT(p, "        shared[i] = z;\n    }\n    BARRIER;\n");
        gy_print_rounds(p, items, false);
        PRINT(p, start, fewer, "shared[i]");
        PRINT(p, "        for (int k = 1; k < %d; k++) z = add(z, shared[i + k * %d]);\n",
              shares / fewer, fewer * (across ? shape->lines : 1));
        shares = fewer;
    }
}

void gy_print_reduction(gy_printer *p) {
    PRINT(p, "    const int turn = 0;\n");
    print_line_sums(p);
    PRINT(p, "        store_%d(x, &l, 0, l.out_index, z);\n    }\n", p->links[GY_OUTPUT] - 1);
}

static void print_bands(gy_printer *p) {
    const int count = (int)p->sweep->nest->collection.bands.count;
    /* A warp takes the same few bands of all lines, whose weights it then reads once. */
    const int run = (int)gy_least(count & -count, gy_divide_up(GY_WARP, p->sweep->shape.lines));
    gy_print_rounds(p, (gy_items){count, p->sweep->sides[GY_OUTPUT].across ? 1 : run}, false);
    PRINT(p,
          "        const line l = line_at(x, turn, c);\n"
          "        if (l.exists) store_%d(x, &l, 0, j, OUTPUT(j));\n    }\n",
          p->element_links[GY_OUTPUT]);
}

static void print_totals(gy_printer *p) {
    PRINT(p,
          "    for (int m = THREAD; m < %" PRId64 "; m += THREADS) {\n"
          "        line l = line_at(x, 0, 0);\n        total t = no_total();\n"
          "        for (l.slot = 0; l.slot < %d; l.slot++) t = plus(t, OUTPUT(m));\n"
          "        store_%d(x, &l, 0, m, t.sum);\n    }\n",
          gy_collected_outputs(&p->sweep->nest->collection), p->sweep->shape.lines,
          p->element_links[GY_OUTPUT]);
}

/* A turn finishes a hop of sums for each of its lines, and carries the others over. */
static void print_overlaps(gy_printer *p) {
    const gy_nest *nest = p->sweep->nest;
    const gy_collection *collection = &nest->collection;
    const gy_finish *finish = &nest->ends[GY_OUTPUT].stages.finish;
    const int lines = p->sweep->shape.lines;
    const int hop = (int)collection->hop;
    const int carried = (int)gy_carried_sums(collection);
    const int skip = gy_integer(p, finish->skip);
    PRINT(p,
          "#define CARRIED(turn, q) %" PRId64 " + (turn) %% 2 * %d + (q)\n"
          "    for (int q = THREAD; q < %d; q += THREADS) {\n"
          "        line l = line_at(x, turn, 0);\n"
          "        cvec z = turn && q < %d ? GET(CARRIED(turn, q)) : pair(0, 0);\n"
          "        for (l.slot = q < %d ? 0 : (q - %d) / %d; l.slot <= q / %d && l.slot < %d; "
          "l.slot++)\n"
          "            if (line_at(x, turn, l.slot).exists) z = add(z, OUTPUT(q - l.slot * %d));\n"
          "        const offset m = l.position * %d + q - INTEGER(%d);\n"
          "        if (q >= %d) PUT(CARRIED(turn + 1, q - %d), z);\n"
          "        else if (turn * %d + q >= %" PRId64
          " && m >= 0 && m < INTEGER(%d)) store_%d(x, &l, 0, m, z);\n"
          "    }\n",
          lines * collection->values, carried, lines * hop + carried, carried, carried, carried,
          hop, hop, lines, hop, hop, skip, lines * hop, lines * hop, lines * hop,
          collection->lead * hop, gy_integer(p, finish->length), p->element_links[GY_OUTPUT]);
}

void gy_print_turns(gy_printer *p) {
    const gy_nest *nest = p->sweep->nest;
    const gy_collection *collection = &nest->collection;
    const gy_end_stages *in = &nest->ends[GY_INPUT].stages;
    const bool has_totals = collection->turns && !collection->hop;
    if (has_totals) {
        PRINT(p,
              "    for (int i = THREAD; i < %" PRId64
              "; i += THREADS) PUT(i, pair(0, 0));\n    BARRIER;\n",
              p->sweep->shape.lines * collection->values);
    }
    if (collection->turns) {
        PRINT(p, "#pragma unroll 1\n    for (int turn = 0; turn < (int)INTEGER(%d); turn++) {\n",
              gy_integer(p, collection->turns));
    } else {
        PRINT(p, "    {\n    const int turn = 0;\n");
    }
    if (in->mean == GY_OWN_MEAN) {
        print_line_sums(p);
        PRINT(p,
              "        shared[%d + c] = pair(z.x / %" PRId64 ", z.y / %" PRId64
              ");\n    }\n    BARRIER;\n",
              p->tile->numbers, in->reach.count, in->reach.count);
    }
    PRINT(p, "    SHARED cvec *tile = shared;\n");
    gy_print_passes(p);
    if (collection->values) {
        PRINT(p, "    BARRIER;\n");
    }
    if (collection->hop) {
        print_overlaps(p);
        PRINT(p, "    BARRIER;\n");
    } else if (collection->values && !has_totals) {
        print_bands(p);
    }
    PRINT(p, "    }\n");
    if (has_totals) {
        print_totals(p);
    }
}
