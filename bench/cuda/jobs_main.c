/* gyre_cuda_jobs: times jobs on the first CUDA device, beside cuFFT with kernels around it. It
 * fails if a call fails or the two differ in value, but not for a missed target. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "jobs.h"
#include "series.h"
#include "table.h"
#include "timing.h"

enum { LEAST_FRAMES = 4 };

/* Times are in seconds. One that is 0 was not reached, or belongs to values that differ. */
typedef struct job_result {
    job_sizes sizes;
    int sweeps, steps;
    double gyre, cufft;
} job_result;

/* So many frames that the input and the output together have about `bytes`. */
static job_sizes sizes_for(const gpu_job *job, int64_t bytes) {
    job_sizes sizes = job->sizes;
    int64_t frames = bytes / (int64_t)sizeof(float) / (sizes.hop + job->frame_outputs);
    sizes.frames = frames > LEAST_FRAMES ? frames : LEAST_FRAMES;
    return sizes;
}

static void measure_job(const workplace *at, void *results, size_t index) {
    const gpu_job *job = &gpu_jobs[index];
    job_result *result = (job_result *)results + index;
    pipeline line = {.at = at, .sizes = result->sizes};
    device_arrays data =
        create_device_floats(job->name, count_samples(&line.sizes),
                             line.sizes.frames * job->frame_outputs + job->other_outputs);
    gyre_plan plan = job->prepare(&line, &data);
    result->sweeps = count_sweeps(plan);
    result->steps = line.step_count;

    reset_arrays(at, &data);
    run_pipeline(&line);
    download_output(at, &data, data.expected);
    result->gyre = measure_plan(at, plan, &data, "the plan");
    if (result->gyre > 0)
        result->cufft = median_seconds(at, run_pipeline, &line);
    destroy_pipeline(&line);
    destroy_device_arrays(&data);
}

static bool has_passed(const job_result *result) {
    return result->cufft > 0;
}

static double ratio_of(const job_result *result) {
    return has_passed(result) ? result->cufft / result->gyre : NAN;
}

static void print_heading(gyre_device device) {
    print_title(device);
    printf("%-*s %10s %6s %8s %6s %8s %8s\n", LABEL_WIDTH, "job", "samples", "sweeps", "time",
           "steps", "cuFFT", "ratio");
}

static void print_job(const void *results, size_t index) {
    const job_result *result = (const job_result *)results + index;
    printf("%-*s %10" PRId64 " %6d", LABEL_WIDTH, gpu_jobs[index].name,
           count_samples(&result->sizes), result->sweeps);
    print_number(1e3 * result->gyre, 3);
    printf(" %6d", result->steps);
    print_number(1e3 * result->cufft, 3);
    print_number(ratio_of(result), 2);
    puts(has_passed(result) ? "" : "  FAILED");
}

int main(int argc, char **argv) {
    if (argc > 2)
        errx(EXIT_USAGE, "takes only the MiB of each job, which is optional");
    int64_t bytes = read_case_bytes(argv[1]);
    job_result *results = share_results(gpu_job_count, sizeof *results);
    for (size_t i = 0; i < gpu_job_count; i++)
        results[i].sizes = sizes_for(&gpu_jobs[i], bytes);
    size_t begun =
        run_series(&(series){gpu_job_count, results, print_heading, measure_job, print_job});

    spread ratios = no_spread;
    for (size_t i = 0; i < begun; i++)
        add_to_spread(&ratios, ratio_of(&results[i]));
    puts("\nTargets for an H100");
    print_target("ratio, mean of the jobs", ratios.mean, 2, false);
    print_target("ratio, slowest job", ratios.least, 2, false);
    return print_tally((size_t)ratios.terms, begun, gpu_job_count);
}
