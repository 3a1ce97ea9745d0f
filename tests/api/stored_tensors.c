/* gyre_transform on tensors that are stored as integers or short floats. */
#include "support.h"
#include "support/random.h"

enum { MOST_NUMBERS = 1 << 15, ROUNDS = 1500 };

/* The same bytes mean another number in each storage, and so each needs its own plan. */
static void test_cache_tells_storages_apart(void) {
    uint32_t in[2] = {0xBCBCBCBC, 0xBCBCBCBC};
    const double values[] = {[GYRE_STORAGE_I8] = -0x44,      [GYRE_STORAGE_U8] = 0xBC,
                             [GYRE_STORAGE_I16] = -0x4344,   [GYRE_STORAGE_I32] = -0x43434344,
                             [GYRE_STORAGE_F16] = -0x1.2fp0, [GYRE_STORAGE_BF16] = -0x1.78p-6};
    for (int round = 0; round < 2; round++) {
        size_t usage = cache_usage();
        for (gyre_storage storage = GYRE_STORAGE_I8; storage <= GYRE_STORAGE_BF16; storage++) {
            double out[4];
            gyre_tensor from = make_tensor(in, GYRE_REAL_F64, 1, INT64S(2), NULL);
            gyre_tensor to = make_tensor(out, GYRE_COMPLEX_F64, 1, INT64S(2), NULL);
            from.storage = storage;
            OK(gyre_transform(&from, &to, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
            CHECK(is_close(out, DOUBLES(2 * values[storage], 0, 0, 0), 4));
        }
        CHECK((cache_usage() == usage) == (round == 1));
    }
    uint16_t out[4];
    gyre_tensor from = make_tensor(DOUBLES(2, 1), GYRE_REAL_F64, 1, INT64S(2), NULL);
    gyre_tensor to = make_tensor(out, GYRE_COMPLEX_F64, 1, INT64S(2), NULL);
    to.storage = GYRE_STORAGE_F16;
    OK(gyre_transform(&from, &to, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
    CHECK(out[0] == 0x4200 && out[2] == 0x3C00);
    to.storage = GYRE_STORAGE_BF16;
    OK(gyre_transform(&from, &to, GYRE_FORWARD, 1, NULL, NULL, NULL, 0));
    CHECK(out[0] == 0x4040 && out[2] == 0x3F80);

    to.storage = GYRE_STORAGE_I16;
    UNSUPPORTED(gyre_transform(&from, &to, GYRE_FORWARD, 1, NULL, NULL, NULL, 0), "storage is 3");
    to.storage = (gyre_storage)7;
    INVALID(gyre_transform(&from, &to, GYRE_FORWARD, 1, NULL, NULL, NULL, 0), "out.storage is 7");
    from.storage = GYRE_STORAGE_F16;
    UNSUPPORTED(gyre_transpose(&from, &from, 0, 0, 0), "in.storage is 5");
}

typedef struct request {
    gyre_kind kind;
    int rank, axis_count;
    int32_t axes[3];
    int64_t lengths[3], shapes[2][GYRE_MAX_TENSOR_RANK], in_strides[GYRE_MAX_TENSOR_RANK];
    gyre_r2r_kind r2r_kinds[3];
    int64_t out_numbers;
    gyre_options options;
} request;

/* Axes of length 1, and more loops than a plan has, take other ways through the normal form. */
static request draw_request(rng *r) {
    request q = {.kind = (gyre_kind)draw(r, GYRE_C2C, GYRE_R2R)};
    q.rank = one_in(r, 10) ? 11 : draw(r, 1, 4);
    q.axis_count = draw(r, 0, q.rank < 3 ? q.rank : 3);
    q.options.scaling = one_in(r, 2) ? GYRE_SCALE_BY_N : GYRE_SCALE_NONE;
    q.options.orthogonal = one_in(r, 2);
    int64_t stride = 1;
    bool is_transposed = q.rank > 4 || one_in(r, 2);
    for (int i = 0; i < q.rank; i++) {
        int a = is_transposed ? i : q.rank - 1 - i;
        q.shapes[0][a] = q.shapes[1][a] = q.rank > 4 ? 2 : draw(r, 1, 5);
        q.in_strides[a] = stride;
        stride *= q.shapes[0][a];
    }
    int first = draw(r, 0, q.rank - 1);
    for (int i = 0; i < q.axis_count; i++) {
        int a = q.axes[i] = (first + i) % q.rank;
        q.lengths[i] = one_in(r, 2) ? q.shapes[0][a] : draw(r, 1, q.rank > 4 ? 3 : 6);
        bool is_halved = q.kind == GYRE_R2C && i == q.axis_count - 1;
        q.shapes[1][a] = is_halved ? q.lengths[i] / 2 + 1 : q.lengths[i];
        q.r2r_kinds[i] = (gyre_r2r_kind)draw(r, GYRE_DCT2, GYRE_HARTLEY);
    }
    q.out_numbers = q.kind <= GYRE_R2C ? 2 : 1;
    for (int a = 0; a < q.rank; a++) {
        q.out_numbers *= q.shapes[1][a];
    }
    return q;
}

static void transform(const request *q, void *in, gyre_storage storage, double *out) {
    bool is_complex_in = q->kind == GYRE_C2C || q->kind == GYRE_C2R;
    gyre_tensor from = make_tensor(in, is_complex_in ? GYRE_COMPLEX_F64 : GYRE_REAL_F64, q->rank,
                                   q->shapes[0], q->in_strides);
    gyre_tensor to = make_tensor(out, q->kind <= GYRE_R2C ? GYRE_COMPLEX_F64 : GYRE_REAL_F64,
                                 q->rank, q->shapes[1], NULL);
    from.storage = storage;
    if (q->kind == GYRE_R2R) {
        OK(gyre_transform_r2r(&from, &to, GYRE_FORWARD, q->axis_count, q->axes, q->lengths,
                              q->r2r_kinds, &q->options, 0));
    } else {
        OK(gyre_transform(&from, &to, GYRE_INVERSE, q->axis_count, q->axes, q->lengths, &q->options,
                          0));
    }
}

static void test_same_values_as_native(void) {
    static int16_t stored[MOST_NUMBERS];
    static double native[MOST_NUMBERS];
    static double expected[MOST_NUMBERS];
    static double out[MOST_NUMBERS];
    rng r = {.seed = 1};
    for (int i = 0; i < MOST_NUMBERS; i++) {
        native[i] = stored[i] = (int16_t)draw(&r, -100, 100);
    }
    for (int round = 0; round < ROUNDS; round++) {
        request q = draw_request(&r);
        bool in_place = one_in(&r, 3);
        memcpy(out, stored, sizeof stored);
        transform(&q, native, GYRE_STORAGE_NATIVE, expected);
        transform(&q, in_place ? (void *)out : stored, GYRE_STORAGE_I16, out);
        for (int64_t i = 0; i < q.out_numbers; i++) {
            CHECK(fabs(out[i] - expected[i]) < 1e-10);
        }
    }
}

int main(void) {
    test_cache_tells_storages_apart();
    test_same_values_as_native();
    OK(gyre_shutdown());
}
