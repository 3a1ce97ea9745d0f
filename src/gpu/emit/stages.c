/* From the array inwards: the weights of finished sums, a line's place in its signal, the group's
 * collection, and then what happens to each element. */
#include "gpu/emit/stages.h"

#include "gpu/emit/array.h"
#include "math/integers.h"

/* A magnitude is scaled where its square would leave the range. */
static const char MAGNITUDE[] =
    "FUNCTION real magnitude(cvec z) {\n"
    "    const real size = fmax(fabs(z.x), fabs(z.y));\n"
    "    const real there = size > LARGE ? 1 / SHIFT : size < 1 / LARGE ? SHIFT : 1;\n"
    "    const real back = size > LARGE ? SHIFT : size < 1 / LARGE ? 1 / SHIFT : 1;\n"
    "    z = scaled(z, there);\n"
    "    return back * sqrt(MAD(z.x, z.x, z.y * z.y));\n"
    "}\n";
static const char F32_RANGE[] = "#define LARGE 0x1p45f\n#define SHIFT 0x1p100f\n";
static const char F64_RANGE[] = "#define LARGE 0x1p400\n#define SHIFT 0x1p700\n";

static const char *const EDGES[] = {
    [GY_REFLECTED] = "    const index period = samples > 1 ? 2 * (samples - 1) : 1;\n"
                     "    t %= period;\n    t += t < 0 ? period : 0;\n"
                     "    return t < samples ? t : period - t;\n",
    [GY_PERIODIC] = "    t %= samples;\n    return t < 0 ? t + samples : t;\n"};

static bool has_weights(const gy_end_stages *stages) {
    return stages->finish.head || stages->finish.tail;
}

static bool changes_elements(const gy_end_stages *stages) {
    return !gy_is_whole(&stages->reach) || stages->mean || stages->factors.type || stages->output;
}

bool gy_has_stage_links(const gy_nest *nest, gy_side side) {
    const gy_end_stages *stages = &nest->ends[side].stages;
    return has_weights(stages) || stages->signal.samples || changes_elements(stages) ||
           (side == GY_OUTPUT && nest->collection.values);
}

static void print_weights(gy_printer *p, const gy_end_stages *stages) {
    const gy_finish *finish = &stages->finish;
    const int skip = gy_integer(p, finish->skip);
    const int head = gy_integer(p, finish->head);
    const int tail_first = gy_integer(p, finish->tail_first);
    const int tail = gy_integer(p, finish->tail);
    const int before = gy_open_link(p, GY_OUTPUT);
    PRINT(p,
          "    const offset sum = j + INTEGER(%d), late = sum - INTEGER(%d);\n"
          "    if (sum < INTEGER(%d) || (late >= 0 && late < INTEGER(%d)))\n"
          "        z = scaled(z, REAL_ENTRY(%d, sum < INTEGER(%d) ? sum : INTEGER(%d) + late));\n"
          "    store_%d(x, l, row, j, z);\n}\n",
          skip, tail_first, head, tail, gy_integer(p, stages->finish_table), head, head, before);
}

static void print_signal(gy_printer *p, gy_side side, const gy_signal *signal) {
    const char *name = gy_side_name(side);
    PRINT(p, "#define SAMPLES_%s ((index)INTEGER(%d))\n", name, gy_integer(p, signal->samples));
    PRINT(p, "#define SAMPLE_%s(e) ((index)(l->%s_sample + INTEGER(%d)) + (e) * %" PRId64 ")\n",
          name, name, gy_integer(p, signal->first), signal->step);
    if (signal->edge != GY_ZEROS) {
        PRINT(p, "FUNCTION index within(index t, index samples) {\n%s}\n", EDGES[signal->edge]);
    }
    const int before = gy_open_link(p, side);
    PRINT(p,
          "    index t = SAMPLE_%s(j);\n    if (!l->is_easy && (t < 0 || t >= SAMPLES_%s)) %s;\n",
          name, name, signal->edge ? "t = within(t, SAMPLES_in)" : gy_return_nothing(side));
    PRINT(p,
          side == GY_INPUT ? "    return load_%d(x, l, row, t);\n}\n"
                           : "    store_%d(x, l, row, t, z);\n}\n",
          before);
    if (signal->twin) {
        const int single = gy_open_link(p, side);
        PRINT(p,
              side == GY_INPUT
                  ? "    return pair(load_%d(x, l, row, j).x, load_%d(x, l, row, j + %" PRId64
                    ").x);\n}\n"
                  : "    store_%d(x, l, row, j, z);\n    store_%d(x, l, row, j + %" PRId64
                    ", pair(z.y, 0));\n}\n",
              single, single, signal->twin);
    }
}

void gy_print_is_inside(gy_printer *p, gy_side side) {
    const gy_end_stages *stages = &p->sweep->nest->ends[side].stages;
    const gy_signal *signal = &stages->signal;
    const char *name = gy_side_name(side);
    const int64_t ends[2] = {gy_least(0, signal->twin),
                             stages->reach.count - 1 + gy_most(0, signal->twin)};
    PRINT(p, "SAMPLE_%s(%" PRId64 ") >= 0 && SAMPLE_%s(%" PRId64 ") < SAMPLES_%s", name,
          ends[signal->step < 0], name, ends[signal->step > 0], name);
}

/* Defines VALUE(i) for the collection's number i. The link calls none before it. */
static void print_collecting(gy_printer *p) {
    const gy_nest *nest = p->sweep->nest;
    const gy_collection *collection = &nest->collection;
    PRINT(p, "#define VALUE(i) ((SHARED %s *)(x->shared + %" PRId64 "))[i]\n%s",
          collection->are_complex ? "cvec" : "real",
          p->tile->numbers + gy_mean_numbers(nest, p->sweep->shape.lines),
          collection->are_complex
              ? "#define GET(i) VALUE(i)\n#define PUT(i, z) VALUE(i) = z\n"
              : "#define GET(i) pair(VALUE(i), 0)\n#define PUT(i, z) VALUE(i) = (z).x\n");
    gy_open_link(p, GY_OUTPUT);
    PRINT(p, "    const int i = l->slot * %" PRId64 " + j;\n    PUT(i, %s);\n}\n",
          collection->values, collection->turns && !collection->hop ? "add(GET(i), z)" : "z");
}

/* Declares `e`, the element that is number `j`, or returns. */
static void print_element(gy_printer *p, gy_side side, const gy_reach *reach) {
    const gy_range *ranges = reach->ranges;
    PRINT(p, "    index e = j - %" PRId64 ";\n", ranges[0].number);
    if (gy_is_whole(reach)) {
        return;
    }
    PRINT(p, "    const int is_first = e >= 0 && e < %" PRId64 ";\n", ranges[0].count);
    if (reach->count < reach->extent) {
        PRINT(p, "    if (!is_first && (j < %" PRId64 " || j >= %" PRId64 ")) %s;\n",
              ranges[1].number, ranges[1].number + ranges[1].count, gy_return_nothing(side));
    }
    if (ranges[1].count) {
        PRINT(p, "    e = is_first ? e : j + %" PRId64 ";\n", ranges[1].element - ranges[1].number);
    }
}

static void print_factors(gy_printer *p, gy_side side, const gy_end_factors *factors) {
    if (!factors->type) {
        return;
    }
    const bool are_real = factors->type == GYRE_REAL_FACTORS;
    const bool is_dense = factors->stride == 1;
    const int start = gy_integer(p, factors->start);
    PRINT(p,
          "    const offset f = l->%s_factors + INTEGER(%d) + (offset)e * %s(%d);\n    z = %s(z, ",
          gy_side_name(side), start, is_dense ? "" : "INTEGER",
          is_dense ? 1 : gy_integer(p, factors->stride), are_real ? "scaled" : "product");
    if (factors->are_fixed) {
        PRINT(p, "%sENTRY(%d, f));\n", are_real ? "REAL_" : "", gy_integer(p, factors->table));
    } else {
        PRINT(p,
              are_real ? "x->array%d[f]);\n" : "pair(x->array%d[2 * f], x->array%d[2 * f + 1]));\n",
              p->factor_arrays[side], p->factor_arrays[side]);
    }
}

static void print_mean(gy_printer *p, gy_mean mean) {
    if (mean == GY_OWN_MEAN) {
        PRINT(p, "    const cvec mean = x->shared[%d + l->slot];\n", p->tile->numbers);
    } else if (mean) {
        PRINT(p, "    const cvec mean = *(GLOBAL cvec *)(x->array%d + l->mean);\n", p->mean_array);
    }
}

static void print_element_load(gy_printer *p, const gy_end_stages *stages) {
    const int before = gy_open_link(p, GY_INPUT);
    print_element(p, GY_INPUT, &stages->reach);
    PRINT(p, "    cvec z = load_%d(x, l, row, e);\n", before);
    print_mean(p, stages->mean);
    PRINT(p, "%s", stages->mean ? "    z = sub(z, mean);\n" : "");
    print_factors(p, GY_INPUT, &stages->factors);
    PRINT(p, "    return z;\n}\n");
}

static void print_element_store(gy_printer *p, const gy_end_stages *stages) {
    static const char *const RESULTS[][2] = {
        [GYRE_VALUES] = {"z", "z"},
        [GYRE_POWER] = {"pair(z.x * z.x, 0)", "pair(MAD(z.x, z.x, z.y * z.y), 0)"},
        [GYRE_MAGNITUDE] = {"pair(fabs(z.x), 0)", "pair(magnitude(z), 0)"}};
    if (stages->output == GYRE_MAGNITUDE) {
        PRINT(p, "%s%s", p->tables->host->precision == GYRE_F32 ? F32_RANGE : F64_RANGE, MAGNITUDE);
    }
    const int before = gy_open_link(p, GY_OUTPUT);
    print_element(p, GY_OUTPUT, &stages->reach);
    print_factors(p, GY_OUTPUT, &stages->factors);
    PRINT(
        p, "    store_%d(x, l, row, e, %s);\n}\n", before,
        RESULTS[stages->output][gy_side_is_complex(p->sweep->nest->steps->whole.kind, GY_OUTPUT)]);
}

void gy_print_stages(gy_printer *p, gy_side side) {
    const gy_nest *nest = p->sweep->nest;
    const gy_end_stages *stages = &nest->ends[side].stages;
    if (has_weights(stages)) {
        print_weights(p, stages);
    }
    if (stages->signal.samples) {
        print_signal(p, side, &stages->signal);
    }
    p->element_links[side] = p->links[side] - 1;
    if (side == GY_OUTPUT && nest->collection.values) {
        print_collecting(p);
    }
    if (changes_elements(stages)) {
        (side == GY_INPUT ? print_element_load : print_element_store)(p, stages);
    }
}

/* Whether pairs of numbers are pairs of elements, and their factors pairs in the table. */
static bool keeps_pairs(const gy_gpu_sweep *sweep) {
    const gy_end_stages *stages = &sweep->nest->ends[GY_INPUT].stages;
    const gy_end_factors *factors = &stages->factors;
    const gy_range *ranges = stages->reach.ranges;
    int64_t places = ranges[0].number | ranges[0].count | factors->start;
    for (int d = 0; d < sweep->dim_count; d++) {
        places |= sweep->dims[d].strides[GY_FACTOR_OFFSETS + GY_INPUT];
    }
    return places % 2 == 0 && !ranges[1].count &&
           (!factors->type ||
            (factors->are_fixed && factors->type == GYRE_REAL_FACTORS && factors->stride == 1));
}

bool gy_print_paired_stages(gy_printer *p) {
    const gy_end *end = &p->sweep->nest->ends[GY_INPUT];
    const gy_end_stages *stages = &end->stages;
    if (!p->is_cuda || !keeps_pairs(p->sweep)) {
        return false;
    }
    const int single = gy_open_link(p, GY_INPUT);
    PRINT(
        p,
        "    if (!l->is_easy) return pair(load_%d(x, l, row, j).x, load_%d(x, l, row, j + 1).x);\n",
        single, single);
    print_element(p, GY_INPUT, &stages->reach);
    PRINT(p,
          "    const %s v = *(%s *)(x->array0 + l->in + %s + e);\n"
          "    cvec z = pair(WIDEN(v.x), WIDEN(v.y));\n",
          gy_pair_type(end->parts), gy_pair_type(end->parts),
          stages->signal.samples ? "SAMPLE_in(0)" : "0");
    print_mean(p, stages->mean);
    PRINT(p, "%s", stages->mean ? "    z = sub(z, pair(mean.x, mean.x));\n" : "");
    if (stages->factors.type) {
        PRINT(p,
              "    const cvec w = CONSTANT((const cvec *)(x->tables + INTEGER(%d) + l->in_factors "
              "+ e));\n"
              "    z = pair(z.x * w.x, z.y * w.y);\n",
              gy_integer(p, stages->factors.table + stages->factors.start));
    }
    PRINT(p, "    return z;\n}\n");
    return true;
}
