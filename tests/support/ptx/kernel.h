/* A kernel as the parser leaves it. Every operand is a row, which holds a value for each lane of a
 * warp: registers, but also numbers, labels and the addresses of variables. */
#ifndef GYRE_TESTS_SUPPORT_PTX_KERNEL_H
#define GYRE_TESTS_SUPPORT_PTX_KERNEL_H

#include <string.h>

#include "../check.h"
#include "fault.h"

enum { LANES = 32, MAX_OPERANDS = 14, MAX_PARAMETERS = 32, NAME_BYTES = 64 };

/* The first rows. Absent operands read the sink, and unwanted results go there. */
enum { SINK_ROW, THREAD_ROW, LANE_ROW, THREADS_ROW, GROUP_ROW, GROUPS_ROW, FIRST_FREE_ROW };

/* A generic address has its space in the top byte. */
typedef enum space { GLOBAL, SHARED, LOCAL, CONSTANT, PARAMETER, GENERIC } space;
enum { SPACE_SHIFT = 56 };

typedef struct type {
    char kind; /* b, u, s and f as in PTX; p for predicates, h for f16 and g for bf16 */
    int bits;
} type;

typedef enum flow { ONWARD, BRANCH, BARRIER, WHOLE_WARP, EXIT } flow;
typedef enum rounding { TO_EVEN, TO_ZERO, DOWN, UP } rounding;

typedef struct warp warp;
typedef struct instruction instruction;
typedef void operation(warp *w, const instruction *in, uint32_t lanes);

struct instruction {
    operation *execute;
    flow flow;
    int line;
    int guard; /* a row, or 0 */
    bool guard_is_negated;
    type type, source_type;                    /* the first and the last that it names */
    int operand_count, operands[MAX_OPERANDS]; /* with vectors spelled out */
    int result_count;                          /* the rows in the first operand */

    /* Of loads and stores. */
    space space;
    int64_t offset;
    int access_bytes;
    bool is_noncoherent;

    /* Of conversions. */
    rounding rounding;
    bool rounds_to_integer, saturates;
};

struct ptx_kernel {
    char *text;
    int sm, max_threads;
    instruction *code;
    int code_count;
    uint64_t *initial_values; /* of each row */
    int row_count;
    int bytes[GENERIC]; /* of each space's variables; dynamic shared memory follows them */
    char *constants;
    struct {
        int offset, bytes;
    } parameters[MAX_PARAMETERS];
    int parameter_count;
};

/* To be freed. */
static inline void *zeroed(size_t count, size_t bytes) {
    void *memory = calloc(count ? count : 1, bytes);
    CHECK(memory);
    return memory;
}

/* Each of these completes an instruction of its own family, given the name with no types and with
 * underscores for its points, as in "mad_lo". They return whether they know it. */
bool decode_arithmetic(const char *name, instruction *in);
bool decode_conversion(const char *name, instruction *in);
bool decode_access(const char *name, instruction *in);
bool decode_mma(const char *name, instruction *in);

/* Steps over the name's next part if it is `part`. */
static inline bool take_part(const char **name, const char *part) {
    const size_t length = strlen(part);
    if (strncmp(*name, part, length) != 0 || ((*name)[length] && (*name)[length] != '_')) {
        return false;
    }
    *name += length + ((*name)[length] == '_');
    return true;
}

#endif
