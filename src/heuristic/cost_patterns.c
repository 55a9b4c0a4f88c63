#include "heuristic/cost_patterns.h"

#include <stdlib.h>

#include "heuristic/manhattan.h"
#include "table/costs.h"

/* Of the tiles that look alike, each takes the first of their indexes that is left. */
static Spot locate(const CostPatterns *patterns, uint32_t index, const uint16_t *tiles, uint32_t blank) {
    const CostPart *part = &patterns->parts[index];
    uint8_t line[MAX_PATTERN_TILES];
    uint64_t unused = part->pattern;
    uint32_t count = 0;
    Spot spot = {0};
    for (uint32_t cell = 0; cell < patterns->cells; cell++) {
        if (patterns->part_of[tiles[cell]] != index) continue;
        uint64_t homes = unused;
        while (patterns->name_of[lowest_bit(homes)] != tiles[cell]) homes &= homes - 1;
        unused ^= homes & -homes;
        line[count++] = (uint8_t)count_bits_below(part->pattern, lowest_bit(homes));
        spot.set |= bit_at(cell);
    }
    spot.order = order_split(&part->space->orders, order_rank(line, count));
    spot.value = *cost_part_entry(part, &spot, blank);
    return spot;
}

static Cost *left_out_value(const CostPatterns *patterns, const void *state) {
    return (Cost *)((const Spot *)state + patterns->count);
}

static Cost sum(const CostPatterns *patterns, const Spot *spots) {
    uint32_t steps = 0;
    for (uint32_t index = 0; index < patterns->count; index++) steps += spots[index].value;
    return steps * patterns->step + (patterns->left_out ? *left_out_value(patterns, spots) : 0);
}

static Cost start(const Heuristic *heuristic, const uint16_t *tiles, void *state) {
    const CostPatterns *patterns = (const CostPatterns *)heuristic;
    uint32_t blank = 0;
    while (tiles[blank] != patterns->blank_name) blank++;
    for (uint32_t index = 0; index < patterns->count; index++)
        ((Spot *)state)[index] = locate(patterns, index, tiles, blank);
    Cost *rest = left_out_value(patterns, state);
    if (patterns->left_out) *rest = patterns->left_out->start(patterns->left_out, tiles, rest + 1);
    return sum(patterns, state);
}

static Cost update(const Heuristic *heuristic, const uint16_t *tiles, uint32_t from, uint32_t to,
                   const void *parent_state, void *child_state) {
    const CostPatterns *patterns = (const CostPatterns *)heuristic;
    Spot *spots = memcpy(child_state, parent_state, heuristic->state_size);
    const uint32_t index = patterns->part_of[tiles[to]];
    if (index < patterns->count) {
        spot_move(patterns->parts[index].space, &spots[index], from, to);
        spots[index].value = *cost_part_entry(&patterns->parts[index], &spots[index], from);
    } else if (patterns->left_out) {
        Cost *rest = left_out_value(patterns, spots);
        *rest = patterns->left_out->update(patterns->left_out, tiles, from, to,
                                           left_out_value(patterns, parent_state) + 1, rest + 1);
    }
    return sum(patterns, spots);
}

const CostPatterns *cost_patterns_of(const Heuristic *heuristic) {
    return heuristic->start == start ? (const CostPatterns *)heuristic : NULL;
}

static void close_patterns(Heuristic *heuristic) {
    CostPatterns *patterns = (CostPatterns *)heuristic;
    heuristic_close(patterns->left_out);
    buffer_free(&patterns->tile_sets);
    free(patterns);
}

npdb_code cost_patterns_list_tables(const HeuristicRequest *request, Buffer *identities) {
    Partition partition;
    TRY(spec_patterns(request->spec, request->problem, &partition));
    for (uint32_t part = 0; part < partition.count; part++) {
        const Identity identity = identity_of_costs(request->problem, partition.parts[part]);
        buffer_add(identities, &identity, sizeof identity);
    }
    return NPDB_OK;
}

static npdb_code add_parts(CostPatterns *patterns, Resources *resources, const Problem *problem,
                           const Partition *partition) {
    memset(patterns->part_of, (int)partition->count, sizeof patterns->part_of);
    for (uint32_t index = 0; index < partition->count; index++) {
        const Identity identity = identity_of_costs(problem, partition->parts[index]);
        const Table *table;
        TRY(provider_open(resources, &identity, &table));
        patterns->parts[index] = (CostPart){table->space, (const uint16_t *)table->image.entries, identity.pattern};
        for (uint64_t left = identity.pattern; left; left &= left - 1) {
            patterns->name_of[lowest_bit(left)] = (uint8_t)problem_wanted(problem, lowest_bit(left));
            patterns->part_of[patterns->name_of[lowest_bit(left)]] = (uint8_t)index;
        }
    }
    bool any_left = false;
    for (uint32_t cell = 0; cell < patterns->cells; cell++)
        any_left |= !(partition_cells(partition) >> cell & 1) && cell != problem->blank_home &&
                    !problem_cell_is_free(problem, cell);
    if (any_left) TRY(crossings_open(problem, true, partition_cells(partition), &patterns->left_out));
    patterns->base.state_size =
        partition->count * sizeof(Spot) + (any_left ? sizeof(Cost) + patterns->left_out->state_size : 0);
    partition_print(partition, problem->rules.numbers, &patterns->tile_sets);
    patterns->base.tile_sets = patterns->tile_sets.data;
    return buffer_check(&patterns->tile_sets);
}

npdb_code cost_patterns_open(Resources *resources, const HeuristicRequest *request, Heuristic **heuristic) {
    const Problem *problem = request->problem;
    Partition partition;
    TRY(spec_patterns(request->spec, problem, &partition));
    CostPatterns *patterns = malloc(sizeof *patterns);
    if (!patterns) return FAIL_MEMORY();
    *patterns = (CostPatterns){.base = {.start = start, .update = update, .close = close_patterns, .consistent = true},
                               .step = cost_step(problem),
                               .cells = shape_cells(problem->shape),
                               .blank_name = problem->blank_home,
                               .count = partition.count};
    const npdb_code code = add_parts(patterns, resources, problem, &partition);
    if (code == NPDB_OK)
        *heuristic = &patterns->base;
    else
        close_patterns(&patterns->base);
    return code;
}
