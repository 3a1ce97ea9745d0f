/* After gyre_shutdown no thread of the library is left, and it can be unloaded. */
#include <pthread.h>
#include <unistd.h>

#include "base/libraries.h"
#include "gyre.h"
#include "support/check.h"
#include "support/system.h"

enum { LENGTH = 4096, BATCH = 64 };

static void *find(void *library, const char *name) {
    void *function = gy_library_symbol(library, name);
    CHECK(function != NULL);
    return function;
}

#define CALL(name, ...) CHECK(((__typeof__(name) *)find(library, #name))(__VA_ARGS__) == GYRE_OK)

static void *do_nothing(void *unused) {
    return unused;
}

static void load_use_and_unload(const char *path) {
    static float data[2 * LENGTH * BATCH];
    size_t threads_before = thread_count();
    void *library = gy_open_library(path);
    CHECK(library != NULL);
    gyre_plan plan = 0;
    gyre_stream stream = 0;
    CALL(gyre_plan_1d, &plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, LENGTH, BATCH,
         &(gyre_options){.threads = 3});
    CALL(gyre_stream_create, &stream, (gyre_device){GYRE_CPU, 0});
    CALL(gyre_set_stream, plan, stream);
    CALL(gyre_execute, plan, data, data);
    CALL(gyre_shutdown, );
    /* A joined thread can stay listed for a moment. One that lives on ends the test by timeout. */
    while (thread_count() > threads_before) {
        usleep(1000);
    }
    unload_library(library, path);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    /* ThreadSanitizer starts a thread of its own along with the program's first. */
    pthread_t first;
    CHECK(pthread_create(&first, NULL, do_nothing, NULL) == 0 && pthread_join(first, NULL) == 0);
    for (int round = 0; round < 3; round++) {
        load_use_and_unload(argv[1]);
    }
    /* The library's handlers for fork must have gone with it. */
    check_fork_works();
}
