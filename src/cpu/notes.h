/* The lines of a program's description. */
#ifndef GYRE_CPU_NOTES_H
#define GYRE_CPU_NOTES_H

#include "base/text.h"
#include "cpu/builder.h"

typedef struct gy_note gy_note;

void gy_add_note(gy_builder *b, const char *format, ...) __attribute__((format(printf, 2, 3)));
void gy_print_notes(const gy_note *note, gy_text *text);

#endif
