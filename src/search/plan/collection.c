/* These tables are consistent, so a node that is within the bound under a partition has all its ancestors within it
 * too. The share of a tree's sample that a further partition lets through is therefore just the share of the tree that
 * would be left with it. Partitions are added greedily, for as long as each saves more than it costs. */
#include "search/plan/collection.h"

#include <math.h>

#include "search/tree/sample_values.h"

/* A generated node's cost apart from its lookups, and that of a lookup. */
static const double NODE_SECONDS = 6e-9, LOOKUP_SECONDS = 3e-9;

/* In an iteration of this many nodes, filling step words costs as much as the lookups. Its share falls slowly. */
static const double NODES_FOR_EVEN_FILLS = 5e7, FILL_EXPONENT = 0.3, FEWEST_FILLING_NODES = 1e6;

static const double SAMPLE_SECONDS = 2e-4, CHILDREN = 2.05;

/* Sums after the first two seldom shorten a search by more than this. */
static const double MOST_FURTHER_GAIN = 1.6;

/* A sample that has shrunk by this much is drawn afresh. The first one is of a tree that only serves to start from. */
enum { MOST_SHRINKAGE = 4, FIRST_SUMS = 2 };

typedef struct {
    Search *search;
    const Catalogue *catalogue;
    const npdb_board *goal;
    Plan *plan;
    uint32_t bound;
    double rival_seconds;
    SearchTree tree;
    View *views;  /* of each pattern */
    Spot *starts; /* of each pattern */
    uint32_t chosen[MAX_SUMS], count;
    double nodes; /* expanded under those chosen */
    /* For each sampled node: what it has to spare; how often it counts, 0 once it is cut off; each pattern's
     * value. */
    uint32_t size;
    uint8_t *rooms, *picks, *values;
} Chooser;

double collection_seconds(uint32_t sums, double nodes) {
    const double fills = pow(NODES_FOR_EVEN_FILLS / fmax(nodes, FEWEST_FILLING_NODES), FILL_EXPONENT);
    return nodes * (NODE_SECONDS + sums * LOOKUP_SECONDS * (1 + fills));
}

double collection_choice_seconds(uint32_t samples) { return samples * SAMPLE_SECONDS; }

static npdb_code set_heuristic(Chooser *chooser) {
    HeuristicSpec *maximum = spec_new(&MAX_KIND);
    spec_drop(chooser->plan->tree.heuristic);
    chooser->plan->tree.heuristic = maximum;
    for (uint32_t i = 0; i < chooser->count; i++) {
        Partition partition = {.count = COVER_PARTS};
        for (uint32_t part = 0; part < COVER_PARTS; part++)
            partition.parts[part] =
                chooser->catalogue->patterns[chooser->catalogue->covers[chooser->chosen[i]].parts[part]];
        TRY(spec_add_part(maximum, spec_of_partition(&PDB_KIND, &partition, NULL)));
    }
    return NPDB_OK;
}

static npdb_code open_views(Chooser *chooser) {
    const Search *search = chooser->search;
    const Catalogue *catalogue = chooser->catalogue;
    chooser->views = memory_new(search_budget(search), catalogue->pattern_count * (sizeof(View) + sizeof(Spot)));
    if (!chooser->views) return NPDB_ERROR_MEMORY;
    chooser->starts = (Spot *)(chooser->views + catalogue->pattern_count);
    Problem problem;
    TRY(problem_init(&problem, chooser->plan->tree.backward ? search->goal : search->board, chooser->goal, NULL));
    npdb_code code = NPDB_OK;
    for (uint32_t i = 0; i < catalogue->pattern_count && code == NPDB_OK; i++) {
        code =
            view_open(search->resources, problem.shape, catalogue->patterns[i], problem.blank_home, &chooser->views[i]);
        if (code == NPDB_OK) chooser->starts[i] = view_locate(&chooser->views[i], problem.tiles, problem.blank);
    }
    problem_free(&problem);
    return code;
}

static void choose_highest_at_start(Chooser *chooser) {
    uint32_t highest = 0;
    for (uint32_t cover = 0; cover < chooser->catalogue->cover_count; cover++) {
        uint32_t value = 0;
        for (uint32_t part = 0; part < COVER_PARTS; part++)
            value += chooser->starts[chooser->catalogue->covers[cover].parts[part]].value;
        if (value > highest) chooser->chosen[0] = cover;
        highest = max_u32(highest, value);
    }
    chooser->count = 1;
}

static npdb_code look_up_sample(Chooser *chooser, const Sample *sample) {
    Budget *budget = search_budget(chooser->search);
    chooser->size = 0;
    for (uint32_t i = 0; i < sample->step_count; i++) chooser->size += sample->steps[i].picks > 0;
    memory_free(chooser->rooms);
    chooser->rooms = memory_new(budget, ((uint64_t)chooser->catalogue->pattern_count + 2) * chooser->size);
    void *scratch = chooser->rooms ? memory_new(budget, sample_values_bytes(sample->step_count)) : NULL;
    if (!scratch) return NPDB_ERROR_MEMORY;
    chooser->picks = chooser->rooms + chooser->size;
    chooser->values = chooser->picks + chooser->size;
    for (uint32_t i = 0, node = 0; i < sample->step_count; i++) {
        if (!sample->steps[i].picks) continue;
        chooser->rooms[node] = (uint8_t)min_u32(chooser->bound - sample->steps[i].depth, UINT8_MAX);
        chooser->picks[node++] = (uint8_t)min_u32(sample->steps[i].picks, UINT8_MAX);
    }
    for (size_t pattern = 0; pattern < chooser->catalogue->pattern_count; pattern++)
        sample_values(sample, &chooser->views[pattern], chooser->starts[pattern], scratch,
                      chooser->search->resources->runtime->avx2, chooser->values + pattern * chooser->size);
    memory_free(scratch);
    return NPDB_OK;
}

static npdb_code draw_sample(Chooser *chooser) {
    const Search *search = chooser->search;
    TRY(monitor_check(search->resources->monitor));
    TRY(set_heuristic(chooser));
    TRY(tree_open(&chooser->tree, search->resources, &chooser->plan->tree, search->board, search->goal));
    Sample sample;
    npdb_code code = sample_tree(&chooser->tree, sample_request(chooser->bound, chooser->plan->samples),
                                 search_budget(search), &sample);
    if (code == NPDB_OK) code = look_up_sample(chooser, &sample);
    chooser->nodes = sample.size.expanded;
    memory_free(sample.steps);
    return code;
}

/* How much of the sample a cover lets through. With `cut`, the rest is taken out of the sample. */
static uint32_t sift(const Chooser *chooser, uint32_t cover, bool cut) {
    const uint8_t *values[COVER_PARTS];
    for (uint32_t part = 0; part < COVER_PARTS; part++)
        values[part] = chooser->values + (size_t)chooser->catalogue->covers[cover].parts[part] * chooser->size;
    uint32_t through = 0;
    for (uint32_t node = 0; node < chooser->size; node++) {
        const uint8_t picks =
            chooser->picks[node] &
            (uint8_t) - (values[0][node] + values[1][node] + values[2][node] + values[3][node] <= chooser->rooms[node]);
        through += picks;
        if (cut) chooser->picks[node] = picks;
    }
    return through;
}

/* The choice mostly stands for the next iteration too, which is what it is judged on. */
static bool one_more_pays(const Chooser *chooser, double share_left) {
    const double nodes = chooser->nodes * CHILDREN * USUAL_GROWTH;
    return collection_seconds(chooser->count + 1, nodes * share_left) < collection_seconds(chooser->count, nodes);
}

/* Adds covers from the sample, up to `most` in all. Returns whether another might still pay, given a fresh sample. */
static bool add_covers(Chooser *chooser, uint32_t most) {
    uint32_t left = 0;
    for (uint32_t node = 0; node < chooser->size; node++) left += chooser->picks[node];
    for (const uint32_t drawn = left; chooser->count < most;) {
        if (left * MOST_SHRINKAGE < drawn && most == MAX_SUMS) return true;
        uint32_t best = 0, least = UINT32_MAX;
        for (uint32_t cover = 0; cover < chooser->catalogue->cover_count; cover++) {
            const uint32_t through = sift(chooser, cover, false);
            if (through < least) best = cover;
            least = min_u32(least, through);
        }
        if (chooser->count && !one_more_pays(chooser, (double)least / max_u32(left, 1))) break;
        chooser->chosen[chooser->count++] = best;
        chooser->nodes *= (double)sift(chooser, best, true) / max_u32(left, 1);
        left = least;
    }
    return false;
}

static bool could_win(const Chooser *chooser) {
    return collection_seconds(chooser->count, chooser->nodes * CHILDREN) < MOST_FURTHER_GAIN * chooser->rival_seconds;
}

static npdb_code choose(Chooser *chooser) {
    TRY(open_views(chooser));
    choose_highest_at_start(chooser);
    TRY(draw_sample(chooser));
    chooser->count = 0;
    add_covers(chooser, FIRST_SUMS);
    for (bool more = true; more && could_win(chooser); more = add_covers(chooser, MAX_SUMS)) TRY(draw_sample(chooser));
    return set_heuristic(chooser);
}

npdb_code collection_choose(Search *search, const Catalogue *catalogue, uint32_t bound, double rival_seconds,
                            Plan *plan, double *nodes) {
    Chooser chooser = {.search = search,
                       .catalogue = catalogue,
                       .goal = plan->tree.backward ? search->board : search->goal,
                       .plan = plan,
                       .bound = bound,
                       .rival_seconds = rival_seconds};
    plan->tree.mirror = false;
    const npdb_code code = choose(&chooser);
    *nodes = chooser.nodes * CHILDREN;
    tree_free(&chooser.tree);
    memory_free(chooser.views);
    memory_free(chooser.rooms);
    return code;
}
