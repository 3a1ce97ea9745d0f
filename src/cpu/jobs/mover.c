/* Each stage is one kernel. The first reads a dense native array where it lies, the last writes
 * one, and those between work in the scratch. */
#include "cpu/jobs/mover.h"

gy_mover gy_mover_of(const gy_kernels *kernels, const gy_staged *problem, gy_side side) {
    const gy_stages *stages = &problem->sides[side];
    gy_mover mover = {.kernels = kernels,
                      .format = stages->format,
                      .factor_format = gy_native_format(
                          problem->precision, stages->factor_type == GYRE_COMPLEX_FACTORS),
                      .is_complex = gy_side_is_complex(problem->kind, side),
                      .has_factors = stages->factor_type != GYRE_NO_FACTORS,
                      .removes_mean = side == GY_INPUT && problem->removes_mean};
    if (side == GY_OUTPUT && problem->output) {
        const gy_product_kernels *k = kernels->products;
        mover.power = (problem->output == GYRE_POWER ? k->power : k->magnitude)[mover.is_complex];
    }
    return mover;
}

__attribute__((noinline)) static void gather_and_multiply(const gy_mover *mover,
                                                          const gy_outer_block *outer, gy_block to,
                                                          gy_block from, gy_size size) {
    enum { GATHERED = 256 };
    _Alignas(GY_ALIGNMENT) char gathered[GATHERED * 2 * sizeof(double)];
    const gy_kernels *k = mover->kernels;
    const gy_format *format = &mover->factor_format;
    const ptrdiff_t bytes = (ptrdiff_t)format->number_bytes << mover->is_complex;
    for (int64_t r = 0; r < size.rows; r++) {
        for (int64_t i = 0; i < size.count; i += GATHERED) {
            const gy_size some = {1, gy_least(GATHERED, size.count - i)};
            char *at = outer->place.factors + r * outer->across.factors + i * outer->along.factors;
            k->storage->read((gy_block){gathered, 0},
                             &(gy_strided){at, at, outer->along.factors, 0}, some, format);
            k->products->multiply[mover->is_complex][format->is_complex][false](
                (gy_block){to.at + r * to.pitch + i * bytes, 0},
                (gy_block){from.at + r * from.pitch + i * bytes, 0}, (gy_block){gathered, 0}, some);
        }
    }
}

static void multiply(const gy_mover *mover, const gy_outer_block *outer, gy_block to, gy_block from,
                     bool is_complex, gy_size size) {
    const gy_product_kernels *k = mover->kernels->products;
    const gy_block factors = {outer->place.factors, outer->across.factors};
    const ptrdiff_t stride = outer->along.factors;
    if (mover->removes_mean) {
        k->centre[is_complex](to, from, factors, size);
    } else if (stride == 0 || stride == gy_unit_bytes(&mover->factor_format)) {
        k->multiply[is_complex][mover->factor_format.is_complex][stride == 0](to, from, factors,
                                                                              size);
    } else {
        gather_and_multiply(mover, outer, to, from, size);
    }
}

static bool is_dense(const gy_mover *mover, const gy_outer_block *outer) {
    return gy_is_native(&mover->format) && outer->along.array == gy_unit_bytes(&mover->format);
}

void gy_load_block(const gy_mover *mover, const gy_outer_block *from, gy_block to, gy_size size) {
    const gy_kernels *k = mover->kernels;
    const bool widens = mover->is_complex && !mover->format.is_complex;
    const gy_block narrow = {to.at + (widens ? size.count * mover->factor_format.number_bytes : 0),
                             to.pitch};
    gy_block now = {from->place.re, from->across.array};
    if (!mover->has_factors || !is_dense(mover, from)) {
        const gy_strided array = gy_strided_at(from->place, from->along.array, from->across.array);
        k->storage->read(narrow, &array, size, &mover->format);
        now = narrow;
    }
    if (mover->has_factors) {
        multiply(mover, from, narrow, now, mover->format.is_complex, size);
    }
    if (widens) {
        k->products->widen(to, narrow, size);
    }
}

void gy_store_block(const gy_mover *mover, const gy_outer_block *to, gy_block from, gy_size size) {
    const bool is_direct = (mover->has_factors || mover->power) && is_dense(mover, to);
    const gy_block last = is_direct ? (gy_block){to->place.re, to->across.array} : from;
    if (mover->has_factors) {
        multiply(mover, to, mover->power ? from : last, from, mover->is_complex, size);
    }
    if (mover->power) {
        mover->power(last, from, size);
    }
    if (!is_direct) {
        const gy_strided array = gy_strided_at(to->place, to->along.array, to->across.array);
        mover->kernels->storage->write(&array, from, size, &mover->format);
    }
}
