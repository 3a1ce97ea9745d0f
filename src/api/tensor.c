/* Runs a plan on tensors, after checking that they are the arrays which it was made for. */
#include <inttypes.h>
#include <string.h>

#include "api/device.h"
#include "api/plan.h"
#include "api/view.h"
#include "base/error.h"

enum { LIST_BYTES = GY_MESSAGE_BYTES / 3 };

static void print_numbers(gy_text *text, const char *label, const int64_t *numbers, int count) {
    gy_text_printf(text, "%s [", label);
    for (int i = 0; i < count; i++) {
        gy_text_printf(text, "%s%" PRId64, i ? ", " : "", numbers[i]);
    }
    gy_text_printf(text, "]");
}

static void print_view(gy_text *text, const gy_tensor *view) {
    print_numbers(text, "shape", view->shape, view->rank);
    print_numbers(text, " and strides", view->strides, view->rank);
}

static void print_loops(gy_text *text, const gy_loops *loops) {
    gy_text_printf(text, "%s", loops->rank == 0 ? "a single transform" : "");
    for (int i = 0; i < loops->rank; i++) {
        const gyre_dim *loop = &loops->dims[i];
        gy_text_printf(text, "%s%" PRId64 " (in_stride %" PRId64 ", out_stride %" PRId64 ")",
                       i ? " x " : "", loop->n, loop->in_stride, loop->out_stride);
    }
}

static gyre_status check_elements(const gy_plan *plan, const gy_format *format,
                                  const gy_tensor *view) {
    const gyre_precision precision = plan->job ? plan->job->precision : plan->problem.precision;
    if (view->precision != precision || view->is_complex != format->is_complex) {
        return gy_fail(GYRE_ERROR_MISMATCH, "%s.type is %s, but the plan needs %s", view->name,
                       gy_type_name(view->precision, view->is_complex),
                       gy_type_name(precision, format->is_complex));
    }
    if (view->storage != format->storage) {
        return gy_fail(GYRE_ERROR_MISMATCH, "%s.storage is %d, but the plan needs %d", view->name,
                       (int)view->storage, (int)format->storage);
    }
    return gy_check_same_device(view->name, view->device, "the plan", plan->options.device);
}

/* Finds the plan's transformed dimensions among the view's axes, from the last, and leaves the
 * other axes in `batch`. Strides do not matter where nothing is addressed through them. */
static gyre_status find_batch(const gy_array_shape *array, const gy_tensor *view,
                              gy_tensor *batch) {
    bool transformed[GYRE_MAX_TENSOR_RANK] = {false};
    int axis = view->rank;
    for (int i = array->rank - 1; i >= 0; i--) {
        const int64_t count = array->counts[i];
        const int64_t stride = array->strides[i];
        bool any_stride = count == 1 || gy_tensor_is_empty(view);
        do {
            axis--;
        } while (axis >= 0 &&
                 !(view->shape[axis] == count && (any_stride || view->strides[axis] == stride)));
        if (axis < 0) {
            char layout[LIST_BYTES];
            print_view(&(gy_text){layout, sizeof layout, 0}, view);
            return gy_fail(GYRE_ERROR_MISMATCH,
                           "%s has %s, but the plan's dimension %d needs an axis of length %" PRId64
                           " and stride %" PRId64 "%s",
                           view->name, layout, i, count, stride,
                           i < array->rank - 1 ? ", before that of the next" : "");
        }
        transformed[axis] = true;
    }
    batch->rank = 0;
    for (axis = 0; axis < view->rank; axis++) {
        if (!transformed[axis] && view->shape[axis] != 1) {
            batch->shape[batch->rank] = view->shape[axis];
            batch->strides[batch->rank++] = view->strides[axis];
        }
    }
    return GYRE_OK;
}

/* Merges into the last axis those before it that continue its walk. */
static void merge_last_axis(gy_tensor *batch) {
    for (int last = batch->rank - 1; last > 0; last--) {
        int64_t span = 0;
        int64_t count = 0;
        if (__builtin_mul_overflow(batch->shape[last], batch->strides[last], &span) ||
            __builtin_mul_overflow(batch->shape[last], batch->shape[last - 1], &count) ||
            span != batch->strides[last - 1]) {
            return;
        }
        batch->shape[last - 1] = count;
        batch->strides[last - 1] = batch->strides[last];
        batch->rank--;
    }
}

/* Takes the innermost `count` elements off the last axis. False if a stride overflows. */
static bool peel(gy_tensor *batch, int64_t count) {
    int last = batch->rank - 1;
    batch->shape[last] /= count;
    if (batch->shape[last] == 1) {
        batch->rank--;
        return true;
    }
    return !__builtin_mul_overflow(batch->strides[last], count, &batch->strides[last]);
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* The loops that walk two batches side by side, each in row-major order; false if there are none.
 */
static bool pair_batches(gy_tensor in, gy_tensor out, gy_loops *loops) {
    int64_t total = 1;
    loops->rank = 0;
    while (in.rank > 0 && out.rank > 0 && loops->rank < GYRE_MAX_TENSOR_RANK) {
        merge_last_axis(&in);
        merge_last_axis(&out);
        int64_t count = common_divisor(in.shape[in.rank - 1], out.shape[out.rank - 1]);
        loops->dims[loops->rank++] =
            (gyre_dim){count, in.strides[in.rank - 1], out.strides[out.rank - 1]};
        if (count <= 1 || __builtin_mul_overflow(total, count, &total) || !peel(&in, count) ||
            !peel(&out, count)) {
            return false;
        }
    }
    gy_loops_simplify(loops);
    return in.rank == 0 && out.rank == 0;
}

static gyre_status check_batches(const gy_plan *plan, gy_loops planned, const gy_tensor *in,
                                 const gy_tensor *out) {
    gy_loops given;
    bool same = gy_tensor_is_empty(in) && gy_tensor_is_empty(out) && !plan->native;
    if (plan->native && !gy_tensor_is_empty(in) && !gy_tensor_is_empty(out)) {
        gy_loops_simplify(&planned);
        same = pair_batches(*in, *out, &given) && given.rank == planned.rank &&
               memcmp(given.dims, planned.dims, (size_t)given.rank * sizeof(gyre_dim)) == 0;
    }
    if (same) {
        return GYRE_OK;
    }
    char message[GY_MESSAGE_BYTES];
    gy_text text = {message, sizeof message, 0};
    gy_text_printf(&text, "the plan's batch is ");
    print_loops(&text, &planned);
    gy_text_printf(&text, ", but that of in has ");
    print_view(&text, in);
    gy_text_printf(&text, ", and that of out has ");
    print_view(&text, out);
    return gy_fail(GYRE_ERROR_MISMATCH, "%s", message);
}

gyre_status gyre_execute_tensor(gyre_plan plan, const gyre_tensor *in, const gyre_tensor *out,
                                gyre_stream stream) {
    const gy_plan *found = gy_plan_find(plan);
    if (!found) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    gy_tensor views[2];
    GY_TRY(gy_tensor_read("in", in, &views[GY_INPUT]));
    GY_TRY(gy_tensor_read("out", out, &views[GY_OUTPUT]));
    if (found->has_imag[GY_INPUT] || found->has_imag[GY_OUTPUT]) {
        return gy_fail(GYRE_ERROR_MISMATCH,
                       "tensors are interleaved, but the plan's layout is GYRE_SPLIT");
    }
    gy_shape shape;
    gy_plan_shape(found, &shape);
    gy_tensor batches[2] = {{0}};
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        GY_TRY(check_elements(found, &shape.sides[side].format, &views[side]));
        GY_TRY(find_batch(&shape.sides[side], &views[side], &batches[side]));
    }
    GY_TRY(check_batches(found, shape.loops, &batches[GY_INPUT], &batches[GY_OUTPUT]));
    return gy_plan_execute(found, &(gyre_call){.in = views[GY_INPUT].buffer.memory,
                                               .in_offset = views[GY_INPUT].buffer.offset,
                                               .out = views[GY_OUTPUT].buffer.memory,
                                               .out_offset = views[GY_OUTPUT].buffer.offset,
                                               .stream = stream});
}
