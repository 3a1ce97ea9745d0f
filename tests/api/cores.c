/* The library's threads under a pinned caller, under OpenMP's binding, and under taskset. Each case
 * is a process of its own, which loads the library only after it has done what comes first. */
#include <dirent.h>
#include <dlfcn.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "gyre.h"
#include "support/check.h"

static cpu_set_t cores_of(pid_t thread) {
    cpu_set_t cores;
    CHECK(sched_getaffinity(thread, sizeof cores, &cores) == 0);
    return cores;
}

static void pin(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
}

static void check_workers(const cpu_set_t *expected) {
    DIR *threads = opendir("/proc/self/task");
    CHECK(threads);
    int workers = 0;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (thread && thread != getpid()) {
            const cpu_set_t cores = cores_of(thread);
            CHECK(CPU_EQUAL(&cores, expected));
            workers++;
        }
    }
    CHECK(workers == 2 && closedir(threads) == 0);
}

/* Usage: api_cores LIBRARY pinned|openmp|taskset */
int main(int argc, char **argv) {
    CHECK(argc == 3);
    if (strcmp(argv[2], "taskset") == 0) {
        pin();
    }
    const cpu_set_t expected = cores_of(0);
    if (strcmp(argv[2], "openmp") == 0) {
        CHECK(setenv("OMP_PROC_BIND", "true", 1) == 0 && dlopen("libgomp.so.1", RTLD_NOW));
    }
    void *library = dlopen(argv[1], RTLD_NOW);
    CHECK(library);
    if (strcmp(argv[2], "pinned") == 0) {
        pin();
    }
    __typeof__(gyre_plan_1d) *plan_1d = dlsym(library, "gyre_plan_1d");
    const gyre_options options = {.threads = 3};
    gyre_plan plan = 0;
    CHECK(plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 4096, 1000, &options) == GYRE_OK);
    check_workers(&expected);
    const cpu_set_t callers = cores_of(0);
    CHECK(CPU_COUNT(&callers) == 1);
    return EXIT_SUCCESS;
}
