/* Keeps and prints a program's description. */
#include "cpu/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct gy_note {
    gy_note *next;
    int depth;
    char text[];
};

void gy_add_note(gy_builder *b, const char *format, ...) {
    if (!b->next_note) {
        return;
    }
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t size = strlen(text) + 1;
    gy_note *note = gy_keep(b->tables, sizeof *note + size);
    note->next = NULL;
    note->depth = b->note_depth;
    memcpy(note->text, text, size);
    *b->next_note = note;
    b->next_note = &note->next;
}

void gy_print_notes(const gy_note *note, gy_text *text) {
    for (; note; note = note->next) {
        gy_text_printf(text, "%*s%s\n", 2 + 2 * note->depth, "", note->text);
    }
}
