/* The kernel cache on disk. Each plan is made by a fresh process, which has only the disk to learn
 * from. */
#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "trial.h"

enum { PROCESS_COUNT = 4, OPEN_FOLDERS = 8 };

static char root[PATH_MAX];

/* The problem has one kernel, so a cache has one file. */
static struct {
    int count;
    char path[PATH_MAX];
    struct stat status;
} found;

static int note_file(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)place;
    if (type == FTW_F) {
        found.count++;
        found.status = *status;
        snprintf(found.path, sizeof found.path, "%s", path);
    }
    return 0;
}

static int find_files(const char *folder) {
    found.count = 0;
    nftw(folder, note_file, OPEN_FOLDERS, FTW_PHYS);
    return found.count;
}

static void set_folder(const char *variable, const char *name) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    setenv(variable, path, 1);
}

static void transform(void) {
    run_trial(ONE_SWEEP, first_opencl_device(), false);
    OK(gyre_shutdown());
}

static void transform_in_new_process(void) {
    finish_child(start_child(transform));
}

/* Entries are written by rename, so a new one has another inode. */
static bool is_rewritten_by_planning(const char *folder) {
    CHECK(find_files(folder) == 1);
    const ino_t before = found.status.st_ino;
    FILE *held = fopen(found.path, "r"); /* keeps the inode from being reused */
    CHECK(held != NULL);
    transform_in_new_process();
    CHECK(find_files(folder) == 1);
    fclose(held);
    return found.status.st_ino != before;
}

static void test_off_and_defaults(void) {
    set_folder("HOME", "home");
    set_folder("XDG_CACHE_HOME", "xdg");
    setenv("GYRE_CACHE_DIR", "", 1);
    transform_in_new_process();
    CHECK(find_files("home/.cache/gyre") == 0 && find_files("xdg/gyre") == 0);
    unsetenv("GYRE_CACHE_DIR");
    transform_in_new_process();
    CHECK(find_files("home/.cache/gyre") == 0 && find_files("xdg/gyre") == 1);
    unsetenv("XDG_CACHE_HOME");
    transform_in_new_process();
    CHECK(find_files("home/.cache/gyre") == 1);
}

static void flip_byte(const char *path, long at) {
    FILE *file = fopen(path, "r+b");
    CHECK(file != NULL && fseek(file, at, SEEK_SET) == 0);
    const int byte = fgetc(file);
    CHECK(byte != EOF && fseek(file, at, SEEK_SET) == 0);
    CHECK(fputc(byte ^ 1, file) != EOF && fclose(file) == 0);
}

static void test_moved_and_damaged(void) {
    const char *folder = "moved/to a new/folder";
    set_folder("GYRE_CACHE_DIR", folder);
    transform_in_new_process();
    CHECK(!is_rewritten_by_planning(folder));
    flip_byte(found.path, found.status.st_size / 2);
    CHECK(is_rewritten_by_planning(folder));
    CHECK(truncate(found.path, found.status.st_size - 1) == 0);
    CHECK(is_rewritten_by_planning(folder));
    CHECK(truncate(found.path, 0) == 0);
    CHECK(is_rewritten_by_planning(folder));
    CHECK(!is_rewritten_by_planning(folder));
}

/* Permissions do not stop root, but a file in the way of the folder does. */
static void test_unwritable(void) {
    CHECK(mkdir("read-only", 0500) == 0);
    set_folder("GYRE_CACHE_DIR", "read-only");
    transform_in_new_process();
    FILE *file = fopen("file", "w");
    CHECK(file != NULL && fclose(file) == 0);
    set_folder("GYRE_CACHE_DIR", "file/folder");
    transform_in_new_process();
}

static void test_many_processes(void) {
    set_folder("GYRE_CACHE_DIR", "common");
    pid_t children[PROCESS_COUNT];
    for (int i = 0; i < PROCESS_COUNT; i++) {
        children[i] = start_child(transform);
    }
    for (int i = 0; i < PROCESS_COUNT; i++) {
        finish_child(children[i]);
    }
    CHECK(!is_rewritten_by_planning("common"));
}

static int remove_file(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

int main(void) {
    char name[] = "cache-XXXXXX";
    CHECK(mkdtemp(name) && realpath(name, root) && chdir(root) == 0);
    test_off_and_defaults();
    test_moved_and_damaged();
    test_unwritable();
    test_many_processes();
    CHECK(nftw(root, remove_file, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0);
    return EXIT_SUCCESS;
}
