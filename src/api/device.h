/* Finds the back end of a device. */
#ifndef GYRE_API_DEVICE_H
#define GYRE_API_DEVICE_H

#include "plan/backend.h"

/* Fails unless the device is present. */
gyre_status gy_device_check(gyre_device device);

/* For a device that has been checked. */
const gy_backend *gy_device_backend(gyre_device device);

/* GYRE_ERROR_MISMATCH unless two things, named for the message, are on one device. */
gyre_status gy_check_same_device(const char *name, gyre_device device, const char *other_name,
                                 gyre_device other);

void gy_devices_shutdown(void);

#endif
