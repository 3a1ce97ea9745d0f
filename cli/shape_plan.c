/* Plans a packed batch of transforms from command-line options. */
#include "shape_plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_system.h"
#include "commands.h"
#include "files.h"
#include "report.h"

/* From GYRE_R2R on, these follow gyre_r2r_kind. */
static const char kinds[] = "c2c|r2c|c2r|dct1|dct2|dct3|dct4|dst1|dst2|dst3|dst4|r2hc|hc2r|dht";

static bool set_option(void *settings, int key, const char *value) {
    shape_plan *plan = settings;
    gyre_problem *problem = &plan->transform.problem;
    int choice;
    switch (key) {
    case 'k':
        if (!parse_choice("--kind", value, kinds, &choice))
            return false;
        problem->kind = choice < GYRE_R2R ? (gyre_kind)choice : GYRE_R2R;
        plan->r2r_kind = (gyre_r2r_kind)(choice < GYRE_R2R ? 0 : GYRE_DCT1 + choice - GYRE_R2R);
        return true;
    case 'p':
        if (!parse_choice("--precision", value, "f32|f64", &choice))
            return false;
        problem->precision = (gyre_precision)choice;
        return true;
    case 'i':
        problem->direction = GYRE_INVERSE;
        return true;
    case 'b':
        return parse_integer("--batch", value, 1, GYRE_MAX_ELEMENTS, &plan->batch);
    case 'c':
        plan->columns = true;
        return true;
    case 'w':
        plan->wisdom = value;
        plan->options.effort = GYRE_EFFORT_MEASURE;
        return true;
    case 'm':
        plan->options.effort = GYRE_EFFORT_MEASURE;
        return true;
    case KEY_FORCE:
        plan->force = true;
        return true;
    default:
        return set_library_option(&plan->options, key, value);
    }
}

/* As in 65,536, which is also a shape of two dimensions. */
static bool looks_like_thousands(const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if (text[i] == 'x' || (text[i] == ',') != ((length - i) % 4 == 0))
            return false;
    return length > 4;
}

void shape_plan_parse(shape_plan *plan, int argc, char **argv, const char *help) {
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"kind", required_argument, NULL, 'k'},
        {"precision", required_argument, NULL, 'p'},
        {"inverse", no_argument, NULL, 'i'},
        {"batch", required_argument, NULL, 'b'},
        {"columns", no_argument, NULL, 'c'},
        {"measure", no_argument, NULL, 'm'},
        {"wisdom", required_argument, NULL, 'w'},
        {"force", no_argument, NULL, KEY_FORCE},
        {"threads", required_argument, NULL, KEY_THREADS},
        {"device", required_argument, NULL, KEY_DEVICE},
        {"algorithm", required_argument, NULL, KEY_ALGORITHM},
        {0},
    };
    command_syntax syntax = {help, "hk:p:ib:cmw:t:d:", options, 1, set_option};
    *plan = (shape_plan){
        .batch = 1,
        .options = {.struct_size = sizeof plan->options, .placement = GYRE_OUT_OF_PLACE}};
    plan->name = parse_command_line(argc, argv, &syntax, plan)[0];
    if (!parse_integers("shape", plan->name, 1, GYRE_MAX_LENGTH, plan->lengths.n,
                        &plan->lengths.rank))
        exit(EXIT_USAGE);
    if (plan->lengths.rank > GYRE_MAX_RANK) {
        report("shape: '%s' has more than %d dimensions", plan->name, GYRE_MAX_RANK);
        exit(EXIT_USAGE);
    }
    if (looks_like_thousands(plan->name))
        report("shape: warning: '%s' is taken as %d lengths; for one, leave out the commas",
               plan->name, plan->lengths.rank);
}

static bool import_wisdom(const shape_plan *plan) {
    if (!gy_examine_file(plan->wisdom, &(gy_file_facts){0}))
        return true;
    gyre_status status = gyre_wisdom_import_file(plan->wisdom);
    if (status == GYRE_ERROR_WISDOM || status == GYRE_ERROR_TOO_LARGE)
        return plan->force || FAIL("--wisdom: %s; --force replaces it", gyre_last_error());
    return succeeded(status, "--wisdom");
}

static bool export_wisdom(const shape_plan *plan) {
    static const file_format format = {.name = "a wisdom file", .extension = "txt"};
    if (!succeeded(gyre_wisdom_export_file(plan->wisdom), "--wisdom"))
        return false;
    warn_of_wrong_extension(plan->wisdom, &format);
    return true;
}

bool shape_plan_create(shape_plan *plan) {
    packed_transform *transform = &plan->transform;
    int rank = plan->lengths.rank;
    int64_t axes[GYRE_MAX_RANK];
    transform->in.rank = rank + 1;
    transform->in.n[plan->columns ? rank : 0] = plan->batch;
    for (int i = 0; i < rank; i++) {
        int64_t n = plan->lengths.n[i];
        bool halved = transform->problem.kind == GYRE_C2R && i == rank - 1;
        axes[i] = plan->columns ? i : i + 1;
        transform->in.n[axes[i]] = halved ? n / 2 + 1 : n;
        transform->problem.r2r_kinds[i] = plan->r2r_kind;
    }
    return packed_transform_init(transform, rank, axes, plan->lengths.n, plan->name) &&
           (!plan->wisdom || import_wisdom(plan)) &&
           succeeded(gyre_plan_general(&plan->handle, &transform->problem, &plan->options),
                     plan->name) &&
           (!plan->wisdom || export_wisdom(plan));
}

bool shape_plan_print(const shape_plan *plan) {
    size_t length, tables, workspace;
    if (!succeeded(gyre_describe(plan->handle, NULL, 0, &length), plan->name) ||
        !succeeded(gyre_get_plan_size(plan->handle, &tables), plan->name) ||
        !succeeded(gyre_get_workspace_size(plan->handle, &workspace), plan->name))
        return false;
    char *text = malloc(length + 1);
    if (!text)
        return FAIL("%s: out of memory", plan->name);
    bool described = succeeded(gyre_describe(plan->handle, text, length + 1, NULL), plan->name);
    if (described)
        printf("%s%smemory: %zu bytes of tables, %zu of workspace\n", text,
               length > 0 && text[length - 1] == '\n' ? "" : "\n", tables, workspace);
    free(text);
    return described;
}
