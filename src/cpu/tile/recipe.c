/* Reads and describes recipes. */
#include "cpu/tile/recipe.h"

#include <inttypes.h>

bool gy_pass_is_matrix(const gy_recipe *recipe, int pass) {
    return recipe->all_matrices || (recipe->method == GY_PASSES &&
                                    !gy_has_butterfly(recipe->kernels, recipe->radices[pass]));
}

bool gy_ends_with_butterfly(const gy_recipe *recipe) {
    return recipe->method == GY_PASSES && !recipe->inner && recipe->pass_count > 0 &&
           !gy_pass_is_matrix(recipe, recipe->pass_count - 1);
}

static void describe(const gy_recipe *recipe, gy_text *text) {
    const gy_recipe *inner = recipe->inner;
    if (recipe->step || recipe->rewrite) {
        gy_text_printf(text, "%s %" PRId64 " as %" PRId64 " (",
                       recipe->step ? recipe->step->name : recipe->rewrite->name, recipe->n,
                       inner->n);
        describe(inner, text);
        gy_text_printf(text, ")");
        return;
    }
    for (int i = 0; i < recipe->pass_count; i++) {
        gy_text_printf(text, "%s%s%s %d", i ? ", " : "",
                       recipe->method == GY_REAL_PASS ? "real " : "",
                       gy_pass_is_matrix(recipe, i) ? "matrix" : "radix", recipe->radices[i]);
    }
    if (inner && inner->n > 1) {
        gy_text_printf(text, "%s", recipe->pass_count ? ", " : "");
        describe(inner, text);
    } else if (!recipe->pass_count) {
        gy_text_printf(text, "copy");
    }
}

const char *gy_recipe_text(gy_builder *b, const gy_recipe *recipe) {
    enum { ROOM = 256 };
    gy_text text = {gy_temporary(b->tables, ROOM), ROOM, 0};
    gy_text_printf(&text, "%d lanes: ", recipe->kernels->lanes);
    describe(recipe, &text);
    return text.data;
}
