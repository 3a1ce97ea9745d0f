/* Prints results as a table with a summary, and as CSV, and cases as JSON. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdio.h>

#include "measure.h"

void print_setup(const bench_options *options);
void print_heading(const bench_options *options);
void print_result(const result *measured, const bench_options *options);
void print_summary(const result *results, size_t count, const bench_options *options);

/* One line of JSON, for the scripts that time Python. */
void print_problem(const bench_case *subject, const bench_options *options);

void write_csv_heading(FILE *file);
void write_csv_result(FILE *file, const result *measured);

#endif
