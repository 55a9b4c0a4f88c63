#include "search/plan/recipes.h"

#include "search/plan/catalogue.h"
#include "table/index/colouring.h"
#include "table/index/line_counts.h"
#include "table/recipe.h"
#include "table/steps.h"

/* Walking distance is a choice where its tables cost less than the smallest files. */
static const double MOST_WALKING_ENTRIES = 1e5;

/* The sizes of table for a problem that is not plain. */
static const double COST_ENTRIES[] = {1e6, 1.3e8}, COLOUR_ENTRIES[] = {3e6, 8e7};

/* The choices with files for a plain problem: a named recipe for one square board, else bands of so many tiles. */
typedef struct {
    uint32_t most_cells, side;
    const char *names[2];
    uint32_t tiles[2];
} Design;

static const Design DESIGNS[] = {
    {9, 0, {NULL}, {8}},
    {16, 4, {"6-6-3", "7-8"}, {0}},
    {16, 0, {NULL}, {5, 8}},
    {22, 0, {NULL}, {5, 7}},
    {25, 5, {NULL, "6-6-6-6"}, {4}},
    {MAX_NARROW_CELLS, 0, {NULL}, {4, 6}},
    {MAX_TABLE_CELLS, 0, {NULL}, {4, 5}},
};

/* What `npdb design` found to beat those choices, in the same bytes. Each is for the images of its goal alone. */
typedef struct {
    Shape shape;
    uint32_t blank, tier;
    const char *recipe;
} Designed;

static const Designed DESIGNED[] = {
    {{4, 4}, 9, 0, "npdb-recipe 1\naabb\naabb\na0bb\naccc"},
    {{7, 2}, 13, 1, "npdb-recipe 1\nbbbaaaa\nbbbaaa0"},
    {{6, 3}, 17, 1, "npdb-recipe 1\ncaaabb\nccaabb\nccabb0"},
};

static const char *designed_recipe(const Problem *problem, size_t tier) {
    for (const Designed *designed = DESIGNED; designed < DESIGNED + COUNT_OF(DESIGNED); designed++)
        for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
            if (designed->tier == tier && shape_equal(symmetry_shape(symmetry, designed->shape), problem->shape) &&
                symmetry_cell(symmetry, designed->shape, designed->blank) == problem->blank_home)
                return designed->recipe;
    return NULL;
}

static npdb_code add_choice(Choices *choices, const HeuristicSpec *spec) {
    if (!spec) return NPDB_ERROR_MEMORY;
    if (choices->count && spec_equal(spec, choices->specs[choices->count - 1]))
        spec_drop(spec);
    else
        choices->specs[choices->count++] = spec;
    return NPDB_OK;
}

static npdb_code add_maximum(Choices *choices, const HeuristicSpec *first, const HeuristicSpec *second) {
    HeuristicSpec *maximum = spec_new(&MAX_KIND);
    const npdb_code code = spec_add_part(maximum, first);
    if (spec_add_part(maximum, second) == NPDB_OK && code == NPDB_OK) return add_choice(choices, maximum);
    spec_drop(maximum);
    return NPDB_ERROR_MEMORY;
}

/* ---- A plain problem ---- */

double recipes_walking_entries(Shape shape) {
    const double rows = line_counts_entries(shape.height, shape.width),
                 columns = line_counts_entries(shape.width, shape.height);
    return rows == 0 || columns == 0 || rows + columns > MOST_WALKING_ENTRIES ? 0 : rows + columns;
}

static npdb_code add_patterns(Choices *choices, const Problem *problem, const Design *design, size_t tier) {
    const char *designed = designed_recipe(problem, tier), *name = designed ? NULL : design->names[tier];
    const uint32_t tiles = design->tiles[tier];
    /* A collection of small tables on step words beats one partition of larger ones. */
    if (!name && !designed && (!tiles || (tiles > MAX_STEP_TILES && catalogue_serves(problem->shape)))) return NPDB_OK;
    Partition partition;
    if (designed)
        TRY(recipe_parse("auto", designed, problem->shape, problem->blank_home, &partition));
    else if (name)
        TRY(recipe_read(name, problem->shape, problem->blank_home, &partition));
    else
        partition = partition_into_bands(problem->shape, problem->blank_home, tiles);
    return add_choice(choices, spec_of_partition(&PDB_KIND, &partition, name));
}

static npdb_code choose_for_plain(const Problem *problem, Choices *choices) {
    const Shape shape = problem->shape;
    if (recipes_walking_entries(shape) > 0)
        TRY(add_maximum(choices, spec_new(&WALKING_DISTANCE_KIND), spec_new(&LINEAR_CONFLICT_KIND)));
    const Design *design = DESIGNS;
    while (shape_cells(shape) > design->most_cells ||
           (design->side && !shape_equal(shape, (Shape){design->side, design->side})))
        design++;
    for (size_t i = 0; i < COUNT_OF(design->names); i++) TRY(add_patterns(choices, problem, design, i));
    return NPDB_OK;
}

/* ---- Any other ---- */

/* The tiles that the goal asks for, those of one name together, along bands of two lines. */
static Partition list_names(const Problem *problem, bool across) {
    uint8_t cells[MAX_TABLE_CELLS] = {0};
    Partition names = {.count = partition_band_order(problem->shape, problem->blank_home, 2, across, cells)};
    for (uint32_t i = 0; i < names.count; i++) names.parts[i] = bit_at(cells[i]);
    return partition_of_names(&names, problem);
}

/* Into parts of equal size, as far as the names allow. A name that is too common for any is left out. */
static Partition join_names(const Partition *names, uint32_t parts, uint32_t most_tiles) {
    Partition joined = {0};
    uint32_t left = count_bits(partition_cells(names)), room = 0;
    for (uint32_t i = 0; i < names->count; left -= count_bits(names->parts[i++])) {
        const uint32_t tiles = count_bits(names->parts[i]), parts_left = parts - min_u32(joined.count, parts - 1);
        if (!tiles || tiles > most_tiles) continue;
        if (tiles > room)
            joined.count++, room = min_u32(most_tiles, max_u32(tiles, (left + parts_left - 1) / parts_left));
        joined.parts[joined.count - 1] |= names->parts[i];
        room -= tiles;
    }
    return joined;
}

/* One tile too many gets a part of its own: the cheapest, whose detours matter least. */
static Partition cost_partition(const Problem *problem, double entries, bool across) {
    const uint32_t cells = shape_cells(problem->shape);
    uint32_t most = 1;
    for (entries /= cells; most < 8 && most + 1 < cells && entries >= cells - most; most++) entries /= cells - most;
    Partition names = list_names(problem, across);
    const uint32_t tiles = count_bits(partition_cells(&names));
    if (tiles % most != 1 || tiles < most || tiles != names.count)
        return join_names(&names, (tiles + most - 1) / most, most);
    uint64_t *cheapest = names.parts;
    for (uint64_t *name = names.parts; name < names.parts + names.count; name++)
        if (problem_tile_cost(problem, lowest_bit(*name)) < problem_tile_cost(problem, lowest_bit(*cheapest)))
            cheapest = name;
    const uint64_t alone = *cheapest;
    *cheapest = 0;
    Partition partition = join_names(&names, tiles / most, most);
    partition.parts[partition.count++] = alone;
    return partition;
}

/* A table sees the detours that its own tiles force on each other, and the cheaper of two makes the detour. */
static uint64_t cohesion(const Problem *problem, const Partition *partition) {
    uint64_t sum = 0;
    for (const uint64_t *part = partition->parts; part < partition->parts + partition->count; part++)
        for (uint64_t left = *part; left; left &= left - 1)
            for (uint64_t later = left & (left - 1); later; later &= later - 1) {
                const uint32_t a = lowest_bit(left), b = lowest_bit(later);
                sum += min_u64(problem_tile_cost(problem, a), problem_tile_cost(problem, b)) * 60 /
                       (shape_distance(problem->shape, a, b) + 1);
            }
    return sum;
}

/* Swaps tiles between the parts for as long as that adds to the cohesion. */
static Partition gather_dear_tiles(const Problem *problem, Partition partition) {
    for (uint64_t best = cohesion(problem, &partition), before = 0; best > before;) {
        before = best;
        const Partition start = partition;
        for (uint32_t pair = 0; pair < MAX_TABLE_CELLS * MAX_TABLE_CELLS; pair++) {
            const uint64_t two = bit_at(pair / MAX_TABLE_CELLS) | bit_at(pair % MAX_TABLE_CELLS);
            if (pair / MAX_TABLE_CELLS >= pair % MAX_TABLE_CELLS || two & ~partition_cells(&start)) continue;
            Partition swapped = start;
            for (uint32_t part = 0; part < start.count; part++)
                if (count_bits(start.parts[part] & two) == 1) swapped.parts[part] ^= two;
            if (cohesion(problem, &swapped) > best) partition = swapped, best = cohesion(problem, &swapped);
        }
    }
    return partition;
}

static Partition pattern_partition(const Problem *problem, double entries) {
    const Partition along = cost_partition(problem, entries, false), across = cost_partition(problem, entries, true);
    if (!problem_has(problem, TILE_COSTS) || problem_has(problem, ALIKE_TILES) ||
        shape_cells(problem->shape) > MAX_NARROW_CELLS)
        return along;
    const Partition first = gather_dear_tiles(problem, along), second = gather_dear_tiles(problem, across);
    return cohesion(problem, &first) >= cohesion(problem, &second) ? first : second;
}

static double count_colour_entries(const Problem *problem, const Partition *partition) {
    uint32_t sizes[MAX_TABLE_CELLS + 1] = {shape_cells(problem->shape) - 1 - count_bits(partition_cells(partition))};
    for (uint32_t part = 0; part < partition->count; part++) sizes[part + 1] = count_bits(partition->parts[part]);
    return colouring_entries(problem->shape, sizes, partition->count + 1);
}

/* The most colours that fit, and then one more from the tiles at the far end of the bands. */
static Partition colour_partition(const Problem *problem, double entries) {
    const Partition all = list_names(problem, false);
    Partition best = {0};
    double most = 0;
    for (uint32_t apart = 0; apart < min_u32(all.count, 4); apart++)
        for (uint32_t colours = 1; colours + 2 < MAX_COLOURS; colours++) {
            Partition names = all;
            names.count -= apart;
            Partition partition = join_names(&names, colours, MAX_TABLE_CELLS);
            if (apart) partition.parts[partition.count++] = partition_cells(&all) & ~partition_cells(&names);
            const double size = count_colour_entries(problem, &partition);
            if (size > most && size <= entries && partition.count < MAX_COLOURS) best = partition, most = size;
        }
    return best;
}

static npdb_code choose_for_general(const Problem *problem, Choices *choices) {
    for (size_t i = 0; i < COUNT_OF(COST_ENTRIES); i++) {
        const bool slides = problem_has(problem, MULTI_TILE);
        const Partition partition =
            slides ? colour_partition(problem, COLOUR_ENTRIES[i]) : pattern_partition(problem, COST_ENTRIES[i]);
        if (partition.count)
            TRY(add_choice(choices, spec_of_partition(slides ? &COLOURS_KIND : &PDB_KIND, &partition, NULL)));
    }
    return NPDB_OK;
}

npdb_code recipes_choose(const Problem *problem, Choices *choices) {
    TRY(add_choice(choices, spec_without_tables(problem)));
    if (shape_cells(problem->shape) > MAX_TABLE_CELLS) return NPDB_OK;
    return problem_has(problem, ANY_PROBLEM) ? choose_for_general(problem, choices)
                                             : choose_for_plain(problem, choices);
}
