/* Keeps a percentage on the terminal's last line. */
#include "progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "stopwatch.h"

static const double quiet_seconds = 0.5, refresh_seconds = 0.2;

static double next_showing; /* 0 before the first call */
static int shown_width;

void show_progress(const char *activity, int64_t done, int64_t total) {
    double now = seconds_now();
    if (next_showing == 0)
        next_showing = isatty(STDERR_FILENO) ? now + quiet_seconds : INFINITY;
    if (now < next_showing)
        return;
    next_showing = now + refresh_seconds;
    clear_progress();
    double percent = fmin(floor(100 * (double)done / (double)total), 100);
    shown_width = fprintf(stderr, "gyre: %s, %.0f%%", activity, percent);
}

void clear_progress(void) {
    if (shown_width > 0)
        fprintf(stderr, "\r%*s\r", shown_width, "");
    shown_width = 0;
}
