/* The CPU as a back end: the engine's programs, with their workspaces and streams. */
#include "plan/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "base/workspace.h"
#include "cpu/isa/select.h"
#include "cpu/jobs/job.h"
#include "cpu/measure.h"
#include "cpu/program.h"
#include "cpu/stream.h"
#include "cpu/threads.h"

typedef struct cpu_plan {
    gy_program *program; /* or else a job */
    gy_cpu_job *job;
    size_t scratch_bytes[2]; /* out of place, in place */
    gy_workspaces workspaces;
    gy_backlog backlog;
} cpu_plan;

/* An offset that has wrapped around steps back. */
static void *address_of(gy_buffer buffer) {
    return buffer.memory ? (char *)buffer.memory + (ptrdiff_t)buffer.offset : NULL;
}

static void *align_up(void *memory) {
    return address_of((gy_buffer){memory, (0 - (uintptr_t)memory) % GY_ALIGNMENT});
}

/* ---- The device and its memory ---- */

static gyre_status device_count(int32_t *count) {
    *count = 1;
    return GYRE_OK;
}

static gyre_status device_info(int32_t device, gyre_device_info *info) {
    (void)device;
    const char *instruction_set = "";
    GY_TRY(gy_cpu_instruction_set(&instruction_set));
    (void)snprintf(info->instruction_set, sizeof info->instruction_set, "%s", instruction_set);
    gy_print_processor(&(gy_text){.data = info->name, .capacity = sizeof info->name});
    info->memory_bytes = gy_memory_bytes();
    info->cores = gy_core_count();
    info->has_f64 = 1;
    return GYRE_OK;
}

static gyre_status alloc(int32_t device, size_t bytes, void **memory) {
    (void)device;
    *memory = gy_alloc(bytes);
    return *memory ? GYRE_OK : gy_out_of_memory("an array", bytes);
}

static gyre_status release(int32_t device, void *memory) {
    (void)device;
    gy_free(memory);
    return GYRE_OK;
}

static gyre_status run_copy(const gy_queued *queued) {
    gy_buffer to = queued->call.arrays[GY_OUT];
    gy_buffer from = queued->call.arrays[GY_IN];
    memmove((char *)to.memory + to.offset, (char *)from.memory + from.offset, queued->bytes);
    return GYRE_OK;
}

static gyre_status copy(int32_t device, gyre_copy_kind kind, gy_buffer to, gy_buffer from,
                        size_t bytes, void *stream) {
    (void)device;
    (void)kind;
    gy_queued queued = {.run = run_copy,
                        .call = {.arrays = {[GY_IN] = from, [GY_OUT] = to}, .stream = stream},
                        .bytes = bytes};
    if (!stream) {
        return run_copy(&queued);
    }
    gy_cpu_stream_submit(&queued);
    return GYRE_OK;
}

/* ---- Plans ---- */

static void free_plan(cpu_plan *plan) {
    gy_program_destroy(plan->program);
    gy_cpu_job_destroy(plan->job);
    gy_free(plan);
}

/* Takes over a program or a job. */
static gyre_status wrap(gy_program *program, gy_cpu_job *job, gyre_placement placement,
                        void **plan) {
    cpu_plan *fresh = gy_alloc(sizeof *fresh);
    if (!fresh) {
        gy_program_destroy(program);
        gy_cpu_job_destroy(job);
        return gy_out_of_memory("a plan", sizeof *fresh);
    }
    memset(fresh, 0, sizeof *fresh);
    fresh->program = program;
    fresh->job = job;
    size_t *bytes = fresh->scratch_bytes;
    for (int in_place = 0; in_place < 2; in_place++) {
        if (gy_placement_allows(placement, in_place)) {
            bytes[in_place] =
                job ? gy_cpu_job_workspace(job, in_place) : gy_program_workspace(program, in_place);
        }
    }
    const gyre_status status = gy_workspaces_init(&fresh->workspaces, bytes[bytes[1] > bytes[0]]);
    if (status != GYRE_OK) {
        free_plan(fresh);
        return status;
    }
    gy_backlog_init(&fresh->backlog);
    *plan = fresh;
    return GYRE_OK;
}

static gyre_status plan_create(const gy_problem *problem, const gyre_options *options,
                               gy_host_transform host_transform, void **plan) {
    (void)host_transform; /* it is this back end's own */
    gy_program *program = NULL;
    GY_TRY(options->effort == GYRE_EFFORT_MEASURE
               ? gy_program_measure(problem, options, &program)
               : gy_program_create(problem, options, NULL, &program));
    return wrap(program, NULL, options->placement, plan);
}

static gyre_status job_create(const gy_job *job, const gyre_options *options,
                              gy_host_transform host_transform, void **plan) {
    (void)host_transform;
    gy_cpu_job *made = NULL;
    GY_TRY(gy_cpu_job_create(job, options, &made));
    return wrap(NULL, made, options->placement, plan);
}

static void plan_destroy(void *plan) {
    cpu_plan *self = plan;
    gy_backlog_destroy(&self->backlog);
    gy_workspaces_free(&self->workspaces);
    free_plan(self);
}

static void describe(const void *plan, gy_text *text) {
    const cpu_plan *self = plan;
    if (self->job) {
        gy_cpu_job_describe(self->job, text);
    } else {
        gy_program_describe(self->program, text);
    }
}

static size_t table_bytes(const void *plan) {
    const cpu_plan *self = plan;
    return self->job ? gy_cpu_job_table_bytes(self->job) : gy_program_table_bytes(self->program);
}

static size_t held_bytes(const void *plan) {
    const cpu_plan *self = plan;
    return sizeof *self + gy_workspaces_bytes(&self->workspaces);
}

static size_t workspace_size(const void *plan, bool in_place) {
    size_t bytes = ((const cpu_plan *)plan)->scratch_bytes[in_place];
    return bytes ? bytes + GY_ALIGNMENT - 1 : 0;
}

static void set_workspace(void *plan, void *memory) {
    cpu_plan *self = plan;
    gy_backlog_wait(&self->backlog);
    gy_workspaces_lend(&self->workspaces, align_up(memory));
}

/* ---- Execution ---- */

/* Kept apart, so that a call which needs no workspace saves no registers. */
__attribute__((noinline)) static gyre_status run_in_workspace(cpu_plan *plan, bool in_place,
                                                              void *const arrays[GY_ARRAY_COUNT]) {
    gy_workspace *workspace = NULL;
    GY_TRY(gy_workspace_claim(&plan->workspaces, plan->scratch_bytes[in_place], &workspace));
    gy_program_run(plan->program, in_place, arrays, workspace->memory);
    gy_workspace_release(workspace);
    return GYRE_OK;
}

static gyre_status run_direct(void *plan, bool in_place, void *const arrays[GY_ARRAY_COUNT]) {
    cpu_plan *self = plan;
    if (self->scratch_bytes[in_place] > 0) {
        return run_in_workspace(self, in_place, arrays);
    }
    gy_program_run(self->program, in_place, arrays, NULL);
    return GYRE_OK;
}

static gy_entry find_entry(const void *plan, bool in_place, const void **arguments) {
    return gy_program_entry(((const cpu_plan *)plan)->program, in_place, arguments);
}

static gyre_status run_job(cpu_plan *plan, const gy_call *call, void *const *arrays) {
    const size_t bytes = plan->scratch_bytes[call->in_place];
    gy_workspace *claimed = NULL;
    if (bytes > 0 && !call->workspace.memory) {
        GY_TRY(gy_workspace_claim(&plan->workspaces, bytes, &claimed));
    }
    void *const factors[] = {address_of(call->factors[0]), address_of(call->factors[1])};
    gy_cpu_job_run(plan->job, call->in_place, arrays, factors,
                   claimed ? claimed->memory : align_up(address_of(call->workspace)));
    if (claimed) {
        gy_workspace_release(claimed);
    }
    return GYRE_OK;
}

static gyre_status run_call(cpu_plan *plan, const gy_call *call) {
    void *arrays[GY_ARRAY_COUNT];
    for (int i = 0; i < GY_ARRAY_COUNT; i++) {
        arrays[i] = address_of(call->arrays[i]);
    }
    if (plan->job) {
        return run_job(plan, call, arrays);
    }
    if (!call->workspace.memory || plan->scratch_bytes[call->in_place] == 0) {
        return run_direct(plan, call->in_place, arrays);
    }
    gy_program_run(plan->program, call->in_place, arrays, align_up(address_of(call->workspace)));
    return GYRE_OK;
}

/* It claims its workspace only when it runs, so that one serves all the work of a stream. */
static gyre_status run_queued_call(const gy_queued *queued) {
    return run_call(queued->plan, &queued->call);
}

static gyre_status execute(void *plan, const gy_call *call) {
    cpu_plan *self = plan;
    if (!call->stream) {
        return run_call(self, call);
    }
    gy_cpu_stream_submit(&(gy_queued){
        .run = run_queued_call, .call = *call, .plan = self, .backlog = &self->backlog});
    return GYRE_OK;
}

static gyre_status plan_synchronize(void *plan) {
    return gy_backlog_synchronize(&((cpu_plan *)plan)->backlog);
}

static bool plan_is_idle(const void *plan) {
    return gy_backlog_is_empty(&((const cpu_plan *)plan)->backlog);
}

static gyre_status stream_wrap(int32_t device, void *native, void **stream) {
    (void)device;
    (void)stream;
    return gy_fail(GYRE_ERROR_UNSUPPORTED,
                   "native is %p, but the CPU has no native streams: use gyre_stream_create",
                   native);
}

const gy_backend gy_cpu_backend = {
    .name = "cpu",
    .has_addresses = true,
    .survives_fork = true,
    .device_count = device_count,
    .device_info = device_info,
    .alloc = alloc,
    .release = release,
    .copy = copy,
    .plan_create = plan_create,
    .job_create = job_create,
    .plan_destroy = plan_destroy,
    .describe = describe,
    .table_bytes = table_bytes,
    .held_bytes = held_bytes,
    .workspace_size = workspace_size,
    .set_workspace = set_workspace,
    .execute = execute,
    .run_direct = run_direct,
    .find_entry = find_entry,
    .plan_synchronize = plan_synchronize,
    .plan_is_idle = plan_is_idle,
    .stream_create = gy_cpu_stream_create,
    .stream_wrap = stream_wrap,
    .stream_synchronize = gy_cpu_stream_synchronize,
    .stream_destroy = gy_cpu_stream_destroy,
    .shutdown = gy_threads_shutdown,
};
