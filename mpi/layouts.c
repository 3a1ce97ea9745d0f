/* Gathers the caller's boxes, and lists the slabs and pencils that a route may pass through. */
#include "layouts.h"

#include <stdlib.h>

#include "agreement.h"
#include "fold.h"

box box_of(const problem *p, const layout *l, int process, bool is_real) {
    box b = l->boxes[process];
    if (has_axis(l->whole, LAST_AXIS) && box_volume(&b)) {
        b.count[LAST_AXIS] = whole_array(p, is_real).count[LAST_AXIS];
    }
    return b;
}

static unsigned whole_axes(const problem *p, side which, const box *boxes) {
    const box whole = whole_array(p, side_is_real(p->kind, which));
    unsigned axes = all_axes(p);
    for (const box *b = boxes; b < boxes + p->processes; b++) {
        for (int axis = 0; axis < AXES && box_volume(b); axis++) {
            axes &= ~((unsigned)(b->count[axis] < whole.count[axis]) << axis);
        }
    }
    return axes;
}

static void add_even(const problem *p, layouts *all, unsigned divided) {
    layout *l = &all->list[all->count++];
    const box whole = whole_array(p, false);
    const grid g = even_grid(&whole, divided, p->processes);
    l->whole = all_axes(p) & ~divided;
    for (int process = 0; process < p->processes; process++) {
        l->boxes[process] = box_in_grid(whole, g, process);
    }
}

/* A process's range along one axis. */
typedef struct range {
    int64_t start, count, process;
} range;

static int compare_ranges(const void *first, const void *second) {
    const range *a = first;
    const range *b = second;
    const int64_t difference = a->start != b->start ? a->start - b->start : a->process - b->process;
    return (difference > 0) - (difference < 0);
}

/* Pencils that keep a side's cuts along `kept`, if those go through the whole array. An exchange
 * with that side then stays within each group of processes that share a range. */
static void add_following(const problem *p, layouts *all, side which, int kept, int cut,
                          range *ranges) {
    const box *given = all->list[which].boxes;
    layout *l = &all->list[all->count];
    int count = 0;
    for (int process = 0; process < p->processes; process++) {
        l->boxes[process] = (box){{0}, {0}};
        ranges[count] = (range){given[process].start[kept], given[process].count[kept], process};
        count += ranges[count].count > 0;
    }
    qsort(ranges, (size_t)count, sizeof *ranges, compare_ranges);
    box slab = whole_array(p, false);
    slab.count[kept] = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        slab.start[kept] += slab.count[kept];
        slab.count[kept] = ranges[first].count;
        while (end < count && ranges[end].start == ranges[first].start) {
            end++;
        }
        for (int i = first; i < end; i++) {
            if (ranges[i].start != slab.start[kept] || ranges[i].count != slab.count[kept]) {
                return;
            }
            l->boxes[ranges[i].process] = box_part(slab, cut, i - first, end - first);
        }
    }
    l->whole = all_axes(p) & ~(1U << kept | 1U << cut);
    all->count++;
}

static void add_pencils(const problem *p, layouts *all, range *ranges) {
    for (int whole = 0; whole < MAIN_AXES; whole++) {
        const int others[] = {main_axis(p, (whole + 1) % MAIN_AXES),
                              main_axis(p, (whole + 2) % MAIN_AXES)};
        add_even(p, all, 1U << others[0] | 1U << others[1]);
        for (int i = 0; i < 2 * SIDES; i++) {
            const side which = i / 2 ? OUTPUT : INPUT;
            const int kept = others[i % 2];
            /* Cuts among the reals of the last axis mean nothing for its bins. */
            if (kept != LAST_AXIS || !side_is_real(p->kind, which)) {
                add_following(p, all, which, kept, others[!(i % 2)], ranges);
            }
        }
    }
}

gyre_status layouts_create(problem *p, layouts *all) {
    const size_t processes = (size_t)p->processes;
    box *boxes = malloc(processes * (MAX_LAYOUTS * sizeof(box) + sizeof(range)));
    *all = (layouts){SIDES, {{boxes, 0}}};
    TRY(agree(p->comm, check_allocated(boxes, "the boxes of all processes")));
    for (int i = 0; i < MAX_LAYOUTS; i++) {
        all->list[i].boxes = boxes + i * processes;
    }
    box *const callers[SIDES] = {all->list[INPUT].boxes, all->list[OUTPUT].boxes};
    TRY(problem_share(p, callers));
    TRY(fold_problem(p, callers));
    for (side which = INPUT; which < SIDES; which++) {
        all->list[which].whole = whole_axes(p, which, all->list[which].boxes);
    }
    const bool has_pencils = rank_of(p) >= MAIN_AXES && p->decomposition != GYRE_MPI_SLABS;
    const bool has_slabs = !has_pencils || p->decomposition != GYRE_MPI_PENCILS;
    /* In 1-D, the slab along an axis of length 1 puts all on one process. */
    for (int number = rank_of(p) < MAIN_AXES; number < MAIN_AXES && has_slabs; number++) {
        add_even(p, all, 1U << main_axis(p, number));
    }
    if (has_pencils) {
        add_pencils(p, all, (range *)(boxes + MAX_LAYOUTS * processes));
    }
    return GYRE_OK;
}

void layouts_free(layouts *all) {
    free(all->list[0].boxes);
}
