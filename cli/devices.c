/* gyre devices: lists the usable devices, and why the others are not. */
#include <stdio.h>
#include <stdlib.h>

#include "arguments.h"
#include "commands.h"

static const char help[] = "Usage: gyre devices\n"
                           "List the devices that --device can name, and why others are missing.\n"
                           "\n"
                           "Examples:\n"
                           "  gyre devices\n"
                           "  GYRE_ISA=sse2 gyre devices\n";

/* Returns whether the device is usable. */
static bool print_device(const char *type_name, gyre_device device) {
    char label[32];
    snprintf(label, sizeof label, "%s:%d", type_name, device.index);
    gyre_device_info info = {.struct_size = sizeof info};
    if (gyre_get_device_info(device, &info) != GYRE_OK) {
        printf("%-9s not usable: %s\n", label, gyre_last_error());
        return false;
    }
    printf("%-9s %s: %s, %d cores, %.1f GiB, %s\n", label, info.name, info.instruction_set,
           info.cores, (double)info.memory_bytes / 0x1p30, info.has_f64 ? "f32 and f64" : "f32");
    return true;
}

int command_devices(int argc, char **argv) {
    static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
    static const command_syntax syntax = {help, "h", options, 0, NULL};
    parse_command_line(argc, argv, &syntax, NULL);

    static const char *const type_names[] = {
        [GYRE_CPU] = "cpu", [GYRE_CUDA] = "cuda", [GYRE_OPENCL] = "opencl"};
    bool any_usable = false;
    for (size_t type = 0; type < sizeof type_names / sizeof *type_names; type++) {
        int32_t count = 0;
        if (gyre_get_device_count((gyre_device_type)type, &count) != GYRE_OK)
            printf("%-9s not usable: %s\n", type_names[type], gyre_last_error());
        for (int32_t index = 0; index < count; index++)
            if (print_device(type_names[type], (gyre_device){(gyre_device_type)type, index}))
                any_usable = true;
    }
    return any_usable ? EXIT_SUCCESS : EXIT_FAILURE;
}
