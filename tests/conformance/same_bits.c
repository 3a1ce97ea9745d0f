/* Runs a case, then changed copies of it, and compares the digests of their rows. */
#include "same_bits.h"

#include <inttypes.h>
#include <math.h>

#include "check.h"

static verdict compare(const test_case *c, const test_case *changed, int count) {
    int64_t rows = case_batch(c);
    uint64_t *expected = allocate_zeros(2 * rows, sizeof *expected), *got = expected + rows;
    verdict result = check_values(c, expected);
    for (int i = 0; i < count && result == PASSED; i++) {
        result = check_values(&changed[i], got);
        for (int p = 0; p < changed[i].poisoned_count; p++)
            got[changed[i].poisoned[p].row] = expected[changed[i].poisoned[p].row];
        for (int64_t r = 0; r < rows && result == PASSED; r++)
            if (got[r] != expected[r])
                result = suite_fail("the bits of row %" PRId64 " changed", r);
        if (result == FAILED) {
            printf("  in this changed copy, with %d poisoned rows:\n", changed[i].poisoned_count);
            case_print(&changed[i], stdout);
        }
    }
    free(expected);
    return result;
}

static verdict check_same_bits(const test_case *c, const void *context) {
    (void)context;
    test_case changed[] = {*c, *c, *c, *c};
    changed[0].shift = 1;
    changed[0].workspace = WORKSPACE_LENT;
    changed[1].options.threads = 2;
    changed[1].run_twice = true;
    changed[2].options.threads = 3;
    changed[2].shift = 6;
    changed[2].workspace = WORKSPACE_PER_CALL;
    changed[3].options.threads = 7;
    changed[3].options.parallel_for = backwards_for;
    changed[3].at_end = true;
    return compare(c, changed, COUNT(changed));
}

void submit_same_bits(const test_case *c) {
    suite_submit(c, check_same_bits, NULL);
}

static verdict check_poisoned_rows(const test_case *c, const void *context) {
    (void)context;
    int64_t rows = case_batch(c);
    test_case changed = *c;
    changed.poisoned[changed.poisoned_count++] = (poisoned_row){0, INFINITY};
    changed.poisoned[changed.poisoned_count++] = (poisoned_row){rows / 2, 1e30};
    changed.poisoned[changed.poisoned_count++] = (poisoned_row){rows - 1, NAN};
    return compare(c, &changed, 1);
}

void submit_poisoned_rows(const test_case *c) {
    suite_submit(c, check_poisoned_rows, NULL);
}
