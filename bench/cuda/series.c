/* A kernel's fault spoils its process's CUDA state for good. So the cases run in a child, and when
 * one ends it, a new child goes on with the next. */
#include "series.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_MIB = 1024, MOST_MIB = 1 << 20, CASE_SECONDS = 60 };

typedef struct progress {
    size_t next;
    bool has_device;
} progress;

static volatile sig_atomic_t running_child, is_stopped;

/* A time limit must not cost the summary of what has been measured. */
static void stop(int signal_number) {
    is_stopped = true;
    if (running_child > 0)
        kill(running_child, signal_number);
}

void *share_results(size_t count, size_t result_bytes) {
    void *results =
        mmap(NULL, count * result_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (results == MAP_FAILED)
        err(EXIT_FAILURE, "cannot allocate %zu results", count);
    return results;
}

static void measure_rest(const series *cases, progress *run) {
    signal(SIGTERM, SIG_DFL);
    enter_context(false);
    workplace at = open_workplace((gyre_device){GYRE_CUDA, 0});
    if (run->next == 0)
        cases->print_heading(at.device);
    run->has_device = true;
    for (; run->next < cases->count; run->next++) {
        alarm(CASE_SECONDS);
        cases->measure(&at, cases->results, run->next);
        cases->print(cases->results, run->next);
    }
}

size_t run_series(const series *cases) {
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a child's end loses no line */
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = stop, .sa_flags = SA_RESTART}, NULL);
    progress *run = share_results(1, sizeof *run);
    while (run->next < cases->count && !is_stopped) {
        run->has_device = false;
        running_child = fork();
        if (running_child == 0) {
            measure_rest(cases, run);
            _exit(EXIT_SUCCESS);
        }
        int status;
        if (running_child < 0 || waitpid(running_child, &status, 0) < 0)
            err(EXIT_FAILURE, "cannot run a child process");
        running_child = 0;
        if (WIFSIGNALED(status))
            warnx("ended by a signal: %s", strsignal(WTERMSIG(status)));
        if (!run->has_device && !is_stopped)
            errx(EXIT_FAILURE, "the CUDA device is not usable");
        if (run->next < cases->count)
            cases->print(cases->results, run->next++);
    }
    return run->next;
}

int64_t read_case_bytes(const char *mib) {
    char *end = NULL;
    double value = mib ? strtod(mib, &end) : DEFAULT_MIB;
    if ((end && *end) || !(value > 0 && value <= MOST_MIB))
        errx(EXIT_USAGE, "'%s' is not a size in MiB, above 0 and up to %d", mib, MOST_MIB);
    return (int64_t)(value * (1 << 20));
}
