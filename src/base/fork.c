/* The global locks, and their handlers for fork. */
#include "base/fork.h"

#include "base/threads.h"

unsigned gy_epoch = 1;

static gy_mutex locks[] = {[0 ... GY_LOCK_COUNT - 1] = GY_UNLOCKED};

void gy_lock(gy_lock_name name) {
    gy_mutex_lock(&locks[name]);
}

void gy_unlock(gy_lock_name name) {
    gy_mutex_unlock(&locks[name]);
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
    gy_at_fork(lock_all, unlock_all, enter_child);
}
