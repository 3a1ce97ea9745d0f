/* Linux has a mask for each thread and none for the process. So the process's cores are those of
 * the thread that loaded the library, of the caller, and of OpenMP's places, since OpenMP may have
 * pinned the first thread before that. `taskset` and a container's set of cores bound all three. */
#include "base/system.h"

#include <dlfcn.h>
#include <math.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/libraries.h"

static cpu_set_t cores;
static double quota = INFINITY; /* a container's, in cores */

/* In a static program, this priority comes before OpenMP's. */
__attribute__((constructor(101))) static void note_first_cores(void) {
    (void)sched_getaffinity(0, sizeof cores, &cores);
}

static void add_places(void *runtime) {
    int (*count_places)(void) = dlsym(runtime, "omp_get_num_places");
    int (*count_cores)(int) = dlsym(runtime, "omp_get_place_num_procs");
    void (*list_cores)(int, int *) = dlsym(runtime, "omp_get_place_proc_ids");
    const int places = count_places && count_cores && list_cores ? count_places() : 0;
    for (int place = 0; place < places; place++) {
        int list[CPU_SETSIZE];
        const int count = count_cores(place) <= CPU_SETSIZE ? count_cores(place) : 0;
        if (count > 0) {
            list_cores(place, list);
        }
        for (int i = 0; i < count; i++) {
            CPU_SET(list[i], &cores);
        }
    }
}

static void read_quota(void) {
    char text[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (file && fgets(text, sizeof text, file) && strtod(text, NULL) > 0) {
        char *period = NULL;
        const double time = strtod(text, &period);
        quota = ceil(time / strtod(period, NULL));
    }
    if (file) {
        (void)fclose(file);
    }
}

static void survey(void) {
    char list[4096] = "";
    if (CPU_COUNT(&cores) < sysconf(_SC_NPROCESSORS_ONLN)) {
        /* Only GCC's runtime pins a thread as it is loaded. Python's packages bring renamed copies.
         */
        gy_list_loaded_libraries("libgomp", &(gy_text){.data = list, .capacity = sizeof list});
    }
    for (char *rest = list; rest && *rest;) {
        void *runtime = dlopen(strsep(&rest, gy_libraries.separator), RTLD_LAZY | RTLD_NOLOAD);
        if (runtime) {
            add_places(runtime);
            dlclose(runtime);
        }
    }
    read_quota();
}

/* False on a machine with more cores than a cpu_set_t has bits. */
static bool find_cores(cpu_set_t *all) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, survey);
    if (sched_getaffinity(0, sizeof *all, all) != 0) {
        return false;
    }
    CPU_OR(all, all, &cores);
    return true;
}

int gy_core_count(void) {
    cpu_set_t all;
    const int count = find_cores(&all) ? CPU_COUNT(&all) : (int)sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmin(count, quota);
}

void gy_unpin_thread(gy_thread thread) {
    cpu_set_t all;
    if (find_cores(&all)) {
        (void)pthread_setaffinity_np(thread, sizeof all, &all);
    }
}
