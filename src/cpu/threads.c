/* A pool of workers that callers claim with atomics.
 *
 * A caller offers its job to idle workers and starts on the tasks itself. When none is left it
 * takes back the offers that nobody took up, so it never waits for a worker to wake. */
#include "cpu/threads.h"

#include <stdatomic.h>
#include <stdbool.h>

#include "base/fork.h"
#include "base/fp_modes.h"
#include "base/memory.h"
#include "base/semaphore.h"
#include "base/threads.h"

enum {
    /* Spinning saves a wake-up between calls in quick succession, and wastes a core after the last.
     */
    SPIN_NANOSECONDS = 250000,
    /* Yielding is a system call, but lets the awaited thread run if it shares the core. */
    PAUSES_PER_YIELD = 128,
    MAX_WORKERS = GYRE_MAX_THREADS - 1
};

/* Lives on the caller's stack. */
typedef struct job {
    gyre_task task;
    void *argument;
    gy_fp_modes modes;
    int count;
    atomic_int next;       /* the first task that nobody has taken */
    atomic_int members;    /* the caller, and each worker that has an offer or is at work */
    gy_semaphore finished; /* for a caller that has left and gone to sleep */
} job;

typedef struct worker {
    _Alignas(GY_ALIGNMENT) _Atomic(job *) offer; /* NULL when idle, or a job, or one of the marks */
    atomic_bool asleep;
    gy_semaphore alarm;
    gy_thread thread;
} worker;

static job busy_mark;
static job exit_mark;

static worker workers[MAX_WORKERS];
static atomic_int started;
static atomic_int requested; /* more than were started, if the system refused some */

/* ---- Waiting ---- */

typedef struct spinner {
    int pauses;
    int64_t deadline;
} spinner;

/* Waits for a moment. False once it is time to sleep instead. */
static bool spin(spinner *state) {
    gy_pause();
    if (++state->pauses % PAUSES_PER_YIELD != 0) {
        return true;
    }
    gy_yield();
    const int64_t now = gy_nanoseconds();
    if (state->deadline == 0) {
        state->deadline = now + SPIN_NANOSECONDS;
    }
    return now < state->deadline;
}

static void wake(worker *sleeper) {
    if (atomic_load(&sleeper->asleep) && atomic_exchange(&sleeper->asleep, false)) {
        gy_semaphore_post(&sleeper->alarm);
    }
}

/* ---- Workers ---- */

static void run_remaining_tasks(job *work) {
    int index = 0;
    while ((index = atomic_fetch_add_explicit(&work->next, 1, memory_order_relaxed)) <
           work->count) {
        work->task(work->argument, index);
    }
}

/* Returns NULL after a sleep or a withdrawn offer, so that the next wait starts by spinning. */
static job *take_offer(worker *self) {
    spinner state = {0};
    do {
        job *offer = atomic_load_explicit(&self->offer, memory_order_relaxed);
        if (offer) {
            return atomic_compare_exchange_strong(&self->offer, &offer, &busy_mark) ? offer : NULL;
        }
    } while (spin(&state));
    atomic_store(&self->asleep, true);
    /* Whoever clears `asleep` first decides: if it was a caller, its post must be consumed. */
    if (!atomic_load(&self->offer) || !atomic_exchange(&self->asleep, false)) {
        gy_semaphore_wait(&self->alarm);
    }
    return NULL;
}

static void *work_until_exit(void *argument) {
    worker *self = argument;
    job *work = NULL;
    while ((work = take_offer(self)) != &exit_mark) {
        if (work) {
            gy_set_fp_modes(work->modes);
            run_remaining_tasks(work);
            /* Idle before the caller can return, so that its next call finds this worker. */
            atomic_store_explicit(&self->offer, NULL, memory_order_release);
            if (atomic_fetch_sub(&work->members, 1) == 1) {
                gy_semaphore_post(&work->finished);
            }
        }
    }
    return NULL;
}

static bool start_worker(worker *fresh) {
    fresh->offer = NULL;
    fresh->asleep = false;
    if (!gy_semaphore_init(&fresh->alarm)) {
        return false;
    }
    if (gy_start_thread(&fresh->thread, work_until_exit, fresh) != 0) {
        gy_semaphore_destroy(&fresh->alarm);
        return false;
    }
    return true;
}

static int helpers_for(int count) {
    return count - 1 < MAX_WORKERS ? count - 1 : MAX_WORKERS;
}

void gy_threads_reserve(int count) {
    int wanted = helpers_for(count);
    if (wanted <= started) {
        return;
    }
    gy_lock(GY_LOCK_WORKERS);
    /* Callers do the work of those that are missing. */
    while (started < wanted && start_worker(&workers[started])) {
        started++;
    }
    requested = wanted > requested ? wanted : requested;
    gy_unlock(GY_LOCK_WORKERS);
}

static void forget_workers(void) {
    started = 0;
    requested = 0;
}

__attribute__((constructor)) static void forget_workers_in_children(void) {
    gy_at_fork(NULL, NULL, forget_workers);
}

void gy_threads_shutdown(void) {
    gy_lock(GY_LOCK_WORKERS);
    for (int i = 0; i < started; i++) {
        workers[i].offer = &exit_mark;
        wake(&workers[i]);
    }
    for (int i = 0; i < started; i++) {
        gy_join_thread(workers[i].thread);
        gy_semaphore_destroy(&workers[i].alarm);
    }
    forget_workers();
    gy_unlock(GY_LOCK_WORKERS);
}

/* ---- Callers ---- */

static bool swap_offer(worker *other, job *from, job *to) {
    return atomic_load_explicit(&other->offer, memory_order_relaxed) == from &&
           atomic_compare_exchange_strong(&other->offer, &from, to);
}

static void wait_for_members(job *work) {
    spinner state = {0};
    while (atomic_load_explicit(&work->members, memory_order_acquire) > 1) {
        if (!spin(&state) && gy_semaphore_init(&work->finished)) {
            if (atomic_fetch_sub(&work->members, 1) > 1) {
                gy_semaphore_wait(&work->finished);
            }
            gy_semaphore_destroy(&work->finished);
            return;
        }
    }
}

static void run_on_pool(job *work) {
    int wanted = helpers_for(work->count);
    if (wanted > requested) { /* as after a fork */
        gy_threads_reserve(work->count);
    }
    /* Members are counted before they are found, as a worker may finish at once. */
    atomic_init(&work->members, 1 + wanted);
    atomic_init(&work->next, 1);
    int unused = wanted;
    int asked = 0;
    for (int available = started; asked < available && unused > 0; asked++) {
        if (swap_offer(&workers[asked], NULL, work)) {
            wake(&workers[asked]);
            unused--;
        }
    }
    work->task(work->argument, 0);
    run_remaining_tasks(work);
    for (int i = 0; i < asked; i++) {
        unused += swap_offer(&workers[i], work, NULL);
    }
    if (unused > 0) {
        atomic_fetch_sub(&work->members, unused);
    }
    wait_for_members(work);
}

/* The caller's threads get their own modes back. */
static void run_as_guest(void *argument, int32_t index) {
    const job *work = argument;
    gy_fp_modes own = gy_get_fp_modes();
    gy_set_fp_modes(work->modes);
    work->task(work->argument, index);
    gy_set_fp_modes(own);
}

void gy_threads_run(const gy_team *team, gyre_task task, void *argument, int count) {
    if (count <= 1) {
        if (count == 1) {
            task(argument, 0);
        }
        return;
    }
    job work = {.task = task, .argument = argument, .modes = gy_get_fp_modes(), .count = count};
    if (team->parallel_for) {
        team->parallel_for(team->context, run_as_guest, &work, count);
    } else {
        run_on_pool(&work);
    }
}
