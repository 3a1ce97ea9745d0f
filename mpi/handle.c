/* Keeps this library's registry. No call shuts the library down, so the registry's memory goes with
 * its last plan, and even a look-up takes the lock. */
#include "handle.h"

#include <inttypes.h>
#include <pthread.h>

#include "base/handle.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static gy_registry registry;
static int live_plans;

static gyre_status check_live(gyre_mpi_plan handle, const void *plan) {
    return plan ? GYRE_OK
                : FAIL(GYRE_ERROR_INVALID_HANDLE, "plan %#" PRIx64 " is not a live plan", handle);
}

gyre_status add_handle(struct distributed_plan *plan, gyre_mpi_plan *handle) {
    pthread_mutex_lock(&lock);
    const gyre_status status = gy_registry_add(&registry, GY_HANDLE_MPI_PLAN, plan, handle);
    live_plans += status == GYRE_OK;
    pthread_mutex_unlock(&lock);
    if (status == GYRE_ERROR_TOO_LARGE) {
        return FAIL(status, "%d plans exist, which is the limit", GY_MAX_HANDLES);
    }
    return status == GYRE_OK ? GYRE_OK : FAIL(status, "no memory for a plan's handle");
}

gyre_status find_plan(gyre_mpi_plan handle, struct distributed_plan **plan) {
    pthread_mutex_lock(&lock);
    *plan = gy_registry_find(&registry, GY_HANDLE_MPI_PLAN, handle);
    pthread_mutex_unlock(&lock);
    return check_live(handle, *plan);
}

gyre_status remove_handle(gyre_mpi_plan handle) {
    pthread_mutex_lock(&lock);
    const void *plan = gy_registry_remove(&registry, GY_HANDLE_MPI_PLAN, handle);
    if (plan && --live_plans == 0) {
        gy_registry_free(&registry);
    }
    pthread_mutex_unlock(&lock);
    return check_live(handle, plan);
}
