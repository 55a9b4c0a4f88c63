/* Random changes to a board. Seeded boards depend on how they use the random numbers, so that must never change. */
#ifndef NPDB_GENERATE_SHUFFLE_H
#define NPDB_GENERATE_SHUFFLE_H

#include "base/monitor.h"
#include "base/random.h"
#include "puzzle/board.h"

/* Every arrangement is equally likely, solvable or not. */
void shuffle_uniformly(npdb_board *board, Random *random);

/* Moves the blank so many times, never straight back, unless it is cancelled. */
void shuffle_by_walk(npdb_board *board, uint64_t moves, Random *random, const Monitor *monitor);

/* Swaps the first two tiles. That pairs solvable boards with unsolvable ones, so uniform boards stay uniform. */
void shuffle_flip_parity(npdb_board *board);

#endif
