/* Prints the parts of a table, and keeps the means for its end. */
#include "table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const spread no_spread = {.least = NAN, .mean = NAN, .most = NAN};

void print_title(gyre_device device) {
    gyre_device_info info = {.struct_size = sizeof info};
    require(gyre_get_device_info(device, &info));
    printf("Gyre %s on %s. Times in ms; the ratio is cuFFT's time over Gyre's.\n\n", gyre_version(),
           info.name);
}

void print_number(double value, int decimals) {
    if (value > 0)
        printf(" %8.*f", decimals, value);
    else
        printf(" %8s", "-");
}

void add_to_spread(spread *to, double term) {
    if (isnan(term))
        return;
    to->logarithms += log(term);
    to->mean = exp(to->logarithms / ++to->terms);
    to->least = fmin(to->least, term);
    to->most = fmax(to->most, term);
}

void print_target(const char *what, double value, double target, bool is_ceiling) {
    bool met = is_ceiling ? value < target : value >= target;
    printf("%-*s", LABEL_WIDTH, what);
    print_number(value, 2);
    printf("  %s %g: %s\n", is_ceiling ? "under" : "at least", target,
           isnan(value) ? "not measured"
           : met        ? "met"
                        : "MISSED");
}

int print_tally(size_t passed, size_t begun, size_t count) {
    printf("\n%zu passed, %zu failed", passed, begun - passed);
    if (begun < count)
        printf(", %zu not reached", count - begun);
    putchar('\n');
    return passed == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
