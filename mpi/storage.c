/* Lays out each stage so that nothing needs packing, and in the caller's output where it can. */
#include "storage.h"

#include <string.h>

/* The exchanges around a stage gather and cut the axes that it transforms. With such an axis
 * outermost, each of its messages is one run of memory. The last axis always stays innermost, so
 * that the other side of a message has whole rows to move. */
static int leading_dim(const stage *s) {
    return s->axes && !has_axis(s->axes, LAST_AXIS) ? __builtin_ctz(s->axes) : BATCH;
}

static order order_led_by(int lead) {
    order o = {{lead}};
    for (int i = 0, next = 1; i < DIMS; i++) {
        if (ROW_MAJOR.dims[i] != lead) {
            o.dims[next++] = ROW_MAJOR.dims[i];
        }
    }
    return o;
}

order message_order(const stage *from, const stage *to) {
    return order_led_by(leading_dim(leading_dim(to) != BATCH ? to : from));
}

static storage own_storage(const problem *p, const layouts *all, const route *r, int index) {
    const stage *s = &r->stages[index];
    storage own = {.where = index % 2 ? AT_HIGH_END : AT_LOW_END};
    for (side which = INPUT; which < SIDES; which++) {
        array *a = &own.arrays[which];
        a->is_real = s->is_real[which];
        a->held = box_of(p, &all->list[s->layout], p->process, a->is_real);
        pack_array(p, a, order_led_by(leading_dim(s)));
    }
    side stored = index == 0 ? OUTPUT : INPUT;
    if (index > 0 && index < r->count - 1 && s->is_real[INPUT] != s->is_real[OUTPUT]) {
        /* In place, real rows are padded to the length of the complex ones. */
        stored = s->is_real[INPUT] ? OUTPUT : INPUT;
        for (int dim = 0; dim < DIMS; dim++) {
            if (dim != LAST_AXIS) {
                own.arrays[!stored].strides[dim] = 2 * own.arrays[stored].strides[dim];
            }
        }
    }
    own.bytes = box_bytes(p, &own.arrays[stored].held, s->is_real[stored]);
    return own;
}

static bool is_same_array(const array *a, const array *b) {
    return a->is_real == b->is_real && memcmp(a->strides, b->strides, sizeof a->strides) == 0;
}

static storage callers(const problem *p, side which) {
    return (storage){
        which == INPUT ? IN_INPUT : IN_OUTPUT, {p->arrays[which], p->arrays[which]}, 0};
}

int64_t assign_storage(const problem *p, const layouts *all, const route *r,
                       storage places[MAX_STAGES]) {
    const int last = r->count - 1;
    const array *out = &p->arrays[OUTPUT];
    const int64_t spare = is_dense(p, out) ? box_bytes(p, &out->held, out->is_real) : 0;
    const gyre_placement placement = p->options.placement;
    const bool may_be_in_place = placement == GYRE_PLACE_EITHER || placement == GYRE_IN_PLACE;
    int64_t needed = 0;
    for (int i = last; i >= 0; i--) {
        storage *own = &places[i];
        *own = own_storage(p, all, r, i);
        /* An exchange cannot write where it reads. */
        const bool is_output_free = (i == last || places[i + 1].where != IN_OUTPUT) &&
                                    !(i == 1 && !r->stages[0].axes && may_be_in_place);
        if (!r->stages[i].axes || last == 0) {
            *own = callers(p, i == last ? OUTPUT : INPUT);
        } else if (is_output_free && own->bytes > 0 &&
                   (i == last ? is_same_array(&own->arrays[INPUT], out) : own->bytes <= spare)) {
            own->where = IN_OUTPUT;
            own->bytes = 0;
        }
        own->bytes = (int64_t)aligned_size((size_t)own->bytes);
        const int64_t both = own->bytes + (i < last ? places[i + 1].bytes : 0);
        needed = both > needed ? both : needed;
    }
    return needed;
}
