#include "search/tree/sample.h"

#include <math.h>

#include "base/random.h"

/* What each move to spare multiplies a subtree by. */
static const double WORTH_OF_SLACK = 2.5;

enum { MOST_SLACK = 64 };

typedef struct {
    Step step;
    double weight, worth;
    AutomatonState state;
    uint32_t index; /* among the kept steps */
    uint16_t tiles[MAX_NARROW_CELLS];
    uint64_t heuristic_state[];
} Particle;

typedef struct {
    const SearchTree *tree;
    uint32_t bound, width;
    size_t particle_bytes;
    char *level, *children;
    uint32_t level_count, child_count;
    Step *steps;
    double *weights; /* of each step's node */
    uint32_t step_count;
    double worths[MOST_SLACK];
    Random random;
} Sampler;

static Particle *particle_at(const Sampler *sampler, char *particles, uint32_t index) {
    return (Particle *)(particles + index * sampler->particle_bytes);
}

static double random_fraction(Random *random) { return (double)(random_next(random) >> 11) * 0x1p-53; }

static void add_child(Sampler *sampler, const Particle *parent, Move move) {
    const SearchTree *tree = sampler->tree;
    Particle *child = particle_at(sampler, sampler->children, sampler->child_count);
    const uint32_t to = parent->step.from, from = shape_step(tree->problem.shape, to, move),
                   depth = parent->step.depth + 1U;
    *child = *parent;
    child->step = (Step){parent->index, 0, (uint8_t)parent->tiles[from], (uint8_t)from, (uint8_t)to, (uint8_t)depth};
    child->tiles[to] = parent->tiles[from];
    child->tiles[from] = parent->tiles[to];
    const uint32_t cost = depth + (uint32_t)tree->heuristic->update(tree->heuristic, child->tiles, from, to,
                                                                    parent->heuristic_state, child->heuristic_state);
    if (cost > sampler->bound) return;
    child->state = automaton_next(&tree->automaton, parent->state, move);
    child->worth = child->weight * sampler->worths[min_u32(sampler->bound - cost, MOST_SLACK - 1)];
    sampler->child_count++;
}

static void keep(Sampler *sampler, const Particle *particle, double weight) {
    Particle *kept =
        memcpy(particle_at(sampler, sampler->level, sampler->level_count++), particle, sampler->particle_bytes);
    kept->weight = weight;
    kept->index = sampler->step_count++;
    sampler->steps[kept->index] = kept->step;
    sampler->weights[kept->index] = weight;
}

/* The worth above which a child is sure to be kept, such that `width` are kept in all. */
static double worth_of_a_place(const Sampler *sampler) {
    double place = INFINITY;
    for (int round = 0; round < 4; round++) {
        double rest = 0;
        uint32_t sure = 0;
        for (uint32_t i = 0; i < sampler->child_count; i++) {
            const double worth = particle_at(sampler, sampler->children, i)->worth;
            sure += worth >= place;
            rest += worth >= place ? 0 : worth;
        }
        if (sure < sampler->width) place = rest / (sampler->width - sure);
    }
    return place;
}

/* A child that is kept by chance takes on the weight of those that were not. */
static void thin_out(Sampler *sampler) {
    const double place = sampler->child_count > sampler->width ? worth_of_a_place(sampler) : 0;
    double credit = random_fraction(&sampler->random);
    sampler->level_count = 0;
    for (uint32_t i = 0; i < sampler->child_count && sampler->level_count <= sampler->width; i++) {
        const Particle *child = particle_at(sampler, sampler->children, i);
        const double chance = child->worth >= place ? 1 : child->worth / place;
        credit += chance;
        if (credit < 1) continue;
        credit -= 1;
        keep(sampler, child, child->weight / chance);
    }
}

static void descend(Sampler *sampler) {
    const SearchTree *tree = sampler->tree;
    Particle *start = particle_at(sampler, sampler->children, 0);
    start->step.from = (uint8_t)tree->problem.blank;
    start->state = tree->automaton.starts[tree->problem.blank];
    memcpy(start->tiles, tree->problem.tiles, shape_cells(tree->problem.shape) * sizeof(uint16_t));
    memcpy(start->heuristic_state, tree->start_state, tree->heuristic->state_size);
    keep(sampler, start, 1);
    while (sampler->level_count) {
        sampler->child_count = 0;
        for (uint32_t i = 0; i < sampler->level_count; i++) {
            const Particle *parent = particle_at(sampler, sampler->level, i);
            for (uint32_t moves = automaton_moves(parent->state); moves; moves &= moves - 1)
                add_child(sampler, parent, (Move)lowest_bit(moves));
        }
        thin_out(sampler);
    }
}

/* Picks nodes in proportion to their weights, and drops the steps that lead to none. The weights are used up. */
static void pick(Sampler *sampler, Sample *sample) {
    Step *steps = sampler->steps;
    double *marks = sampler->weights;
    for (uint32_t i = 0; i < sampler->step_count; i++) sample->nodes += sampler->weights[i];
    double credit = random_fraction(&sampler->random);
    for (uint32_t i = 0; i < sampler->step_count; i++) {
        credit += sampler->weights[i] / sample->nodes * sampler->width;
        steps[i].picks = (uint32_t)credit;
        credit -= steps[i].picks;
        marks[i] = steps[i].picks;
    }
    for (uint32_t i = sampler->step_count; i-- > 1;) marks[steps[i].parent] += marks[i];
    for (uint32_t i = 0; i < sampler->step_count; i++) {
        if (marks[i] == 0) continue;
        marks[i] = sample->step_count;
        steps[i].parent = (uint32_t)marks[steps[i].parent];
        steps[sample->step_count++] = steps[i];
    }
}

npdb_code sample_tree(const SearchTree *tree, uint32_t bound, uint32_t width, Budget *budget, Sample *sample) {
    Sampler sampler = {.tree = tree,
                       .bound = min_u32(bound, UINT8_MAX - 1),
                       .width = width,
                       .particle_bytes = sizeof(Particle) + tree->heuristic->state_size};
    for (uint32_t slack = 0; slack < MOST_SLACK; slack++) sampler.worths[slack] = pow(WORTH_OF_SLACK, slack);
    const uint64_t level = (uint64_t)width + 1, steps = level * (sampler.bound + 1);
    *sample = (Sample){.steps = sampler.steps = memory_new(budget, steps * sizeof(Step))};
    sampler.weights = memory_new(budget, steps * sizeof(double));
    sampler.level = memory_new(budget, (MOVE_COUNT + 1) * level * sampler.particle_bytes);
    const bool had = sampler.steps && sampler.weights && sampler.level;
    if (had) {
        sampler.children = sampler.level + level * sampler.particle_bytes;
        descend(&sampler);
        pick(&sampler, sample);
    }
    memory_free(sampler.weights);
    memory_free(sampler.level);
    return had ? NPDB_OK : NPDB_ERROR_MEMORY;
}
