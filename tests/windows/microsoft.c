/* A client for Microsoft's dialect and linker, which needs no C library: it starts at main, and
 * ends the process with 0 if Gyre and its FFTW DLL both give a right value. */
#define FFTW_DLL
#include <fftw3.h>
#include <gyre.h>

__declspec(dllimport) void ExitProcess(unsigned status);

static double signal[4] = {1, 2, 3, 4};
static fftw_complex ours[3], theirs[3];

int main(void) {
    gyre_plan plan;
    int right = gyre_plan_1d(&plan, GYRE_R2C, GYRE_F64, GYRE_FORWARD, 4, 1, NULL) == GYRE_OK &&
                gyre_execute(plan, signal, ours) == GYRE_OK && fftw_init_threads();
    fftw_execute(fftw_plan_dft_r2c_1d(4, signal, theirs, FFTW_ESTIMATE));
    right = right && ours[1][1] == 2 && theirs[1][1] == 2 && fftw_version[0] == 'f';
    ExitProcess(!right);
}
