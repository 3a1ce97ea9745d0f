/* The loop that shares a group's work among its threads. */
#include "gpu/emit/printer.h"

#include "math/integers.h"

void gy_print_rounds(gy_printer *p, gy_items items, bool unrolled) {
    const gy_gpu_shape *shape = &p->sweep->shape;
    const int all = shape->lines * items.count;
    PRINT(p,
          "%s\n    for (int round = 0; round < %d; round++) {\n"
          "        const int i = round * THREADS + THREAD;\n",
          unrolled ? "#pragma unroll" : "UNROLL_A_LITTLE", (int)gy_divide_up(all, shape->threads));
    if (all % shape->threads) {
        PRINT(p, "        if (i >= %d) continue;\n", all);
    }
    if (items.run == items.count) {
        PRINT(p, "        const int c = i / %d, j = i %% %d;\n", items.count, items.count);
    } else {
        PRINT(p, "        const int c = i / %d %% %d, j = i / %d * %d + i %% %d;\n", items.run,
              shape->lines, items.run * shape->lines, items.run, items.run);
    }
}
