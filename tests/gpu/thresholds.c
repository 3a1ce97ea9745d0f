/* Holds the kernels for an H100 to limits on what they count. docs/gpu.md gives the reasons. */
#include "costs.h"
#include "offline.h"

static const double LEAST_SECTOR_USE = 0.95, MOST_INSTRUCTIONS_OF_1024 = 55;
static const double POWER_BANKS = 1.1, OTHER_BANKS = 1.7, TABLES = 1.5, PRIME_TABLES = 3;

/* Rows are aligned if each starts on a sector. */
enum { IN = 1, OUT = 2, BOTH = IN | OUT };

typedef struct subject {
    const char *text;
    int aligned;
    double banks, tables;
} subject;

static int faults;

static void expect(bool holds, const char *what, double value) {
    if (!holds) {
        printf("    %s: %.3f\n", what, value);
        faults++;
    }
}

static void check_launch(const subject *s, const costs *c, bool is_first, bool is_last) {
    if (s->aligned & IN || !is_first) {
        expect(sector_use(c->counts.loads) >= LEAST_SECTOR_USE, "sectors in",
               sector_use(c->counts.loads));
    }
    if (s->aligned & OUT || !is_last) {
        expect(sector_use(c->counts.stores) >= LEAST_SECTOR_USE, "sectors out",
               sector_use(c->counts.stores));
    }
    expect(c->resident_groups >= 2 || c->groups_by_shared_memory < 2, "groups", c->resident_groups);
    expect(c->spill_bytes == 0, "spills", c->spill_bytes);
    expect(conflict_factor(c) <= s->banks, "bank conflicts", conflict_factor(c));
    expect(table_ratio(c) <= s->tables, "table reads", table_ratio(c));
}

static costs check(subject s) {
    puts(s.text);
    gy_gpu_plan plan = plan_text(s.text, &cards[H100].limits);
    const gy_launches *launches = plan.launches;
    costs total = {0};
    for (int i = 0; i < launches->count; i++) {
        const costs c = costs_of_launch(&plan, &launches->list[i]);
        check_launch(&s, &c, i == 0, i == launches->count - 1);
        add_costs(&total, &c);
    }
    gy_gpu_plan_destroy(&plan);
    return total;
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    const subject subjects[] = {{"c2c f32 16 65536 rows", BOTH, POWER_BANKS, TABLES},
                                {"c2c f32 256 4096 rows", BOTH, POWER_BANKS, TABLES},
                                {"c2c f32 8192 512 rows", BOTH, POWER_BANKS, TABLES},
                                {"c2c f64 4096 512 rows", BOTH, POWER_BANKS, TABLES},
                                {"c2c f32 1048576 4 rows", BOTH, POWER_BANKS, TABLES},
                                {"c2c f32 4096 256 cols", BOTH, POWER_BANKS, TABLES},
                                {"c2c f32 64x64 256 rows", BOTH, POWER_BANKS, TABLES},
                                {"r2c f32 4096 512 rows", IN, POWER_BANKS, TABLES},
                                {"r2c f32 16384 256 rows", IN, POWER_BANKS, TABLES},
                                {"c2r f32 2048 512 rows", OUT, POWER_BANKS, TABLES},
                                {"c2c f32 1000 4096 rows", BOTH, OTHER_BANKS, TABLES},
                                {"c2c f32 360 4096 rows", BOTH, OTHER_BANKS, TABLES},
                                {"c2c f64 1000 256 cols", BOTH, OTHER_BANKS, TABLES},
                                {"c2c f32 1009 4096 rows", 0, OTHER_BANKS, PRIME_TABLES},
                                {"c2c f64 211 4096 rows", 0, OTHER_BANKS, PRIME_TABLES}};
    for (int i = 0; i < COUNT(subjects); i++) {
        check(subjects[i]);
    }
    const costs c = check((subject){"c2c f32 1024 4096 rows", BOTH, POWER_BANKS, TABLES});
    const double points = 1024.0 * 4096;
    expect((double)c.counts.instructions <= MOST_INSTRUCTIONS_OF_1024 * points, "PTX for a point",
           (double)c.counts.instructions / points);
    expect((double)c.sass_instructions <= MOST_INSTRUCTIONS_OF_1024 * points, "SASS for a point",
           (double)c.sass_instructions / points);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
