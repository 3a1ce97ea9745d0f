/* Libraries that export the FFTW3 interface, loaded at run time. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "arrays.h"

enum { MAX_PEERS = 8 };

typedef struct peer_plan {
    void *handle; /* NULL if the peer cannot serve the case */
    void (*execute)(void *handle);
    void (*destroy)(void *handle);
} peer_plan;

void load_peers(const bench_options *options);
int peer_count(void);
const char *peer_name(int peer);
const char *peer_path(int peer);

/* Plans with FFTW_MEASURE, which overwrites the arrays. */
peer_plan plan_peer(int peer, const arrays *data, int threads);

/* Does nothing unless a folder for wisdom was named. */
void save_wisdom(void);

#endif
