/* A caller's tensor, checked and with explicit strides. */
#ifndef GYRE_API_VIEW_H
#define GYRE_API_VIEW_H

#include "plan/backend.h"

typedef struct gy_tensor {
    const char *name; /* of the argument */
    gy_buffer buffer;
    gyre_device device;
    gyre_precision precision;
    bool is_complex;
    gyre_storage storage;
    int rank;
    int64_t shape[GYRE_MAX_TENSOR_RANK];
    int64_t strides[GYRE_MAX_TENSOR_RANK];
} gy_tensor;

gyre_status gy_tensor_read(const char *name, const gyre_tensor *tensor, gy_tensor *view);

/* Gives the view the strides of a packed row-major array. */
gyre_status gy_tensor_pack(gy_tensor *view);

static inline size_t gy_tensor_number_bytes(const gy_tensor *view) {
    return (size_t)gy_format_of(view->precision, view->storage, false, GYRE_INTERLEAVED)
        .number_bytes;
}

bool gy_tensor_is_empty(const gy_tensor *view);

/* The gyre_type's name. */
const char *gy_type_name(gyre_precision precision, bool is_complex);

#endif
