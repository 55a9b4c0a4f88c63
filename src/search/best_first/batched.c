/* Best-first search on the caller's heuristic. New nodes wait, unvalued, until there are enough for a batch, and
 * meanwhile the search goes on with the next best. So the goal counts only when it is taken with none waiting. */
#include "search/best_first/best_first.h"

/* A value that proves nothing keeps so many parts of a unit. One that does is rounded up, but for its own error. */
static const double FRACTIONS = 32, TOLERANCE = 1e-6;

typedef struct {
    Cost g, h; /* h is the built-in heuristic's */
} Waiting;

typedef struct {
    Frontier frontier;
    const CallerHeuristic *caller;
    double resolution;
    size_t count;
    Waiting *waiting; /* in one block with the other three */
    double *values;
    uint8_t *entries;
    uint16_t *tiles;
} Batched;

static npdb_code open_node(Frontier *frontier, const Arrival *arrival) {
    Batched *batched = (Batched *)frontier;
    const size_t index = batched->count++;
    batched->waiting[index] = (Waiting){arrival->child->g, arrival->child->h};
    frontier_write_entry(frontier, arrival, batched->entries + index * frontier->queue.entry_size);
    packing_unpack(&frontier->packing, frontier->packing.words, arrival->key,
                   batched->tiles + index * frontier->packing.cell_count);
    return NPDB_OK;
}

static npdb_code enqueue_waiting(Batched *batched) {
    Frontier *frontier = &batched->frontier;
    TRY(caller_evaluate(batched->caller, frontier->problem, batched->tiles, batched->count, batched->values));
    for (size_t i = 0; i < batched->count; i++) {
        const double value = fmax(batched->values[i] * (1 - TOLERANCE), (double)batched->waiting[i].h);
        void *entry =
            bucket_queue_push(&frontier->queue, frontier->discipline == BY_ESTIMATE ? batched->waiting[i].g : 0,
                              (Cost)ceil(value * batched->resolution));
        if (!entry) return NPDB_ERROR_MEMORY;
        memcpy(entry, batched->entries + i * frontier->queue.entry_size, frontier->queue.entry_size);
    }
    batched->count = 0;
    return NPDB_OK;
}

static npdb_code put_goal_back(Frontier *frontier) {
    Node *node = node_at(&frontier->set, frontier->goal);
    void *entry = bucket_queue_push(&frontier->queue, node_cost(&frontier->set, node), 0);
    if (!entry) return NPDB_ERROR_MEMORY;
    memcpy(entry, &frontier->goal, sizeof frontier->goal);
    node->closed = false;
    frontier->open++;
    frontier->goal = NO_NODE;
    return NPDB_OK;
}

static npdb_code fill_batch(Batched *batched) {
    Frontier *frontier = &batched->frontier;
    const size_t batch = batched->caller->batch_size;
    size_t before;
    do {
        before = batched->count;
        TRY(frontier_step(frontier, 1));
    } while (frontier->goal == NO_NODE && frontier->queue.rank_count && batched->count + MOVE_COUNT - 1 <= batch &&
             search_nodes_left(frontier->search));
    return frontier->goal != NO_NODE && before && frontier->discipline == BY_ESTIMATE ? put_goal_back(frontier)
                                                                                      : NPDB_OK;
}

static npdb_code explore(Batched *batched) {
    Frontier *frontier = &batched->frontier;
    Search *search = frontier->search;
    TRY(frontier_open_root(frontier));
    TRY(enqueue_waiting(batched));
    search->result->initial_h = (int64_t)((double)bucket_queue_front(&frontier->queue)->h / batched->resolution);
    while (frontier->goal == NO_NODE && !frontier_must_stop(frontier, &(uint64_t){0})) {
        if (batched->caller->admissible && frontier->discipline == BY_ESTIMATE)
            search_prove_weighted(search, bucket_queue_priority(&frontier->queue), frontier->queue.weight);
        TRY(fill_batch(batched));
        if (frontier->goal == NO_NODE) TRY(enqueue_waiting(batched));
    }
    if (frontier->goal == NO_NODE) return NPDB_OK;
    TRY(frontier_add_solution(frontier));
    if (batched->caller->admissible && frontier->discipline == BY_ESTIMATE)
        search_prove_weighted(search, (double)search->result->cost, frontier->queue.weight);
    if (search->result->cost >= search->result->cost_bound) return NPDB_OK;
    return FAIL(NPDB_ERROR_INPUT,
                "the caller's heuristic was declared admissible, but it is not: a solution is below its bound");
}

static npdb_code allocate(Batched *batched) {
    const Frontier *frontier = &batched->frontier;
    const Shape shape = frontier->problem->shape;
    const size_t room = batched->caller->batch_size + shape.width + shape.height,
                 entry_size = frontier->queue.entry_size;
    batched->waiting =
        memory_new(search_budget(frontier->search),
                   room * (sizeof(Waiting) + sizeof(double) + entry_size + shape_cells(shape) * sizeof(uint16_t)));
    if (!batched->waiting) return NPDB_ERROR_MEMORY;
    batched->values = (double *)(batched->waiting + room);
    batched->entries = (uint8_t *)(batched->values + room);
    batched->tiles = (uint16_t *)(batched->entries + room * entry_size);
    return NPDB_OK;
}

npdb_code best_first_with_caller(Search *search, Discipline discipline) {
    Batched batched = {.frontier = {.search = search,
                                    .problem = &search->problem,
                                    .discipline = discipline,
                                    .heuristic = search->heuristic,
                                    .opener = open_node,
                                    .reopens = true,
                                    .foreign_values = true},
                       .caller = search->caller,
                       .resolution = search->caller->admissible && discipline == BY_ESTIMATE ? 1 : FRACTIONS};
    uint32_t moves;
    TRY(manhattan_moves(&search->problem, &moves));
    search_prove_bound(search, moves);
    npdb_code code = frontier_init(&batched.frontier);
    batched.frontier.queue.weight /= batched.resolution;
    if (code == NPDB_OK) code = allocate(&batched);
    if (code == NPDB_OK) code = explore(&batched);
    memory_free(batched.waiting);
    frontier_free(&batched.frontier);
    return code;
}
