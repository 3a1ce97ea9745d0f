/* Overlapping frames share one stretch of samples, so that each is converted about once. */
#include "cpu/jobs/framer.h"

/* A stretch holds this many frames' lengths, if no more than so many bytes, beyond one piece. */
enum { SPARE_FRAMES = 4, MOST_SPARE_BYTES = 128 << 10 };

gy_framer gy_plan_framer(const gy_job_builder *b, gy_staged *problem, int64_t piece) {
    gy_staged_loop *loop = &problem->loops[problem->loop_rank - 1];
    if (!loop->is_framed) {
        return (gy_framer){.capacity = 0};
    }
    loop->is_framed = false;
    const gy_framing framing = problem->framing;
    gy_reach *frame = &problem->axes->sides[GY_INPUT];
    gy_format *format = &problem->sides[GY_INPUT].format;
    gy_framer framer = {.signal = gy_signal_of(b, *format, framing.samples, frame->strides.array,
                                               framing.reflects ? GY_BY_REFLECTION : GY_BY_ZEROS),
                        .framing = framing,
                        .length = frame->count,
                        .end = (loop->count - 1) * framing.hop - framing.lead + frame->count};
    const bool is_ready = gy_lies_ready(&framer.signal, 0, 0);
    const bool overlaps = framing.hop < frame->count;
    if (framing.lead == 0 && framer.end <= framing.samples && (is_ready || !overlaps)) {
        loop->strides[GY_INPUT].array = loop->count > 1 ? framing.hop * frame->strides.array : 0;
        return framer;
    }
    const ptrdiff_t bytes = framer.signal.element_bytes;
    const int64_t spacing = gy_least(framing.hop, frame->count);
    framer.capacity = (piece - 1) * spacing + frame->count;
    if (overlaps && !is_ready) {
        framer.capacity += gy_least(SPARE_FRAMES * frame->count, MOST_SPARE_BYTES / bytes);
    }
    *format = gy_native_format(problem->precision, format->is_complex);
    frame->strides.array = bytes;
    loop->strides[GY_INPUT].array = spacing * bytes;
    return framer;
}

char *gy_find_frames(const gy_framer *framer, gy_place signal, int64_t first, int64_t count,
                     gy_stretch *stretch, char *scratch) {
    const int64_t hop = framer->framing.hop;
    const ptrdiff_t bytes = framer->signal.element_bytes;
    const int64_t start = first * hop - framer->framing.lead;
    if (hop > framer->length) {
        for (int64_t i = 0; i < count; i++) {
            gy_read_signal(&framer->signal, signal, 0, start + i * hop,
                           (gy_block){scratch + i * framer->length * bytes, 0},
                           (gy_size){1, framer->length});
        }
        return scratch;
    }
    const int64_t needed = (count - 1) * hop + framer->length;
    if (gy_lies_ready(&framer->signal, start, needed)) {
        return signal.re + start * bytes;
    }
    if (stretch->signal != signal.re || start < stretch->first || start + needed > stretch->end) {
        *stretch = (gy_stretch){signal.re, start, gy_least(start + framer->capacity, framer->end)};
        gy_read_signal(&framer->signal, signal, 0, start, (gy_block){scratch, 0},
                       (gy_size){1, stretch->end - start});
    }
    return scratch + (start - stretch->first) * bytes;
}
