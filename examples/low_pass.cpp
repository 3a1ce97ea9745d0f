/* Removes the higher of two tones, in C++: the plans' types give their kind and precision. */
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <gyre.hpp>

int main() try {
    const int n = 1000;
    const double turn = 8 * std::atan(1.0);
    std::vector<double> signal(n);
    for (int i = 0; i < n; i++) {
        signal[i] = std::sin(turn * 5 * i / n) + std::sin(turn * 200 * i / n);
    }

    gyre_options scaled{};
    scaled.scaling = GYRE_SCALE_BY_N;
    const gyre::plan<double, std::complex<double>> forward({n}, GYRE_FORWARD);
    const gyre::plan<std::complex<double>, double> inverse({n}, GYRE_INVERSE, 1, scaled);

    std::vector<std::complex<double>> spectrum(forward.output_size());
    forward.execute(signal.data(), spectrum.data());
    std::fill(spectrum.begin() + 100, spectrum.end(), 0);
    inverse.execute(spectrum.data(), signal.data());

    double worst = 0;
    for (int i = 0; i < n; i++) {
        worst = std::fmax(worst, std::fabs(signal[i] - std::sin(turn * 5 * i / n)));
    }
    std::printf("the low tone is left, to within %.1e\n", worst);
    return worst < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const gyre::error &failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return EXIT_FAILURE;
}
