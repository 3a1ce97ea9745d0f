/* What it takes to survive fork: global locks that a child finds free, and a way to tell which
 * state a parent left behind. */
#ifndef GYRE_BASE_FORK_H
#define GYRE_BASE_FORK_H

/* All of the library's global locks. None is taken while another is held, and fork waits for all,
 * so a child finds what they guard in order. */
typedef enum gy_lock_name {
    GY_LOCK_HANDLES,
    GY_LOCK_CACHE,
    GY_LOCK_WORKERS,
    GY_LOCK_BACKLOGS,
    GY_LOCK_LOG,
    GY_LOCK_WISDOM,
    GY_LOCK_SHARED,
    GY_LOCK_COUNT
} gy_lock_name;

void gy_lock(gy_lock_name name);
void gy_unlock(gy_lock_name name);

/* 1 in the first process, and one more in each child. A claim that is stamped with an older value
 * belongs to a thread that does not exist here. */
extern unsigned gy_epoch;

#endif
