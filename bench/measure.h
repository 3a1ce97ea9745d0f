/* Times one case with Gyre and the peers, after checking that their values agree. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "peers.h"

/* Times are in seconds for one call, and 0 where nothing was timed. */
typedef struct result {
    bench_case subject;
    double gyre;
    double gyre_one_thread;
    double processes; /* for each call, of as many one-thread processes as there are threads */
    double packed;    /* of the same transforms as packed rows */
    double peers[MAX_PEERS];
    double copy; /* memcpy of the input, if that is large */
    double planning;
    size_t table_bytes;
    size_t workspace_bytes;
    size_t out_of_place_workspace_bytes; /* with GYRE_OUT_OF_PLACE; for --memory only */
    char *description;                   /* for --describe only; the caller frees it */
    bool wrong;                          /* peers ran, and none gave Gyre's values */
} result;

result measure_case(const bench_case *subject, const bench_options *options);

/* The fastest peer's time over Gyre's, or 0 if no peer ran. */
double best_ratio(const result *measured);

#endif
