/* A program written for FFTW: one small transform in each precision, checked. */
#include <fftw3.h>
#include <string.h>

int main(void) {
    double signal[4] = {1, 2, 3, 4};
    float signal_f[4] = {1, 2, 3, 4};
    fftw_complex spectrum[3];
    fftwf_complex spectrum_f[3];
    if (!fftw_init_threads() || !strstr(fftw_version, "gyre") || !strstr(fftwf_version, "gyre")) {
        return 1;
    }
    fftw_plan plan = fftw_plan_dft_r2c_1d(4, signal, spectrum, FFTW_ESTIMATE);
    fftwf_plan plan_f = fftwf_plan_dft_r2c_1d(4, signal_f, spectrum_f, FFTW_ESTIMATE);
    if (!plan || !plan_f) {
        return 1;
    }
    fftw_execute(plan);
    fftwf_execute(plan_f);
    fftw_destroy_plan(plan);
    fftwf_destroy_plan(plan_f);
    return !(spectrum[0][0] == 10 && spectrum[1][1] == 2 && spectrum_f[0][0] == 10 &&
             spectrum_f[1][1] == 2);
}
