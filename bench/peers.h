/* Gyre and the libraries that it is timed beside, as the command line chooses them. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "runner.h"

enum { MAX_PEERS = 8 };

void load_libraries(const bench_options *options);

/* Gyre itself: the linked build, or with --layer its replacement of FFTW. */
const library *timed_gyre(void);

int peer_count(void);
const char *peer_name(int peer);
const library *peer_library(int peer);

/* Does nothing unless a folder for wisdom was named. */
void save_wisdom(void);

#endif
