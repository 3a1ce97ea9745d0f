/* Windows names a file by a path in UTF-16, or by a handle. */
#ifndef GYRE_BASE_WINDOWS_WIDE_H
#define GYRE_BASE_WINDOWS_WIDE_H

#include <io.h>
#include <windows.h>

#include "base/text.h"

enum { GY_WIDE_LETTERS = 4096 };

typedef struct gy_wide_path {
    wchar_t text[GY_WIDE_LETTERS];
} gy_wide_path;

/* Text that is not UTF-8 is in the process's code page, as from getenv or an older program. A path
 * that is too long becomes empty, which names no file. */
static inline const wchar_t *gy_widen(const char *path, gy_wide_path *wide) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text,
                             GY_WIDE_LETTERS) &&
        !MultiByteToWideChar(CP_ACP, 0, path, -1, wide->text, GY_WIDE_LETTERS)) {
        wide->text[0] = 0;
    }
    return wide->text;
}

static inline void gy_print_wide(gy_text *text, const wchar_t *wide) {
    char narrow[GY_WIDE_LETTERS];
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, narrow, sizeof narrow, NULL, NULL)) {
        gy_text_printf(text, "%s", narrow);
    }
}

static inline HANDLE gy_handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

#endif
