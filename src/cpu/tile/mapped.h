/* A step's ports within a tile. */
#ifndef GYRE_CPU_TILE_MAPPED_H
#define GYRE_CPU_TILE_MAPPED_H

#include "cpu/tile/tile.h"

void gy_build_mapped(gy_builder *b, gy_tile *tile);

#endif
