/* Where the library finds NVRTC, and which copy it takes for a card and a driver. */
#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <unistd.h>

#include "gpu/runtime/cuda_compiler.h"
#include "problems.h"

static const char *nvrtc_11, *nvrtc_12, *nvrtc_13;

static void offer(const char *first, const char *second, const char *third) {
    char list[3 * PATH_MAX];
    snprintf(list, sizeof list, "%s:%s:%s", first, second, third);
    CHECK(setenv("GYRE_NVRTC", list, 1) == 0);
}

static bool chooses(int sm, int driver_version, const char *compiler, const char *target) {
    gy_context context = {0};
    OK(gy_nvrtc_choose(&context, sm, driver_version));
    return strstr(context.identity, compiler) && strstr(context.target, target);
}

/* Only NVRTC 11 knows sm_35. Nothing has loaded it yet. */
static void test_toolkit(const char *toolkit, const char *link) {
    char file[PATH_MAX];
    CHECK(realpath(nvrtc_11, file) && symlink(dirname(file), link) == 0);
    CHECK(unsetenv("GYRE_NVRTC") == 0 && setenv("CUDA_HOME", toolkit, 1) == 0);
    CHECK(chooses(35, 13000, "NVRTC 11.", "sm_35"));
    CHECK(unsetenv("CUDA_HOME") == 0);
}

static void test_choice(void) {
    offer(nvrtc_13, nvrtc_12, nvrtc_11);
    CHECK(chooses(90, 13000, "NVRTC 13.", "sm_90"));
    CHECK(chooses(70, 13000, "NVRTC 12.8", "sm_70"));
    /* A compilation would not show this where the loader's path has the same version. */
    CHECK(dlopen("libnvrtc-builtins.so.12.8", RTLD_NOW | RTLD_NOLOAD));
    CHECK(chooses(90, 12000, "NVRTC 12.8", "sm_90"));
    CHECK(chooses(90, 11080, "NVRTC 11.8", "sm_90"));

    offer(nvrtc_11, "no-such-file", nvrtc_12);
    CHECK(chooses(120, 12080, "NVRTC 12.8", "sm_120"));
    CHECK(chooses(121, 12090, "NVRTC 12.8", "compute_120"));
    CHECK(chooses(121, 12040, "NVRTC 11.8", "compute_90"));
}

static void test_refusals(void) {
    gy_context context = {0};
    offer(nvrtc_12, "", "");
    OK(gy_nvrtc_require(12000));
    REFUSED(gy_nvrtc_require(11080), GYRE_ERROR_NO_DEVICE, "12.8 is too new for the driver");
    REFUSED(gy_nvrtc_choose(&context, 35, 13000), GYRE_ERROR_NO_DEVICE, "too new for the card");
    REFUSED(gy_nvrtc_choose(&context, 121, 12040), GYRE_ERROR_NO_DEVICE, "PTX is too new");
    offer("no-such-file", "", "");
    REFUSED(gy_nvrtc_require(13000), GYRE_ERROR_NO_DEVICE, "NVRTC is missing");
}

/* NVRTC 11 is loaded by now, and no list or toolkit names it any more. */
static void test_loaded_copy(void) {
    CHECK(unsetenv("GYRE_NVRTC") == 0);
    CHECK(chooses(35, 13000, "NVRTC 11.", "sm_35"));
}

/* Usage: gpu_nvrtc_choice NVRTC_11.8 NVRTC_12.8 NVRTC_13 */
int main(int argc, char **argv) {
    CHECK(argc == 4);
    nvrtc_11 = argv[1];
    nvrtc_12 = argv[2];
    nvrtc_13 = argv[3];
    /* The toolkit stays to the end, as pip keeps version 12 in the same folder as 11. */
    char toolkit[] = "toolkit-XXXXXX";
    char link[PATH_MAX];
    CHECK(mkdtemp(toolkit));
    snprintf(link, sizeof link, "%s/lib64", toolkit);
    test_toolkit(toolkit, link);
    test_choice();
    test_refusals();
    test_loaded_copy();
    CHECK(remove(link) == 0 && remove(toolkit) == 0);
    return EXIT_SUCCESS;
}
