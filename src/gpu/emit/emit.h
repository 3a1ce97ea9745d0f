/* Makes a launch from a sweep's record. */
#ifndef GYRE_GPU_EMIT_EMIT_H
#define GYRE_GPU_EMIT_EMIT_H

#include "gpu/emit/sweep.h"
#include "gpu/emit/tables.h"

/* What the launches of one plan share. */
typedef struct gy_emitter {
    gy_gpu_tables tables;
    gy_gpu_limits limits;
    gy_launch *launches; /* with room for all */
    int launch_count;
    gy_text room; /* to print in; made at the first launch if there is none */
} gy_emitter;

void gy_emit_launch(gy_emitter *emitter, const gy_gpu_sweep *sweep);

#endif
