/* A plan for a shape given on the command line, as `gyre plan` and `gyre bench` take it. */
#ifndef GYRE_CLI_SHAPE_PLAN_H
#define GYRE_CLI_SHAPE_PLAN_H

#include "arguments.h"
#include "shape.h"

#define SHAPE_PLAN_HELP                                                                            \
    "SHAPE is a length, or lengths joined by x. The transform is out of place.\n"                  \
    "\n"                                                                                           \
    "  -k, --kind KIND       c2c (default), r2c, c2r, dct1 to dct4, dst1 to dst4,\n"               \
    "                        r2hc, hc2r or dht\n"                                                  \
    "  -p, --precision P     f32 (default) or f64\n"                                               \
    "  -i, --inverse         the inverse direction\n"                                              \
    "  -b, --batch N         the number of transforms (default 1)\n"                               \
    "  -c, --columns         the batch is the innermost axis, not the "                            \
    "outermost\n"                                                                                  \
    "  -m, --measure         time the best few candidates\n"                                       \
    "  -w, --wisdom FILE     the same, but reuse the choices in FILE and add to them\n"            \
    "      --force           replace FILE if it is not wisdom\n" LIBRARY_OPTIONS_HELP

typedef struct shape_plan {
    const char *name; /* the shape as typed */
    array_shape lengths;
    gyre_r2r_kind r2r_kind; /* of every dimension, or 0 */
    int64_t batch;
    bool columns;
    const char *wisdom; /* a file, or NULL */
    bool force;
    gyre_options options;
    packed_transform transform;
    gyre_plan handle;
} shape_plan;

/* Exits after the help or a wrong command line. */
void shape_plan_parse(shape_plan *plan, int argc, char **argv, const char *help);

/* Makes `transform` and `handle`, or reports why it cannot. */
bool shape_plan_create(shape_plan *plan);

/* Prints the library's description and the memory that the plan needs. */
bool shape_plan_print(const shape_plan *plan);

#endif
