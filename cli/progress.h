/* How far a long run has come, on one line of stderr if that is a terminal. */
#ifndef GYRE_CLI_PROGRESS_H
#define GYRE_CLI_PROGRESS_H

#include <stdint.h>

/* Call as often as is handy: a short run shows nothing, and a long one a few figures a second. */
void show_progress(const char *activity, int64_t done, int64_t total);

/* Call before anything else is printed. */
void clear_progress(void);

#endif
