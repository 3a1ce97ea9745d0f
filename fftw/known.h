/* Which problems have been planned, and how hard: the part of FFTW's wisdom that Gyre's lacks. */
#ifndef GYRE_FFTW_KNOWN_H
#define GYRE_FFTW_KNOWN_H

#include "problem.h"

/* The keys and the rigors are stored in wisdom files, so neither may change. */
typedef enum rigor {
    RIGOR_NONE = 0,
    RIGOR_ESTIMATE = 1,
    RIGOR_MEASURE = 2,
    RIGOR_PATIENT = 3,
    RIGOR_EXHAUSTIVE = 4
} rigor;

typedef struct known_entry {
    uint64_t key;
    rigor rigor;
    uint32_t last_added;
} known_entry;

enum { MAX_KNOWN = 32768 };

uint64_t problem_key(const problem *p, bool in_place);

/* Marks that Gyre's wisdom holds timings of a problem, for these options and this processor. */
uint64_t timing_key(uint64_t key, const gyre_options *options);

rigor known_rigor(uint64_t key);

/* Never lowers a rigor. A full table first forgets its least rigorous and oldest quarter. */
void known_add(uint64_t key, rigor level);

/* A copy of all entries by rising key, for the caller to free; NULL if memory runs out. */
known_entry *known_list(size_t *count);

#endif
