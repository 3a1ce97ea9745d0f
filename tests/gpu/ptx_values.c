/* The interpreter's results and counts, against values that follow from the PTX manual. */
#include <fenv.h>
#include <inttypes.h>

#include "ptx_snippet.h"

/* The cases at which an instruction differs from its obvious translation into C. */
static const struct {
    const char *lines;
    int bits; /* of the result, which is in `d` */
    uint64_t expected;
} instructions[] = {
    {"mul.hi.s32 d, -2, 3;", 32, 0xFFFFFFFF},
    {"mul.hi.u32 d, -2, 3;", 32, 2},
    {"mul.hi.u64 d, -1, -1;", 64, UINT64_MAX - 1},
    {"mad.wide.s32 d, -2, 3, 0x100000000;", 64, 0xFFFFFFFA},
    {"div.s64 d, -7, 2;", 64, UINT64_MAX - 2},
    {"rem.s32 d, -7, 4;", 32, 0xFFFFFFFD},
    {"rem.u64 d, -1, 10;", 64, 5},
    {"min.u16 d, -1, 5;", 16, 5},
    {"min.s16 d, 0xFFFF, 5;", 16, 0xFFFF},
    {"shr.s32 d, -8, 70;", 32, 0xFFFFFFFF},
    {"shr.u32 d, -8, 1;", 32, 0x7FFFFFFC},
    {"shl.b32 d, 1, 32;", 32, 0},
    {"shf.l.wrap.b32 d, 0x80000000, 1, 33;", 32, 3},
    {"shf.r.clamp.b32 d, 1, 2, 33;", 32, 2},
    {"bfe.s32 d, 0xF0, 4, 4;", 32, 0xFFFFFFFF},
    {"bfe.u32 d, -1, 28, 8;", 32, 15},
    {"bfi.b32 d, 0x15, 0xFFFF, 4, 4;", 32, 0xFF5F},
    {"prmt.b32 d, 0x33228100, 0x77665544, 0x7192;", 32, 0x7781FF22},
    {"dp2a.lo.u32.u32 d, 0xFFFF0002, 0x7700FF03, 1;", 32, 2 * 3 + 0xFFFF * 0xFF + 1},
    {"clz.b32 d, 1;", 32, 31},
    {"mov.b64 c, {1, 2}; mov.b64 {_, a}, c; mov.b32 d, {7, a};", 32, 0x20007},
    {"setp.lt.f32 d, 0f7FC00000, 0f3F800000;", 1, 0},
    {"setp.ltu.f32 d, 0f7FC00000, 0f3F800000;", 1, 1},
    {"setp.ne.f64 d, 0d7FF8000000000000, 0d0;", 1, 0},
    {"setp.gt.u32 p, -1, 0; not.pred p, p; selp.b32 d, 4, 5, p;", 32, 5},
    {"fma.rn.f32 d, 0f3F800001, 0f3F800001, 0fBF800002;", 32, 0x28800000},
    {"add.f32 d, 0f3F800000, 0f33000000;", 32, 0x3F800000},
    {"sub.f32 d, 0f7F800000, 0f7F800000;", 32, 0x7FFFFFFF},
    {"min.f32 d, 0f7FC00000, 0f3F800000;", 32, 0x3F800000},
    {"max.f32 d, 0f80000000, 0f00000000;", 32, 0},
    {"sqrt.rn.f64 d, 0d4000000000000000;", 64, 0x3FF6A09E667F3BCD},
    {"div.rn.f32 d, 0f3F800000, 0f40400000;", 32, 0x3EAAAAAB},
    {"cvt.s32.s8 d, 0x180;", 32, 0xFFFFFF80},
    {"cvt.u64.u32 d, -1;", 64, 0xFFFFFFFF},
    {"cvt.sat.u8.s32 d, 300;", 16, 255},
    {"cvt.rn.f32.s32 d, 16777217;", 32, 0x4B800000},
    {"cvt.rp.f32.s32 d, 16777217;", 32, 0x4B800001},
    {"cvt.rm.f32.s32 d, -16777217;", 32, 0xCB800001},
    {"cvt.rz.f64.u64 d, -1;", 64, 0x43EFFFFFFFFFFFFF},
    {"cvt.rni.s32.f32 d, 0f40200000;", 32, 2},
    {"cvt.rzi.s32.f32 d, 0fFF800000;", 32, 0x80000000},
    {"cvt.rmi.f32.f32 d, 0fBF000000;", 32, 0xBF800000},
    {"cvt.rn.f16.f32 d, 0f477FF000;", 16, 0x7C00},
    {"cvt.rz.f16.f32 d, 0f4F000000;", 16, 0x7BFF},
    {"cvt.rn.f16.f32 d, 0f33000000;", 16, 0},
    {"cvt.rn.f16.f64 d, 0d3E60000000000001;", 16, 1},
    {"cvt.rn.bf16x2.f32 d, 0f3F808000, 0f3F818000;", 32, 0x3F803F82},
    {"cvt.f32.f16 d, 0x8001;", 32, 0xB3800000},
    {"cvt.f64.f32 d, 0f80000000;", 64, 0x8000000000000000},
    {"cvt.rna.tf32.f32 d, 0fBF801000;", 32, 0xBF802000},
    {"st.shared.v2.u8 [tile], {1, 0x82}; ld.shared.s16 d, [tile];", 32, 0xFFFF8201},
    {".const .align 2 .b8 k[4] = {1, 2, 3}; ld.const.u16 d, [k+2];", 32, 3},
    {".local .u32 own; st.local.u32 [own], 9; cvta.local.u64 a, own; ld.u32 d, [a];", 32, 9}};

static outcome run_cleanly(const char *lines, int sm, int threads) {
    const outcome result = run_snippet(lines, sm, 1, threads);
    fputs(result.fault.text, stderr);
    CHECK(!result.fault.text[0]);
    return result;
}

static void test_instructions(void) {
    CHECK(fesetround(FE_UPWARD) == 0); /* which must not reach the kernel */
    for (int i = 0; i < COUNT(instructions); i++) {
        char lines[256];
        snprintf(lines, sizeof lines, "%s st.global.u64 [data], d;", instructions[i].lines);
        const uint64_t mask = UINT64_MAX >> (64 - instructions[i].bits);
        const uint64_t found = run_cleanly(lines, 90, 1).data[0] & mask;
        printf("%s 0x%" PRIX64 "\n", instructions[i].lines, found);
        CHECK(found == instructions[i].expected);
    }
    CHECK(fegetround() == FE_UPWARD && fesetround(FE_TONEAREST) == 0);
}

/* Each thread loops as often as its number says, and then the lanes store together. */
static void test_divergence(void) {
    enum { THREADS = 40 };
    const outcome result = run_cleanly("mov.u64 d, 0; mov.u32 c, thread;"
                                       "again: setp.eq.u32 p, c, 0; @p bra done;"
                                       "add.u64 d, d, c; sub.u32 c, c, 1; bra.uni again;"
                                       "done: mad.wide.u32 a, thread, 8, data;"
                                       "st.global.u64 [a], d; ret;",
                                       90, THREADS);
    for (uint64_t i = 0; i <= THREADS; i++) {
        CHECK(result.data[i] == (i < THREADS ? i * (i + 1) / 2 : 0));
    }
    CHECK(result.counts.stores.sectors == THREADS * 8 / PTX_SECTOR_BYTES);
    CHECK(result.counts.instructions == 11 * THREADS + 5 * THREADS * (THREADS - 1) / 2);
}

/* Adds to 1 eight products, each of which is `term`. */
static uint32_t tensor_sum(int sm, const char *term) {
    char lines[512];
    snprintf(lines, sizeof lines,
             "mov.b32 a, 0f3F800000; mov.b32 b, %s;"
             "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32"
             "{d, _, _, _}, {a, a, a, a}, {b, b}, {a, a, a, a}; st.global.u32 [data], d;",
             term);
    return (uint32_t)run_cleanly(lines, sm, 32).data[0];
}

static void test_truncation(void) {
    const uint32_t one = 0x3F800000;
    CHECK(tensor_sum(90, "0f33000000") == one + 2); /* 2^-25 */
    CHECK(tensor_sum(80, "0f33000000") == one);
    CHECK(tensor_sum(90, "0f32C00000") == one); /* 1.5 * 2^-26 */
    CHECK(tensor_sum(80, "0f33800000") == one + 4);
}

static ptx_counts counts_of(int stride, const char *base, const char *access) {
    char lines[256];
    snprintf(lines, sizeof lines, "mad.wide.u32 a, thread, %d, %s; %s", stride, base, access);
    return run_cleanly(lines, 90, 32).counts;
}

static bool is_traffic(ptx_traffic traffic, int sectors, int used_bytes) {
    return traffic.sectors == sectors && traffic.used_bytes == used_bytes;
}

static void test_sectors(void) {
    CHECK(is_traffic(counts_of(8, "data", "ld.global.v2.f32 {b, c}, [a];").loads, 8, 256));
    CHECK(is_traffic(counts_of(8, "data", "ld.global.f64 b, [a+8];").loads, 9, 256));
    CHECK(is_traffic(counts_of(8, "data", "st.global.f32 [a], b;").stores, 8, 128));
    const ptx_counts table = counts_of(0, "tables", "ld.global.nc.f32 b, [a];");
    CHECK(is_traffic(table.table_loads, 1, 4) && is_traffic(table.loads, 0, 0));
}

static void test_wavefronts(void) {
    static const struct {
        const char *type;
        int stride, wavefronts, ideal;
    } patterns[] = {{"u32", 4, 1, 1},    {"u32", 0, 1, 1},  {"u32", 8, 2, 1},
                    {"u32", 128, 32, 1}, {"u8", 1, 1, 1},   {"u64", 8, 2, 2},
                    {"u64", 16, 4, 2},   {"u64", 24, 2, 2}, {"v2.u64", 16, 4, 4},
                    {"v2.u64", 32, 8, 4}};
    for (int i = 0; i < COUNT(patterns); i++) {
        char access[64];
        snprintf(access, sizeof access, "st.shared.%s [a], %s;", patterns[i].type,
                 patterns[i].type[0] == 'v' ? "{0, 0}" : "0");
        const ptx_counts counts = counts_of(patterns[i].stride, "tile", access);
        CHECK(counts.wavefronts == patterns[i].wavefronts &&
              counts.ideal_wavefronts == patterns[i].ideal);
    }
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    test_instructions();
    test_divergence();
    test_truncation();
    test_sectors();
    test_wavefronts();
    return EXIT_SUCCESS;
}
