/* The legacy routines that run plans. */
#include "legacy.h"

GYRE_API void LEGACY(execute)(const api_plan *plan) {
    X(execute)(*plan);
}

GYRE_API void LEGACY(execute_dft)(const api_plan *plan, pair *in, pair *out) {
    X(execute_dft)(*plan, in, out);
}

GYRE_API void LEGACY(execute_dft_r2c)(const api_plan *plan, real *in, pair *out) {
    X(execute_dft_r2c)(*plan, in, out);
}

GYRE_API void LEGACY(execute_dft_c2r)(const api_plan *plan, pair *in, real *out) {
    X(execute_dft_c2r)(*plan, in, out);
}

GYRE_API void LEGACY(execute_r2r)(const api_plan *plan, real *in, real *out) {
    X(execute_r2r)(*plan, in, out);
}

GYRE_API void LEGACY(execute_split_dft)(const api_plan *plan, real *ri, real *ii, real *ro,
                                        real *io) {
    X(execute_split_dft)(*plan, ri, ii, ro, io);
}

GYRE_API void LEGACY(execute_split_dft_r2c)(const api_plan *plan, real *in, real *ro, real *io) {
    X(execute_split_dft_r2c)(*plan, in, ro, io);
}

GYRE_API void LEGACY(execute_split_dft_c2r)(const api_plan *plan, real *ri, real *ii, real *out) {
    X(execute_split_dft_c2r)(*plan, ri, ii, out);
}
