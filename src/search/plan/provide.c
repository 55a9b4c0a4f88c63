#include "search/plan/provide.h"

#include <math.h>
#include <stdlib.h>

#include "search/plan/automata.h"
#include "search/plan/catalogue.h"
#include "search/plan/tiers.h"

static npdb_code provide_named(const Settings *settings, uint32_t traits, Resources *resources,
                               const Problem *problem) {
    const HeuristicRequest request = settings_request(settings, settings->heuristic, problem);
    Heuristic *heuristic;
    TRY(heuristic_open(resources, &request, &heuristic));
    const bool has_tables = heuristic->tile_sets != NULL;
    heuristic_close(heuristic);
    return has_tables || settings->pruning != PRUNING_AUTO
               ? automata_provide(settings, traits, resources, problem->shape)
               : NPDB_OK;
}

/* The context lists the tables that are open. */
static npdb_code open_tables(Resources *resources, const Identity *identities, size_t count) {
    TRY(provider_build(resources, identities, count));
    const Table *table;
    for (size_t i = 0; i < count; i++) TRY(provider_open(resources, &identities[i], &table));
    return NPDB_OK;
}

/* A backward search has the board's blank as its home, which may be anywhere. */
static npdb_code provide_catalogues(const Settings *settings, Resources *resources, const Tiers *tiers,
                                    const npdb_board *goal, CatalogueKind kind) {
    Buffer identities = {0};
    npdb_code code = NPDB_OK;
    for (uint32_t home = 0; home < shape_cells(goal->shape) && code == NPDB_OK; home++) {
        if (home != goal->blank && settings->direction == DIRECTION_FORWARD) continue;
        Catalogue *catalogue;
        code = catalogue_share(resources, goal->shape, home, kind, &catalogue);
        if (code == NPDB_OK)
            buffer_add(&identities, catalogue->identities, catalogue->pattern_count * sizeof(Identity));
    }
    if (code == NPDB_OK) code = buffer_check(&identities);
    const Identity *all = (const void *)identities.data;
    const size_t count = identities.size / sizeof *all;
    const Needs needs = provider_needs(resources->tables, all, count);
    if (code == NPDB_OK && tiers_affords(tiers, resources, &needs, INFINITY)) code = open_tables(resources, all, count);
    buffer_free(&identities);
    return code;
}

static npdb_code provide_top_tier(const Settings *settings, uint32_t traits, Resources *resources,
                                  const Problem *problem) {
    Tiers *tiers;
    TRY(tiers_share(resources, problem, &tiers));
    uint32_t top = tiers->count - 1;
    while (top > 0 && !tiers_affords(tiers, resources, &tiers->list[top].needs, INFINITY)) top--;
    const size_t count = tier_table_count(&tiers->list[top]);
    if (!count) return NPDB_OK;
    TRY(open_tables(resources, tier_identities(&tiers->list[top]), count));
    if (traits & TAKES_ITERATIONS && !problem_has(problem, ANY_PROBLEM) && catalogue_serves(problem->shape)) {
        TRY(provide_catalogues(settings, resources, tiers, problem->rules.numbers, COMPACT_CATALOGUE));
        TRY(provide_catalogues(settings, resources, tiers, problem->rules.numbers, CONNECTED_CATALOGUE));
    }
    return automata_provide(settings, traits, resources, problem->shape);
}

npdb_code plan_provide(const Settings *settings, const Algorithm *algorithm, Resources *resources,
                       const npdb_board *goal) {
    if (!(algorithm->traits & (WANTS_HEURISTIC | TAKES_ITERATIONS))) return NPDB_OK;
    npdb_board *board;
    Problem problem;
    TRY(goal_complete(NULL, goal, &board));
    npdb_code code = problem_init(&problem, board, goal, &settings->cost);
    free(board);
    if (code == NPDB_OK)
        code =
            (settings->heuristic ? provide_named : provide_top_tier)(settings, algorithm->traits, resources, &problem);
    problem_free(&problem);
    return code;
}
