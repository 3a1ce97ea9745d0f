/* gyre_transform and gyre_transpose: axes, lengths, kinds, and tensors of high rank. */
#include "support.h"

static gyre_status forward(const gyre_tensor *in, const gyre_tensor *out, int count,
                           const int32_t *axes, const int64_t *lengths) {
    return gyre_transform(in, out, GYRE_FORWARD, count, axes, lengths, NULL, 0);
}

static void test_lengths_and_kinds(void) {
    double ramp[] = {0, 1, 2, 3, 4, 5, 6, 7};
    double bins[12];
    gyre_tensor real = make_tensor(ramp, GYRE_REAL_F64, 1, INT64S(8), NULL);
    gyre_tensor half = make_tensor(bins, GYRE_COMPLEX_F64, 1, INT64S(3), NULL);
    OK(forward(&real, &half, 1, NULL, INT64S(4)));
    CHECK(is_close(bins, DOUBLES(6, 0, -2, 2, -2, 0), 6));
    REFUSED(forward(&real, &half, 1, NULL, NULL), GYRE_ERROR_MISMATCH, "is 3, but must be 5");

    gyre_tensor back = make_tensor(bins, GYRE_REAL_F64, 1, INT64S(4), NULL);
    OK(gyre_transform(&half, &back, GYRE_INVERSE, 1, AXES(-1), NULL,
                      &(gyre_options){.scaling = GYRE_SCALE_BY_N}, 0));
    CHECK(is_close(bins, ramp, 4));

    real.shape = INT64S(2); /* 0, 1, padded */
    OK(forward(&real, &half, 1, NULL, INT64S(4)));
    CHECK(is_close(bins, DOUBLES(1, 0, 0, -1, -1, 0), 6));

    /* The last axis listed is halved: here the first, of [[0, 1], [2, 3], [4, 5], [6, 7]]. */
    real = make_tensor(ramp, GYRE_REAL_F64, 2, INT64S(4, 2), NULL);
    half = make_tensor(bins, GYRE_COMPLEX_F64, 2, INT64S(3, 2), NULL);
    OK(forward(&real, &half, 2, AXES(1, 0), NULL));
    CHECK(is_close(bins, DOUBLES(28, 0, -4, 0, -8, 8, 0, 0, -8, 0, 0, 0), 12));
    OK(forward(&real, &half, 1, AXES(0), NULL));
    CHECK(is_close(bins, DOUBLES(12, 0, 16, 0, -4, 4, -4, 4, -4, 0, -4, 0), 12));

    real = make_tensor(ramp + 5, GYRE_REAL_F64, 0, NULL, NULL);
    half = make_tensor(bins, GYRE_COMPLEX_F64, 0, NULL, NULL);
    OK(forward(&real, &half, 0, NULL, NULL));
    CHECK(is_close(bins, DOUBLES(5, 0), 2));
}

static void test_refusals(void) {
    rows data = make_rows(4, 2);
    gyre_tensor in = make_tensor(data.in, GYRE_COMPLEX_F32, 2, INT64S(2, 4), NULL);
    gyre_tensor out = make_tensor(data.out, GYRE_COMPLEX_F32, 2, in.shape, NULL);
    INVALID(forward(&in, &out, 3, NULL, NULL), "axis_count is 3");
    INVALID(forward(&in, &out, 1, AXES(-3), NULL), "is -3");
    INVALID(forward(&in, &out, 2, AXES(1, -1), NULL), "both axis 1");
    INVALID(forward(&in, &out, 1, NULL, INT64S(-1)), "lengths is -1");
    INVALID(gyre_transform(&in, &out, (gyre_direction)5, 1, NULL, NULL, NULL, 0), "direction is 5");
    INVALID(gyre_transpose(&in, &out, 0, 2, 0), "axis_b is 2");
    REFUSED(gyre_transpose(&in, &out, 0, 1, 0), GYRE_ERROR_MISMATCH, "out.shape[0] is 2");
    out.strides = INT64S(2, 1);
    INVALID(forward(&in, &out, 1, NULL, NULL), "overlaps itself");
    out.type = GYRE_COMPLEX_F64;
    REFUSED(forward(&in, &out, 1, NULL, NULL), GYRE_ERROR_MISMATCH, "one precision");
    out.type = GYRE_REAL_F32;
    REFUSED(gyre_transpose(&in, &out, 0, 0, 0), GYRE_ERROR_MISMATCH, "keeps the type");
    REFUSED(forward(&out, &out, 1, NULL, NULL), GYRE_ERROR_MISMATCH, "call gyre_transform_r2r");
    out.rank = 1;
    REFUSED(forward(&in, &out, 1, NULL, NULL), GYRE_ERROR_MISMATCH, "out.rank is 1");
    CHECK(is_dirty(data.out, data.bytes));

    gyre_tensor nothing = make_tensor(NULL, GYRE_COMPLEX_F32, 2, INT64S(0, 4), NULL);
    OK(forward(&nothing, &nothing, 1, NULL, NULL));
    INVALID(forward(&nothing, &in, 1, AXES(0), NULL), "in.shape[0] is 0");
    nothing.shape = in.shape;
    INVALID(forward(&nothing, &in, 1, NULL, NULL), "in.data is NULL");
    free_rows(&data);
}

static int reverse_bits(int value, int bits) {
    int reversed = 0;
    for (int i = 0; i < bits; i++) {
        reversed = reversed << 1 | (value >> i & 1);
    }
    return reversed;
}

/* Eleven loops that cannot merge, as the input has them reversed and running backwards. */
static void test_many_loops(bool in_place, gyre_stream stream) {
    enum { LOOPS = 11, PAIRS = 1 << LOOPS };
    static double input[PAIRS][2][2];
    static double apart[PAIRS][2][2];
    double(*output)[2][2] = in_place ? input : apart;
    int64_t shape[LOOPS + 1];
    int64_t in_strides[LOOPS + 1];
    int64_t out_strides[LOOPS + 1];
    for (int axis = 0; axis <= LOOPS; axis++) {
        shape[axis] = 2;
        in_strides[axis] = axis < LOOPS ? -(2 << axis) : 1;
        out_strides[axis] = axis < LOOPS ? -(PAIRS >> axis) : 1;
    }
    for (int i = 0; i < PAIRS; i++) {
        memcpy(input[i], DOUBLES(i, 0, 1, 2), sizeof input[i]);
    }
    gyre_tensor in = make_tensor(input[PAIRS - 1], GYRE_COMPLEX_F64, LOOPS + 1, shape, in_strides);
    gyre_tensor out =
        make_tensor(output[PAIRS - 1], GYRE_COMPLEX_F64, LOOPS + 1, shape, out_strides);
    gyre_options twice = {.scaling = GYRE_SCALE_FACTOR, .scale_factor = 2};
    OK(gyre_transform(&in, &out, GYRE_FORWARD, 1, NULL, NULL, &twice, stream));
    OK(stream ? gyre_stream_synchronize(stream) : GYRE_OK);
    for (int i = 0; i < PAIRS; i++) {
        const double *pair = (const double *)output[reverse_bits(i, LOOPS)];
        CHECK(is_close(pair, DOUBLES(2 * i + 2, 4, 2 * i - 2, -4), 4));
    }
}

/* The words are signalling NaNs as f32 and as f64, which any arithmetic would change. */
static void test_transpose(gyre_type type, int words, bool in_place) {
    enum { A = 37, B = 3, C = 21 };
    const uint32_t marks = words == 1 || type == GYRE_COMPLEX_F32 ? 0x7f800001 : 0x7ff00001;
    int count = A * B * C * words;
    uint32_t *input = dirty_memory((size_t)count * sizeof *input);
    uint32_t *apart = dirty_memory((size_t)count * sizeof *apart);
    uint32_t *output = in_place ? input : apart;
    for (int i = 0; i < count; i++) {
        input[i] = marks + (uint32_t)i;
    }
    gyre_tensor in = make_tensor(input, type, 3, INT64S(A, B, C), NULL);
    gyre_tensor out = make_tensor(output, type, 3, INT64S(C, B, A), NULL);
    OK(gyre_transpose(&in, &out, 0, -1, 0));
    for (int i = 0; i < count; i++) {
        int element = i / words;
        int moved = (element % C * B + element / C % B) * A + element / (B * C);
        CHECK(output[moved * words + i % words] == marks + (uint32_t)i);
    }
    free(input);
    free(apart);
}

int main(void) {
    test_lengths_and_kinds();
    test_refusals();
    gyre_stream stream = 0;
    OK(gyre_stream_create(&stream, CPU));
    for (int in_place = 0; in_place < 2; in_place++) {
        test_many_loops(in_place, 0);
        test_many_loops(in_place, stream);
        test_transpose(GYRE_REAL_F32, 1, in_place);
        test_transpose(GYRE_REAL_F64, 2, in_place);
        test_transpose(GYRE_COMPLEX_F32, 2, in_place);
        test_transpose(GYRE_COMPLEX_F64, 4, in_place);
    }
    OK(gyre_shutdown());
}
