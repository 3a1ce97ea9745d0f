/* Gives a piece its frames as dense native samples, with the signal's ends extended. */
#ifndef GYRE_CPU_JOBS_FRAMER_H
#define GYRE_CPU_JOBS_FRAMER_H

#include "cpu/jobs/signal.h"

typedef struct gy_framer {
    gy_signal signal;
    gy_framing framing;
    int64_t length;   /* of a frame */
    int64_t end;      /* of the last frame */
    int64_t capacity; /* the samples that its scratch holds; 0 if there is no framer */
} gy_framer;

/* The samples in a framer's scratch. It starts as all zeros. */
typedef struct gy_stretch {
    const char *signal;
    int64_t first, end;
} gy_stretch;

/* Turns the problem's last loop, if it is framed, into an ordinary one. Where that cannot read the
 * caller's array as it is, it reads what the framer gives for `piece` frames at a time. */
gy_framer gy_plan_framer(const gy_job_builder *b, gy_staged *problem, int64_t piece);

char *gy_find_frames(const gy_framer *framer, gy_place signal, int64_t first, int64_t count,
                     gy_stretch *stretch, char *scratch);

#endif
