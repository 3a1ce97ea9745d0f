/* Switches to the default floating-point modes and back. */
#include "base/fp_modes.h"

void gy_enter_default_fp(gy_fp_state *callers) {
    callers->modes = gy_get_fp_modes();
    callers->is_default = gy_has_default_fp_modes();
    if (!callers->is_default) {
        (void)fegetenv(&callers->whole);
        gy_set_default_fp_modes();
    }
}

void gy_leave_default_fp(const gy_fp_state *callers) {
    if (!callers->is_default) {
        (void)fesetenv(&callers->whole);
    }
    gy_set_fp_modes(callers->modes);
}
