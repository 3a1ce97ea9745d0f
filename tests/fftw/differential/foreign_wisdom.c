/* FFTW and Gyre decline each other's wisdom, and keep their own.
 *
 * Usage: fftw_foreign_wisdom GYRE_FOLDER FFTW_FOLDER */
#include <string.h>

#include "library.h"
#include "support/check.h"

static char *wisdom_after_planning(library self) {
    static fftw_complex data[16];
    fftw_plan plan = CALL(self, plan_dft_1d)(COUNT(data), data, data, FFTW_FORWARD, FFTW_MEASURE);
    CHECK(plan);
    CALL(self, destroy_plan)(plan);
    char *text = CALL(self, export_wisdom_to_string)();
    CHECK(text && CALL(self, import_wisdom_from_string)(text));
    return text;
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    for (int single = 0; single < 2; single++) {
        const library gyre = library_open(argv[1], single), fftw = library_open(argv[2], single);
        char *ours = wisdom_after_planning(gyre), *theirs = wisdom_after_planning(fftw);
        CHECK(!CALL(gyre, import_wisdom_from_string)(theirs));
        CHECK(!CALL(fftw, import_wisdom_from_string)(ours));
        char *afterwards = CALL(gyre, export_wisdom_to_string)();
        CHECK(afterwards && strcmp(afterwards, ours) == 0);
        free(afterwards);
        free(ours);
        free(theirs);
    }
    return 0;
}
