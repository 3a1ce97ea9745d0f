/* A job's strides count bytes, and a batch's count stored numbers. */
#include "gpu/jobs/planner.h"

gy_site gy_take_work(gy_job_planner *p, int64_t bytes) {
    const gy_site site = {.buffer = GY_GPU_WORKSPACE, .offset = p->work * p->host->real_size};
    p->work += gy_gpu_aligned(p->host, bytes / p->host->real_size);
    p->most_work = gy_most(p->most_work, p->work);
    return site;
}

gy_batch gy_begin_batch(const gy_job_planner *p, gy_step step, gyre_algorithm algorithm) {
    return (gy_batch){.emitter = p->emitter,
                      .algorithm = algorithm,
                      .nest = {.depth = 1, .steps = {step}, .rows = 1}};
}

void gy_set_end(gy_batch *b, gy_side side, gy_site site, const gy_format *format,
                ptrdiff_t stride) {
    gy_port *port = side == GY_INPUT ? &b->nest.steps->load : &b->nest.steps->store;
    port->real_bytes = format->number_bytes;
    port->is_complex = format->is_complex;
    port->is_split = format->is_split;
    gy_end *end = &b->nest.ends[side];
    *end = (gy_end){.stride = stride / format->number_bytes, .rows = 1, .bias = format->bias};
    for (int part = 0; part < 2; part++) {
        end->parts[part] = (gy_gpu_array){.buffer = site.buffer + (part && format->is_split),
                                          .real_bytes = format->number_bytes,
                                          .storage = format->storage,
                                          .offset = site.offset / format->number_bytes};
    }
}

void gy_add_loop(gy_batch *b, gy_line_dim loop) {
    for (gy_side side = GY_INPUT; side <= GY_OUTPUT; side++) {
        loop.strides[side] /= b->nest.ends[side].parts->real_bytes;
    }
    b->loops[b->loop_count++] = loop;
}

static bool continues(const gy_line_dim *inner, const gy_line_dim *outer) {
    bool follows = !inner->indices[GY_OUTPUT] && !outer->indices[GY_OUTPUT];
    for (int i = 0; i < GY_OFFSET_COUNT; i++) {
        follows &= outer->strides[i] == inner->count * inner->strides[i];
    }
    return follows;
}

static int64_t out_stride_of(const gy_batch *b, const gy_line_dim *loop) {
    return llabs(loop->indices[GY_OUTPUT] ? b->nest.ends[GY_OUTPUT].stride
                                          : loop->strides[GY_OUTPUT]);
}

void gy_order_batch(gy_batch *b, int first) {
    gy_line_dim *loops = b->loops;
    for (int i = first + 1; i < b->loop_count; i++) {
        const gy_line_dim loop = loops[i];
        int at = i;
        for (; at > first && out_stride_of(b, &loops[at - 1]) > out_stride_of(b, &loop); at--) {
            loops[at] = loops[at - 1];
        }
        loops[at] = loop;
    }
    int count = first;
    for (int i = first; i < b->loop_count; i++) {
        if (count > first && continues(&loops[count - 1], &loops[i])) {
            loops[count - 1].count *= loops[i].count;
        } else if (loops[i].count > 1) {
            loops[count++] = loops[i];
        }
    }
    b->loop_count = count;
}

void gy_add_batch(gy_job_planner *p, gy_batch *b) {
    p->most_work = gy_most(p->most_work, gy_gpu_add_sweeps(b, p->work));
}
