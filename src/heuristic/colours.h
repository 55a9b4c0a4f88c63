/* Tables for the multi-tile cost, under which patterns do not add up, so the greatest value counts. The heuristic
 * colours: has one table, in which the tiles of a part look alike. For pdb:, each part has a table in which its own
 * tiles all differ. */
#ifndef NPDB_HEURISTIC_COLOURS_H
#define NPDB_HEURISTIC_COLOURS_H

#include "heuristic/heuristic.h"

npdb_code colours_list_tables(const HeuristicRequest *request, Buffer *identities);
npdb_code colours_open(Resources *resources, const HeuristicRequest *request, Heuristic **heuristic);

#endif
