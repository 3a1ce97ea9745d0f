/* The tests' needs that Linux meets in ways of its own. */
#include "support/system.h"

#include <glob.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/check.h"

size_t thread_count(void) {
    glob_t tasks;
    CHECK(glob("/proc/self/task/*", 0, NULL, &tasks) == 0);
    size_t count = tasks.gl_pathc;
    globfree(&tasks);
    return count;
}

/* In a child, where the kernel allows no call but the one that ends it. */
bool check_without_system_calls(bool (*run)(void)) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)};
    struct sock_fprog filter = {COUNT(rules), rules};
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0 ||
            prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter) != 0) {
            _exit(EXIT_SKIPPED);
        }
        _exit(run() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
    CHECK(WEXITSTATUS(status) == EXIT_SKIPPED || WEXITSTATUS(status) == EXIT_SUCCESS);
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}
