/* Prints results as a table with a summary, and as CSV, and cases as JSON. */
#include "report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The columns of the summary: one for each peer, then these. */
enum { FASTEST_PEER = MAX_PEERS, ONE_THREAD, PROCESSES, PACKED };
enum { LABEL_WIDTH = 42 };

void print_setup(const bench_options *options) {
    gyre_device_info info = {.struct_size = sizeof info};
    require(gyre_get_device_info((gyre_device){GYRE_CPU, 0}, &info));
    printf("Gyre %s with %s on %s, %d thread%s%s%s%s%s%s\n", gyre_version(), info.instruction_set,
           info.name, options->threads, options->threads > 1 ? "s" : "",
           options->split ? ", split" : "", options->in_place ? ", in place" : "",
           options->misalign ? ", misaligned" : "",
           options->measure && !options->regret ? ", measured plans" : "",
           options->once ? ", a new plan for each call" : "");
    if (options->layer_folder)
        printf("gyre: %s\n", timed_gyre()->path);
    for (int p = 0; p < peer_count(); p++)
        printf("%s: %s\n", peer_name(p), peer_library(p)->path);
}

static void print_peer_names(void) {
    for (int p = 0; p < peer_count(); p++)
        printf(" %10s", peer_name(p));
}

void print_heading(const bench_options *options) {
    printf("\n%-*s %10s", LABEL_WIDTH, "times in microseconds", "gyre");
    print_peer_names();
    printf(" %8s %10s", "ratio", "planning");
    if (options->threads > 1)
        printf(" %10s %8s", "1 thread", "speed-up");
    if (options->processes)
        printf(" %10s %8s", "processes", "reached");
    if (options->packed)
        printf(" %10s %8s", "packed", "x packed");
    if (options->memory)
        printf(" %10s %10s %12s", "tables", "workspace", "out of place");
    putchar('\n');
}

static void print_time(double seconds) {
    double microseconds = seconds * 1e6;
    int decimals = (microseconds < 1000) + (microseconds < 100) + (microseconds < 10);
    if (seconds > 0)
        printf(" %10.*f", decimals, microseconds);
    else
        printf(" %10s", "-");
}

static void print_ratio(double ratio, int width) {
    if (ratio > 0)
        printf(" %*.2f", width, ratio);
    else
        printf(" %*s", width, "-");
}

static double ratio_against(const result *measured, int column) {
    switch (column) {
    case FASTEST_PEER:
        return best_ratio(measured);
    case ONE_THREAD:
        return measured->gyre_one_thread / measured->gyre;
    case PROCESSES:
        return measured->processes / measured->gyre;
    case PACKED:
        return measured->packed > 0 ? measured->gyre / measured->packed : 0;
    default:
        return measured->peers[column] / measured->gyre;
    }
}

void print_result(const result *measured, const bench_options *options) {
    printf("%-*s", LABEL_WIDTH, label_case(&measured->subject, ' ').text);
    print_time(measured->gyre);
    for (int p = 0; p < peer_count(); p++)
        print_time(measured->peers[p]);
    print_ratio(best_ratio(measured), 8);
    print_time(measured->planning);
    if (options->threads > 1) {
        print_time(measured->gyre_one_thread);
        print_ratio(ratio_against(measured, ONE_THREAD), 8);
    }
    if (options->processes) {
        print_time(measured->processes);
        print_ratio(ratio_against(measured, PROCESSES), 8);
    }
    if (options->packed) {
        print_time(measured->packed);
        print_ratio(ratio_against(measured, PACKED), 8);
    }
    if (options->memory)
        printf(" %10zu %10zu %12zu", measured->table_bytes, measured->workspace_bytes,
               measured->out_of_place_workspace_bytes);
    if (measured->copy > 0)
        printf("  %.1f x memcpy", measured->gyre / measured->copy);
    puts(measured->wrong ? "  WRONG VALUES" : "");
    const char *text = measured->description;
    if (text && *text)
        printf("%s%s", text, text[strlen(text) - 1] == '\n' ? "\n" : "\n\n");
}

/* Over the cases of a family ("" for all) that have a ratio in this column; 0 if none has. */
static double geometric_mean(const result *results, size_t count, const char *family, int column) {
    double sum = 0;
    int terms = 0;
    for (size_t i = 0; i < count; i++) {
        double ratio = ratio_against(&results[i], column);
        if (ratio > 0 && (!*family || strcmp(results[i].subject.family, family) == 0)) {
            sum += log(ratio);
            terms++;
        }
    }
    return terms ? exp(sum / terms) : 0;
}

static void print_means(const result *results, size_t count, const char *family,
                        const bench_options *options) {
    printf("%-16s", *family ? family : "all");
    for (int p = 0; p < peer_count(); p++)
        print_ratio(geometric_mean(results, count, family, p), 10);
    print_ratio(geometric_mean(results, count, family, FASTEST_PEER), 10);
    if (options->threads > 1)
        print_ratio(geometric_mean(results, count, family, ONE_THREAD), 10);
    if (options->processes)
        print_ratio(geometric_mean(results, count, family, PROCESSES), 10);
    if (options->packed)
        print_ratio(geometric_mean(results, count, family, PACKED), 10);
    putchar('\n');
}

static bool opens_family(const result *results, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (strcmp(results[i].subject.family, results[index].subject.family) == 0)
            return false;
    return true;
}

static void print_worst(const char *title, const result *results, size_t count, int column) {
    const result *worst = NULL;
    double worst_ratio = 0;
    for (const result *measured = results; measured < results + count; measured++) {
        double ratio = ratio_against(measured, column);
        bool is_worse = column == PACKED ? ratio > worst_ratio : ratio < worst_ratio;
        if (ratio > 0 && (!worst || is_worse)) {
            worst = measured;
            worst_ratio = ratio;
        }
    }
    if (worst)
        printf("%s: %.2f, %s\n", title, worst_ratio, label_case(&worst->subject, ' ').text);
}

void print_summary(const result *results, size_t count, const bench_options *options) {
    bool threaded = options->threads > 1;
    if (peer_count() == 0 && !threaded && !options->packed)
        return;
    printf("\n%-16s", "geometric mean");
    print_peer_names();
    printf(" %10s%s%s%s\n", "fastest", threaded ? "   speed-up" : "",
           options->processes ? "    reached" : "", options->packed ? "   x packed" : "");
    for (size_t i = 0; i < count; i++)
        if (opens_family(results, i))
            print_means(results, count, results[i].subject.family, options);
    print_means(results, count, "", options);
    print_worst("worst", results, count, FASTEST_PEER);
    print_worst("least reached", results, count, PROCESSES);
    print_worst("most x packed", results, count, PACKED);
}

static void print_dims(const char *name, const gyre_dim *dims, int count) {
    printf(", \"%s\": [", name);
    for (int d = 0; d < count; d++)
        printf("%s[%" PRId64 ", %" PRId64 ", %" PRId64 "]", d ? ", " : "", dims[d].n,
               dims[d].in_stride, dims[d].out_stride);
    putchar(']');
}

void print_problem(const bench_case *subject, const bench_options *options) {
    gyre_problem problem = lay_out_arrays(subject, options).problem;
    printf("{\"label\": \"%s\", \"family\": \"%s\", \"kind\": \"%s\", \"real_bytes\": %zu",
           label_case(subject, ' ').text, subject->family, kind_name(subject),
           real_bytes(subject->precision));
    print_dims("dims", problem.dims, problem.rank);
    print_dims("loops", problem.loops, problem.loop_rank);
    puts("}");
}

void write_csv_heading(FILE *file) {
    fputs("family,kind,precision,shape,batch,layout,gyre_us", file);
    for (int p = 0; p < peer_count(); p++)
        fprintf(file, ",peer_%s_us", peer_name(p));
    fputs(",ratio,planning_us,one_thread_us,memcpy_us,table_bytes,workspace_bytes,wrong,"
          "processes_us,packed_us\n",
          file);
}

static void write_field(FILE *file, double value) {
    fputc(',', file);
    if (value > 0)
        fprintf(file, "%.6g", value);
}

void write_csv_result(FILE *file, const result *measured) {
    fputs(label_case(&measured->subject, ',').text, file);
    write_field(file, measured->gyre * 1e6);
    for (int p = 0; p < peer_count(); p++)
        write_field(file, measured->peers[p] * 1e6);
    write_field(file, best_ratio(measured));
    write_field(file, measured->planning * 1e6);
    write_field(file, measured->gyre_one_thread * 1e6);
    write_field(file, measured->copy * 1e6);
    fprintf(file, ",%zu,%zu,%d", measured->table_bytes, measured->workspace_bytes, measured->wrong);
    write_field(file, measured->processes * 1e6);
    write_field(file, measured->packed * 1e6);
    fputc('\n', file);
}
