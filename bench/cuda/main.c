/* gyre_cuda_bench: measures a list of cases on the first CUDA device. It fails if a call fails or
 * values are wrong, but not for a missed target.
 *
 * A kernel's fault spoils its process's CUDA state for good. So the cases run in a child, and when
 * one ends it, a new child goes on with the next. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report.h"

enum { DEFAULT_MIB = 1024, MOST_MIB = 1 << 20, CASE_SECONDS = 60 };

/* Shared with the child. */
typedef struct progress {
    size_t next;
    bool has_device;
    gpu_result results[];
} progress;

static void measure_rest(progress *run, size_t count) {
    enter_context(false);
    workplace at = open_workplace((gyre_device){GYRE_CUDA, 0});
    if (run->next == 0)
        print_gpu_heading(at.device);
    run->has_device = true;
    for (; run->next < count; run->next++) {
        alarm(CASE_SECONDS);
        measure_on_gpu(&at, &run->results[run->next]);
        print_gpu_result(&run->results[run->next]);
    }
}

static void measure_all(progress *run, size_t count) {
    while (run->next < count) {
        run->has_device = false;
        pid_t child = fork();
        if (child == 0) {
            measure_rest(run, count);
            _exit(EXIT_SUCCESS);
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0)
            err(EXIT_FAILURE, "cannot run a child process");
        if (WIFSIGNALED(status))
            warnx("ended by a signal: %s", strsignal(WTERMSIG(status)));
        if (!run->has_device)
            errx(EXIT_FAILURE, "the CUDA device is not usable");
        if (run->next < count)
            print_gpu_result(&run->results[run->next++]);
    }
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    const char *rest = argc == 3 ? argv[2] : "";
    int64_t mib = argc == 3 ? read_count(&rest, MOST_MIB) : DEFAULT_MIB;
    if (argc < 2 || argc > 3 || mib == 0 || *rest)
        errx(EXIT_USAGE, "takes a file of cases, then the MiB of each (1 to %d; %d by default)",
             MOST_MIB, DEFAULT_MIB);
    case_list list = {0};
    read_cases(&list, argv[1]);
    if (list.count == 0)
        errx(EXIT_USAGE, "%s has no case", argv[1]);
    for (size_t i = 0; i < list.count; i++) {
        case_label label = label_case(&list.cases[i], ' ');
        if (list.cases[i].kind == GYRE_R2R)
            errx(EXIT_USAGE, "%s: cuFFT has no transform for '%s'", argv[1], label.text);
        if (!has_plain_layout(&list.cases[i]))
            errx(EXIT_USAGE, "%s: '%s' is not in plain rows or cols", argv[1], label.text);
    }

    progress *run = mmap(NULL, sizeof *run + list.count * sizeof *run->results,
                         PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (run == MAP_FAILED)
        err(EXIT_FAILURE, "cannot allocate %zu results", list.count);
    for (size_t i = 0; i < list.count; i++) {
        run->results[i].subject = list.cases[i];
        enlarge_batch(&run->results[i].subject, mib << 20);
    }
    free(list.cases);
    measure_all(run, list.count);
    print_gpu_summary(run->results, list.count);

    size_t failed = 0;
    for (size_t i = 0; i < list.count; i++)
        failed += !run->results[i].passed;
    printf("\n%zu passed, %zu failed\n", list.count - failed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
