/* The lines of a program's description. */
#ifndef GYRE_CPU_NOTES_H
#define GYRE_CPU_NOTES_H

#include "cpu/builder.h"

/* A macro, so that no argument is worked out while nothing is noted. */
#define GY_NOTE(b, format, ...)                                                                    \
    ((b)->notes                                                                                    \
         ? gy_text_printf((b)->notes, "%*s" format "\n", 2 + 2 * (b)->note_depth, "", __VA_ARGS__) \
         : (void)0)

#endif
