/* Reduces frames to pixels: each column takes the mean power of the frames in its span. */
#include "power_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"
#include "sweep.h"

typedef struct reducer {
    power_map *map;
    int64_t length, hop, bins;
    double scale;
    int64_t place;     /* the sample at which the next frame counts */
    double *bin_power; /* summed over the frames of the open column */
    int open_column;
    int64_t open_frames;
} reducer;

/* A row that spans several bins shows the strongest, so that a tone keeps its level. A row between
 * two bins interpolates. `low` and `high` are its edges, in bins. */
static double row_power(const reducer *self, double low, double high) {
    int64_t last = self->bins - 1;
    int64_t first_within = larger((int64_t)ceil(low), 0),
            last_within = smaller((int64_t)floor(high), last);
    if (high - low >= 1 && first_within <= last_within)
        return strongest(self->bin_power + first_within, last_within - first_within + 1);
    double centre = fmin(fmax((low + high) / 2, 0), (double)last),
           fraction = centre - floor(centre);
    int64_t below = (int64_t)centre, above = smaller(below + 1, last);
    return (1 - fraction) * self->bin_power[below] + fraction * self->bin_power[above];
}

/* Draws the open column, repeated up to `next` where frames are fewer than columns. */
static void close_column(reducer *self, int next) {
    power_map *map = self->map;
    double bins_per_row = (map->top - map->bottom) / map->rows;
    for (int row = 0; row < map->rows; row++) {
        double low = map->bottom + row * bins_per_row,
               high = map->bottom + (row + 1) * bins_per_row;
        double power = row_power(self, low, high) * self->scale / (double)self->open_frames;
        for (int column = self->open_column; column < next; column++)
            map->power[(size_t)column * map->rows + row] = power;
    }
    memset(self->bin_power, 0, (size_t)self->bins * sizeof *self->bin_power);
    self->open_column = next;
    self->open_frames = 0;
}

static bool add_frame(void *context, const double *power, int64_t frames) {
    reducer *self = context;
    int column = (int)((double)larger(self->place, 0) * self->map->columns / (double)self->length);
    if (column != self->open_column)
        close_column(self, column);
    for (int64_t bin = 0; bin < self->bins; bin++)
        self->bin_power[bin] += power[bin];
    self->open_frames += frames;
    self->place += self->hop;
    return true;
}

bool fill_power_map(analysis *job, const gyre_frames *frames, power_map *map) {
    /* The Hann window sums to n/2, and half of a real tone's power is at negative frequencies. */
    double window_sum = (double)frames->n / 2, sides = frames->is_complex ? 1 : 2;
    reducer self = {.map = map,
                    .length = job->signal.length,
                    .hop = frames->hop,
                    .bins = powers_per_frame(frames),
                    .scale = sides / (window_sum * window_sum * reference_power(job))};
    /* A frame that fills several columns is drawn around its middle. */
    if (self.hop * map->columns > self.length)
        self.place = -(self.hop / 2);
    self.bin_power = allocate(self.bins, sizeof(double), job->signal.name);
    bool done = self.bin_power && sweep(job, *frames, EACH_FRAME, add_frame, &self);
    if (done)
        close_column(&self, map->columns);
    free(self.bin_power);
    return done;
}
