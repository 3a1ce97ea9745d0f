/* Runs plans on arrays in host memory, whatever their device. A function that returns false has
 * reported why. */
#ifndef GYRE_CLI_RUNNER_H
#define GYRE_CLI_RUNNER_H

#include <stdbool.h>

#include "gyre.h"

typedef struct runner {
    gyre_plan plan; /* or 0; the runner owns it */
    gyre_device device;
    const char *subject; /* of messages */
    size_t in_bytes, out_bytes;
    void *device_in, *device_out; /* on a GPU, from the first run on */
} runner;

/* Refuses a --device that is absent, before any input is read. */
bool device_is_present(gyre_device device);

bool runner_execute(runner *self, const void *in, void *out);

/* Frees the plan and the device's arrays, after which the runner can take another plan. */
void runner_release(runner *self);

#endif
