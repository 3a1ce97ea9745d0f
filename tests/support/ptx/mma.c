/* The tensor cores' products, D = A B + C. With g = lane / 4 and t = lane % 4, a lane holds
 *   for tf32 m16n8k8:  A[g][t], A[g+8][t], A[g][t+4], A[g+8][t+4];  B[t][g], B[t+4][g];
 *                      C[g][2t], C[g][2t+1], C[g+8][2t], C[g+8][2t+1];
 *   for f64 m8n8k4:    A[g][t];  B[t][g];  C[g][2t], C[g][2t+1]. */
#include <math.h>

#include "machine.h"

enum { FIRST_HOPPER_SM = 90, DEPTH = 8, NO_EXPONENT = -400, TF32_DROPPED_BITS = 0x1FFF };

/* How many products join the accumulator at once, and the bits that they keep after the point. */
typedef struct adder {
    int block, fraction_bits;
} adder;

static const adder AMPERE = {.block = 4, .fraction_bits = 24};
static const adder HOPPER = {.block = 8, .fraction_bits = 25};

static int exponent_of(float value) {
    const int field = (int)(bits_of_f32(value) >> 23 & 255);
    return value == 0 ? NO_EXPONENT : (field ? field : 1) - 127;
}

static double power_of_two(int exponent) {
    return f64_of((uint64_t)(exponent + 1023) << 52);
}

/* Products are exact and not normalised, so the exponent of one is the sum of its factors'. All
 * terms are aligned to the largest exponent and truncated, and their sum is truncated to f32. */
static float add_block(const float *a, const float *b, float c, adder rule) {
    int largest = exponent_of(c);
    double plain = c;
    for (int k = 0; k < rule.block; k++) {
        const int exponent = exponent_of(a[k]) + exponent_of(b[k]);
        largest = exponent > largest ? exponent : largest;
        plain += (double)a[k] * b[k];
    }
    if (!isfinite(plain)) {
        return (float)plain;
    }
    const double scale = power_of_two(rule.fraction_bits - largest);
    int64_t units = (int64_t)(c * scale);
    for (int k = 0; k < rule.block; k++) {
        units += (int64_t)((double)a[k] * b[k] * scale);
    }
    const double sum = (double)units / scale;
    const float nearest = (float)sum;
    const bool rounded_up = isfinite(nearest) && fabsf(nearest) > fabs(sum);
    return f32_of(bits_of_f32(nearest) - rounded_up);
}

static void multiply_tf32(warp *w, const instruction *in, uint32_t lanes) {
    enum { D = 0, A = 4, B = 8, C = 10 };
    const adder rule = w->machine->kernel->sm >= FIRST_HOPPER_SM ? HOPPER : AMPERE;
    float rows[16][DEPTH], columns[8][DEPTH], sums[LANES][4];
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < 4; i++) {
            rows[lane / 4 + i % 2 * 8][lane % 4 + i / 2 * 4] =
                f32_of(operand(w, in, A + i)[lane] & ~(uint64_t)TF32_DROPPED_BITS);
            sums[lane][i] = f32_of(operand(w, in, C + i)[lane]);
        }
        for (int i = 0; i < 2; i++) {
            columns[lane / 4][lane % 4 + i * 4] =
                f32_of(operand(w, in, B + i)[lane] & ~(uint64_t)TF32_DROPPED_BITS);
        }
    }
    FOR_EACH_LANE(lanes) {
        for (int i = 0; i < 4; i++) {
            const float *row = rows[lane / 4 + i / 2 * 8], *column = columns[lane % 4 * 2 + i % 2];
            for (int k = 0; k < DEPTH; k += rule.block) {
                sums[lane][i] = add_block(row + k, column + k, sums[lane][i], rule);
            }
            operand(w, in, D + i)[lane] = bits_of_f32(sums[lane][i]);
        }
    }
}

/* In f64 it is a chain of ordinary fused operations. */
static void multiply_f64(warp *w, const instruction *in, uint32_t lanes) {
    enum { D = 0, A = 2, B = 3, C = 4 };
    double sums[LANES][2];
    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < 2; i++) {
            const uint64_t *row = &operand(w, in, A)[lane / 4 * 4];
            const uint64_t *column = &operand(w, in, B)[(lane % 4 * 2 + i) * 4];
            sums[lane][i] = f64_of(operand(w, in, C + i)[lane]);
            for (int k = 0; k < 4; k++) {
                sums[lane][i] = fma(f64_of(row[k]), f64_of(column[k]), sums[lane][i]);
            }
        }
    }
    FOR_EACH_LANE(lanes) {
        for (int i = 0; i < 2; i++) {
            operand(w, in, D + i)[lane] = bits_of_f64(sums[lane][i]);
        }
    }
}

bool decode_mma(const char *name, instruction *in) {
    in->flow = WHOLE_WARP;
    if (strcmp(name, "mma_sync_aligned_m16n8k8_row_col_tf32_tf32") == 0) {
        in->execute = multiply_tf32;
        return in->operand_count == 14;
    }
    in->execute = multiply_f64;
    return strcmp(name, "mma_sync_aligned_m8n8k4_row_col") == 0 && in->type.bits == 64 &&
           in->operand_count == 6;
}
