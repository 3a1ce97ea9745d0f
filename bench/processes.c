/* Runs a case in several processes at once, on orders from the first. */
#include "processes.h"

#include <err.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "gyre_library.h"

typedef struct order {
    enum { PLAN, RUN, DESTROY } action;
    bench_case subject; /* for PLAN */
    int64_t calls;      /* for RUN */
} order;

static int channels[GYRE_MAX_THREADS];
static int child_count;

static runner plan_alone(const arrays *data, const bench_options *options) {
    library gyre = linked_gyre();
    return plan_with(&gyre, data, options, 1);
}

static bool receive(int channel, order *next) {
    return recv(channel, next, sizeof *next, 0) == sizeof *next;
}

static void confirm(int channel) {
    send(channel, "", 1, MSG_NOSIGNAL);
}

static void serve(int channel, const bench_options *options) {
    for (order next; receive(channel, &next);) {
        arrays data = create_arrays(&next.subject, options);
        runner calls = plan_alone(&data, options);
        fill_input(&data);
        prepare_for_repeats(&data);
        confirm(channel);
        while (receive(channel, &next) && next.action == RUN) {
            calls.run(calls.state, next.calls);
            confirm(channel);
        }
        calls.destroy(calls.state);
        destroy_arrays(&data);
        confirm(channel);
    }
}

void start_processes(const bench_options *options) {
    while (child_count < options->threads - 1) {
        int ends[2];
        pid_t child = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0 ? fork() : -1;
        if (child < 0)
            err(EXIT_FAILURE, "cannot start a process");
        if (child == 0) {
            close(ends[0]);
            serve(ends[1], options);
            _exit(EXIT_SUCCESS);
        }
        close(ends[1]);
        channels[child_count++] = ends[0];
    }
}

static void send_to_all(order next) {
    for (int i = 0; i < child_count; i++)
        if (send(channels[i], &next, sizeof next, MSG_NOSIGNAL) < 0)
            err(EXIT_FAILURE, "cannot reach another process");
}

static void wait_for_all(void) {
    for (int i = 0; i < child_count; i++)
        if (recv(channels[i], &(char){0}, 1, 0) != 1)
            errx(EXIT_FAILURE, "another process has failed");
}

static void run(void *state, int64_t calls) {
    const runner *own = state;
    send_to_all((order){.action = RUN, .calls = calls});
    own->run(own->state, calls);
    wait_for_all();
}

static void destroy(void *state) {
    runner *own = state;
    send_to_all((order){.action = DESTROY});
    own->destroy(own->state);
    free(own);
    wait_for_all();
}

runner plan_in_processes(const bench_case *subject, const arrays *data,
                         const bench_options *options) {
    send_to_all((order){.action = PLAN, .subject = *subject});
    runner *own = resize_array(NULL, 1, sizeof *own);
    *own = plan_alone(data, options);
    wait_for_all();
    return (runner){.state = own, .run = run, .destroy = destroy};
}
