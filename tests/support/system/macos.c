/* The tests' needs that macOS meets in ways of its own. */
#include "support/system.h"

#include <mach/mach.h>

#include "support/check.h"

size_t thread_count(void) {
    thread_act_array_t threads = NULL;
    mach_msg_type_number_t count = 0;
    CHECK(task_threads(mach_task_self(), &threads, &count) == KERN_SUCCESS);
    return count;
}

bool check_without_system_calls(bool (*run)(void)) {
    (void)run;
    return false;
}
