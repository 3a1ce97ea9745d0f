/* Holds the carried plans as text. */
#include "carried.h"

#include <stdlib.h>

#include "base/fork.h"
#include "foreign.h"

static char *carried;

void carried_add(const char *plans) {
    gy_lock(GY_LOCK_WISDOM);
    char *all = foreign_merge(plans, carried);
    if (all) {
        free(carried);
        carried = all;
    }
    gy_unlock(GY_LOCK_WISDOM);
}

bool carried_with(const char *preferred, char **all) {
    gy_lock(GY_LOCK_WISDOM);
    const bool has_plans = preferred || carried;
    *all = has_plans ? foreign_merge(preferred, carried) : NULL;
    gy_unlock(GY_LOCK_WISDOM);
    return *all || !has_plans;
}
