#include "search/plan/structured.h"

#include "table/index/line_counts.h"

/* Walking distance is tried on a board whose Manhattan distance is this many times a random one's, and is taken if it
 * starts this much higher than the tables. */
static const double STRUCTURED_DISTANCE = 1.2;
enum { LEAST_WALKING_GAIN = 6 };

/* A random tile is a third of each side from its home. */
static npdb_code is_far_from_random(const Problem *problem, bool *far) {
    const Shape shape = problem->shape;
    uint32_t distance;
    TRY(manhattan_moves(problem, &distance));
    *far = distance > STRUCTURED_DISTANCE * (shape_cells(shape) - 1) * (shape.width + shape.height) / 3;
    return NPDB_OK;
}

static npdb_code try_walking(Search *search, const Tiers *tiers, const HeuristicRequest *request, double seconds,
                             Buffer *identities, Cost *value) {
    Resources *resources = search->resources;
    TRY(heuristic_list_tables(request, identities));
    const Identity *all = (const void *)identities->data;
    const size_t count = identities->size / sizeof *all;
    const Needs needs = provider_needs(resources->tables, all, count);
    bool had = false;
    if (tiers_affords(tiers, resources, &needs, seconds) &&
        (!needs.missing_count || provider_may_build(resources->tables)))
        TRY(provide_if_possible(resources, all, count, &had));
    Heuristic *heuristic = NULL;
    npdb_code code = had ? heuristic_open(resources, request, &heuristic) : NPDB_OK;
    if (had && code == NPDB_OK) code = heuristic_value(heuristic, search->problem.tiles, value);
    heuristic_close(heuristic);
    return code == NPDB_ERROR_MEMORY ? NPDB_OK : code;
}

npdb_code structured_heuristic(Search *search, const Tiers *tiers, double seconds_ahead, const HeuristicSpec **better) {
    const Shape shape = search->problem.shape;
    bool far = false;
    *better = NULL;
    if (line_counts_entries(shape.width, shape.height) && line_counts_entries(shape.height, shape.width))
        TRY(is_far_from_random(&search->problem, &far));
    if (!far) return NPDB_OK;
    const HeuristicRequest request = {.spec = spec_new(&WALKING_CONFLICT_KIND), .problem = &search->problem};
    if (!request.spec) return NPDB_ERROR_MEMORY;
    Buffer identities = {0};
    Cost value = 0;
    const npdb_code code = try_walking(search, tiers, &request, seconds_ahead, &identities, &value);
    buffer_free(&identities);
    if (code == NPDB_OK && (int64_t)value >= search->result->initial_h + LEAST_WALKING_GAIN)
        *better = request.spec;
    else
        spec_drop(request.spec);
    return code;
}
