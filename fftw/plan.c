/* Turns FFTW's flags into Gyre's options, and makes and destroys plans. */
#include "plan.h"

#include <stdlib.h>

#include "known.h"
#include "threading.h"

/* Gyre keeps the outcome of each timing for good, so a program that plans for ever must stop. */
enum { MAX_TIMED_PROBLEMS = 10000 };

/* Timing cannot be interrupted, so a limit is held against this guess of how long it would take. */
static const double TIMING_SECONDS = 0.1;
static const double TIMING_SECONDS_PER_OPERATION = 5e-8;

static _Atomic double time_limit = FFTW_NO_TIMELIMIT;
static atomic_int timed_problems;

static rigor rigor_of(unsigned flags) {
    if (flags & FFTW_ESTIMATE) {
        return RIGOR_ESTIMATE;
    }
    if (flags & FFTW_EXHAUSTIVE) {
        return RIGOR_EXHAUSTIVE;
    }
    return flags & FFTW_PATIENT ? RIGOR_PATIENT : RIGOR_MEASURE;
}

/* Along one dimension C2R may destroy its input too, but FFTW often does not, and programs have
 * come to rely on that. */
static gyre_placement placement_of(const problem *p, bool in_place, unsigned flags) {
    if (in_place) {
        return GYRE_IN_PLACE;
    }
    const bool may_destroy = (flags & FFTW_DESTROY_INPUT) || (p->kind == GYRE_C2R && p->rank > 1);
    return may_destroy && !(flags & FFTW_PRESERVE_INPUT) ? GYRE_DESTROY_INPUT : GYRE_OUT_OF_PLACE;
}

static bool may_time(const problem *p) {
    const double limit = time_limit;
    const double needed = TIMING_SECONDS + TIMING_SECONDS_PER_OPERATION * problem_operations(p);
    return (limit < 0 || limit >= needed) && timed_problems < MAX_TIMED_PROBLEMS;
}

/* What the wisdom says of a problem, and what planning it adds. */
typedef struct lesson {
    uint64_t key;
    bool is_known; /* with the rigor that is asked for */
    bool times;
    rigor reached;
} lesson;

/* Sets the effort. False if FFTW_WISDOM_ONLY finds none. */
static bool consult_wisdom(lesson *l, const problem *p, gyre_options *options, unsigned flags) {
    const rigor wanted = rigor_of(flags);
    const rigor known = known_rigor(l->key);
    const bool was_timed =
        known >= RIGOR_PATIENT && known_rigor(timing_key(l->key, options)) != RIGOR_NONE;
    l->is_known = known >= wanted;
    l->times = !was_timed && wanted >= RIGOR_PATIENT && !(flags & FFTW_WISDOM_ONLY) && may_time(p);
    /* A plan whose timing was skipped is only as good as one by FFTW_MEASURE. */
    l->reached = was_timed || l->times || wanted < RIGOR_PATIENT ? wanted : RIGOR_MEASURE;
    options->effort = was_timed || l->times ? GYRE_EFFORT_MEASURE : GYRE_EFFORT_ESTIMATE;
    return l->is_known || !(flags & FFTW_WISDOM_ONLY);
}

static void add_to_wisdom(const lesson *l, const gyre_options *options) {
    known_add(l->key, l->reached);
    if (l->times) {
        timed_problems++;
        known_add(timing_key(l->key, options), l->reached);
    }
}

static gyre_options options_of(const problem *p, const arrays *a, unsigned flags) {
    gyre_options options = {.struct_size = sizeof options,
                            .placement = placement_of(p, is_in_place(a), flags)};
    threading_apply(&options);
    return options;
}

/* Gyre could do it, but FFTW's manual promises NULL. */
static bool preserves_multidimensional_c2r(const problem *p, const arrays *a, unsigned flags) {
    return p->kind == GYRE_C2R && p->rank > 1 && !p->empty && !is_in_place(a) &&
           (flags & FFTW_PRESERVE_INPUT);
}

static bool are_aligned(const arrays *a) {
    const uintptr_t bits =
        (uintptr_t)a->in | (uintptr_t)a->in_imag | (uintptr_t)a->out | (uintptr_t)a->out_imag;
    return bits % sizeof(real) == 0;
}

api_plan plan_create(problem *p, arrays a, unsigned flags) {
    if (p->invalid || !are_aligned(&a) || preserves_multidimensional_c2r(p, &a, flags)) {
        return NULL;
    }
    if (p->split) {
        problem_interleave(p, &a);
    }
    const bool in_place = is_in_place(&a);
    gyre_options options = options_of(p, &a, flags);
    lesson l = {.key = problem_key(p, in_place)};
    gyre_options timed = options;
    program *made = consult_wisdom(&l, p, &timed, flags) ? program_create(p, timed) : NULL;
    api_plan plan = made ? calloc(1, sizeof *plan) : NULL;
    if (!plan) {
        program_destroy(made);
        return NULL;
    }
    if (made->stage_count == 1 && !p->split && !made->stages[0].workspace.common) {
        plan->direct = made->stages[0].plan;
    }
    plan->in_place = in_place;
    plan->arrays = a;
    plan->programs[p->split][in_place] = made;
    plan->options = options;
    plan->problem = *p;
    plan->is_from_wisdom = l.is_known && !l.times;
    add_to_wisdom(&l, &options);
    return plan;
}

api_plan X(gyre_plan_external)(const external_order *order, arrays a, unsigned flags) {
    gyre_options options = options_of(&order->share, &a, flags);
    lesson l = {.key = order->key};
    api_plan plan =
        consult_wisdom(&l, &order->share, &options, flags) ? calloc(1, sizeof *plan) : NULL;
    void *state = order->methods->create(order->request, plan ? &options : NULL);
    if (!plan || !state) {
        free(plan);
        return NULL;
    }
    plan->arrays = a;
    plan->problem = order->share;
    plan->methods = order->methods;
    plan->state = state;
    plan->is_from_wisdom = l.is_known && !l.times;
    add_to_wisdom(&l, &options);
    return plan;
}

__attribute__((noinline)) static const program *add_program(api_plan plan, bool split,
                                                            bool in_place) {
    if (plan->methods) {
        fail_execution("it is an MPI plan, which takes no split arrays");
    }
    gyre_options options = plan->options;
    options.placement = in_place ? GYRE_IN_PLACE : GYRE_OUT_OF_PLACE;
    const problem p = split ? problem_as_split(&plan->problem) : plan->problem;
    program *made = program_create(&p, options);
    if (!made) {
        fail_execution("it could not be remade for arrays that lie otherwise than its own");
    }
    program *earlier = NULL;
    if (atomic_compare_exchange_strong(&plan->programs[split][in_place], &earlier, made)) {
        return made;
    }
    program_destroy(made);
    return earlier;
}

const program *plan_program(api_plan plan, bool split, bool in_place) {
    const program *found = plan->programs[split][in_place];
    return found ? found : add_program(plan, split, in_place);
}

/* A plan never changes, so its copies can be the plan itself. */
api_plan X(copy_plan)(api_plan plan) {
    if (plan) {
        plan->copies++;
    }
    return plan;
}

void X(destroy_plan)(api_plan plan) {
    if (!plan || plan->copies-- > 0) {
        return;
    }
    if (plan->methods) {
        plan->methods->destroy(plan->state);
    }
    for (int i = 0; i < 4; i++) {
        program_destroy(plan->programs[i / 2][i % 2]);
    }
    free(plan);
}

void X(set_timelimit)(double seconds) {
    time_limit = seconds;
}

/* Gyre itself is not shut down: the other precision and callers of gyre.h may hold plans. */
void X(cleanup)(void) {
    X(forget_wisdom)();
    time_limit = FFTW_NO_TIMELIMIT;
    X(gyre_threading)()->count = 1;
}
