/* Streams behind their handles. */
#ifndef GYRE_API_STREAM_H
#define GYRE_API_STREAM_H

#include "gyre.h"

/* Gives the back end's stream, after checking that it is on the device; NULL for a handle of 0. */
gyre_status gy_stream_resolve(gyre_stream handle, gyre_device device, void **queue);

/* Waits for the work of a stream whose handle has been removed, and frees it. */
void gy_stream_destroy(void *stream);

#endif
