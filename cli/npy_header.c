/* Parses a .npy header: {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), } */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "npy.h"
#include "report.h"

enum { MAX_STRING = 32, MAX_ITEM_SIZE = 32 };

/* Skips white space, then the token if it comes next. */
static bool accept(const char **cursor, const char *token) {
    *cursor += strspn(*cursor, " \t\r\n");
    if (strncmp(*cursor, token, strlen(token)) != 0)
        return false;
    *cursor += strlen(token);
    return true;
}

static bool scan_string(const char **cursor, char text[MAX_STRING]) {
    accept(cursor, "u"); /* Python 2's mark for Unicode */
    char quote = **cursor;
    if (quote != '\'' && quote != '"')
        return false;
    const char *start = *cursor + 1, *end = strchr(start, quote);
    if (!end || end - start >= MAX_STRING)
        return false;
    snprintf(text, MAX_STRING, "%.*s", (int)(end - start), start);
    *cursor = end + 1;
    return true;
}

static bool scan_boolean(const char **cursor, bool *value) {
    *value = accept(cursor, "True");
    return *value || accept(cursor, "False");
}

static bool scan_shape(const char **cursor, array_shape *shape) {
    if (!accept(cursor, "("))
        return false;
    shape->rank = 0;
    while (!accept(cursor, ")")) {
        if (shape->rank == MAX_AXES || !isdigit((unsigned char)**cursor))
            return false;
        char *end;
        shape->n[shape->rank++] = strtoll(*cursor, &end, 10); /* saturates, so is refused later */
        *cursor = end;
        accept(cursor, "L"); /* Python 2's mark for long integers */
        if (!accept(cursor, ","))
            return accept(cursor, ")");
    }
    return true;
}

static const char *unsupported_contents(char kind) {
    switch (kind) {
    case 'O':
        return "Python objects, not numbers";
    case 'S':
    case 'U':
        return "strings, not numbers";
    case 'M':
    case 'm':
        return "dates or durations, not numbers";
    default:
        return "values of an unknown type";
    }
}

/* NumPy's spellings other than a kind and a size. C's types have this machine's sizes. */
static const struct {
    const char *spellings; /* each between spaces */
    char kind;
    int size;
} type_names[] = {
    {" ? bool bool_ bool8 ", 'b', 1},
    {" b byte int8 ", 'i', 1},
    {" h short int16 ", 'i', 2},
    {" i intc int32 ", 'i', 4},
    {" q longlong int64 ", 'i', 8},
    {" l n p long int int_ int0 intp ", 'i', sizeof(long)},
    {" B ubyte uint8 ", 'u', 1},
    {" H ushort uint16 ", 'u', 2},
    {" I uintc uint32 ", 'u', 4},
    {" Q ulonglong uint64 ", 'u', 8},
    {" L N P ulong uint uint0 uintp ", 'u', sizeof(long)},
    {" e half float16 ", 'f', 2},
    {" f single float32 ", 'f', 4},
    {" d double float float_ float64 ", 'f', 8},
    {" g longdouble longfloat float96 float128 ", 'f', 16},
    {" F csingle singlecomplex complex64 ", 'c', 8},
    {" D cdouble cfloat complex complex_ complex128 ", 'c', 16},
    {" G clongdouble clongfloat longcomplex complex192 complex256 ", 'c', 32},
    {" object object_ ", 'O', 0},
    {" str str_ unicode bytes bytes_ ", 'S', 0},
    {" datetime64 timedelta64 ", 'M', 0},
};

/* The size is 0 if the code states none. */
static void look_up_type(const char *code, npy_header *header) {
    char word[MAX_STRING + 2];
    snprintf(word, sizeof word, " %s ", code);
    for (size_t i = 0; i < sizeof type_names / sizeof *type_names; i++) {
        if (!strchr(code, ' ') && strstr(type_names[i].spellings, word)) {
            header->kind = type_names[i].kind;
            header->item_size = type_names[i].size;
            return;
        }
    }
    char *end;
    long size = strtol(code[0] ? code + 1 : code, &end, 10);
    header->kind = code[0];
    header->item_size = !*end && size > 0 && size <= MAX_ITEM_SIZE ? (int)size : 0;
}

static bool parse_type(const char *descr, const char *name, npy_header *header) {
    header->big_endian =
        descr[0] == '>' || (descr[0] != '<' && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    look_up_type(descr[0] && strchr("<>|=", descr[0]) ? descr + 1 : descr, header);
    char word[16];
    snprintf(word, sizeof word, " %c%d ", header->kind, header->item_size);
    if (header->kind && strstr(" b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16 ", word))
        return true;
    /* The header does not say which of several long double formats the bytes are in. */
    if (header->kind && strstr(" f12 f16 c24 c32 ", word))
        return FAIL("%s: holds long doubles ('%s'); save it as float64 or complex128", name, descr);
    return FAIL("%s: holds %s ('%s')", name, unsupported_contents(header->kind), descr);
}

static void reverse_axes(array_shape *shape) {
    array_shape original = *shape;
    for (int axis = 0; axis < shape->rank; axis++)
        shape->n[axis] = original.n[shape->rank - 1 - axis];
}

bool npy_parse_header(const char *text, const char *name, npy_header *header) {
    char key[MAX_STRING], descr[MAX_STRING] = "";
    bool has_descr = false, has_order = false, has_shape = false;
    const char *cursor = text;
    bool valid = accept(&cursor, "{");
    while (valid && !accept(&cursor, "}")) {
        valid = scan_string(&cursor, key) && accept(&cursor, ":");
        if (!valid)
            break;
        if (strcmp(key, "descr") == 0) {
            if (accept(&cursor, "["))
                return FAIL("%s: holds a structured array; save one of its fields", name);
            valid = has_descr = scan_string(&cursor, descr);
        } else if (strcmp(key, "fortran_order") == 0) {
            valid = has_order = scan_boolean(&cursor, &header->fortran_order);
        } else {
            valid = has_shape = strcmp(key, "shape") == 0 && scan_shape(&cursor, &header->shape);
        }
        if (valid)
            accept(&cursor, ",");
    }
    if (!valid)
        return FAIL("%s: damaged .npy header, at \"%.20s\"", name, cursor);
    if (!has_descr || !has_order || !has_shape)
        return FAIL("%s: damaged .npy header: it lacks descr, fortran_order or shape", name);
    if (shape_count(&header->shape) > GYRE_MAX_ELEMENTS)
        return FAIL("%s: too large: its shape has more than 2^40 elements", name);
    if (header->fortran_order)
        reverse_axes(&header->shape);
    return parse_type(descr, name, header);
}
