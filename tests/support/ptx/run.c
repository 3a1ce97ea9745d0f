/* Runs a launch. Of a warp's lanes, those at the earliest instruction go first, which joins them
 * again after a branch. */
#include <fenv.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>

#include "machine.h"

static const uint32_t ALL_LANES = UINT32_MAX;
static const double GOLDEN_RATIO = 1.618033988749895;

/* INT_MAX if there is no lane. */
static int earliest(const warp *w, uint32_t lanes) {
    int at = INT_MAX;
    FOR_EACH_LANE(lanes) {
        at = w->next[lane] < at ? w->next[lane] : at;
    }
    return at;
}

static uint32_t lanes_at(const warp *w, uint32_t lanes, int at) {
    uint32_t found = 0;
    FOR_EACH_LANE(lanes) {
        found |= (uint32_t)(w->next[lane] == at) << lane;
    }
    return found;
}

static void send(warp *w, uint32_t lanes, int to) {
    FOR_EACH_LANE(lanes) {
        w->next[lane] = to;
    }
}

static uint32_t passing_guard(const warp *w, const instruction *in, uint32_t lanes) {
    if (!in->guard) {
        return lanes;
    }
    uint32_t holds = 0;
    FOR_EACH_LANE(lanes) {
        holds |= (uint32_t)(w->rows[in->guard][lane] & 1) << lane;
    }
    return in->guard_is_negated ? lanes & ~holds : holds;
}

/* Lanes that wait stay at their instruction. */
static void change_flow(warp *w, int at, uint32_t lanes) {
    const ptx_kernel *kernel = w->machine->kernel;
    const instruction *in = &kernel->code[at];
    send(w, lanes, in->flow == BRANCH ? (int)kernel->initial_values[in->operands[0]] : at);
    w->exited |= in->flow == EXIT ? lanes : 0;
    w->at_barrier |= in->flow == BARRIER ? lanes : 0;
    w->awaiting_warp |= in->flow == WHOLE_WARP ? lanes : 0;
    if (in->flow == WHOLE_WARP && lanes_at(w, w->awaiting_warp, at) == ALL_LANES) {
        in->execute(w, in, ALL_LANES);
        w->awaiting_warp = 0;
        send(w, ALL_LANES, at + 1);
    }
}

/* Runs lanes from `at` until they meet others at `stop`, or through a change of flow. */
static void run_lanes(warp *w, uint32_t lanes, int at, int stop) {
    const instruction *code = w->machine->kernel->code;
    ptx_counts *counts = w->machine->launch->counts;
    const int start = at;
    for (; at < stop && code[at].flow == ONWARD; at++) {
        code[at].execute(w, &code[at], passing_guard(w, &code[at], lanes));
    }
    send(w, lanes, at + (at < stop));
    if (at < stop) {
        change_flow(w, at, passing_guard(w, &code[at], lanes));
    }
    if (counts) {
        counts->instructions += (int64_t)(at - start + (at < stop)) * __builtin_popcount(lanes);
    }
}

static void run_to_barrier(warp *w) {
    machine *m = w->machine;
    uint32_t ready;
    while ((ready = w->present & ~(w->exited | w->at_barrier | w->awaiting_warp)) != 0) {
        const int at = earliest(w, ready);
        const uint32_t lanes = lanes_at(w, ready, at);
        run_lanes(w, lanes, at, earliest(w, ready & ~lanes));
    }
    if (w->awaiting_warp) {
        fail_at(&m->out, m->kernel->code[earliest(w, w->awaiting_warp)].line,
                "not all of a warp's 32 lanes reach this, in group %" PRId64, m->group);
    }
}

/* Returns false if all threads have exited instead. CUDA would excuse an exited thread from a
 * barrier, but the kernels are also OpenCL's, which does not. */
static bool pass_barrier(machine *m) {
    int at = INT_MAX;
    for (int i = 0; i < m->warp_count && at == INT_MAX; i++) {
        at = earliest(&m->warps[i], m->warps[i].at_barrier);
    }
    for (warp *w = m->warps; w < m->warps + m->warp_count && at != INT_MAX; w++) {
        const uint32_t missing = w->present & ~lanes_at(w, w->at_barrier, at);
        if (missing) {
            fail_at(&m->out, m->kernel->code[at].line,
                    "thread %d of group %" PRId64 " does not reach this barrier",
                    w->first_thread + __builtin_ctz(missing), m->group);
        }
        w->at_barrier = 0;
        send(w, w->present, at + 1);
    }
    return at != INT_MAX;
}

static void run_group(machine *m) {
    for (warp *w = m->warps; w < m->warps + m->warp_count; w++) {
        w->exited = 0;
        for (int lane = 0; lane < LANES; lane++) {
            w->next[lane] = 0;
            w->rows[GROUP_ROW][lane] = (uint64_t)m->group;
        }
    }
    m->first_epoch = m->epoch + 1;
    do {
        m->epoch++;
        for (int i = 0; i < m->warp_count; i++) {
            run_to_barrier(&m->warps[i]);
        }
    } while (pass_barrier(m));
}

static bool run_groups(machine *m) {
    if (setjmp(m->out.jump)) {
        return false;
    }
    const ptx_launch *launch = m->launch;
    const int64_t parts =
        launch->sample && launch->sample < launch->groups ? launch->sample : launch->groups;
    for (int64_t i = 0; i < parts; i++) {
        /* One group from each part of the grid, at places that follow no power of two. */
        const int64_t first = i * launch->groups / parts, end = (i + 1) * launch->groups / parts;
        m->group =
            first + (int64_t)(fmod((double)(i + 1) * GOLDEN_RATIO, 1) * (double)(end - first));
        run_group(m);
        if (launch->counts) {
            launch->counts->groups++;
        }
    }
    return true;
}

static void start_warp(machine *m, warp *w, int first_thread) {
    const ptx_kernel *kernel = m->kernel;
    *w = (warp){.machine = m,
                .first_thread = first_thread,
                .rows = zeroed((size_t)kernel->row_count, sizeof *w->rows)};
    for (int row = FIRST_FREE_ROW; row < kernel->row_count; row++) {
        for (int lane = 0; lane < LANES; lane++) {
            w->rows[row][lane] = kernel->initial_values[row];
        }
    }
    for (int lane = 0; lane < LANES; lane++) {
        w->present |= (uint32_t)(first_thread + lane < m->launch->threads) << lane;
        w->rows[THREAD_ROW][lane] = (uint64_t)first_thread + (uint64_t)lane;
        w->rows[LANE_ROW][lane] = (uint64_t)lane;
        w->rows[THREADS_ROW][lane] = (uint64_t)m->launch->threads;
        w->rows[GROUPS_ROW][lane] = (uint64_t)m->launch->groups;
    }
}

static void start_machine(machine *m) {
    const ptx_kernel *kernel = m->kernel;
    const ptx_launch *launch = m->launch;
    m->parameters = zeroed((size_t)kernel->bytes[PARAMETER], 1);
    for (int i = 0; i < kernel->parameter_count; i++) {
        memcpy(m->parameters + kernel->parameters[i].offset, launch->arguments[i],
               (size_t)kernel->parameters[i].bytes);
    }
    m->shared_bytes = (size_t)kernel->bytes[SHARED] + (size_t)launch->shared_bytes;
    m->shared = zeroed(m->shared_bytes, 1);
    m->local = zeroed((size_t)launch->threads * (size_t)kernel->bytes[LOCAL], 1);
    m->warp_count = (launch->threads + LANES - 1) / LANES;
    m->warps = zeroed((size_t)m->warp_count, sizeof *m->warps);
    for (int i = 0; i < m->warp_count; i++) {
        start_warp(m, &m->warps[i], i * LANES);
    }
    start_histories(m);
}

static void free_machine(machine *m) {
    free_histories(m);
    for (int i = 0; i < m->warp_count; i++) {
        free(m->warps[i].rows);
    }
    free(m->warps);
    free(m->local);
    free(m->shared);
    free(m->parameters);
}

bool ptx_run(const ptx_kernel *kernel, const ptx_launch *launch, ptx_fault *fault) {
    CHECK(launch->threads >= 1 && launch->threads <= kernel->max_threads);
    machine m = {.kernel = kernel, .launch = launch, .out = {.text = kernel->text, .fault = fault}};
    start_machine(&m);
    /* A GPU knows nothing of its host's rounding mode. */
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    const bool finished = run_groups(&m);
    fesetenv(&callers);
    free_machine(&m);
    return finished;
}
