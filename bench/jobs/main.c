/* Times jobs in C, on one thread. bench/python_jobs.py times those that have a peer in Python. */
#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "parts.h"
#include "support.h"

int main(int argc, char **argv) {
    const char *part = argc > 1 ? argv[1] : "all";
    const bool all = strcmp(part, "all") == 0;
    const bool frames = all || strcmp(part, "frames") == 0;
    const bool convolver = all || strcmp(part, "convolver") == 0;
    const bool dealiasing = all || strcmp(part, "dealiasing") == 0;
    if (argc > 3 || !(frames || convolver || dealiasing))
        errx(EXIT_USAGE, "usage: %s [all|frames|convolver|dealiasing [LIBFFTW3F]]", argv[0]);
    if (frames)
        bench_frames();
    if (convolver)
        bench_convolver(argc > 2 ? argv[2] : "libfftw3f.so.3");
    if (dealiasing)
        bench_dealiasing();
    return EXIT_SUCCESS;
}
