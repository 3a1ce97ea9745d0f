/* Windows's own threads, so that the library needs no DLL of POSIX's. */
#include "base/threads.h"

#include <errno.h>
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(gy_mutex) == sizeof(SRWLOCK), "a slim lock is one pointer");
_Static_assert(sizeof(gy_condition) == sizeof(CONDITION_VARIABLE), "and so is a condition");

/* From the C run-time library: the image of this module's ".tls" sections, which the loader copies
 * for each thread, and the index of that copy in the thread's table. */
extern const IMAGE_TLS_DIRECTORY _tls_used;
extern ULONG _tls_index;

void *gy_own_copy(void *variable) {
    char **copies = NULL;
    __asm__ volatile("movq %%gs:0x58, %0" : "=r"(copies));
    return copies[_tls_index] + ((uintptr_t)variable - _tls_used.StartAddressOfRawData);
}

void gy_mutex_lock(gy_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void gy_mutex_unlock(gy_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void gy_monitor_init(gy_monitor *monitor) {
    *monitor = (gy_monitor){.mutex = GY_UNLOCKED};
}

void gy_monitor_destroy(gy_monitor *monitor) {
    (void)monitor;
}

void gy_monitor_wait(gy_monitor *monitor) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed, (SRWLOCK *)&monitor->mutex,
                              INFINITE, 0);
}

void gy_monitor_announce(gy_monitor *monitor) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

typedef struct start {
    void *(*body)(void *);
    void *argument;
} start;

static unsigned __stdcall run(void *argument) {
    const start copy = *(start *)argument;
    HeapFree(GetProcessHeap(), 0, argument);
    copy.body(copy.argument);
    return 0;
}

/* A new thread has the process's cores, not its creator's. */
int gy_start_thread(gy_thread *thread, void *(*body)(void *), void *argument) {
    start *wanted = HeapAlloc(GetProcessHeap(), 0, sizeof *wanted);
    if (!wanted) {
        return ENOMEM;
    }
    *wanted = (start){.body = body, .argument = argument};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is a handle */
    *thread = (gy_thread)_beginthreadex(NULL, 0, run, wanted, 0, NULL);
    if (!*thread) {
        HeapFree(GetProcessHeap(), 0, wanted);
        return EAGAIN;
    }
    return 0;
}

void gy_join_thread(gy_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void gy_yield(void) {
    SwitchToThread();
}

int64_t gy_nanoseconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (int64_t)((double)ticks.QuadPart * 1e9 / (double)rate.QuadPart);
}

void gy_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void)) {
    (void)before;
    (void)in_parent;
    (void)in_child;
}
