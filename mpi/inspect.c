/* Tells what a plan does. */
#include <inttypes.h>
#include <stdio.h>

#include "base/record.h"
#include "handle.h"
#include "plan.h"

gyre_status gyre_mpi_get_info(gyre_mpi_plan plan, gyre_mpi_info *info) {
    distributed_plan *found = NULL;
    TRY(find_plan(plan, &found));
    gyre_mpi_info ours = {.exchanges = found->route.count - 1,
                          .workspace_bytes = found->buffer_bytes};
    for (int i = 0; i < ours.exchanges; i++) {
        for (int round = 0; round < MAX_PIECES; round++) {
            ours.messages += found->exchanges[i][round].sides[INPUT].count;
            ours.bytes_sent += (uint64_t)found->exchanges[i][round].sides[INPUT].bytes;
        }
    }
    return gy_record_write_with(set_last_error, "info", GY_RECORD(gyre_mpi_info, workspace_bytes),
                                &ours, info);
}

static void print_piece(const distributed_plan *plan, int index, int number, FILE *text) {
    static const char *const HOME_NAMES[] = {"the input", "the output", "the buffer"};
    const int first_axis = plan->problem.first_axis;
    const piece *place = &plan->places[index].pieces[number];
    const unsigned axes = plan->route.stages[index].axes;
    const array *own = &place->arrays[index == 0 ? OUTPUT : INPUT];
    for (int axis = first_axis; axis < AXES; axis++) {
        (void)fprintf(text, "%s%" PRId64, axis > first_axis ? " x " : "", own->held.count[axis]);
    }
    (void)fprintf(text, " %s in %s%s", own->is_real ? "real" : "complex", HOME_NAMES[place->where],
                  axes ? ", transformed along" : "");
    for (int axis = first_axis; axis < AXES; axis++) {
        if (has_axis(axes, axis)) {
            (void)fprintf(text, " %d", axis - first_axis);
        }
    }
    (void)fputc('\n', text);
}

gyre_status gyre_mpi_describe(gyre_mpi_plan plan, char *text, size_t capacity, size_t *length) {
    distributed_plan *found = NULL;
    TRY(find_plan(plan, &found));
    TRY(capacity ? check_pointer("text", text) : GYRE_OK);
    char whole[320 * MAX_PIECES * MAX_STAGES];
    FILE *stream = fmemopen(whole, sizeof whole, "w");
    TRY(check_allocated(stream, "the description"));
    for (int i = 0; i < found->route.count; i++) {
        const stage *s = &found->route.stages[i];
        for (int number = 0; number < piece_count(s); number++) {
            print_piece(found, i, number, stream);
        }
        for (int round = 0; i + 1 < found->route.count && round < round_count(s); round++) {
            const traffic *sent = &found->exchanges[i][round].sides[INPUT];
            (void)fprintf(stream, "exchange: sends %" PRId64 " bytes in %d messages\n", sent->bytes,
                          sent->count);
        }
    }
    (void)fclose(stream);
    const int printed = snprintf(text, capacity, "%s", whole);
    if (length) {
        *length = (size_t)printed;
    }
    return GYRE_OK;
}
