/* The legacy routines for wisdom, which pass each character through a Fortran subroutine. */
#include "legacy.h"

/* The last argument is the length of the CHARACTER, which Fortran passes unseen. */
typedef void (*write_subroutine)(char *c, void *data, size_t length);
/* Gives the character's code, or a negative number at the end. */
typedef void (*read_subroutine)(int *code, void *data);

typedef struct channel {
    write_subroutine write;
    read_subroutine read;
    void *data;
} channel;

static void write_char(char c, void *address) {
    const channel *self = address;
    self->write(&c, self->data, 1);
}

static int read_char(void *address) {
    const channel *self = address;
    int code = EOF;
    self->read(&code, self->data);
    return code < 0 ? EOF : code;
}

GYRE_API void LEGACY(export_wisdom)(write_subroutine write, void *data) {
    X(export_wisdom)(write_char, &(channel){.write = write, .data = data});
}

GYRE_API void LEGACY(import_wisdom)(int *success, read_subroutine read, void *data) {
    *success = X(import_wisdom)(read_char, &(channel){.read = read, .data = data});
}

GYRE_API void LEGACY(import_system_wisdom)(int *success) {
    *success = X(import_system_wisdom)();
}

GYRE_API void LEGACY(forget_wisdom)(void) {
    X(forget_wisdom)();
}
