/* The fixed parts of the wisdom text that docs/fftw.md describes, without its white space. */
#ifndef GYRE_FFTW_WISDOM_H
#define GYRE_FFTW_WISDOM_H

#include "base/hash.h"
#include "known.h"

#define WISDOM_HEADER "(gyre-fftw-wisdom-1-" PRECISION_NAME
#define WISDOM_TIMINGS "(timings"
#define WISDOM_SUM "(sum"

/* Room for Gyre's wisdom at its limit, once escaped, and for a full table. */
enum { MAX_TEXT_BYTES = 2 * GYRE_MAX_WISDOM_BYTES };

/* FFTW's plans in the file, as foreign_split gives them. */
char *foreign_plans_in_file(const char *path);

/* Whatever the locale. */
static inline bool is_white_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Of all in the text that is not white space. */
static inline uint64_t wisdom_checksum(const char *text, size_t length) {
    uint64_t hash = GY_HASH_START;
    for (size_t i = 0; i < length; i++) {
        hash = is_white_space(text[i]) ? hash : gy_hash(hash, &text[i], 1);
    }
    return hash;
}

#endif
