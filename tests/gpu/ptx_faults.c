/* The interpreter catches each kind of fault at its line, and passes the same code made right. */
#include "ptx_snippet.h"

#define FIRST_THREAD "setp.eq.u32 p, thread, 0;"
#define SECOND_WARP "setp.eq.u32 p, thread, 32;"
#define FIRST_GROUP "mad.lo.u32 a, group, 64, thread; setp.eq.u32 p, a, 0;"
#define SECOND_GROUP "mad.lo.u32 a, group, 64, thread; setp.eq.u32 p, a, 64;"
#define MMA "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {a, b}, {c}, {d}, {a, b};"

/* Each runs in two groups of two warps. */
static const struct {
    const char *reason, *start, *wrong_end, *right_end;
} cases[] = {
    {"unknown instruction", "", "sin.approx.f32 a, b;", "sqrt.rn.f32 a, b;"},
    {"unknown instruction", "", "add.rz.f32 a, b, c;", "add.rn.f32 a, b, c;"},
    {"unknown instruction", "", "bar.sync 0, 32;", "bar.sync 0;"},
    {"unknown name", "", "mov.u32 a, %clock;", "mov.u32 a, %laneid;"},
    {"unknown directive", "", ".func f() {}", ".pragma \"nounroll\";"},
    {"misaligned", "", "ld.global.v2.f32 {a, b}, [data+4];", "ld.global.v2.f32 {a, b}, [data+8];"},
    {"misaligned", "", "st.shared.u16 [tile+1], 0;", "st.shared.u8 [tile+1], 0;"},
    {"stray", "", "ld.global.u8 a, [data+4096];", "ld.global.u8 a, [data+4095];"},
    {"stray", "add.u64 a, data, 4;", "st.u32 [a+-8], 0;", "st.u32 [a+-4], 0;"},
    {"stray", "", "st.shared.u32 [tile+4096], 0;", "st.shared.u32 [tile+4092], 0;"},
    {"stray", "cvta.shared.u64 a, tile;", "st.global.u32 [a], 0;", "st.u32 [a], 0;"},
    {"stray", ".local .b8 own[8];", "st.local.u32 [own+8], 0;", "st.local.u32 [own+4], 0;"},
    {"read-only", ".global .b8 table[4];", "st.global.u8 [table], 0;", "ld.global.u8 a, [table];"},
    {"unwritten", "st.shared.u16 [tile], 0; bar.sync 0;", "ld.shared.u32 a, [tile];",
     "ld.shared.u16 a, [tile];"},
    {"unwritten", FIRST_GROUP "@p st.shared.u32 [tile], 0; bar.sync 0;", "ld.shared.u32 a, [tile];",
     "@p ld.shared.u32 a, [tile];"},
    {"barrier", SECOND_WARP, "@!p bar.sync 0;", "bar.sync 0;"},
    {"barrier", "setp.lt.u32 p, thread, 32;", "@p bar.sync 0; @!p bar.sync 0;", "bar.sync 0;"},
    {"32 lanes", FIRST_THREAD, "@!p " MMA, MMA},
    {"read with ld.global.nc", FIRST_GROUP "@p ld.global.nc.u32 a, [data];",
     "@p st.global.u32 [data], 1;", "@p st.global.u32 [data+4], 1;"},
    {"ld.global.nc of", FIRST_GROUP "@p st.global.u32 [data], 1;", "@p ld.global.nc.u32 a, [data];",
     "@p ld.global.u32 a, [data];"},
    {"load of what another thread stored", FIRST_THREAD "@p st.shared.u32 [tile], 1;",
     "ld.shared.u32 a, [tile];", "bar.sync 0; ld.shared.u32 a, [tile];"},
    {"store to what another thread loaded",
     "st.shared.u32 [tile], 0; bar.sync 0; ld.shared.u32 a, [tile];" SECOND_WARP,
     "@p st.shared.u32 [tile], 1;", "bar.sync 0; @p st.shared.u32 [tile], 1;"},
    {"store to what another thread stored", "", "st.shared.u32 [tile], thread;",
     "st.shared.u32 [tile], group;"},
    {"load of what another group stored", FIRST_GROUP "@p st.global.u32 [data], 1; bar.sync 0;",
     "ld.global.u32 a, [data];", "@p ld.global.u32 a, [data];"},
    {"store to what another group loaded", "ld.global.u32 a, [data]; bar.sync 0;" SECOND_GROUP,
     "@p st.global.u32 [data], 1;", "@p st.global.u32 [data+4], 1;"},
    {"store to what another group stored", "", "st.global.u32 [data], group;",
     "st.global.u32 [data], 1;"}};

static ptx_fault fault_of(const char *start, const char *end) {
    char lines[512];
    snprintf(lines, sizeof lines, "%s\n%s", start, end);
    const ptx_fault fault = run_snippet(lines, 90, 2, 64).fault;
    printf("%s\n", fault.text[0] ? fault.text : end);
    return fault;
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    char place[32];
    snprintf(place, sizeof place, "PTX line %d: ", SNIPPET_LINE + 1);
    for (int i = 0; i < COUNT(cases); i++) {
        const ptx_fault fault = fault_of(cases[i].start, cases[i].wrong_end);
        CHECK(strstr(fault.text, place) && strstr(fault.text, cases[i].reason) &&
              strstr(fault.text, cases[i].wrong_end));
        CHECK(!fault_of(cases[i].start, cases[i].right_end).text[0]);
    }
    return EXIT_SUCCESS;
}
