/* Draws distributed problems. */
#include "generate.h"

enum { MOST_PROCESSES = 64 };

static int64_t draw_length(rng *r) {
    static const int LENGTHS[] = {1, 1, 2, 2, 3, 4, 7, 8, 9, 16, 17, 23, 31, 32, 37, 45};
    return one_in(r, 2) ? LENGTHS[draw(r, 0, COUNT(LENGTHS) - 1)] : draw(r, 1, 24);
}

/* A long 1-D array has factors to fold it by, and many dimensions must be short. */
static void draw_dimension(rng *r, gyre_mpi_problem *p, int d, bool may_skip) {
    p->lengths[d] = p->rank > 3 ? draw(r, 1, p->rank > 5 ? 3 : 7) : draw_length(r);
    p->lengths[d] *= p->rank == 1 ? draw_length(r) * draw(r, 1, 4) : 1;
    const bool is_halved = (p->kind == GYRE_R2C || p->kind == GYRE_C2R) && d == p->rank - 1;
    if (may_skip && !is_halved && !one_in(r, 3)) {
        p->skipped_dims |= 1U << d;
    } else if (p->kind == GYRE_R2R) {
        p->r2r_kinds[d] = (gyre_r2r_kind)draw(r, GYRE_DCT1 + (p->lengths[d] == 1), GYRE_HARTLEY);
    }
}

static gyre_mpi_problem draw_transform(rng *r, size_t least_bytes) {
    gyre_mpi_problem p = make_problem((gyre_kind)draw(r, GYRE_C2C, GYRE_R2R), 1, 1, 0);
    p.rank = one_in(r, 6) ? draw(r, 4, GYRE_MAX_RANK) : one_in(r, 2) ? draw(r, 1, 2) : 3;
    p.kind = p.rank == 1 && !one_in(r, 3) ? GYRE_C2C : p.kind;
    p.precision = (gyre_precision)draw(r, GYRE_F32, GYRE_F64);
    p.direction = (gyre_direction)draw(r, GYRE_FORWARD, GYRE_INVERSE);
    p.decomposition = (gyre_mpi_decomposition)draw(r, GYRE_MPI_AUTO, GYRE_MPI_PENCILS);
    p.batch = one_in(r, 2) || p.rank == GYRE_MAX_RANK ? 1 : draw(r, 2, 7);
    const bool may_skip = one_in(r, 6);
    for (int d = 0; d < p.rank; d++) {
        draw_dimension(r, &p, d, may_skip);
    }
    for (p.in = whole_box(&p, false); packed_bytes(&p, false) < least_bytes;
         p.in = whole_box(&p, false)) {
        int64_t *length = &p.lengths[draw(r, 0, p.rank - 1)];
        *length += 1 + *length / 8;
    }
    return p;
}

static void shuffle(rng *r, int *items, int count) {
    for (int i = 0; i < count; i++) {
        const int other = draw(r, 0, i);
        items[i] = i;
        items[i] = items[other];
        items[other] = i;
    }
}

/* Cuts a box in two, again and again, into `count` pieces. Some may be empty. */
static void cut(rng *r, gyre_mpi_box box, unsigned divided, gyre_mpi_box *pieces, int count) {
    if (count == 1) {
        *pieces = box;
        return;
    }
    int d = draw(r, 0, GYRE_MAX_RANK - 1);
    while (!(divided >> d & 1)) {
        d = (d + 1) % GYRE_MAX_RANK;
    }
    const int first_pieces = draw(r, 1, count - 1);
    gyre_mpi_box rest = box;
    box.count[d] = draw(r, 0, (int)box.count[d]);
    rest.start[d] += box.count[d];
    rest.count[d] -= box.count[d];
    cut(r, box, divided, pieces, first_pieces);
    cut(r, rest, divided, pieces + first_pieces, count - first_pieces);
}

static gyre_mpi_box draw_box(rng *r, gyre_mpi_problem p, bool is_output, MPI_Comm comm) {
    const int processes = size_of(comm);
    const unsigned divided = (unsigned)draw(r, 1, (1 << p.rank) - 1);
    int dealt[MOST_PROCESSES] = {0};
    shuffle(r, dealt, processes);
    const int own = dealt[process_in(comm)];
    if (one_in(r, 4) || (p.rank == 1 && !one_in(r, 4))) {
        OK(gyre_mpi_suggest_boxes(&p, comm, divided, divided));
    } else if (one_in(r, 6)) {
        OK(gyre_mpi_suggest_boxes_for(&p, own, processes, divided, divided));
    } else {
        gyre_mpi_box pieces[MOST_PROCESSES] = {0};
        cut(r, whole_box(&p, is_output), divided, pieces, one_in(r, 6) ? 1 : processes);
        return pieces[own];
    }
    return is_output ? p.out : p.in;
}

/* Gives a box its strides, with the batch as one more dimension. */
static extent draw_strides(rng *r, trial *t, bool is_output, bool is_packed) {
    const int rank = t->problem.rank;
    gyre_mpi_box *box = is_output ? &t->problem.out : &t->problem.in;
    const bool is_padded = !is_packed && one_in(r, 2);
    const bool may_reverse = !is_packed && one_in(r, 3);
    int outermost_first[GYRE_MAX_RANK + 1] = {rank, 0, 1, 2, 3, 4, 5, 6, 7};
    if (!is_packed && one_in(r, 2)) {
        shuffle(r, outermost_first, rank + 1);
    }
    for (int i = 0; i <= rank && t->is_batch_innermost; i++) {
        outermost_first[i] = i;
    }
    int64_t size = is_padded && one_in(r, 4) ? 2 : 1;
    int64_t origin = 0;
    for (int i = rank; i >= 0; i--) {
        const int d = outermost_first[i];
        const int64_t count = max64(1, d == rank ? t->problem.batch : box->count[d]);
        const int64_t ghosts = is_padded ? draw(r, 0, d == rank || d > 2 ? 0 : 2) : 0;
        const bool is_reversed = may_reverse && one_in(r, 2);
        *(d == rank ? &box->batch_stride : &box->strides[d]) = is_reversed ? -size : size;
        origin += size * (ghosts + (is_reversed ? count - 1 : 0));
        size *= count + ghosts + (is_padded && d != rank && d <= 2 ? draw(r, 0, 1) : 0);
    }

    gyre_mpi_box *stated = is_output ? &t->stated.out : &t->stated.in;
    *stated = *box;
    if (outermost_first[0] == rank && box->batch_stride > 0 && one_in(r, 2)) {
        stated->batch_stride = box->batch_stride = 0;
        for (int d = 0; d < rank; d++) {
            box->batch_stride = max64(box->batch_stride, llabs(box->strides[d]) * box->count[d]);
        }
    }
    if (is_packed && !t->is_batch_innermost && one_in(r, 2)) {
        memset(stated->strides, 0, sizeof stated->strides);
    }
    const size_t element = real_bytes(&t->problem) * (size_t)parts_of(&t->problem, is_output);
    return (extent){(size_t)origin * element, (size_t)(size - origin) * element};
}

trial draw_trial(uint64_t seed, bool is_big, MPI_Comm comm) {
    CHECK(size_of(comm) <= MOST_PROCESSES);
    rng shared = {seed, 0};
    rng own = {mix(seed, (uint64_t)process_in(comm)), 0};
    trial t = {.seed = seed, .options = {.struct_size = sizeof t.options}};
    t.problem = draw_transform(&shared, is_big ? (size_t)size_of(comm) << 20 : 0);
    t.stated = t.problem;
    t.is_batch_innermost = one_in(&shared, 4);
    t.stated.batch -= t.problem.batch == 1 && one_in(&own, 2);
    t.options.scaling = (gyre_scaling)draw(&shared, GYRE_SCALE_NONE, GYRE_SCALE_FACTOR);
    t.options.scale_factor = t.options.scaling == GYRE_SCALE_FACTOR ? -0.3 : 0;
    t.options.threads = draw(&own, 0, 3);

    /* Processes may differ in how they keep their arrays. */
    rng *keeping = one_in(&shared, 2) ? &shared : &own;
    t.options.placement = (gyre_placement)draw(keeping, GYRE_PLACE_EITHER, GYRE_DESTROY_INPUT);
    t.is_in_place = t.options.placement == GYRE_IN_PLACE ||
                    (t.options.placement == GYRE_PLACE_EITHER && one_in(keeping, 2));
    const int packed_sides = draw(keeping, 0, 3);

    /* Output boxes that are cut as the input's were are common, and rare by chance. */
    rng input_cuts = {draw_bits(&shared), 0};
    rng output_cuts = {one_in(&shared, 5) ? input_cuts.seed : draw_bits(&shared), 0};
    t.problem.in = draw_box(&input_cuts, t.problem, false, comm);
    t.problem.out = draw_box(&output_cuts, t.problem, true, comm);
    for (int side = 0; side < 2; side++) {
        t.extents[side] = draw_strides(&own, &t, side, packed_sides >> side & 1);
    }
    return t;
}

trial packed_trial(const gyre_mpi_problem *problem) {
    trial t = {
        .problem = *problem, .stated = *problem, .options = {.struct_size = sizeof t.options}};
    rng unused = {0, 0};
    for (int side = 0; side < 2; side++) {
        t.extents[side] = draw_strides(&unused, &t, side, true);
    }
    return t;
}
