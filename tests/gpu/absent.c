/* With every GPU hidden, asking for one gives an error that names what is missing. */
#include "trial.h"

static void test_absent(gyre_device_type type, const char *runtime) {
    const gyre_options options = {.device = {type, 0}};
    int32_t count = -1;
    gyre_plan plan = 1;
    gyre_stream stream = 0;
    void *memory = NULL;
    REFUSED(gyre_get_device_count(type, &count), GYRE_ERROR_NO_DEVICE, runtime);
    REFUSED(gyre_plan_1d(&plan, GYRE_C2C, GYRE_F32, GYRE_FORWARD, 8, 1, &options),
            GYRE_ERROR_NO_DEVICE, runtime);
    REFUSED(gyre_stream_create(&stream, options.device), GYRE_ERROR_NO_DEVICE, runtime);
    REFUSED(gyre_alloc(options.device, 8, &memory), GYRE_ERROR_NO_DEVICE, runtime);
    CHECK(count == 0 && plan == 0);
}

int main(void) {
    char no_vendors[] = "vendors-XXXXXX";
    CHECK(mkdtemp(no_vendors) != NULL);
    setenv("OCL_ICD_VENDORS", no_vendors, 1);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
    test_absent(GYRE_OPENCL, "OpenCL");
    test_absent(GYRE_CUDA, "CUDA");
    run_trial(ONE_SWEEP, CPU, false);
    CHECK(remove(no_vendors) == 0);
    OK(gyre_shutdown());
    return EXIT_SUCCESS;
}
