#include "search/best_first/frontier.h"

enum {
    MAX_BATCHED_WORDS = 32, /* only a board with few words is worth a batch */
    MAX_CHILDREN = 2 * NPDB_MAX_SIDE,
    WORDS_BETWEEN_LOOKS = 1 << 14, /* of children, between looks at the clock */
};

/* What a copy of the loop knows when it is compiled. */
typedef struct {
    uint32_t words;
    bool simple; /* the unit cost, with neither an opener nor pathmax */
} Form;

typedef struct {
    uint32_t index;
    Cost h;
    const uint8_t *memo; /* in the queue, until the next push */
} Parent;

typedef struct {
    uint32_t parent_count, child_count;
    uint16_t closed;
    Parent parents[MAX_BATCH];
    Child children[MAX_CHILDREN];
} Step;

ALWAYS_INLINE size_t state_size(const Frontier *frontier) {
    return frontier->heuristic ? frontier->heuristic->state_size : 0;
}

ALWAYS_INLINE bool slides_lines(const Frontier *frontier, Form form) {
    return !form.simple && problem_has(frontier->problem, MULTI_TILE);
}

ALWAYS_INLINE uint32_t largest_batch(const Frontier *frontier, Form form) {
    return form.words <= MAX_BATCHED_WORDS && !slides_lines(frontier, form) ? MAX_BATCH : 1;
}

ALWAYS_INLINE uint32_t most_children(const Frontier *frontier, Form form) {
    return slides_lines(frontier, form) ? frontier->problem->shape.width + frontier->problem->shape.height : MOVE_COUNT;
}

/* A node that is opened again while it waits leaves its old entry behind. The new one is served first, so the old one
 * finds the node closed. */
ALWAYS_INLINE npdb_code store_child(Frontier *frontier, Form form, const Step *step, uint32_t i) {
    NodeSet *set = &frontier->set;
    const Child *child = &step->children[i];
    Arrival arrival = {.child = child,
                       .key = frontier->child_keys + i * form.words,
                       .state = frontier->child_states + i * state_size(frontier)};
    uint32_t *slot = node_set_probe(set, arrival.key, form.words, child->hash);
    arrival.index = node_in_slot(set, slot);
    if (arrival.index == NO_NODE) {
        arrival.index = node_set_add(set, slot, arrival.key, form.words, child->hash);
        frontier->open++;
    } else {
        const Node *known = node_at(set, arrival.index);
        if (node_cost(set, known) <= child->g || frontier->discipline != BY_ESTIMATE) return NPDB_OK;
        if (known->closed && !frontier->reopens) {
            frontier->least_out = min_u64(frontier->least_out, child->g + child->h);
            return NPDB_OK;
        }
        frontier->open += arrival.was_closed = known->closed;
    }
    node_reach(set, node_at(set, arrival.index), child->depth, child->g, child->move);
    Counters *counters = &frontier->search->result->counters;
    counters->max_depth = max_u64(counters->max_depth, child->depth);
    /* As if the step's later parents were still waiting. */
    const uint64_t open = frontier->open + step->closed - child->closed_before;
    counters->peak_open =
        max_u64(counters->peak_open, open + (!form.simple && frontier->opposite ? frontier->opposite->open : 0));
    if (!form.simple && frontier->opener) return frontier->opener(frontier, &arrival);
    if (frontier->discipline == BY_ARRIVAL) return NPDB_OK;
    return frontier_enqueue(frontier, &frontier->queue, &arrival, frontier->discipline == BY_ESTIMATE ? child->g : 0);
}

ALWAYS_INLINE npdb_code store_children(Frontier *frontier, Form form, const Step *step) {
    const NodeSet *set = &frontier->set;
    for (uint32_t i = 0; i < step->child_count; i++) node_set_look_ahead(set, step->children[i].hash);
    npdb_code code = NPDB_OK;
    for (uint32_t i = 0; i < step->child_count && code == NPDB_OK; i++) code = store_child(frontier, form, step, i);

    Counters *counters = &frontier->search->result->counters;
    counters->generated += step->child_count;
    counters->peak_stored = (uint64_t)set->nodes.count + (frontier->opposite ? frontier->opposite->set.nodes.count : 0);
    return code;
}

/* Lists the child whose key is next in child_keys, and starts to fetch its slot. */
ALWAYS_INLINE void list_child(const Frontier *frontier, Form form, Step *step, Child child) {
    child.hash = key_hash(frontier->child_keys + step->child_count * form.words, form.words);
    child.closed_before = step->closed;
    __builtin_prefetch(node_set_first_group(&frontier->set, child.hash));
    if (!form.simple && frontier->opposite)
        __builtin_prefetch(node_set_first_group(&frontier->opposite->set, child.hash));
    step->children[step->child_count++] = child;
}

/* Makes the children that lie in one direction: one, or one for each length of a slide. */
ALWAYS_INLINE void make_line(const Frontier *frontier, Form form, Step *step, uint32_t blank, Child child) {
    const Packing *packing = &frontier->packing;
    const Heuristic *heuristic = frontier->heuristic;
    uint16_t *tiles = frontier->tiles;
    const uint64_t *key = frontier->parent_key;
    const char *state = frontier->parent_state;
    uint32_t to = blank, from = packing->cells[blank].next[child.move];
    child.g += form.simple ? 1 : problem_tile_cost(frontier->problem, tiles[from]);
    do {
        uint64_t *child_key = frontier->child_keys + step->child_count * form.words;
        char *child_state = frontier->child_states + step->child_count * state_size(frontier);
        key = memcpy(child_key, key, form.words * sizeof *key);
        packing_slide(packing, form.words, child_key, tiles[from], from, to);
        tiles[to] = tiles[from];
        tiles[from] = (uint16_t)packing->blank_name;
        if (heuristic) child.h = heuristic->update(heuristic, tiles, from, to, state, child_state);
        state = child_state;
        child.depth++;
        list_child(frontier, form, step, child);
        to = from;
    } while (slides_lines(frontier, form) && (from = packing->cells[to].next[child.move]) != NO_CELL);
    do {
        from = form.simple ? blank : packing->cells[to].next[move_opposite((Move)child.move)];
        tiles[to] = tiles[from];
    } while ((to = from) != blank);
}

/* Bidirectional pathmax: no value is more than a move's cost below a neighbour's. */
static void raise_by_neighbours(Child *first, const Child *end, Cost g, Cost h) {
    for (const Child *child = first; child < end; child++) h = max_u64(h, child->h - min_u64(child->h, child->g - g));
    for (Child *child = first; child < end; child++) child->h = max_u64(child->h, h - min_u64(h, child->g - g));
}

/* The parent's board is in parent_key and in tiles. A stack serves its newest first, so there the moves are made in
 * reverse. */
ALWAYS_INLINE void make_children(const Frontier *frontier, Form form, Step *step, const Parent *parent,
                                 uint32_t blank) {
    const Heuristic *heuristic = frontier->heuristic;
    const Move *order = frontier->search->settings->order;
    const Node *node = node_at(&frontier->set, parent->index);
    const uint32_t depth = node_depth(&frontier->set, node), first = step->child_count;
    const Cost g = form.simple ? depth : node_cost(&frontier->set, node);
    const Move last = depth ? (Move)node->move : MOVE_COUNT, back = depth ? move_opposite(last) : MOVE_COUNT;
    if (heuristic && heuristic->recall && (form.simple || !frontier->foreign_values || heuristic->memo_size))
        heuristic->recall(heuristic, frontier->tiles, parent->h, parent->memo, frontier->parent_state);
    else if (heuristic)
        heuristic->start(heuristic, frontier->tiles, frontier->parent_state);

    for (uint32_t i = 0; i < MOVE_COUNT; i++) {
        const Move move = order[frontier->discipline == BY_ARRIVAL ? i : MOVE_COUNT - 1 - i];
        if (frontier->packing.cells[blank].next[move] != NO_CELL && move != back &&
            !(slides_lines(frontier, form) && move == last))
            make_line(frontier, form, step, blank, (Child){.g = g, .depth = depth, .move = (uint16_t)move});
    }
    if (!form.simple && frontier->pathmax)
        raise_by_neighbours(step->children + first, step->children + step->child_count, g, parent->h);
}

ALWAYS_INLINE void take_oldest(Frontier *frontier, Step *step, uint32_t batch) {
    const NodeSet *set = &frontier->set;
    const Cost cost = node_cost(set, node_at(set, frontier->oldest));
    frontier->priority = (double)cost;
    do step->parents[step->parent_count++] = (Parent){.index = frontier->oldest++};
    while (step->parent_count < batch && frontier->oldest < set->nodes.count &&
           node_cost(set, node_at(set, frontier->oldest)) == cost);
}

ALWAYS_INLINE void take_best(Frontier *frontier, Step *step, uint32_t batch) {
    BucketQueue *queue = &frontier->queue;
    const double priority = queue->ranks[0].priority;
    if (priority > frontier->priority) frontier->priority = priority;
    do {
        Parent *parent = &step->parents[step->parent_count++];
        parent->h = bucket_queue_front(queue)->h;
        const uint8_t *entry = bucket_queue_pop(queue);
        memcpy(&parent->index, entry, sizeof parent->index);
        parent->memo = entry + sizeof parent->index;
        __builtin_prefetch(node_at(&frontier->set, parent->index));
    } while (step->parent_count < batch && queue->rank_count && queue->ranks[0].priority == priority);
}

ALWAYS_INLINE npdb_code step_in_form(Frontier *frontier, Form form, uint32_t batch) {
    Step step;
    step.parent_count = step.child_count = step.closed = 0;
    batch = min_u32(batch, largest_batch(frontier, form));
    if (frontier->search->result->counters.max_depth >= MAX_NODE_DEPTH - NPDB_MAX_SIDE)
        return FAIL(NPDB_ERROR_MEMORY, "the path is too long to store");
    TRY(node_set_reserve(&frontier->set, batch * most_children(frontier, form)));
    if (frontier->set.unindexed) return NPDB_OK;
    if (frontier->discipline == BY_ARRIVAL)
        take_oldest(frontier, &step, batch);
    else
        take_best(frontier, &step, batch);

    for (const Parent *parent = step.parents; parent < step.parents + step.parent_count; parent++) {
        Node *node = node_at(&frontier->set, parent->index);
        if (node->closed) continue;
        node->closed = true;
        step.closed++;
        frontier->open--;
        memcpy(frontier->parent_key, node->key, form.words * sizeof(uint64_t));
        const uint32_t blank = packing_unpack(&frontier->packing, form.words, frontier->parent_key, frontier->tiles);
        if ((form.simple ? parent->h == 0 : !frontier->opposite) &&
            problem_is_goal(frontier->problem, frontier->tiles)) {
            frontier->goal = parent->index;
            break;
        }
        frontier->search->result->counters.expanded++;
        make_children(frontier, form, &step, parent, blank);
    }
    return store_children(frontier, form, &step);
}

static Form general_form(const Frontier *frontier) { return (Form){frontier->packing.words, false}; }

npdb_code frontier_step(Frontier *frontier, uint32_t batch) {
    const bool simple = !frontier->set.has_costs && !frontier->opener && !frontier->pathmax;
    if (frontier->packing.words == 1)
        return simple ? step_in_form(frontier, (Form){1, true}, batch)
                      : step_in_form(frontier, (Form){1, false}, batch);
    if (frontier->packing.words == 2 && simple) return step_in_form(frontier, (Form){2, true}, batch);
    return step_in_form(frontier, general_form(frontier), batch);
}

static npdb_code make_workspace(Frontier *frontier) {
    const Form form = general_form(frontier);
    const size_t children = (size_t)largest_batch(frontier, form) * most_children(frontier, form);
    frontier->parent_key = memory_new(search_budget(frontier->search),
                                      (1 + children) * (form.words * sizeof(uint64_t) + state_size(frontier)) +
                                          frontier->packing.cell_count * sizeof(uint16_t));
    if (!frontier->parent_key) return NPDB_ERROR_MEMORY;
    frontier->child_keys = frontier->parent_key + form.words;
    frontier->parent_state = (char *)(frontier->child_keys + children * form.words);
    frontier->child_states = frontier->parent_state + state_size(frontier);
    frontier->tiles = (uint16_t *)(frontier->child_states + children * state_size(frontier));
    return NPDB_OK;
}

npdb_code frontier_init(Frontier *frontier) {
    const Heuristic *heuristic = frontier->heuristic;
    Budget *budget = search_budget(frontier->search);
    frontier->goal = NO_NODE;
    frontier->least_out = NO_COST;
    const double weight = frontier->discipline == BY_ESTIMATE ? frontier->search->settings->weight : 1;
    TRY(packing_init(&frontier->packing, frontier->problem));
    /* No board of one word needs more than a few hundred moves, and an optimal search goes no deeper. */
    const bool shallow = frontier->packing.words == 1 && frontier->discipline != BY_HEURISTIC && weight == 1 &&
                         !frontier->foreign_values;
    node_set_init(&frontier->set, budget, frontier->packing.words, !shallow, problem_has(frontier->problem, ANY_COST));
    const size_t memo_words = heuristic ? (heuristic->memo_size + 3) / 4 : 0;
    TRY(bucket_queue_init(&frontier->queue, budget, weight, (1 + memo_words) * sizeof(uint32_t),
                          problem_scale(frontier->problem) > 1));
    TRY(make_workspace(frontier));
    return node_set_reserve(&frontier->set, 1);
}

npdb_code frontier_open_root(Frontier *frontier) {
    const Heuristic *heuristic = frontier->heuristic;
    const uint16_t *tiles = frontier->problem->tiles;
    Step step;
    step.parent_count = step.child_count = step.closed = 0;
    packing_pack(&frontier->packing, tiles, frontier->child_keys);
    const Cost h = heuristic ? heuristic->start(heuristic, tiles, frontier->child_states) : 0;
    list_child(frontier, general_form(frontier), &step, (Child){.h = h});
    return store_children(frontier, general_form(frontier), &step);
}

void frontier_free(Frontier *frontier) {
    memory_free(frontier->parent_key);
    bucket_queue_free(&frontier->queue);
    node_set_free(&frontier->set);
    packing_free(&frontier->packing);
}

bool frontier_must_stop(const Frontier *frontier, uint64_t *next_look) {
    Search *search = frontier->search;
    const uint64_t generated = search->result->counters.generated;
    if (generated < *next_look && !frontier->set.unindexed) return false;
    *next_look = generated + min_u64(1 + WORDS_BETWEEN_LOOKS / frontier->packing.words, search_nodes_left(search));
    const npdb_progress progress = search_progress(search);
    monitor_report(search->resources->monitor, &progress);
    return search_must_stop(search);
}
