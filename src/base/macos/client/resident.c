/* Keeps the library that this is linked into from being unloaded. */
#include <dlfcn.h>

__attribute__((constructor)) static void stay_loaded(void) {
    Dl_info own;
    if (dladdr((void *)stay_loaded, &own)) {
        (void)dlopen(own.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
    }
}
