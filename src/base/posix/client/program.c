/* A program's needs, in POSIX's terms. */
#include "base/program.h"

#include <signal.h>
#include <unistd.h>

void gy_prepare_standard_streams(void) {}

bool gy_can_seek(FILE *file) {
    return ftello(file) >= 0;
}

int64_t gy_read_at(int descriptor, void *to, size_t bytes, int64_t offset) {
    return pread(descriptor, to, bytes, offset);
}

const char gy_null_device[] = "/dev/null";

FILE *gy_open_scratch(void) {
    return tmpfile();
}

static const char *unfinished;

static void remove_and_end(int signal_number) {
    unlink(unfinished);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void gy_remove_if_interrupted(const char *path) {
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    unfinished = path;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (signal(endings[i], remove_and_end) == SIG_IGN) {
            signal(endings[i], SIG_IGN); /* under nohup, for one */
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an ordinary write error */
}

void gy_hand_over(const char *program, char **argv) {
    execv(program, argv);
}
