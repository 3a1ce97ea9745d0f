/* Transforms and transposes tensors in one call, through the plan cache. */
#include <inttypes.h>

#include "api/cache.h"
#include "api/device.h"
#include "api/stream.h"
#include "api/view.h"
#include "base/error.h"

/* What to do with a pair of views of one rank. */
typedef struct request {
    gyre_direction direction;
    int axis_count;
    int axes[GYRE_MAX_RANK];
    const int64_t *lengths;
    const gyre_r2r_kind *r2r_kinds; /* NULL unless real to real */
    gyre_options options;
    gyre_stream stream;
} request;

/* ---- From views to a problem ---- */

static gyre_status read_views(const gyre_tensor *in_tensor, const gyre_tensor *out_tensor,
                              gy_tensor *in, gy_tensor *out) {
    GY_TRY(gy_tensor_read("in", in_tensor, in));
    GY_TRY(gy_tensor_read("out", out_tensor, out));
    GY_TRY(gy_check_same_device("out", out->device, "in", in->device));
    GY_TRY(gy_device_check(in->device));
    if (in->rank != out->rank) {
        return gy_fail(GYRE_ERROR_MISMATCH, "out.rank is %d, but in.rank is %d", out->rank,
                       in->rank);
    }
    return GYRE_OK;
}

static gyre_status refuse_types(const gy_tensor *in, const gy_tensor *out, const char *rule) {
    return gy_fail(GYRE_ERROR_MISMATCH, "in.type is %s and out.type is %s, but %s",
                   gy_type_name(in->precision, in->is_complex),
                   gy_type_name(out->precision, out->is_complex), rule);
}

static gyre_status read_axis(const char *name, int32_t given, int rank, int *axis) {
    *axis = given < 0 ? given + rank : given;
    if (*axis < 0 || *axis >= rank) {
        gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s is %d, but the tensors have rank %d", name, given,
                rank);
        return GYRE_ERROR_INVALID_ARGUMENT;
    }
    return GYRE_OK;
}

static gyre_status read_axes(int32_t count, const int32_t *axes, int rank, request *task) {
    GY_TRY(gy_check_range("axis_count", count, 0, rank < GYRE_MAX_RANK ? rank : GYRE_MAX_RANK));
    task->axis_count = count;
    for (int i = 0; i < count; i++) {
        GY_TRY(read_axis("an entry of axes", axes ? axes[i] : i - count, rank, &task->axes[i]));
        for (int earlier = 0; earlier < i; earlier++) {
            if (task->axes[earlier] == task->axes[i]) {
                return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                               "axes[%d] and axes[%d] are both axis %d", earlier, i, task->axes[i]);
            }
        }
    }
    return GYRE_OK;
}

static gyre_status check_out_shape(const gy_tensor *out, int axis, int64_t needed) {
    if (out->shape[axis] == needed) {
        return GYRE_OK;
    }
    return gy_fail(GYRE_ERROR_MISMATCH, "out.shape[%d] is %" PRId64 ", but must be %" PRId64, axis,
                   out->shape[axis], needed);
}

static gyre_status add_dimension(const gy_tensor *in, const gy_tensor *out, const request *task,
                                 int index, gyre_problem *problem) {
    int axis = task->axes[index];
    bool halves = problem->kind == GYRE_R2C && index == problem->rank - 1;
    int64_t n = halves ? in->shape[axis] : out->shape[axis];
    if (task->lengths) {
        n = task->lengths[index];
    }
    GY_TRY(gy_check_length(
        task->lengths ? "an entry of lengths" : "the length of a transformed axis", n));
    if (in->shape[axis] == 0) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "in.shape[%d] is 0, but a transformed axis needs at least one element",
                       axis);
    }
    problem->dims[index] = (gyre_dim){n, in->strides[axis], out->strides[axis]};
    problem->in_lengths[index] = in->shape[axis];
    if (task->r2r_kinds) {
        problem->r2r_kinds[index] = task->r2r_kinds[index];
    }
    return check_out_shape(out, axis, gy_problem_extent(problem, GY_OUTPUT, index));
}

static gyre_status make_problem(const gy_tensor *in, const gy_tensor *out, const request *task,
                                gyre_problem *problem, gy_loops *loops) {
    static const gyre_kind kinds[2][2] = {{GYRE_R2R, GYRE_R2C}, {GYRE_C2R, GYRE_C2C}};
    *problem = (gyre_problem){.kind = kinds[in->is_complex][out->is_complex],
                              .precision = in->precision,
                              .direction = task->direction,
                              .rank = task->axis_count,
                              .in_storage = in->storage,
                              .out_storage = out->storage};
    bool transformed[GYRE_MAX_TENSOR_RANK] = {false};
    for (int i = 0; i < task->axis_count; i++) {
        GY_TRY(add_dimension(in, out, task, i, problem));
        transformed[task->axes[i]] = true;
    }
    loops->rank = 0;
    for (int axis = 0; axis < in->rank; axis++) {
        if (!transformed[axis]) {
            GY_TRY(check_out_shape(out, axis, in->shape[axis]));
            loops->dims[loops->rank++] =
                (gyre_dim){in->shape[axis], in->strides[axis], out->strides[axis]};
        }
    }
    return gy_problem_check(problem);
}

/* ---- Running ---- */

/* Runs the plan once for each turn of the loops that it had no room for. */
static gyre_status run_pieces(const gy_plan *plan, const gy_loops *outer, const gy_tensor *in,
                              const gy_tensor *out, gyre_stream stream) {
    int64_t pieces = 1;
    for (int i = 0; i < outer->rank; i++) {
        pieces *= outer->dims[i].n;
    }
    for (int64_t piece = 0; piece < pieces; piece++) {
        gyre_call call = {.in = in->buffer.memory,
                          .in_offset = in->buffer.offset,
                          .out = out->buffer.memory,
                          .out_offset = out->buffer.offset,
                          .stream = stream};
        int64_t rest = piece;
        for (int i = outer->rank - 1; i >= 0; i--) {
            const gyre_dim *loop = &outer->dims[i];
            /* Offsets are unsigned, so a step back wraps around. */
            call.in_offset +=
                (size_t)(rest % loop->n * loop->in_stride) * gy_tensor_number_bytes(in);
            call.out_offset +=
                (size_t)(rest % loop->n * loop->out_stride) * gy_tensor_number_bytes(out);
            rest /= loop->n;
        }
        GY_TRY(gy_plan_execute(plan, &call));
    }
    return GYRE_OK;
}

static gyre_status run(const gy_tensor *in, const gy_tensor *out, request *task);

/* In place, one piece might overwrite the input of another, so the result goes through a packed
 * array. That must be freed here, so the call waits for its stream. */
static gyre_status run_buffered(const gy_tensor *in, const gy_tensor *out, request *task) {
    /* A stream that is being captured refuses this, before its graph has got anything. */
    GY_TRY(task->stream ? gyre_stream_synchronize(task->stream) : GYRE_OK);
    gy_tensor stage = *out;
    stage.buffer.offset = 0;
    stage.storage = GYRE_STORAGE_NATIVE;
    GY_TRY(gy_tensor_pack(&stage));
    size_t bytes = (size_t)(stage.shape[0] * stage.strides[0]) * gy_real_bytes(stage.precision) *
                   (stage.is_complex ? 2 : 1);
    GY_TRY(gyre_alloc(stage.device, bytes, &stage.buffer.memory));
    request copy = {.options = task->options};
    copy.options.scaling = GYRE_SCALE_NONE;
    gyre_status status = run(in, &stage, task);
    gyre_status waited = task->stream ? gyre_stream_synchronize(task->stream) : GYRE_OK;
    if (status == GYRE_OK && waited == GYRE_OK) {
        status = run(&stage, out, &copy);
    }
    gyre_free(stage.device, stage.buffer.memory);
    return status != GYRE_OK ? status : waited;
}

static gyre_status run(const gy_tensor *in, const gy_tensor *out, request *task) {
    bool in_place = gy_same_place(gy_device_backend(in->device), in->buffer, out->buffer);
    task->options.device = in->device;
    task->options.layout = GYRE_INTERLEAVED;
    task->options.placement = in_place ? GYRE_IN_PLACE : GYRE_OUT_OF_PLACE;
    void *queue = NULL;
    GY_TRY(gy_stream_resolve(task->stream, in->device, &queue));

    gyre_problem problem;
    gy_loops loops;
    gy_problem normal;
    GY_TRY(make_problem(in, out, task, &problem, &loops));
    GY_TRY(gy_problem_normalize(&problem, &task->options, &loops, &normal));
    if (gy_loops_are_empty(&loops)) {
        return GYRE_OK;
    }
    GY_TRY(gy_check_pointer("in.data", in->buffer.memory));
    GY_TRY(gy_check_pointer("out.data", out->buffer.memory));
    if (in_place && loops.rank > 0) {
        return run_buffered(in, out, task);
    }
    gy_cache_entry *entry = NULL;
    GY_TRY(gy_cache_acquire(&problem, &normal, &task->options, &entry));
    gyre_status status = run_pieces(gy_cache_plan(entry), &loops, in, out, task->stream);
    gy_cache_release(entry);
    return status;
}

static gyre_status run_along(const gy_tensor *in, const gy_tensor *out, int32_t axis_count,
                             const int32_t *axes, const gyre_options *options, request *task) {
    GY_TRY(read_axes(axis_count, axes, in->rank, task));
    GY_TRY(gy_options_read(options, &task->options));
    return run(in, out, task);
}

gyre_status gyre_transform(const gyre_tensor *in, const gyre_tensor *out, gyre_direction direction,
                           int32_t axis_count, const int32_t *axes, const int64_t *lengths,
                           const gyre_options *options, gyre_stream stream) {
    gy_tensor from;
    gy_tensor to;
    GY_TRY(read_views(in, out, &from, &to));
    if (from.precision != to.precision) {
        return refuse_types(&from, &to, "they must have one precision");
    }
    if (!from.is_complex && !to.is_complex && axis_count > 0) {
        return refuse_types(&from, &to,
                            "real to real needs a kind for each axis: call gyre_transform_r2r");
    }
    request task = {.direction = direction, .lengths = lengths, .stream = stream};
    return run_along(&from, &to, axis_count, axes, options, &task);
}

gyre_status gyre_transform_r2r(const gyre_tensor *in, const gyre_tensor *out,
                               gyre_direction direction, int32_t axis_count, const int32_t *axes,
                               const int64_t *lengths, const gyre_r2r_kind *kinds,
                               const gyre_options *options, gyre_stream stream) {
    gy_tensor from;
    gy_tensor to;
    GY_TRY(read_views(in, out, &from, &to));
    if (from.precision != to.precision || from.is_complex || to.is_complex) {
        return refuse_types(&from, &to, "both must be real, and of one precision");
    }
    if (axis_count > 0) {
        GY_TRY(gy_check_pointer("kinds", kinds));
    }
    request task = {
        .direction = direction, .lengths = lengths, .r2r_kinds = kinds, .stream = stream};
    return run_along(&from, &to, axis_count, axes, options, &task);
}

static void swap_entries(int64_t *numbers, int a, int b) {
    int64_t first = numbers[a];
    numbers[a] = numbers[b];
    numbers[b] = first;
}

gyre_status gyre_transpose(const gyre_tensor *in, const gyre_tensor *out, int32_t axis_a,
                           int32_t axis_b, gyre_stream stream) {
    gy_tensor from;
    gy_tensor to;
    GY_TRY(read_views(in, out, &from, &to));
    if (from.precision != to.precision || from.is_complex != to.is_complex) {
        return refuse_types(&from, &to, "a transpose keeps the type");
    }
    if (from.storage || to.storage) {
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "in.storage is %d and out.storage is %d, but a transpose takes native "
                       "numbers only",
                       (int)from.storage, (int)to.storage);
    }
    int a = 0;
    int b = 0;
    GY_TRY(read_axis("axis_a", axis_a, from.rank, &a));
    GY_TRY(read_axis("axis_b", axis_b, from.rank, &b));
    swap_entries(from.shape, a, b);
    swap_entries(from.strides, a, b);
    request task = {.stream = stream};
    GY_TRY(gy_options_read(NULL, &task.options));
    return run(&from, &to, &task);
}
