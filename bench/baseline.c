/* Loads another build of Gyre beside the linked one. */
#include "baseline.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>

#include "gyre_library.h"
#include "symbols.h"

/* Without RTLD_DEEPBIND, its calls of its own public functions would reach the linked build. */
library load_gyre(const char *path) {
    char *whole_path = realpath(path, NULL);
    if (!whole_path)
        err(EXIT_USAGE, "cannot open %s", path);
    void *handle = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!handle)
        errx(EXIT_USAGE, "%s", dlerror());
    gyre_functions *build = resize_array(NULL, 1, sizeof *build);
    NEED_FUNCTION(build->plan_general, handle, "gyre_plan_general");
    NEED_FUNCTION(build->execute, handle, "gyre_execute");
    NEED_FUNCTION(build->execute_split, handle, "gyre_execute_split");
    NEED_FUNCTION(build->destroy, handle, "gyre_destroy");
    NEED_FUNCTION(build->last_error, handle, "gyre_last_error");
    if (build->execute == gyre_execute)
        errx(EXIT_USAGE, "%s is the linked library itself; to time it twice, name a copy", path);
    return gyre_build(whole_path, build);
}
