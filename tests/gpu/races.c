/* Runs a sample of the kernels under Oclgrind, which sees the races and stray accesses that PoCL
 * hides. Oclgrind never fails a process, so its reports are the verdict. */
#include <CL/cl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "trial.h"

/* The test runs with 16 KiB of shared memory, where 4096, 3000 and 521 take several sweeps. */
static const struct {
    const char *problem;
    bool in_place;
} sample[] = {{"c2c f32 16 5 rows", true},
              {"c2c f32 1024 3 rows", true},
              {"c2c f64 360 3 rows", false},
              {"c2c f32 64 19 cols", true},
              {"r2c f32 256 5 rows", true},
              {"c2r f64 100 5 rows", true},
              {"r2c f32 45 3 cols", true},
              {"c2c f32 16x24 3 rows", true},
              {"r2c f32 12x16 2 rows", true},
              {"c2r f32 12x16 2 rows", false},
              {"c2c f32 4096 1 rows", true},
              {"r2c f64 3000 1 rows", false},
              {"c2c f32 211 3 rows bluestein", true},
              {"c2c f64 521 1 rows bluestein", true},
              {"c2c f32 97 3 rows rader", true},
              {"c2c f32 47 2 rows matrix", true},
              {"c2c f64 96 1 rows matrix", false},
              {"dct1 f32 18 3 rows rader", true},
              {"dct2 f32 8x12 3 rows", true},
              {"dct3 f64 45 5 cols", true},
              {"dct4 f32 8 19 cols", true},
              {"dst1 f32 63 2 rows", true},
              {"dst2 f64 3000 1 rows", true},
              {"dst3 f32 6 3 rows", true},
              {"dst4 f32 23 3 rows", true},
              {"r2hc f32 10 3 cols", false},
              {"hc2r f32 10 3 rows", false},
              {"dht f32 9 3 rows", true},
              {"copy f32 50 37 cols", false}};

static void check_platform(void) {
    cl_platform_id platform = NULL;
    cl_uint count = 0;
    char name[64] = "";
    CHECK(clGetPlatformIDs(1, &platform, &count) == CL_SUCCESS && count == 1);
    CHECK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL) == CL_SUCCESS);
    CHECK(strcmp(name, "Oclgrind") == 0);
}

static void run_sample(void) {
    check_platform();
    for (int i = 0; i < COUNT(sample); i++) {
        printf("%s\n", sample[i].problem);
        run_trial(sample[i].problem, (gyre_device){GYRE_OPENCL, 0}, sample[i].in_place);
    }
    OK(gyre_shutdown());
}

/* Shows that a race would be reported. */
static void run_racing_kernel(void) {
    const char *source = "__kernel void race(__global int *x) { *x = get_local_id(0); }";
    const size_t threads = 2;
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    CHECK(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS);
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL) == CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, "race", NULL);
    cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_int), NULL, NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory) == CL_SUCCESS);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &threads, &threads, 0, NULL, NULL) ==
          CL_SUCCESS);
    CHECK(clFinish(queue) == CL_SUCCESS);
}

static char **command;

static void run_command(void) {
    CHECK(execv(command[0], command) == 0);
}

static FILE *reports;
static void (*watched)(void);

static void run_watched(void) {
    CHECK(dup2(fileno(reports), STDERR_FILENO) >= 0);
    watched();
}

/* Runs a function in a child, and prints and returns the start of its stderr. */
static const char *reports_on(void (*body)(void)) {
    static char text[16384];
    reports = tmpfile();
    CHECK(reports != NULL);
    watched = body;
    int status = -1;
    CHECK(waitpid(start_child(run_watched), &status, 0) > 0);
    rewind(reports);
    text[fread(text, 1, sizeof text - 1, reports)] = '\0';
    fclose(reports);
    fputs(text, stdout);
    CHECK(status == 0);
    return text;
}

/* Usage: gpu_races [COMMAND...], which then runs in place of the sample. */
int main(int argc, char **argv) {
    command = argv + 1;
    setvbuf(stdout, NULL, _IONBF, 0);
    setenv("OCLGRIND_DATA_RACES", "1", 1);
    unsetenv("OCLGRIND_LOG");
    puts("A race made on purpose:");
    CHECK(strstr(reports_on(run_racing_kernel), "data race") != NULL);
    puts("The library's kernels:");
    CHECK(*reports_on(argc > 1 ? run_command : run_sample) == '\0');
    return EXIT_SUCCESS;
}
