/* Workspaces that the caller lends, to a plan or to one call. */
#include "support.h"

enum { MARGIN = 128 };

/* In place, since a long transform then cannot do without scratch. */
static void run_in_place(gyre_plan plan, const rows *data, gyre_call call) {
    memcpy(data->out, data->in, data->bytes);
    call.in = call.out = data->out;
    OK(gyre_execute_call(plan, &call));
    CHECK(take_spectrum(data));
}

static void check_only_loan_was_used(char *block, size_t offset, size_t bytes) {
    CHECK(is_dirty(block, offset) && is_dirty(block + offset + bytes, MARGIN - offset));
    CHECK(!is_dirty(block + offset, bytes));
    memset(block, 0xff, bytes + MARGIN);
}

static void test_loans(void) {
    rows data = make_rows(LONG_LENGTH, 1);
    gyre_plan plan = plan_rows(&data, NULL);
    size_t bytes = workspace_size(plan);
    CHECK(bytes > 0);
    char *block = dirty_memory(bytes + MARGIN);
    const size_t offsets[] = {0, 1, 17, 33, 49, 63};
    for (int i = 0; i < COUNT(offsets); i++) {
        OK(gyre_set_workspace(plan, block + offsets[i], bytes));
        run_in_place(plan, &data, (gyre_call){0});
        check_only_loan_was_used(block, offsets[i], bytes);
        OK(gyre_set_workspace(plan, NULL, 0));
        run_in_place(plan, &data,
                     (gyre_call){.workspace = block,
                                 .workspace_offset = offsets[i],
                                 .workspace_size = bytes});
        check_only_loan_was_used(block, offsets[i], bytes);
    }

    REFUSED(gyre_set_workspace(plan, block, bytes - 1), GYRE_ERROR_WORKSPACE, "the plan needs");
    REFUSED(gyre_set_workspace(plan, block, 0), GYRE_ERROR_WORKSPACE, "has 0 bytes");
    INVALID(gyre_set_workspace(plan, NULL, 5), "its size is 5");
    gyre_call call = {
        .in = data.in, .out = data.out, .workspace = block, .workspace_size = bytes - 1};
    REFUSED(gyre_execute_call(plan, &call), GYRE_ERROR_WORKSPACE, "the plan needs");
    CHECK(is_dirty(data.out, data.bytes));
    run_in_place(plan, &data, (gyre_call){0});
    CHECK(is_dirty(block, bytes + MARGIN));
    CHECK(workspace_size(plan_rows(&data, &(gyre_options){.placement = GYRE_OUT_OF_PLACE})) <=
          bytes);
    free(block);
    free_rows(&data);
}

static void test_busy_loan_is_not_shared(void) {
    gate stop;
    gyre_options options = gate_arm(&stop);
    rows held = make_rows(LONG_LENGTH, LONG_BATCH);
    rows passing = make_rows(LONG_LENGTH, LONG_BATCH);
    side_call call = {.plan = plan_rows(&held, &options), .data = &held};
    size_t bytes = workspace_size(call.plan);
    void *loan = dirty_memory(bytes);
    void *snapshot = dirty_memory(bytes);
    OK(gyre_set_workspace(call.plan, loan, bytes));

    side_call_start(&call);
    gate_wait_for_call(&stop);
    memcpy(snapshot, loan, bytes);
    run_in_place(call.plan, &passing, (gyre_call){0});
    CHECK(memcmp(snapshot, loan, bytes) == 0);
    gate_open(&stop);
    side_call_finish(&call);
    CHECK(!is_dirty(loan, bytes));
    free(loan);
    free(snapshot);
    free_rows(&held);
    free_rows(&passing);
}

int main(void) {
    test_loans();
    if (GY_HAS_THREADS) {
        test_busy_loan_is_not_shared();
    }
    OK(gyre_shutdown());
}
