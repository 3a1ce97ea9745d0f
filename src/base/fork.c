/* The global locks, and their handlers for fork. */
#include "base/fork.h"

#include <pthread.h>

unsigned gy_epoch = 1;

static pthread_mutex_t locks[] = {[0 ... GY_LOCK_COUNT - 1] = PTHREAD_MUTEX_INITIALIZER};

void gy_lock(gy_lock_name name) {
    pthread_mutex_lock(&locks[name]);
}

void gy_unlock(gy_lock_name name) {
    pthread_mutex_unlock(&locks[name]);
}

static void lock_all(void) {
    for (int i = 0; i < GY_LOCK_COUNT; i++) {
        gy_lock((gy_lock_name)i);
    }
}

static void unlock_all(void) {
    for (int i = 0; i < GY_LOCK_COUNT; i++) {
        gy_unlock((gy_lock_name)i);
    }
}

static void enter_child(void) {
    gy_epoch++;
    unlock_all();
}

__attribute__((constructor)) static void watch_for_fork(void) {
    pthread_atfork(lock_all, unlock_all, enter_child);
}
