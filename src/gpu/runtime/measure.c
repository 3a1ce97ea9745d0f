/* Where there are tensor cores, times the matrix engine against the usual plan. */
#include "gpu/runtime/measure.h"

#include <string.h>

#include "base/error.h"
#include "plan/trial.h"
#include "plan/wisdom.h"

static const char USUAL[] = "choices";
static const char MATRIX[] = "choices matrix";

typedef struct trial {
    gy_executable *candidates[2];
    gy_call call;
    gyre_status status;
} trial;

static void run_candidate(void *argument, int candidate, int64_t runs) {
    trial *t = argument;
    const gy_context *context = t->candidates[candidate]->context;
    for (int64_t i = 0; i < runs && t->status == GYRE_OK; i++) {
        t->status = gy_executable_launch(t->candidates[candidate], &t->call, context->queue);
    }
    const gyre_status finished = context->driver->finish(context->queue);
    t->status = t->status == GYRE_OK ? finished : t->status;
}

/* The arrays stay as they come: a GPU's speed does not depend on its numbers. */
static gyre_status contest(trial *t, const gy_trial_layout *layout, bool *second_wins) {
    const gy_context *context = t->candidates[0]->context;
    const size_t sizes[2] = {t->candidates[0]->trackers.workspace_bytes,
                             t->candidates[1]->trackers.workspace_bytes};
    void *memory = NULL;
    GY_TRY(context->driver->alloc(context, layout->bytes + sizes[sizes[1] > sizes[0]], &memory));
    for (int i = 0; i < GY_ARRAY_COUNT; i++) {
        t->call.arrays[i] = (gy_buffer){.memory = memory, .offset = layout->offsets[i]};
    }
    t->call.workspace = (gy_buffer){.memory = memory, .offset = layout->bytes};
    *second_wins = gy_second_is_faster(run_candidate, t);
    (void)context->driver->release(memory);
    return t->status;
}

/* Replaces the usual plan if the matrix engine is faster. */
static gyre_status try_matrix(const gy_gpu_request *matrix, gy_executable **executable,
                              bool *wins) {
    trial t = {.candidates = {*executable},
               .call.in_place = matrix->options.placement == GYRE_IN_PLACE};
    gy_trial_layout layout;
    if (!gy_trial_lay_out(matrix->problem, t.call.in_place, &layout)) {
        return GYRE_OK;
    }
    gyre_status status = gy_executable_create(t.candidates[0]->context, matrix, &t.candidates[1]);
    if (status != GYRE_OK) {
        return status == GYRE_ERROR_UNSUPPORTED ? GYRE_OK : status;
    }
    status = contest(&t, &layout, wins);
    gy_executable_destroy(t.candidates[!*wins]);
    *executable = t.candidates[*wins];
    return status;
}

gyre_status gy_executable_measure(gy_context *context, const gy_gpu_request *request,
                                  gy_executable **executable) {
    char key[GY_WISDOM_FIELD_BYTES];
    char value[GY_WISDOM_FIELD_BYTES];
    gy_text key_text = {.data = key, .capacity = sizeof key};
    gy_text_printf(&key_text, "%s %s ", context->driver->name, context->info.name);
    for (char *c = key; *c; c++) {
        *c = (char)(*c < ' ' || *c > '~' || *c == '=' ? '?' : *c); /* a name may hold anything */
    }
    gy_wisdom_key(request->problem, &request->options, &key_text);
    const bool is_free = request->options.algorithm == GYRE_ALGORITHM_AUTO;
    gy_gpu_request matrix = *request;
    matrix.options.algorithm = GYRE_ALGORITHM_MATRIX;
    if (gy_wisdom_find(key, value)) {
        const bool chosen = is_free && strcmp(value, MATRIX) == 0;
        return gy_executable_create(context, chosen ? &matrix : request, executable);
    }

    GY_TRY(gy_executable_create(context, request, executable));
    bool wins = false;
    gyre_status status = is_free && context->limits.has_tensor_cores && request->problem->rank > 0
                             ? try_matrix(&matrix, executable, &wins)
                             : GYRE_OK;
    status = status == GYRE_OK ? gy_wisdom_add(key, wins ? MATRIX : USUAL) : status;
    if (status != GYRE_OK) {
        gy_executable_destroy(*executable);
        *executable = NULL;
    }
    return status;
}
