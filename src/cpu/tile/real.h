/* Forward R2C of an odd length within a tile. */
#ifndef GYRE_CPU_TILE_REAL_H
#define GYRE_CPU_TILE_REAL_H

#include "cpu/tile/tile.h"

void gy_build_real_pass(gy_builder *b, gy_tile *tile);
void gy_build_twisted(gy_builder *b, gy_tile *tile);

#endif
