/* The tests' needs that POSIX meets. */
#include "support/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/check.h"

void set_variable(const char *name, const char *value) {
    CHECK((value ? setenv(name, value, 1) : unsetenv(name)) == 0);
}

size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

char *map_guarded(size_t bytes) {
    char *mapping = mmap(NULL, bytes + 2 * page_bytes(), PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    CHECK(mapping != MAP_FAILED);
    set_writable(mapping + page_bytes(), bytes, true);
    return mapping + page_bytes();
}

void unmap_guarded(char *start, size_t bytes) {
    CHECK(munmap(start - page_bytes(), bytes + 2 * page_bytes()) == 0);
}

void set_writable(char *from, size_t bytes, bool writable) {
    const size_t lead = (uintptr_t)from % page_bytes();
    CHECK(mprotect(from - lead, lead + bytes, PROT_READ | (writable ? PROT_WRITE : 0)) == 0);
}

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM};
static struct sigaction earlier_actions[COUNT(fatal_signals)];
static void (*speak)(void);

static void speak_and_end(int number) {
    speak();
    for (int i = 0; i < COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i], &earlier_actions[i], NULL);
    }
    /* A bad access recurs on return, which shows a sanitizer or a core file the true place. */
    if (number != SIGSEGV) {
        raise(number);
    }
}

void on_fatal_signal(void (*last_words)(void)) {
    speak = last_words;
    const struct sigaction action = {.sa_handler = speak_and_end};
    for (int i = 0; i < COUNT(fatal_signals); i++) {
        sigaction(fatal_signals[i], &action, &earlier_actions[i]);
    }
}

FILE *open_text(char *text, size_t capacity) {
    FILE *stream = fmemopen(text, capacity, "w");
    CHECK(stream);
    return stream;
}

void check_fork_works(void) {
    const pid_t child = fork();
    if (child == 0) {
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

/* If another thread took the signal, it would end the process. */
void check_no_other_thread_takes_signals(void) {
    sigset_t signals;
    int received = 0;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    CHECK(pthread_sigmask(SIG_BLOCK, &signals, NULL) == 0 && kill(getpid(), SIGUSR1) == 0);
    CHECK(sigwait(&signals, &received) == 0 && received == SIGUSR1);
}

static struct rlimit size_limit;

/* A limit on the size of files stands for a full disk. */
void obstruct_replacing(const char *path) {
    (void)path;
    signal(SIGXFSZ, SIG_IGN);
    CHECK(getrlimit(RLIMIT_FSIZE, &size_limit) == 0);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, size_limit.rlim_max}) == 0);
}

void end_obstruction(void) {
    CHECK(setrlimit(RLIMIT_FSIZE, &size_limit) == 0);
}
