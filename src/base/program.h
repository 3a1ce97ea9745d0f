/* What a program needs of the system, and a library does not. It is defined in the folders named
 * client/, which libgyre leaves out. A failure gives false, NULL or -1, and errno. */
#ifndef GYRE_BASE_PROGRAM_H
#define GYRE_BASE_PROGRAM_H

#include "base/file_system.h"

/* Makes the standard input pass bytes as they are, and a terminal show UTF-8. */
void gy_prepare_standard_streams(void);

bool gy_can_seek(FILE *file);

/* As pread. */
int64_t gy_read_at(int descriptor, void *to, size_t bytes, int64_t offset);

/* The name of the device that drops what it is given. */
extern const char gy_null_device[];

/* For reading and writing. It is gone once it is closed. */
FILE *gy_open_scratch(void);

/* If the user ends the program, the file that `path` names at that time is removed. */
void gy_remove_if_interrupted(const char *path);

/* The program's file, with its links resolved and "/" between folders. */
bool gy_find_own_path(char path[GY_PATH_BYTES]);

/* Has another program take over, with the arguments that this one was started with. Its path lacks
 * any ".exe". Returns only on failure. */
void gy_hand_over(const char *program, char **argv);

#endif
