#include "search/best_first/best_first.h"

#include "search/best_first/frontier.h"

enum {
    LEAST_BATCHED_NODES = 1 << 16, /* fewer stay in the cache, so they are expanded strictly one by one */
    WORDS_BETWEEN_LOOKS = 1 << 14, /* of children, between looks at the clock */
};

/* Batches leave breadth-first order as it is. In A* they only break ties another way, provided that no child can
 * have a lower priority than its parent. */
static bool may_batch(const Frontier *frontier) {
    return frontier->discipline == BY_ARRIVAL ||
           (frontier->discipline == BY_ESTIMATE && frontier->queue.weight == 1 && !frontier->reopens);
}

/* Shrinks before a node limit, so that only the last node's children can pass it. */
static uint32_t batch_size(const Frontier *frontier) {
    const Search *search = frontier->search;
    if (frontier->set.nodes.count < LEAST_BATCHED_NODES || !may_batch(frontier)) return 1;
    if (!search->settings->node_limit) return MAX_BATCH;
    const uint64_t left = search->settings->node_limit - search->result->counters.generated;
    return (uint32_t)max_u64(1, min_u64(MAX_BATCH, left / MOVE_COUNT));
}

/* No node is taken with a priority above the weight times the optimum. */
static void prove_by_priority(const Frontier *frontier) {
    if (frontier->discipline == BY_HEURISTIC) return;
    const double bound = frontier->priority / frontier->queue.weight;
    if (bound < UINT32_MAX / 2) search_prove_bound(frontier->search, (uint32_t)bound);
}

/* Between steps, some node of a shortest way has been reached by that way and not yet expanded from there: it is
 * open, or left out, or the goal. */
static void prove_by_open_nodes(const Frontier *frontier) {
    if (frontier->discipline != BY_ESTIMATE) return;
    uint32_t bound = min_u32(bucket_queue_least_sum(&frontier->queue), frontier->least_out);
    if (frontier->goal != NO_NODE)
        bound = min_u32(bound, node_depth(&frontier->set, node_at(&frontier->set, frontier->goal)));
    search_prove_bound(frontier->search, bound);
}

static void report_progress(const Frontier *frontier) {
    prove_by_priority(frontier);
    const npdb_progress progress = search_progress(frontier->search);
    monitor_report(frontier->search->resources->monitor, &progress);
}

/* The problem is solvable, so the open nodes do not run out before the goal is taken. */
static npdb_code explore(Frontier *frontier) {
    Search *search = frontier->search;
    const Counters *counters = &search->result->counters;
    const uint64_t node_limit = search->settings->node_limit ? search->settings->node_limit : UINT64_MAX;
    do {
        const uint64_t next_look = counters->generated + 1 + WORDS_BETWEEN_LOOKS / frontier->packing.words;
        do TRY(frontier_step(frontier, batch_size(frontier)));
        while (frontier->goal == NO_NODE && !frontier->set.unindexed &&
               counters->generated < min_u64(next_look, node_limit));
        report_progress(frontier);
    } while (frontier->goal == NO_NODE && !search_must_stop(search));
    prove_by_open_nodes(frontier);
    return frontier->goal == NO_NODE ? NPDB_OK : frontier_add_solution(frontier);
}

static npdb_code run(Search *search, Discipline discipline, const Heuristic *heuristic) {
    search_prove_bound(search, !problem_solved(&search->problem));
    Frontier frontier;
    npdb_code code = frontier_init(&frontier, search, discipline, heuristic);
    if (code == NPDB_OK) {
        if (heuristic) search_prove_bound(search, bucket_queue_least_sum(&frontier.queue));
        code = explore(&frontier);
        prove_by_priority(&frontier);
    }
    frontier_free(&frontier);
    return code;
}

static npdb_code run_astar(Search *search) { return run(search, BY_ESTIMATE, search->heuristic); }
static npdb_code run_greedy(Search *search) { return run(search, BY_HEURISTIC, search->heuristic); }
static npdb_code run_bfs(Search *search) { return run(search, BY_ARRIVAL, NULL); }
static npdb_code run_dfs(Search *search) { return run(search, BY_HEURISTIC, NULL); }

const Algorithm ASTAR_ALGORITHM = {"astar", WANTS_HEURISTIC | TAKES_WEIGHT | TAKES_ORDER | TAKES_TURN | FINDS_OPTIMUM,
                                   "Hart, Nilsson and Raphael, 1968", run_astar};
const Algorithm GREEDY_ALGORITHM = {"greedy", WANTS_HEURISTIC | TAKES_ORDER | TAKES_TURN, "Doran and Michie, 1966",
                                    run_greedy};
const Algorithm BFS_ALGORITHM = {"bfs", TAKES_ORDER | TAKES_TURN | FINDS_OPTIMUM, "Moore, 1959", run_bfs};
const Algorithm DFS_ALGORITHM = {"dfs", TAKES_ORDER | TAKES_TURN, "Tarjan, 1972", run_dfs};
