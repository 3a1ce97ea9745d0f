/* The benchmark's command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "cases.h"

enum { MAX_REPEATS = 64 };

typedef struct word_list {
    const char *words[MAX_REPEATS];
    int count;
} word_list;

typedef struct bench_options {
    word_list lists;
    word_list cases;
    word_list filters;
    int random_count;
    int problem_count;
    int64_t over_bytes;
    uint64_t seed;

    word_list peers;
    word_list only_peers;
    const char *baseline_path;
    const char *peers_folder;
    const char *wisdom_folder;
    const char *layer_folder;
    bool use_peers;

    int threads;
    bool split;
    bool in_place;
    bool misalign;
    bool measure;
    bool once;
    bool packed;
    bool processes;

    int rounds;
    double block_seconds;
    double loop_seconds;
    bool describe;
    bool memory;
    const char *csv_path;
    bool json;

    bool regret;
    int worst_count;

    bool sweep;
    bench_case sweep_case; /* all but the length */
    int64_t shortest, longest;
    int samples;
    int64_t max_factor;
} bench_options;

/* Ends the program after --help or a mistake. */
bench_options parse_options(int argc, char **argv);

#endif
