/* Checks the calls of a convolver. */
#include "api/convolver.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/handle.h"
#include "api/record.h"
#include "base/fp_modes.h"
#include "cpu/jobs/convolver.h"
#include "plan/footprint.h"

typedef struct checked_convolver {
    gy_convolver *engine;
    gyre_convolution convolution;
} checked_convolver;

void gy_destroy_convolver(void *convolver) {
    checked_convolver *self = convolver;
    gy_convolver_destroy(self->engine);
    free(self);
}

/* It is checked as the convolution of one packed sample, since each call has its own number. */
static gyre_status make_engine(gyre_convolution c, gy_convolver **engine) {
    GY_TRY(gy_check_range("a convolver's rank", c.rank, 0, 1));
    GY_TRY(gy_check_range("a convolver's mode", (int)c.mode, GYRE_FULL, GYRE_FULL));
    const int64_t strides[2][2] = {{c.in_strides[0], c.in_strides[1]},
                                   {c.out_strides[0], c.out_strides[1]}};
    c.lengths[0] = 1;
    memset(c.in_strides, 0, sizeof c.in_strides);
    memset(c.out_strides, 0, sizeof c.out_strides);
    gy_job job = {0};
    GY_TRY(gy_convolution_job(&job, &c, &(gyre_options){.threads = 1}));
    gy_fp_state callers;
    gy_enter_default_fp(&callers);
    const gyre_status status = gy_convolver_create(&job, strides[0], strides[1], engine);
    gy_leave_default_fp(&callers);
    return status;
}

gyre_status gyre_convolver_create(gyre_convolver *convolver, const gyre_convolution *convolution) {
    GY_TRY(gy_check_pointer("convolver", convolver));
    *convolver = 0;
    checked_convolver made = {.engine = NULL};
    GY_TRY(gy_record_read("convolution", GY_CONVOLUTION_RECORD, convolution, &made.convolution));
    GY_TRY(make_engine(made.convolution, &made.engine));
    checked_convolver *self = malloc(sizeof *self);
    if (!self) {
        gy_convolver_destroy(made.engine);
        return gy_out_of_memory("a convolver", sizeof *self);
    }
    *self = made;
    const gyre_status status = gy_handle_create(GY_HANDLE_CONVOLVER, self, convolver);
    if (status != GYRE_OK) {
        gy_destroy_convolver(self);
    }
    return status;
}

static const checked_convolver *find(gyre_convolver handle) {
    const checked_convolver *self = gy_handle_find(GY_HANDLE_CONVOLVER, handle);
    if (!self) {
        gy_handle_refuse(GY_HANDLE_CONVOLVER, handle);
    }
    return self;
}

static gyre_status check_side(const gyre_convolution *c, gy_side side, const void *array,
                              int64_t samples) {
    const char *name = side == GY_INPUT ? "in" : "out";
    const int64_t bytes = (int64_t)gy_real_bytes(c->precision);
    GY_TRY(gy_check_pointer(name, array));
    if ((uintptr_t)array & (uintptr_t)(bytes - 1)) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "%s is %p, which is not aligned to a real number's %" PRId64 " bytes", name,
                       array, bytes);
    }
    const int64_t *given = side == GY_INPUT ? c->in_strides : c->out_strides;
    int64_t strides[] = {given[0], given[1]};
    if (!strides[0] && !strides[1]) {
        return GYRE_OK;
    }
    gy_footprint footprint;
    gy_begin_footprint(&footprint, side == GY_INPUT ? "in_strides" : "out_strides", 1,
                       bytes << c->is_complex);
    GY_TRY(gy_add_axis(&footprint, c->channels, &strides[0]));
    GY_TRY(gy_add_axis(&footprint, samples, &strides[1]));
    return side == GY_OUTPUT ? gy_check_overlap(&footprint) : GYRE_OK;
}

gyre_status gyre_convolver_run(gyre_convolver convolver, const void *in, void *out,
                               int64_t samples) {
    const checked_convolver *self = find(convolver);
    if (!self) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    const gyre_convolution *c = &self->convolution;
    GY_TRY(gy_check_size("samples", samples, 0, GY_MAX_ELEMENTS / (c->channels ? c->channels : 1)));
    if (samples == 0) {
        return GYRE_OK;
    }
    GY_TRY(check_side(c, GY_INPUT, in, samples));
    GY_TRY(check_side(c, GY_OUTPUT, out, samples));
    if (in == out && memcmp(c->in_strides, c->out_strides, 2 * sizeof(int64_t)) != 0) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                       "in and out are both %p, but in_strides and out_strides differ", in);
    }
    gy_convolver_run(self->engine, in, out, samples);
    return GYRE_OK;
}

gyre_status gyre_convolver_reset(gyre_convolver convolver) {
    const checked_convolver *self = find(convolver);
    if (!self) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    gy_convolver_reset(self->engine);
    return GYRE_OK;
}

gyre_status gyre_convolver_destroy(gyre_convolver convolver) {
    void *removed = gy_handle_remove(GY_HANDLE_CONVOLVER, convolver);
    if (!removed) {
        return GYRE_ERROR_INVALID_HANDLE;
    }
    gy_destroy_convolver(removed);
    return GYRE_OK;
}
