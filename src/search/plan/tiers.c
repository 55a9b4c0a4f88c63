#include "search/plan/tiers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "heuristic/walking_table.h"
#include "search/plan/catalogue.h"
#include "table/recipe.h"
#include "table/steps.h"

static const double PLAIN_NODE_SECONDS = 2e-8, BATCH_NODE_SECONDS = 1.5e-8, GENERAL_NODE_SECONDS = 5e-8;

/* What it takes to open tables, for each byte, and to write any at all. */
static const double OPEN_SECONDS = 2e-3, OPEN_SECONDS_PER_BYTE = 1e-11, LEAST_BUILD_SECONDS = 0.1;

/* A search that has come this far is likely to go further, so tables are worth it before their whole price is spent. */
static const double PRICE_SHARE = 0.5;

/* More than any table costs. */
static const double MOST_CREDIT_SECONDS = 1e6;

/* Walking distance is a tier where its tables, which are made in memory, cost less than the smallest files. */
static const double WALKING_ENTRY_SECONDS = 1e-6, WALKING_ENTRY_BYTES = 32, MOST_WALKING_ENTRIES = 1e5;

/* The tiers with files: a named recipe for one square board, else bands of so many tiles. */
typedef struct {
    uint32_t most_cells, side;
    const char *names[2];
    uint32_t tiles[2];
} Design;

static const Design DESIGNS[] = {
    {9, 0, {NULL}, {8}},
    {16, 4, {"pdb:6-6-3", "pdb:7-8"}, {0}},
    {16, 0, {NULL}, {5, 8}},
    {22, 0, {NULL}, {5, 7}},
    {25, 5, {NULL, "pdb:6-6-6-6"}, {4}},
    {MAX_NARROW_CELLS, 0, {NULL}, {4, 6}},
    {MAX_TABLE_CELLS, 0, {NULL}, {4, 5}},
};

static npdb_code add_tier(Tiers *tiers, const Resources *resources, const npdb_board *goal, const char *name,
                          uint32_t tiles) {
    Tier *tier = &tiers->list[tiers->count++];
    tier->name = name;
    if (name)
        TRY(recipe_read(strchr(name, ':') + 1, goal->shape, goal->blank, &tier->partition));
    else
        tier->partition = partition_into_bands(goal->shape, goal->blank, tiles);
    tier->node_seconds = shape_cells(goal->shape) <= MAX_NARROW_CELLS ? BATCH_NODE_SECONDS : GENERAL_NODE_SECONDS;
    Identity identities[MAX_TABLE_CELLS];
    partition_identities(&tier->partition, &PDB_TABLE, goal->shape, goal->blank, identities);
    tier->needs = provider_needs(resources->tables, identities, tier->partition.count);
    return NPDB_OK;
}

static void add_walking_tier(Tiers *tiers, Shape shape) {
    const double rows = walking_table_entries(shape.height, shape.width),
                 columns = walking_table_entries(shape.width, shape.height);
    if (rows == 0 || columns == 0 || rows + columns > MOST_WALKING_ENTRIES) return;
    tiers->list[tiers->count++] = (Tier){.name = "max(walking-distance, linear-conflict)",
                                         .node_seconds = GENERAL_NODE_SECONDS,
                                         .setup_seconds = (rows + columns) * WALKING_ENTRY_SECONDS,
                                         .needs.all_bytes = (rows + columns) * WALKING_ENTRY_BYTES};
}

/* A collection of small tables on step words beats one partition of larger ones. */
static bool is_worth_a_tier(Shape shape, uint32_t tiles) {
    return tiles && (tiles <= MAX_STEP_TILES || !catalogue_serves(shape));
}

static npdb_code add_tiers(Tiers *tiers, const Resources *resources, const npdb_board *goal) {
    const Shape shape = goal->shape;
    tiers->list[tiers->count++] = (Tier){.name = "linear-conflict", .node_seconds = PLAIN_NODE_SECONDS};
    add_walking_tier(tiers, shape);
    for (const Design *design = DESIGNS; design < DESIGNS + COUNT_OF(DESIGNS); design++) {
        if (shape_cells(shape) > design->most_cells ||
            (design->side && !shape_equal(shape, (Shape){design->side, design->side})))
            continue;
        for (size_t i = 0; i < COUNT_OF(design->names); i++)
            if (design->names[i] || is_worth_a_tier(shape, design->tiles[i]))
                TRY(add_tier(tiers, resources, goal, design->names[i], design->tiles[i]));
        break;
    }
    return NPDB_OK;
}

static npdb_code make_tiers(Resources *resources, const void *goal, void **object) {
    Tiers *tiers = calloc(1, sizeof *tiers);
    if (!tiers) return FAIL_MEMORY();
    const npdb_code code = add_tiers(tiers, resources, goal);
    if (code == NPDB_OK)
        *object = tiers;
    else
        free(tiers);
    return code;
}

npdb_code tiers_share(Resources *resources, const npdb_board *goal, Tiers **tiers) {
    static const SharedKind kind = {.make = make_tiers, .destroy = free, .permanent = true};
    char key[40];
    snprintf(key, sizeof key, "%ux%u-%u", goal->shape.width, goal->shape.height,
             shape_cells(goal->shape) <= MAX_TABLE_CELLS ? goal->blank : 0);
    void *object = NULL;
    const npdb_code code = shared_get(resources, &kind, key, goal, &object);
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
        if (tiers->list[other].partition.count && !tiers->list[other].needs.missing_count) return false;
    return seconds_ahead >= price_of(needs);
}

npdb_code tiers_upgrade(Tiers *tiers, Resources *resources, const npdb_board *goal, double seconds_ahead,
                        uint32_t *tier) {
    *tier = max_u32(*tier, tiers->reached);
    for (uint32_t index = tiers->count - 1; index > *tier; index--) {
        if (!may_take(tiers, resources, index, seconds_ahead)) continue;
        const Partition *partition = &tiers->list[index].partition;
        Identity identities[MAX_TABLE_CELLS];
        partition_identities(partition, &PDB_TABLE, goal->shape, goal->blank, identities);
        bool had = true;
        if (partition->count) TRY(provide_if_possible(resources, identities, partition->count, &had));
        tiers->list[index].refused = !had;
        if (had) *tier = index;
    }
    for (uint32_t reached = tiers->reached; reached < *tier;)
        atomic_compare_exchange_weak(&tiers->reached, &reached, *tier);
    return NPDB_OK;
}

void tier_describe(const Tier *tier, const npdb_board *goal, Buffer *description) {
    buffer_print(description, "%s", tier->name ? tier->name : "pdb:");
    if (!tier->name) partition_print(&tier->partition, goal, description);
}
