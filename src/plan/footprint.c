/* Checks that an array's offsets fit, and that an output's elements are distinct. */
#include "plan/footprint.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

void gy_begin_footprint(gy_footprint *footprint, const char *stride_name, int64_t unit,
                        int64_t element_bytes) {
    footprint->stride_name = stride_name;
    footprint->unit = unit;
    footprint->element_bytes = footprint->span_bytes = element_bytes;
    footprint->rank = 0;
}

gyre_status gy_add_axis(gy_footprint *footprint, int64_t count, int64_t *stride) {
    if (count <= 1) {
        *stride = 0;
        return GYRE_OK;
    }
    int64_t bytes = 0;
    if (__builtin_mul_overflow(gy_magnitude(*stride), (count - 1) * footprint->element_bytes,
                               &bytes) ||
        __builtin_add_overflow(footprint->span_bytes, bytes, &footprint->span_bytes)) {
        return gy_fail(GYRE_ERROR_TOO_LARGE,
                       "%s %" PRId64 " over %" PRId64 " elements overflows a 64-bit byte offset",
                       footprint->stride_name, *stride, count);
    }
    if (footprint->span_bytes > GY_MAX_SPAN) {
        return gy_fail(GYRE_ERROR_TOO_LARGE,
                       "%s %" PRId64 " over %" PRId64 " elements makes an array of %" PRId64
                       " bytes, past the limit of %" PRId64,
                       footprint->stride_name, *stride, count, footprint->span_bytes, GY_MAX_SPAN);
    }
    footprint->extents[footprint->rank++] = (gy_extent){count, llabs(*stride)};
    *stride *= footprint->unit;
    return GYRE_OK;
}

gyre_status gy_check_overlap(gy_footprint *output) {
    gy_overlap overlap = gy_find_overlap(output->extents, output->rank);
    if (overlap == GY_DISJOINT) {
        return GYRE_OK;
    }
    char list[GY_MESSAGE_BYTES / 2];
    gy_text text = {list, sizeof list, 0};
    for (int i = 0; i < output->rank; i++) {
        gy_text_printf(&text, "%s%" PRId64 " elements at |%s| %" PRId64, i ? ", " : "",
                       output->extents[i].count, output->stride_name, output->extents[i].stride);
    }
    if (overlap == GY_OVERLAPPING) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "the output overlaps itself: %s", list);
    }
    return gy_fail(GYRE_ERROR_UNSUPPORTED,
                   "the output's strides are too entangled to rule out that it overlaps itself: %s",
                   list);
}
