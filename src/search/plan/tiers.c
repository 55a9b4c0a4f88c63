#include "search/plan/tiers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"

static const double MANHATTAN_NODE_SECONDS = 3e-9, PLAIN_NODE_SECONDS = 2e-8, BATCH_NODE_SECONDS = 1.5e-8,
                    GENERAL_NODE_SECONDS = 5e-8;

/* What it takes to open tables, for each byte, and to write any at all. */
static const double OPEN_SECONDS = 2e-3, OPEN_SECONDS_PER_BYTE = 1e-11, LEAST_BUILD_SECONDS = 0.1;

/* A search that has come this far is likely to go further, so tables are worth it before their whole price is spent. */
static const double PRICE_SHARE = 0.5;

/* More than any table costs. */
static const double MOST_CREDIT_SECONDS = 1e6;

/* The tables of walking distance that are made in memory. */
static const double WALKING_ENTRY_SECONDS = 1e-6, WALKING_ENTRY_BYTES = 32;

double usual_node_seconds(const HeuristicSpec *spec, const Problem *problem) {
    const uint32_t cells = shape_cells(problem->shape);
    if (problem_has(problem, ANY_PROBLEM))
        return spec->kind->argument && problem_has(problem, ANY_COST) && cells <= 16 ? PLAIN_NODE_SECONDS
                                                                                     : GENERAL_NODE_SECONDS;
    if (spec->kind == &MANHATTAN_KIND && cells <= 16) return MANHATTAN_NODE_SECONDS;
    if (spec_has_kind(spec, &PDB_KIND) && cells <= MAX_NARROW_CELLS) return BATCH_NODE_SECONDS;
    return spec->kind->argument ? GENERAL_NODE_SECONDS : PLAIN_NODE_SECONDS;
}

static npdb_code describe_tier(Tier *tier, const TableProvider *tables, const Problem *problem) {
    TRY(heuristic_list_tables(&(HeuristicRequest){.spec = tier->heuristic, .problem = problem}, &tier->identities));
    tier->needs = provider_needs(tables, tier_identities(tier), tier_table_count(tier));
    tier->node_seconds = usual_node_seconds(tier->heuristic, problem);
    if (!spec_has_kind(tier->heuristic, &WALKING_DISTANCE_KIND)) return NPDB_OK;
    tier->setup_seconds = recipes_walking_entries(problem->shape) * WALKING_ENTRY_SECONDS;
    tier->needs.all_bytes += recipes_walking_entries(problem->shape) * WALKING_ENTRY_BYTES;
    return NPDB_OK;
}

static void destroy_tiers(void *object) {
    Tiers *tiers = object;
    for (uint32_t i = 0; i < tiers->count; i++) {
        spec_drop(tiers->list[i].heuristic);
        buffer_free(&tiers->list[i].identities);
    }
    free(tiers);
}

static npdb_code make_tiers(Resources *resources, const void *problem, void **object) {
    Tiers *tiers = calloc(1, sizeof *tiers);
    if (!tiers) return FAIL_MEMORY();
    Choices choices = {0};
    npdb_code code = recipes_choose(problem, &choices);
    for (; tiers->count < choices.count; tiers->count++) {
        tiers->list[tiers->count].heuristic = choices.specs[tiers->count];
        if (code == NPDB_OK) code = describe_tier(&tiers->list[tiers->count], resources->tables, problem);
    }
    if (code == NPDB_OK)
        *object = tiers;
    else
        destroy_tiers(tiers);
    return code;
}

/* Of all that tables depend on, beside the shape. */
static uint64_t hash_rules(const Problem *problem) {
    uint64_t hash = problem->rules.features;
    if (shape_cells(problem->shape) > MAX_TABLE_CELLS) return hash;
    for (uint32_t cell = 0; cell < shape_cells(problem->shape) && problem_has(problem, TILE_COSTS | ANY_GOAL); cell++)
        hash = random_mix(random_mix(hash + problem_tile_cost(problem, cell)) + 2 * problem_wanted(problem, cell) +
                          problem_cell_is_free(problem, cell));
    return random_mix(hash) + problem->blank_home;
}

npdb_code tiers_share(Resources *resources, const Problem *problem, Tiers **tiers) {
    static const SharedKind kind = {.make = make_tiers, .destroy = destroy_tiers, .permanent = true};
    char key[48];
    snprintf(key, sizeof key, "%ux%u-%" PRIx64, problem->shape.width, problem->shape.height, hash_rules(problem));
    void *object = NULL;
    const npdb_code code = shared_get(resources, &kind, key, problem, &object);
    *tiers = object;
    return code;
}

void tiers_credit(Tiers *tiers, double seconds) {
    tiers->effort += (uint64_t)(fmin(seconds, MOST_CREDIT_SECONDS) * 1e9);
}

static double price_of(const Needs *needs) {
    const double building = needs->missing_count ? LEAST_BUILD_SECONDS + needs->missing.seconds : 0;
    return PRICE_SHARE * (OPEN_SECONDS + needs->all_bytes * OPEN_SECONDS_PER_BYTE + building);
}

bool tiers_affords(const Tiers *tiers, const Resources *resources, const Needs *needs, double seconds_ahead) {
    const double room = (double)resources->runtime->budget.limit * 0.9;
    return needs->all_bytes <= room && needs->missing.memory_bytes <= room &&
           (double)tiers->effort * 1e-9 + seconds_ahead >= price_of(needs);
}

npdb_code provide_if_possible(Resources *resources, const Identity *identities, size_t count, bool *had) {
    const npdb_code code = provider_build(resources, identities, count);
    *had = code == NPDB_OK;
    if (code != NPDB_ERROR_MEMORY && code != NPDB_ERROR_SYSTEM) return code;
    monitor_notice(resources->monitor, "%s; the search goes on without, and will be slower", error_text());
    return NPDB_OK;
}

/* Under --no-build, tables on disk will do, but a board that is itself worth tables and has none fails. */
static bool may_take(const Tiers *tiers, const Resources *resources, uint32_t index, double seconds_ahead) {
    const Tier *tier = &tiers->list[index];
    const Needs *needs = &tier->needs;
    if (tier->refused || !tiers_affords(tiers, resources, needs, seconds_ahead - PRICE_SHARE * tier->setup_seconds))
        return false;
    if (resources->tables->may_build || !needs->missing_count) return true;
    for (uint32_t other = 1; other < tiers->count; other++)
        if (tier_table_count(&tiers->list[other]) && !tiers->list[other].needs.missing_count) return false;
    return seconds_ahead >= price_of(needs);
}

npdb_code tiers_upgrade(Tiers *tiers, Resources *resources, double seconds_ahead, uint32_t among, uint32_t *tier) {
    if (tiers->reached < among) *tier = max_u32(*tier, tiers->reached);
    for (uint32_t index = among - 1; index > *tier; index--) {
        if (!may_take(tiers, resources, index, seconds_ahead)) continue;
        const size_t count = tier_table_count(&tiers->list[index]);
        bool had = true;
        if (count) TRY(provide_if_possible(resources, tier_identities(&tiers->list[index]), count, &had));
        tiers->list[index].refused = !had;
        if (had) *tier = index;
    }
    for (uint32_t reached = tiers->reached; reached < *tier;)
        atomic_compare_exchange_weak(&tiers->reached, &reached, *tier);
    return NPDB_OK;
}
