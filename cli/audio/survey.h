/* A first pass over a recording, which learns how to read it and whether it is all there. */
#ifndef GYRE_CLI_SURVEY_H
#define GYRE_CLI_SURVEY_H

#include "decoder.h"

/* What one decoder made of the whole file. */
typedef struct reading {
    const decoder_type *type;
    decoder decoder; /* closed, with its notes */
    bool opened;
    int64_t length, longest_block; /* in samples of one channel */
} reading;

/* Reports and returns false if the file is unreadable, truncated or without samples. Warns of any
 * part that the chosen reading leaves out. */
bool survey(const byte_source *source, const char *name, reading *chosen);

#endif
