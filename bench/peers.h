/* The libraries that Gyre is timed beside, as the command line chooses them. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "runner.h"

enum { MAX_PEERS = 8 };

void load_peers(const bench_options *options);
int peer_count(void);
const char *peer_name(int peer);
const library *peer_library(int peer);

/* Does nothing unless a folder for wisdom was named. */
void save_wisdom(void);

#endif
