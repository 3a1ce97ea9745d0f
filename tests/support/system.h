/* What the tests need of the system. Each system's part is in system/. A failure ends the test. */
#ifndef GYRE_TESTS_SUPPORT_SYSTEM_H
#define GYRE_TESTS_SUPPORT_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* NULL removes the variable. */
void set_variable(const char *name, const char *value);

/* Whole pages, with one at either end that faults. */
size_t page_bytes(void);
char *map_guarded(size_t bytes);
void unmap_guarded(char *start, size_t bytes);
void set_writable(char *from, size_t bytes, bool writable); /* the pages that these touch */

/* `last_words` runs as a signal handler does, and then the process ends as it would have. */
void on_fatal_signal(void (*last_words)(void));

/* A stream whose text, which must fit, is in `text` once it is closed. */
FILE *open_text(char *text, size_t capacity);

/* What the allocator has handed out, by its own count; 0 if it keeps none. */
size_t heap_bytes(void);

size_t thread_count(void);

/* Checks that `run` succeeds with no system call. False if the system cannot forbid them. */
bool check_without_system_calls(bool (*run)(void));

/* These two pass on a system that has no fork, or no signals to send. */
void check_fork_works(void);
void check_no_other_thread_takes_signals(void);

/* Meanwhile a file of over 10 bytes cannot take the place of this one. */
void obstruct_replacing(const char *path);
void end_obstruction(void);

/* For a library that was loaded by this path. */
void unload_library(void *library, const char *path);

#endif
