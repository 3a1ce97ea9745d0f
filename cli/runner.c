/* Copies a plan's input to its GPU and its output back, through arrays that later runs reuse. */
#include "runner.h"

#include "report.h"

bool device_is_present(gyre_device device) {
    gyre_device_info info = {.struct_size = sizeof info};
    return succeeded(gyre_get_device_info(device, &info), "--device");
}

static bool allocate_on_device(runner *self) {
    size_t workspace = 0;
    return succeeded(gyre_get_workspace_size(self->plan, &workspace), self->subject) &&
           fits_in_memory(self->device, self->in_bytes + self->out_bytes + workspace,
                          self->subject) &&
           succeeded(gyre_alloc(self->device, self->in_bytes, &self->device_in), self->subject) &&
           succeeded(gyre_alloc(self->device, self->out_bytes, &self->device_out), self->subject);
}

static bool copy(const runner *self, gyre_copy_kind kind, void *to, const void *from,
                 size_t bytes) {
    return succeeded(gyre_copy(self->device, kind, to, 0, from, 0, bytes, 0), self->subject);
}

bool runner_execute(runner *self, const void *in, void *out) {
    if (self->device.type == GYRE_CPU)
        return succeeded(gyre_execute(self->plan, in, out), self->subject);
    return (self->device_out || allocate_on_device(self)) &&
           copy(self, GYRE_HOST_TO_DEVICE, self->device_in, in, self->in_bytes) &&
           succeeded(gyre_execute(self->plan, self->device_in, self->device_out), self->subject) &&
           copy(self, GYRE_DEVICE_TO_HOST, out, self->device_out, self->out_bytes);
}

void runner_release(runner *self) {
    if (self->plan)
        gyre_destroy(self->plan);
    if (self->device_in)
        gyre_free(self->device, self->device_in);
    if (self->device_out)
        gyre_free(self->device, self->device_out);
    self->plan = 0;
    self->device_in = self->device_out = NULL;
}
