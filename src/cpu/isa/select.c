/* Picks the instruction set: the widest that the processor has, or the one that GYRE_ISA names. */
#include "cpu/isa/select.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

typedef struct instruction_set {
    const gy_kernels *kernels[2]; /* by precision */
    bool (*is_present)(void);
} instruction_set;

#define DECLARE(isa) extern const gy_kernels gy_kernels_##isa##_f32, gy_kernels_##isa##_f64
#define KERNELS(isa)                                                                               \
    { &gy_kernels_##isa##_f32, &gy_kernels_##isa##_f64 }

DECLARE(avx512);
DECLARE(avx2);
DECLARE(avx512_emulated);
DECLARE(baseline);

#ifdef GY_HAVE_avx512
static bool has_avx512(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
}
#endif

#if defined(GY_HAVE_avx2) || defined(GY_HAVE_avx512_emulated)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}
#endif

static bool always(void) {
    return true;
}

/* In order of preference. The emulation comes after the baseline, so it runs only by name. */
static const instruction_set SETS[] = {
#ifdef GY_HAVE_avx512
    {KERNELS(avx512), has_avx512},
#endif
#ifdef GY_HAVE_avx2
    {KERNELS(avx2), has_avx2},
#endif
    {KERNELS(baseline), always},
#ifdef GY_HAVE_avx512_emulated
    {KERNELS(avx512_emulated), has_avx2},
#endif
};
enum { SET_COUNT = sizeof SETS / sizeof *SETS };

gyre_status gy_select_kernels(gyre_precision precision, const gy_kernels *widths[GY_MAX_WIDTHS],
                              int *count) {
    const char *wanted = getenv("GYRE_ISA");
    const bool forced = wanted && *wanted;
    *count = 0;
    for (int i = 0; i < SET_COUNT && *count == 0; i++) {
        const gy_kernels *kernels = SETS[i].kernels[precision];
        if (SETS[i].is_present() && (!forced || strcmp(wanted, kernels->name) == 0)) {
            widths[(*count)++] = kernels;
        }
    }
    if (*count == 0) {
        char names[64] = "";
        gy_text text = {names, sizeof names, 0};
        for (int i = 0; i < SET_COUNT; i++) {
            if (SETS[i].is_present()) {
                gy_text_printf(&text, "%s%s", text.length ? ", " : "", SETS[i].kernels[0]->name);
            }
        }
        return gy_fail(GYRE_ERROR_UNSUPPORTED,
                       "GYRE_ISA is \"%.40s\", but this build and processor have only %s", wanted,
                       names);
    }
    for (int i = 0; i < SET_COUNT; i++) {
        const gy_kernels *kernels = SETS[i].kernels[precision];
        if (kernels->lanes < widths[*count - 1]->lanes && SETS[i].is_present()) {
            widths[(*count)++] = kernels;
        }
    }
    return GYRE_OK;
}

gyre_status gy_cpu_instruction_set(const char **name) {
    const gy_kernels *widths[GY_MAX_WIDTHS];
    int count = 0;
    const gyre_status status = gy_select_kernels(GYRE_F32, widths, &count);
    *name = count ? widths[0]->name : "";
    return status;
}
