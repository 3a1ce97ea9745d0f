/* Cuts the boxes of a stage into its pieces. */
#include "route.h"

box piece_of(const problem *p, const layouts *all, const stage *s, int piece, int process,
             bool is_real) {
    const box b = box_of(p, &all->list[s->layout], process, is_real);
    int cut = -1;
    for (int axis = p->first_axis; axis < AXES && s->is_halved; axis++) {
        if (!has_axis(s->axes, axis) && (cut < 0 || b.count[cut] < 2)) {
            cut = axis;
        }
    }
    return cut < 0 ? b : box_part(b, cut, piece, MAX_PIECES);
}
