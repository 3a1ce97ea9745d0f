/* Finds the accesses whose outcome on a GPU would depend on timing, or on what memory held before.
 * Only a barrier orders two threads, and nothing orders two groups. Threads may store the same
 * value to one place. */
#include "machine.h"

enum { SEVERAL_THREADS = UINT16_MAX, WIDEST_PIECE_SHIFT = 4 };

void start_histories(machine *m) {
    m->histories = zeroed((size_t)m->launch->region_count + 1, sizeof(history *));
    for (space s = GLOBAL; s <= SHARED; s++) {
        int widths = 1 << WIDEST_PIECE_SHIFT;
        for (int i = 0; i < m->kernel->code_count; i++) {
            const instruction *in = &m->kernel->code[i];
            widths |= in->space == s || in->space == GENERIC ? in->access_bytes : 0;
        }
        m->piece_shifts[s] = __builtin_ctz((unsigned)widths);
    }
}

void free_histories(machine *m) {
    for (int i = 0; i <= m->launch->region_count; i++) {
        free(m->histories[i]);
    }
    free(m->histories);
}

static bool is_earlier_group(const machine *m, uint32_t epoch) {
    return epoch != 0 && epoch < m->first_epoch;
}

static const char *record_load(const machine *m, const memory_access *a, history *h) {
    if (a->space == SHARED && h->written_in < m->first_epoch) {
        return "load of unwritten shared memory";
    }
    if (a->is_noncoherent && h->written_in) {
        return "ld.global.nc of what this launch stored";
    }
    if (is_earlier_group(m, h->written_in)) {
        return "race: load of what another group stored";
    }
    if (h->written_in == m->epoch && h->writer != a->thread) {
        return "race: load of what another thread stored since the last barrier";
    }
    h->read_by_earlier_group |= is_earlier_group(m, h->read_in);
    h->read_noncoherently |= a->is_noncoherent;
    h->reader = h->read_in == m->epoch && h->reader != a->thread ? SEVERAL_THREADS : a->thread;
    h->read_in = m->epoch;
    return NULL;
}

static const char *record_store(const machine *m, const memory_access *a, history *h) {
    if (h->read_noncoherently) {
        return "store to what this launch read with ld.global.nc";
    }
    if (a->space == GLOBAL && (h->read_by_earlier_group || is_earlier_group(m, h->read_in))) {
        return "race: store to what another group loaded";
    }
    if (a->space == GLOBAL && is_earlier_group(m, h->written_in) && a->changes_value) {
        return "race: store to what another group stored";
    }
    if (h->read_in == m->epoch && h->reader != a->thread) {
        return "race: store to what another thread loaded since the last barrier";
    }
    const bool has_rival = h->written_in == m->epoch && h->writer != a->thread;
    if (has_rival && a->changes_value) {
        return "race: store to what another thread stored since the last barrier";
    }
    h->writer = has_rival ? SEVERAL_THREADS : a->thread;
    h->written_in = m->epoch;
    return NULL;
}

const char *find_hazard(machine *m, const memory_access *a) {
    const int shift = m->piece_shifts[a->space];
    if (!m->histories[a->region]) {
        m->histories[a->region] = zeroed((a->region_bytes >> shift) + 1, sizeof(history));
    }
    history *pieces = &m->histories[a->region][a->offset >> shift];
    const char *hazard = NULL;
    for (size_t i = 0; i < a->bytes >> shift && !hazard; i++) {
        hazard = a->is_store ? record_store(m, a, &pieces[i]) : record_load(m, a, &pieces[i]);
    }
    return hazard;
}
