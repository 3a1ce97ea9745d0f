/* The convolver as the interface keeps it. */
#ifndef GYRE_API_CONVOLVER_H
#define GYRE_API_CONVOLVER_H

void gy_destroy_convolver(void *convolver);

#endif
