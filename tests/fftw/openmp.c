/* The _omp library runs on the threads of the program's OpenMP team, which has two here. */
#include <dirent.h>

#include "support.h"

enum { LENGTH = 1 << 14, BATCH = 16, TEAM_SIZE = 2 };

static int thread_count(void) {
    DIR *folder = opendir("/proc/self/task");
    CHECK(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static void count_calls(void *(*work)(char *), char *jobs, size_t size, int count, void *calls) {
    ++*(int *)calls;
    for (int i = 0; i < count; i++)
        work(jobs + i * size);
}

int main(void) {
    CHECK(X(init_threads)());
    CHECK(transforms(LENGTH, BATCH, FFTW_ESTIMATE) && thread_count() == 1);
    X(plan_with_nthreads)(2 * TEAM_SIZE);
    CHECK(transforms(LENGTH, BATCH, FFTW_ESTIMATE) && thread_count() == TEAM_SIZE);

    /* The program's own region finds its threads started, and may run threaded plans. */
    int members = 0;
#pragma omp parallel reduction(+ : members)
    members += transforms(LENGTH, BATCH, FFTW_ESTIMATE);
    CHECK(members == TEAM_SIZE && thread_count() == TEAM_SIZE);

    int calls = 0;
    X(threads_set_callback)(count_calls, &calls);
    CHECK(transforms(LENGTH, BATCH, FFTW_ESTIMATE) && calls > 0);
    return 0;
}
