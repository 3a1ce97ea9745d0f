/* A program's needs, in Windows's terms. */
#include "base/program.h"

#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>

#include "base/windows/errors.h"
#include "base/windows/wide.h"

static UINT earlier_code_page;

/* The console outlives the program. */
static void restore_console(void) {
    SetConsoleOutputCP(earlier_code_page);
}

static const char *unfinished;

/* Runs on a new thread. Left to itself, Wine would end the process with a status of 0. */
static BOOL WINAPI clean_up(DWORD event) {
    (void)event;
    if (unfinished) {
        gy_remove_file(unfinished);
    }
    restore_console();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void gy_prepare_standard_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(clean_up, TRUE);
}

void gy_remove_if_interrupted(const char *path) {
    unfinished = path;
}

/* Seeking in a pipe seems to succeed. */
bool gy_can_seek(FILE *file) {
    return GetFileType(gy_handle_of(_fileno(file))) == FILE_TYPE_DISK;
}

int64_t gy_read_at(int descriptor, void *to, size_t bytes, int64_t offset) {
    const int64_t place = _telli64(descriptor);
    if (_lseeki64(descriptor, offset, SEEK_SET) < 0) {
        return -1;
    }
    const int got = _read(descriptor, to, bytes < INT_MAX ? (unsigned)bytes : INT_MAX);
    _lseeki64(descriptor, place, SEEK_SET);
    return got;
}

const char gy_null_device[] = "NUL";

/* tmpfile would use the root of the drive, where few may write. */
FILE *gy_open_scratch(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"gyr", 0, path)) {
        gy_pass_on_error();
        return NULL;
    }
    return _wfopen(path, L"w+bTD");
}

bool gy_find_own_path(char path[GY_PATH_BYTES]) {
    gy_wide_path own = {{0}};
    GetModuleFileNameW(NULL, own.text, GY_WIDE_LETTERS - 1);
    for (wchar_t *letter = own.text; (letter = wcschr(letter, L'\\'));) {
        *letter = L'/';
    }
    gy_text text = {.data = path, .capacity = GY_PATH_BYTES};
    gy_print_wide(&text, own.text);
    errno = ENAMETOOLONG;
    return text.length > 0;
}

/* The command line is passed on whole, since the arguments have lost their quotes. */
void gy_hand_over(const char *program, char **argv) {
    (void)argv;
    char file[GY_PATH_BYTES];
    snprintf(file, sizeof file, "%s.exe", program);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    if (!CreateProcessW(gy_widen(file, &(gy_wide_path){{0}}), GetCommandLineW(), NULL, NULL, TRUE,
                        0, NULL, NULL, &start, &child)) {
        gy_pass_on_error();
        return;
    }
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}
