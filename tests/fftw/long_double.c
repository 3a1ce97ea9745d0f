/* A program built on FFTW's own header uses Gyre for two precisions and FFTW for long double. */
#include <dlfcn.h>

#include "support.h"

static bool comes_from(const char *symbol, const char *folder) {
    Dl_info found;
    return dladdr(dlsym(RTLD_DEFAULT, symbol), &found) && strstr(found.dli_fname, folder);
}

int main(void) {
    CHECK(comes_from("fftw_execute", "/gyre-fftw/"));
    CHECK(comes_from("fftw_init_threads", "/gyre-fftw/"));
    CHECK(comes_from("fftwl_execute", "libfftw3l") && !comes_from("fftwl_execute", "/gyre-fftw/"));
    CHECK(fftw_init_threads() && fftwl_init_threads());
    fftw_plan_with_nthreads(3);
    fftwl_plan_with_nthreads(2);
    CHECK(fftw_planner_nthreads() == 3 && fftwl_planner_nthreads() == 2);

    enum { N = 1000 };
    static fftwl_complex data[N] = {[1] = {1, 0}};
    fftwl_plan plan = fftwl_plan_dft_1d(N, data, data, FFTW_FORWARD, FFTW_ESTIMATE);
    CHECK(plan && transforms(N, 1, FFTW_ESTIMATE));
    fftw_cleanup_threads();
    fftwl_execute(plan);
    for (int k = 0; k < N; k++) {
        const long double angle = -2 * M_PIl * k / N;
        CHECK(hypotl(data[k][0] - cosl(angle), data[k][1] - sinl(angle)) < 16 * LDBL_EPSILON);
    }
    fftwl_destroy_plan(plan);
    fftwl_cleanup_threads();
    return 0;
}
