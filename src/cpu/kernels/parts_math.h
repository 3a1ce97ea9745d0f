/* The operations of a generated butterfly, on a `cvec` that has a real and an imaginary part. */
#ifndef GYRE_CPU_KERNELS_PARTS_MATH_H
#define GYRE_CPU_KERNELS_PARTS_MATH_H

INLINE cvec add(cvec a, cvec b) {
    return (cvec){a.re + b.re, a.im + b.im};
}

INLINE cvec sub(cvec a, cvec b) {
    return (cvec){a.re - b.re, a.im - b.im};
}

INLINE cvec add_i(cvec a, cvec b) {
    return (cvec){a.re - b.im, a.im + b.re};
}

INLINE cvec sub_i(cvec a, cvec b) {
    return (cvec){a.re + b.im, a.im - b.re};
}

INLINE cvec add_times(cvec a, real factor, cvec b) {
    return (cvec){a.re + factor * b.re, a.im + factor * b.im};
}

INLINE cvec add_times_i(cvec a, real factor, cvec b) {
    return (cvec){a.re - factor * b.im, a.im + factor * b.re};
}

#endif
