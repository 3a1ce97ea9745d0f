/* Lays a case out in guarded buffers and executes it. */
#include "arrays.h"

enum { FIRST_FACTOR_SLOT = 4, WORKSPACE_SLOT = BUFFER_SLOTS - 1 };

static bool is_split(const test_case *c) {
    return c->options.layout == GYRE_SPLIT;
}

static int slot_of(const test_case *c, int which, int imaginary) {
    if (which >= IN_FACTORS)
        return FIRST_FACTOR_SLOT + which - IN_FACTORS;
    int array = is_split(c) ? imaginary : 0;
    if (which == INPUT)
        return array;
    return c->in_place ? array ^ c->crossed : 2 + array;
}

static bool is_read_only(const test_case *c, int slot) {
    if (slot >= FIRST_FACTOR_SLOT)
        return slot != WORKSPACE_SLOT;
    return slot < 2 && !c->in_place && c->options.placement != GYRE_DESTROY_INPUT;
}

bool arrays_input_may_change(const arrays *a) {
    return !is_read_only(a->c, 0);
}

/* A lack of memory is a failure too, unless the case needs more than the device has. */
static verdict judge_failure(const arrays *a, const char *step, gyre_status status) {
    if (status == GYRE_ERROR_OUT_OF_MEMORY &&
        a->array_bytes + a->workspace_bytes > settings.device_info.memory_bytes)
        return suite_skip("it exceeds the device's memory, and was refused");
    return suite_fail("%s gave %s: %s", step, gyre_status_name(status), gyre_last_error());
}

/* A GPU must refuse them cleanly. The host may promise memory that it does not have. */
static verdict judge_oversized_arrays(const arrays *a) {
    if (settings.device.type == GYRE_CPU)
        return suite_skip("the arrays exceed the machine's memory");
    void *memory;
    gyre_status status = gyre_alloc(settings.device, a->array_bytes, &memory);
    if (status != GYRE_OK)
        return judge_failure(a, "gyre_alloc", status);
    gyre_free(settings.device, memory);
    return suite_fail("gyre_alloc gave %zu bytes, more than the device has", a->array_bytes);
}

static int part_count(const span *s) {
    return s->number_bytes ? 1 + s->is_complex : 0;
}

verdict arrays_place(arrays *a, const test_case *c, const span spans[CALL_ARRAYS]) {
    *a = (arrays){.c = c, .precision = c->problem.precision};
    memcpy(a->spans, spans, sizeof a->spans);
    /* In bytes. Arrays that share a slot are aligned for the wider of their numbers. */
    int64_t before[WORKSPACE_SLOT] = {0}, after[WORKSPACE_SLOT] = {0}, unit[WORKSPACE_SLOT] = {0};
    for (int which = 0; which < CALL_ARRAYS; which++)
        for (int imaginary = 0; imaginary < part_count(&spans[which]); imaginary++) {
            int slot = slot_of(c, which, imaginary);
            int64_t bytes = (int64_t)spans[which].number_bytes;
            unit[slot] = max64(unit[slot], bytes);
            before[slot] = max64(before[slot], -spans[which].low * bytes);
            after[slot] = max64(after[slot], spans[which].high * bytes);
            before[slot] = divide_up(before[slot], unit[slot]) * unit[slot];
            after[slot] = divide_up(after[slot], unit[slot]) * unit[slot];
        }
    for (int slot = 0; slot < WORKSPACE_SLOT; slot++)
        a->array_bytes += (size_t)(before[slot] + after[slot]);
    if (a->array_bytes > settings.device_info.memory_bytes)
        return judge_oversized_arrays(a);
    for (int slot = 0; slot < WORKSPACE_SLOT; slot++) {
        size_t bytes = (size_t)(before[slot] + after[slot]), gap = (size_t)(c->shift * unit[slot]);
        if (bytes && !buffer_open(&a->buffers[slot], slot, bytes, gap, c->at_end))
            return judge_failure(a, "gyre_alloc", GYRE_ERROR_OUT_OF_MEMORY);
    }
    for (int which = 0; which < CALL_ARRAYS; which++)
        for (int imaginary = 0; imaginary < part_count(&spans[which]); imaginary++) {
            const buffer *b = &a->buffers[slot_of(c, which, imaginary)];
            bool follows_real = imaginary && (which >= IN_FACTORS || !is_split(c));
            a->parts[which][imaginary] = (part){b, b->start + (size_t)before[b->slot] +
                                                       follows_real * spans[which].number_bytes};
        }
    return PASSED;
}

static verdict open_workspace(arrays *a) {
    const test_case *c = a->c;
    if (gyre_get_workspace_size(a->plan, &a->workspace_bytes) != GYRE_OK)
        return suite_fail("gyre_get_workspace_size: %s", gyre_last_error());
    if (c->workspace == WORKSPACE_OWN)
        return PASSED;
    /* gyre_set_workspace takes no offset, and device memory allows no pointer arithmetic. */
    bool at_start = settings.staged && c->workspace == WORKSPACE_LENT;
    buffer *b = &a->buffers[WORKSPACE_SLOT];
    if (!buffer_open(b, WORKSPACE_SLOT, a->workspace_bytes, at_start ? 0 : (size_t)c->shift,
                     c->at_end && !at_start))
        return judge_failure(a, "gyre_alloc", GYRE_ERROR_OUT_OF_MEMORY);
    if (c->workspace == WORKSPACE_LENT &&
        gyre_set_workspace(a->plan, (char *)b->memory + b->start, a->workspace_bytes) != GYRE_OK)
        return suite_fail("gyre_set_workspace: %s", gyre_last_error());
    return PASSED;
}

verdict arrays_adopt_plan(arrays *a, gyre_status status) {
    if (status != GYRE_OK)
        return judge_failure(a, "planning", status);
    if (settings.verbose) {
        char steps[8192] = "";
        gyre_describe(a->plan, steps, sizeof steps, NULL);
        puts(steps);
    }
    return open_workspace(a);
}

verdict arrays_open(arrays *a, const test_case *c) {
    footprint sides[2] = {case_footprint(c, INPUT), case_footprint(c, OUTPUT)};
    span spans[CALL_ARRAYS] = {{0}};
    for (side which = INPUT; which <= OUTPUT; which++)
        spans[which] = (span){sides[which].low, sides[which].high, real_size(c->problem.precision),
                              sides[which].is_complex};
    verdict result = arrays_place(a, c, spans);
    memcpy(a->sides, sides, sizeof sides);
    if (result != PASSED)
        return result;
    const uintptr_t paint = paint_stack();
    const gyre_status status = gyre_plan_general(&a->plan, &c->problem, &c->options);
    result = suite_record_stack(stack_used_since(paint));
    return result == PASSED ? arrays_adopt_plan(a, status) : result;
}

void arrays_close(arrays *a) {
    if (a->plan)
        gyre_destroy(a->plan);
    for (int slot = 0; slot < BUFFER_SLOTS; slot++)
        buffer_close(&a->buffers[slot]);
}

void arrays_blank(const arrays *a) {
    for (int slot = 0; slot < BUFFER_SLOTS; slot++)
        if (a->buffers[slot].host)
            buffer_blank(&a->buffers[slot]);
}

static gyre_status call_library(const arrays *a) {
    void *memory[2 * CALL_ARRAYS] = {0};
    size_t offset[2 * CALL_ARRAYS] = {0};
    for (int i = 0; i < 2 * CALL_ARRAYS; i++) {
        const part *p = &a->parts[i / 2][i % 2];
        if (p->buffer && (i % 2 == 0 || is_split(a->c))) {
            memory[i] = settings.staged ? p->buffer->memory : p->buffer->host + p->origin;
            offset[i] = settings.staged ? p->origin : 0;
        }
    }
    bool has_factors = memory[2 * IN_FACTORS] || memory[2 * OUT_FACTORS];
    if (!settings.staged && !has_factors && a->c->workspace != WORKSPACE_PER_CALL)
        return is_split(a->c)
                   ? gyre_execute_split(a->plan, memory[0], memory[1], memory[2], memory[3])
                   : gyre_execute(a->plan, memory[0], memory[2]);
    gyre_call call = {.struct_size = sizeof call,
                      .in = memory[0],
                      .in_offset = offset[0],
                      .in_imag = memory[1],
                      .in_imag_offset = offset[1],
                      .out = memory[2],
                      .out_offset = offset[2],
                      .out_imag = memory[3],
                      .out_imag_offset = offset[3],
                      .in_factors = memory[2 * IN_FACTORS],
                      .in_factors_offset = offset[2 * IN_FACTORS],
                      .out_factors = memory[2 * OUT_FACTORS],
                      .out_factors_offset = offset[2 * OUT_FACTORS]};
    if (a->c->workspace == WORKSPACE_PER_CALL) {
        call.workspace = a->buffers[WORKSPACE_SLOT].memory;
        call.workspace_offset = a->buffers[WORKSPACE_SLOT].start;
        call.workspace_size = a->workspace_bytes;
    }
    return gyre_execute_call(a->plan, &call);
}

verdict arrays_execute_by(const arrays *a, gyre_status (*call)(const arrays *a)) {
    for (int slot = 0; slot < BUFFER_SLOTS; slot++)
        if (a->buffers[slot].host)
            buffer_send(&a->buffers[slot], is_read_only(a->c, slot));
    gyre_status status = call(a);
    bool input_kept = true;
    for (int slot = 0; slot < BUFFER_SLOTS; slot++)
        if (a->buffers[slot].host)
            input_kept &= buffer_receive(&a->buffers[slot], is_read_only(a->c, slot));
    if (status != GYRE_OK)
        return judge_failure(a, "execution", status);
    return input_kept ? PASSED : suite_fail("the input was changed");
}

verdict arrays_execute(const arrays *a) {
    return arrays_execute_by(a, call_library);
}

static void blank_side(const arrays *a, side which) {
    const footprint *f = &a->sides[which];
    cursor row = {0};
    for (int64_t r = 0; r < f->rows.count; r++, advance(&row, &f->rows)) {
        cursor at = {.offset = row.offset};
        for (int64_t j = 0; j < f->elements.count; j++, advance(&at, &f->elements))
            for (int imaginary = 0; imaginary <= f->is_complex; imaginary++)
                buffer_blank_number(a->parts[which][imaginary].buffer,
                                    arrays_at(a, which, imaginary, at.offset),
                                    real_size(a->precision));
    }
}

static verdict check_workspace_margins(const arrays *a) {
    const buffer *b = &a->buffers[WORKSPACE_SLOT];
    if (!b->host)
        return PASSED;
    if (buffer_find_written(b, 0) < b->start ||
        buffer_find_written(b, b->start + a->workspace_bytes) < b->size)
        return suite_fail("a write outside the workspace of %zu bytes", a->workspace_bytes);
    return PASSED;
}

verdict arrays_check_gaps(const arrays *a) {
    blank_side(a, OUTPUT);
    if (arrays_input_may_change(a))
        blank_side(a, INPUT);
    return arrays_check_blank(a);
}

verdict arrays_check_blank(const arrays *a) {
    for (side which = INPUT; which <= OUTPUT; which++)
        for (int imaginary = 0; imaginary <= is_split(a->c); imaginary++) {
            const part *p = &a->parts[which][imaginary];
            if (!p->buffer || is_read_only(a->c, p->buffer->slot))
                continue;
            size_t stray = buffer_find_written(p->buffer, 0);
            if (stray < p->buffer->size)
                return suite_fail("a stray write at %td bytes from the %s%s pointer",
                                  (ptrdiff_t)stray - (ptrdiff_t)p->origin,
                                  imaginary ? "imaginary " : "",
                                  which == INPUT ? "input" : "output");
        }
    return check_workspace_margins(a);
}
