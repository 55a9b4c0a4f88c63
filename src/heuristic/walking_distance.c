/* The vertical moves needed to bring every tile to its home row, when the blank may swap with any tile of the next
 * row, plus the same for columns. */
#include <inttypes.h>
#include <stdlib.h>

#include "heuristic/manhattan.h"
#include "heuristic/walking_table.h"

enum { CHEAP_ENTRIES = 400000 };

typedef struct {
    Heuristic base;
    uint32_t cells;
    const WalkingTable *tables[AXIS_COUNT];
    Place places[];
} Walking;

typedef struct {
    uint64_t keys[AXIS_COUNT];
    uint32_t distances[AXIS_COUNT];
} WalkingKeys;

static Cost walking_start(const Heuristic *heuristic, const uint16_t *tiles, void *state) {
    const Walking *walking = (const Walking *)heuristic;
    WalkingKeys kept;
    for (uint32_t axis = 0; axis < AXIS_COUNT; axis++) {
        const WalkingTable *table = walking->tables[axis];
        uint64_t key = 1;
        for (uint32_t cell = 0; cell < walking->cells; cell++) {
            const Place *home = &walking->places[tiles[cell]];
            const uint32_t line = walking->places[cell].line[axis];
            key += home->weight ? table->weights[line][home->line[axis]] : line;
        }
        kept.keys[axis] = key;
        kept.distances[axis] = walking_table_distance(table, key);
    }
    memcpy(state, &kept, sizeof kept);
    return kept.distances[AXIS_ROWS] + kept.distances[AXIS_COLUMNS];
}

static Cost walking_update(const Heuristic *heuristic, const uint16_t *tiles, uint32_t from, uint32_t to,
                           const void *parent_state, void *child_state) {
    const Walking *walking = (const Walking *)heuristic;
    const WalkingKeys *parent = parent_state;
    WalkingKeys *child = child_state;
    const Place *places = walking->places;
    const Axis axis = axis_crossed(from, to), other = AXIS_COLUMNS - axis;
    const WalkingTable *table = walking->tables[axis];
    child->keys[axis] = walking_key_after(table, parent->keys[axis], places[tiles[to]].line[axis],
                                          places[from].line[axis], places[to].line[axis]);
    child->distances[axis] = walking_table_distance(table, child->keys[axis]);
    child->keys[other] = parent->keys[other];
    child->distances[other] = parent->distances[other];
    return child->distances[axis] + child->distances[other];
}

/* Those of the larger table, or 0 when either is too large. */
static uint32_t entries_for(Shape shape) {
    return walking_table_entries(max_u32(shape.width, shape.height), min_u32(shape.width, shape.height));
}

bool walking_distance_is_cheap(Shape shape) { return entries_for(shape) > 0 && entries_for(shape) <= CHEAP_ENTRIES; }

static npdb_code walking_open(Resources *resources, const HeuristicRequest *request, Heuristic **heuristic) {
    const Problem *problem = request->problem;
    const Shape shape = problem->shape;
    if (!entries_for(shape))
        return FAIL(NPDB_ERROR_INPUT,
                    "the table of walking-distance is too large for a %" PRIu32 "x%" PRIu32
                    " board: it serves boards up to 7x2, 5x3 and 5x4, either way round",
                    shape.width, shape.height);
    const WalkingTable *rows = NULL, *columns = NULL;
    TRY(walking_table_share(resources, (WalkingAxis){shape.height, shape.width, problem->blank_home / shape.width},
                            &rows));
    TRY(walking_table_share(resources, (WalkingAxis){shape.width, shape.height, problem->blank_home % shape.width},
                            &columns));

    Walking *walking = malloc(sizeof *walking + shape_cells(shape) * sizeof(Place));
    if (!walking) return FAIL_MEMORY();
    *walking = (Walking){.base = {.start = walking_start,
                                  .update = walking_update,
                                  .state_size = sizeof(WalkingKeys),
                                  .consistent = true},
                         .cells = shape_cells(shape),
                         .tables = {rows, columns}};
    places_init(walking->places, problem);
    *heuristic = &walking->base;
    return NPDB_OK;
}

const HeuristicKind WALKING_DISTANCE_KIND = {"walking-distance", NULL, PLAIN_PROBLEM, "Takahashi", walking_open, NULL};
