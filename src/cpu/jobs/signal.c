/* An extended signal is a sequence of runs: zeros, or samples that go forwards or backwards. */
#include "cpu/jobs/signal.h"

#include "cpu/jobs/mover.h"

gy_signal gy_signal_of(const gy_job_builder *b, gy_format format, int64_t samples, ptrdiff_t stride,
                       gy_extension extension) {
    return (gy_signal){.kernels = b->kernels->storage,
                       .format = format,
                       .samples = samples,
                       .stride = stride,
                       .extension = samples == 1 && extension ? GY_BY_REPETITION : extension,
                       .element_bytes = b->tables->real_size << format.is_complex};
}

/* With a direction of 0 it is zeros. */
typedef struct run {
    int64_t sample, count, direction;
} run;

static run run_at(const gy_signal *signal, int64_t index) {
    const int64_t samples = signal->samples;
    if (index >= 0 && index < samples) {
        return (run){index, samples - index, 1};
    }
    if (signal->extension == GY_BY_ZEROS) {
        return (run){.count = index < 0 ? -index : INT64_MAX};
    }
    const int64_t period = signal->extension == GY_BY_REPETITION ? samples : 2 * (samples - 1);
    const int64_t phase = (index % period + period) % period;
    return phase < samples ? (run){phase, samples - phase, 1}
                           : (run){period - phase, period - phase, -1};
}

void gy_read_signal(const gy_signal *signal, gy_place place, ptrdiff_t pitch, int64_t first,
                    gy_block to, gy_size size) {
    for (int64_t done = 0; done < size.count;) {
        const run next = run_at(signal, first + done);
        const int64_t count = gy_least(next.count, size.count - done);
        const gy_block block = {to.at + done * signal->element_bytes, to.pitch};
        if (next.direction == 0) {
            signal->kernels->zero(block, (gy_size){size.rows, count << signal->format.is_complex});
        } else {
            const gy_strided from =
                gy_strided_at(gy_moved(place, (gy_strides){signal->stride, 0}, next.sample),
                              next.direction * signal->stride, pitch);
            signal->kernels->read(block, &from, (gy_size){size.rows, count}, &signal->format);
        }
        done += count;
    }
}
