/* Lays out each stage so that nothing needs packing, and in the caller's output where it can. */
#include "storage.h"

enum { NO_AXIS = -1 };

/* The exchanges around a stage gather and cut the axes that it transforms. With such an axis
 * outermost, each of its messages is one run of memory. The last axis always stays inside the
 * others, so that the other side of a message has whole rows to move. */
static int leading_axis(const stage *s) {
    return s->axes && !has_axis(s->axes, LAST_AXIS) ? __builtin_ctz(s->axes) : NO_AXIS;
}

static order order_of(const problem *p, const stage *s) {
    const order usual = usual_order(p);
    const int lead = leading_axis(s);
    order o = {{lead}};
    for (int i = 0, next = lead != NO_AXIS; i < DIMS; i++) {
        if (usual.dims[i] != lead) {
            o.dims[next++] = usual.dims[i];
        }
    }
    return o;
}

order message_order(const problem *p, const stage *from, const stage *to) {
    return order_of(p, leading_axis(to) != NO_AXIS ? to : from);
}

/* Returns its bytes. */
static int64_t lay_out(const problem *p, const layouts *all, const route *r, int index, int number,
                       piece *own) {
    const stage *s = &r->stages[index];
    for (side which = INPUT; which < SIDES; which++) {
        array *a = &own->arrays[which];
        a->is_real = s->is_real[which];
        a->held = piece_of(p, all, s, number, p->process, a->is_real);
        pack_array(p, a, order_of(p, s));
    }
    side stored = index == 0 ? OUTPUT : INPUT;
    if (index > 0 && index < r->count - 1 && s->is_real[INPUT] != s->is_real[OUTPUT]) {
        /* In place, real rows are padded to the length of the complex ones. */
        stored = s->is_real[INPUT] ? OUTPUT : INPUT;
        for (int dim = 0; dim < DIMS; dim++) {
            if (dim != LAST_AXIS && !(dim == BATCH && p->is_batch_innermost)) {
                own->arrays[!stored].strides[dim] = 2 * own->arrays[stored].strides[dim];
            }
        }
    }
    return box_bytes(p, &own->arrays[stored].held, s->is_real[stored]);
}

static storage callers(const problem *p, side which) {
    const array *own = &p->arrays[which];
    return (storage){{{which == INPUT ? IN_INPUT : IN_OUTPUT, 0, {*own, *own}}}, 0};
}

/* The first piece goes into the output if that is free and has room. A whole last stage goes there
 * only if it lies as the output does, since it would be transformed in place. */
static storage store_stage(const problem *p, const layouts *all, const route *r, int index,
                           bool is_output_free) {
    const array *out = &p->arrays[OUTPUT];
    const int64_t spare = is_dense(p, out) ? box_bytes(p, &out->held, out->is_real) : 0;
    const bool is_whole_result = index == r->count - 1 && !r->stages[index].is_halved;
    storage place = {0};
    for (int number = 0; number < piece_count(&r->stages[index]); number++) {
        piece *own = &place.pieces[number];
        const int64_t bytes = lay_out(p, all, r, index, number, own);
        const bool fits =
            is_whole_result ? is_same_array(&own->arrays[INPUT], out) : bytes <= spare;
        if (number == 0 && is_output_free && bytes > 0 && fits) {
            own->where = IN_OUTPUT;
        } else {
            own->where = IN_BUFFER;
            own->offset = place.bytes;
            place.bytes += (int64_t)aligned_size((size_t)bytes);
        }
    }
    return place;
}

int64_t assign_storage(const problem *p, const layouts *all, const route *r,
                       storage places[MAX_STAGES]) {
    const int last = r->count - 1;
    int64_t needed = 0;
    for (int i = last; i >= 0; i--) {
        /* An exchange cannot write where it reads. */
        const bool is_output_free = (i == last || places[i + 1].pieces->where != IN_OUTPUT) &&
                                    !(i == 1 && !has_work(r->stages) && may_be_in_place(p));
        places[i] = !has_work(&r->stages[i]) || last == 0
                        ? callers(p, i == last ? OUTPUT : INPUT)
                        : store_stage(p, all, r, i, is_output_free);
        const int64_t both = places[i].bytes + (i < last ? places[i + 1].bytes : 0);
        needed = both > needed ? both : needed;
    }
    return needed;
}
