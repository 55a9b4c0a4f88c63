/* The heuristic pdb: under tile costs, or for a goal with free cells or tiles that look alike: the sum of a partition's
 * tables of costs. */
#ifndef NPDB_HEURISTIC_COST_PATTERNS_H
#define NPDB_HEURISTIC_COST_PATTERNS_H

#include "heuristic/heuristic.h"
#include "table/view.h"

typedef struct {
    const Space *space;
    const uint16_t *values;
    uint64_t pattern;
} CostPart;

/* Its state is a Spot for each part, whose value is in steps; and then that of left_out, after its value. */
typedef struct {
    Heuristic base;
    Cost step;
    uint32_t cells, blank_name, count;
    Heuristic *left_out; /* for the tiles in no pattern, or NULL */
    Buffer tile_sets;
    uint8_t part_of[MAX_TABLE_CELLS]; /* by name; `count` for none */
    uint8_t name_of[MAX_TABLE_CELLS]; /* of a pattern's cell */
    CostPart parts[MAX_TABLE_CELLS];
} CostPatterns;

npdb_code cost_patterns_list_tables(const HeuristicRequest *request, Buffer *identities);
npdb_code cost_patterns_open(Resources *resources, const HeuristicRequest *request, Heuristic **heuristic);

/* NULL for any other heuristic. */
const CostPatterns *cost_patterns_of(const Heuristic *heuristic);

ALWAYS_INLINE const uint16_t *cost_part_entry(const CostPart *part, const Spot *spot, uint32_t blank) {
    return part->values + (size_t)space_row(part->space, spot->set, blank) * part->space->orders.count +
           order_join(spot->order);
}

#endif
