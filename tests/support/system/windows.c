/* The tests' needs, on Windows. */
#include "support/system.h"

#include <malloc.h>
#include <signal.h>
#include <windows.h>

#include <tlhelp32.h>

#include "support/check.h"

void set_variable(const char *name, const char *value) {
    CHECK(_putenv_s(name, value ? value : "") == 0);
}

size_t page_bytes(void) {
    return 4096;
}

char *map_guarded(size_t bytes) {
    char *mapping = VirtualAlloc(NULL, bytes + 2 * page_bytes(), MEM_RESERVE, PAGE_NOACCESS);
    CHECK(mapping && VirtualAlloc(mapping + page_bytes(), bytes, MEM_COMMIT, PAGE_READWRITE));
    return mapping + page_bytes();
}

void unmap_guarded(char *start, size_t bytes) {
    (void)bytes;
    CHECK(VirtualFree(start - page_bytes(), 0, MEM_RELEASE));
}

void set_writable(char *from, size_t bytes, bool writable) {
    CHECK(VirtualProtect(from, bytes, writable ? PAGE_READWRITE : PAGE_READONLY, &(DWORD){0}));
}

static void (*speak)(void);

static LONG WINAPI speak_of_fault(EXCEPTION_POINTERS *fault) {
    (void)fault;
    speak();
    return EXCEPTION_EXECUTE_HANDLER;
}

static void speak_and_end(int number) {
    speak(); /* NOLINT(bugprone-signal-handler,cert-sig30-c): its caller keeps it safe */
    _Exit(128 + number);
}

void on_fatal_signal(void (*last_words)(void)) {
    speak = last_words;
    SetUnhandledExceptionFilter(speak_of_fault);
    signal(SIGABRT, speak_and_end);
    signal(SIGINT, speak_and_end);
}

/* The text stays behind in the stream's buffer. */
FILE *open_text(char *text, size_t capacity) {
    FILE *stream = fopen("NUL", "wb");
    CHECK(stream && setvbuf(stream, memset(text, 0, capacity), _IOFBF, capacity - 2) == 0);
    return stream;
}

size_t heap_bytes(void) {
    size_t bytes = 0;
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;) {
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    }
    CHECK(bytes > 0);
    return bytes;
}

size_t thread_count(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    size_t count = 0;
    for (BOOL found = Thread32First(all, &thread); found; found = Thread32Next(all, &thread)) {
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    }
    CHECK(count > 0 && CloseHandle(all));
    return count;
}

bool check_without_system_calls(bool (*run)(void)) {
    (void)run;
    return false;
}

void check_fork_works(void) {}

void check_no_other_thread_takes_signals(void) {}

static FILE *reader;

void obstruct_replacing(const char *path) {
    reader = fopen(path, "rb");
    CHECK(reader);
}

void end_obstruction(void) {
    CHECK(fclose(reader) == 0);
}

void unload_library(void *library, const char *path) {
    CHECK(FreeLibrary(library) && !GetModuleHandleA(path));
}
