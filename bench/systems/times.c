/* gyre_times: times Gyre alone, on one thread and on any system, at another program's pace.
 *
 * It prints its instruction set. Then, for each line of its input, it times one block of that case
 * and prints the least seconds for a call since the case last changed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gyre_library.h"

enum { LINE_BYTES = 1024 };

static const bench_options options = {.threads = 1, .block_seconds = 2e-3};

/* Serves the case in `line` while it is repeated. Leaves the next one there, if there is one. */
static bool serve_case(char line[LINE_BYTES]) {
    char first[LINE_BYTES];
    memcpy(first, line, LINE_BYTES);
    const bench_case subject = parse_case(line, "the input");
    const library gyre = linked_gyre();
    arrays data = create_arrays(&subject, &options);
    runner calls = plan_with(&gyre, &data, &options, options.threads);
    fill_input(&data);
    prepare_for_repeats(&data);
    double best = time_calls(&calls, 1);
    bool has_line;
    do {
        time_block(&calls, options.block_seconds, &best);
        printf("%.6e\n", best);
        fflush(stdout);
        has_line = fgets(line, LINE_BYTES, stdin);
    } while (has_line && strcmp(line, first) == 0);
    calls.destroy(calls.state);
    destroy_arrays(&data);
    return has_line;
}

int main(void) {
    gyre_device_info cpu = {.struct_size = sizeof cpu};
    require(gyre_get_device_info((gyre_device){GYRE_CPU, 0}, &cpu));
    puts(cpu.instruction_set);
    fflush(stdout);
    char line[LINE_BYTES];
    for (bool has_line = fgets(line, sizeof line, stdin); has_line;)
        has_line = serve_case(line);
    return EXIT_SUCCESS;
}
