/* gyre plan: prints the steps that the planner chooses for a shape. */
#include <stdlib.h>

#include "commands.h"
#include "shape_plan.h"

static const char help[] = "Usage: gyre plan [OPTION]... SHAPE\n"
                           "Print the steps chosen for a transform.\n" SHAPE_PLAN_HELP "\n"
                           "Examples:\n"
                           "  gyre plan 4096\n"
                           "  gyre plan 1009 --algorithm rader\n"
                           "  gyre plan 1080x1920 --kind r2c --precision f64\n";

int command_plan(int argc, char **argv) {
    shape_plan plan;
    shape_plan_parse(&plan, argc, argv, help);
    if (!shape_plan_create(&plan))
        return EXIT_FAILURE;
    bool printed = shape_plan_print(&plan);
    gyre_destroy(plan.handle);
    return printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
