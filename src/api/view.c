/* Checks a caller's tensor. */
#include "api/view.h"

#include <inttypes.h>

#include "api/record.h"
#include "base/error.h"

const char *gy_type_name(gyre_precision precision, bool is_complex) {
    static const char *const names[2][2] = {{"GYRE_REAL_F32", "GYRE_REAL_F64"},
                                            {"GYRE_COMPLEX_F32", "GYRE_COMPLEX_F64"}};
    return names[is_complex][precision];
}

bool gy_tensor_is_empty(const gy_tensor *view) {
    for (int axis = 0; axis < view->rank; axis++) {
        if (view->shape[axis] == 0) {
            return true;
        }
    }
    return false;
}

gyre_status gy_tensor_pack(gy_tensor *view) {
    int64_t stride = 1;
    for (int axis = view->rank - 1; axis >= 0; axis--) {
        view->strides[axis] = stride;
        if (view->shape[axis] > 0 && __builtin_mul_overflow(stride, view->shape[axis], &stride)) {
            return gy_fail(GYRE_ERROR_TOO_LARGE,
                           "%s.shape[%d] is %" PRId64 ", which overflows the tensor's size",
                           view->name, axis, view->shape[axis]);
        }
    }
    return GYRE_OK;
}

gyre_status gy_tensor_read(const char *name, const gyre_tensor *tensor, gy_tensor *view) {
    gyre_tensor ours;
    GY_TRY(gy_record_read(name, GY_TENSOR_RECORD, tensor, &ours));
    *view = (gy_tensor){
        .name = name,
        .buffer = {ours.data, ours.offset},
        .device = ours.device,
        .precision =
            ours.type == GYRE_REAL_F64 || ours.type == GYRE_COMPLEX_F64 ? GYRE_F64 : GYRE_F32,
        .is_complex = ours.type == GYRE_COMPLEX_F32 || ours.type == GYRE_COMPLEX_F64,
        .storage = ours.storage,
        .rank = ours.rank};
    if ((unsigned)ours.type > GYRE_COMPLEX_F64) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s.type is %d, which is no gyre_type", name,
                       (int)ours.type);
    }
    if ((unsigned)ours.storage > GYRE_STORAGE_BF16) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s.storage is %d, which is no gyre_storage",
                       name, (int)ours.storage);
    }
    if (ours.rank < 0 || ours.rank > GYRE_MAX_TENSOR_RANK) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s.rank is %d, but must be from 0 to %d", name,
                       ours.rank, GYRE_MAX_TENSOR_RANK);
    }
    if (ours.rank > 0 && !ours.shape) {
        return gy_fail(GYRE_ERROR_INVALID_ARGUMENT, "%s.shape is NULL, but its rank is %d", name,
                       ours.rank);
    }
    for (int axis = 0; axis < ours.rank; axis++) {
        if (ours.shape[axis] < 0) {
            return gy_fail(GYRE_ERROR_INVALID_ARGUMENT,
                           "%s.shape[%d] is %" PRId64 ", but must be at least 0", name, axis,
                           ours.shape[axis]);
        }
        view->shape[axis] = ours.shape[axis];
        view->strides[axis] = ours.strides ? ours.strides[axis] : 0;
    }
    return ours.strides ? GYRE_OK : gy_tensor_pack(view);
}
