/* IDA* on step words (table/steps.h), for long searches. A node carries the placement and the word of every pattern of
 * every sum, in vectors. Its children are judged from those words alone, and only a child that survives costs a read
 * for each sum: that of the one word that its move has changed. */
#include "search/ida/step_values.h"

enum { MOST_GROUPS = MAX_SUMS / LANES };

typedef struct {
    Parts words, placements;
} Group;

/* The values of further groups follow the groups. */
typedef struct {
    NodeHead head;
    Values first_values;
    Group groups[];
} Node;

/* What a move of one tile needs in four sums. */
typedef struct {
    Parts own;                /* all ones where the tile is in the part */
    Lanes shifts[MOVE_COUNT]; /* of the placements, by the blank's move */
    Lanes salts;
    uint32_t places[LANES]; /* in a Parts */
    const Table *tables[LANES];
} TileGroup;

/* A child whose stale words are on their way. */
typedef struct {
    Lanes slots, placements;
    const TileGroup *tile;
} Wanted;

typedef struct {
    NodeStack stack;
    StepCache cache;
    bool avx2;
    uint32_t sum_count, request_count;
    StepRequest requests[MOST_STEP_REQUESTS];
    uint8_t limits[UINT8_MAX + 1]; /* by a node's depth: the least value that is too high for a child */
    Lanes moves_of[1 << MOVE_COUNT];
    MoveBits bits[MOST_GROUPS];
    TileGroup tiles[MOST_GROUPS][MAX_NARROW_CELLS];
    uint32_t survivors[MOST_CHILDREN]; /* the parent's place + the move */
    Wanted wanted[MOST_GROUPS][MOST_CHILDREN];
} Stepper;

static bool suits(const SearchTree *tree, const Pass *pass) {
    return pass->steps.entries && node_stack_suits(tree, pass);
}

ALWAYS_INLINE uint32_t groups_for(uint32_t sums) { return (sums + LANES - 1) / LANES; }

ALWAYS_INLINE Values *values_in(const Node *node, uint32_t group, uint32_t sums) {
    return group ? (Values *)(node->groups + groups_for(sums)) + group - 1 : (Values *)&node->first_values;
}

static size_t node_bytes(uint32_t sums) {
    return sizeof(Node) + groups_for(sums) * sizeof(Group) + (groups_for(sums) > 1 ? MOST_GROUPS * sizeof(Values) : 0);
}

/* The tile's number in its table. */
static uint32_t number_in(const View *view, uint32_t tile) {
    return count_bits_below(view->table->image.header.identity.pattern, view->cells[tile]);
}

static void set_up_tile(Stepper *stepper, uint32_t index, const Sum *sum, uint32_t tile) {
    const View *view = &sum->views[sum->part_of[tile]];
    const GridMoves on_table = grid_moves(&view->space->grid, 0, 0);
    const uint32_t lane = index % LANES, place = sum->part_of[tile] * LANES + lane;
    TileGroup *group = &stepper->tiles[index / LANES][tile];
    group->places[lane] = place;
    group->own.words[place] = UINT32_MAX;
    group->tables[lane] = view->table;
    group->salts[lane] = step_salt(view->table);
    for (Move move = MOVE_UP; move < MOVE_COUNT; move++) {
        const Move own = symmetry_move(view->symmetry, move_opposite(move));
        stepper->bits[index / LANES].of[move][tile].words[place] = step_bit(number_in(view, tile), own);
        group->shifts[move][lane] = on_table.offsets[own] << PLACEMENT_BITS * number_in(view, tile);
    }
}

static void fill_requests(Stepper *stepper) {
    if (stepper->request_count) steps_fill(&stepper->cache, stepper->requests, stepper->request_count, stepper->avx2);
    stepper->request_count = 0;
}

static void request(Stepper *stepper, const Table *table, Placement placement, uint32_t *word) {
    stepper->requests[stepper->request_count++] = (StepRequest){table, placement, word};
    if (stepper->request_count == MOST_STEP_REQUESTS) fill_requests(stepper);
}

static void set_up_start(Stepper *stepper, const SearchTree *tree, uint32_t index) {
    const Sum *sum = &tree->sums.sums[index];
    Node *start = (Node *)stepper->stack.start;
    Group *group = &start->groups[index / LANES];
    uint32_t value = 0;
    for (uint32_t part = 0, place = index % LANES; part < sum->parts; part++, place += LANES) {
        const View *view = &sum->views[part];
        Placement placement = PLACEMENT_MARK;
        for (uint32_t cell = 0; cell < shape_cells(tree->problem.shape); cell++) {
            const uint32_t tile = tree->problem.tiles[cell];
            if (view->pattern >> tile & 1)
                placement |= (uint32_t)view->cells[cell] << PLACEMENT_BITS * number_in(view, tile);
        }
        group->placements.words[place] = placement;
        value += tree_start_spots(tree, index)[part].value;
        request(stepper, view->table, placement, &group->words.words[place]);
    }
    values_in(start, index / LANES, stepper->sum_count)->own[index % LANES] = (uint8_t)value;
}

static npdb_code prepare(Searcher *searcher) {
    const SearchTree *tree = searcher->tree;
    TRY(node_stack_prepare(searcher, sizeof(Stepper), node_bytes(tree->sums.count)));
    Stepper *stepper = searcher->memory;
    stepper->cache = searcher->pass->steps;
    stepper->avx2 = searcher->runtime->avx2;
    stepper->sum_count = tree->sums.count;
    stepper->request_count = 0;
    for (uint32_t depth = 0; depth <= searcher->pass->depth; depth++) {
        const int32_t room = searcher->pass->room[depth + 1];
        stepper->limits[depth] = room < 0 ? 0 : (uint8_t)(room + 1);
    }
    for (uint32_t set = 0; set < COUNT_OF(stepper->moves_of); set++)
        for (uint32_t turn = 0; turn < MOVE_COUNT; turn++)
            stepper->moves_of[set][turn] = stepper->stack.moves_of[set][turn];
    memset(stepper->bits, 0, sizeof stepper->bits);
    memset(stepper->tiles, 0, sizeof stepper->tiles);
    for (uint32_t sum = 0; sum < stepper->sum_count; sum++) {
        for (uint32_t tile = 0; tile < shape_cells(tree->problem.shape); tile++)
            if (tile != tree->problem.blank_home) set_up_tile(stepper, sum, &tree->sums.sums[sum], tile);
        set_up_start(stepper, tree, sum);
    }
    fill_requests(stepper);
    return NPDB_OK;
}

/* Replaces the node's values by its children's, and returns the moves to those that are within the bound. */
ALWAYS_INLINE uint32_t evaluate_node(const Stepper *stepper, Node *node, uint32_t sums, StepEvaluator *evaluate) {
    const uint8_t *around = stepper->stack.around[node->head.blank], *tiles = node->head.tiles;
    const size_t moved[MOVE_COUNT] = {tiles[around[0]], tiles[around[1]], tiles[around[2]], tiles[around[3]]};
    const uint8_t *limit = &stepper->limits[node->head.depth];
    uint32_t alive = automaton_moves(node->head.state);
#pragma GCC unroll 4
    for (uint32_t group = 0; group < groups_for(sums); group++)
        alive &=
            evaluate(&node->groups[group].words, &stepper->bits[group], moved, *limit, values_in(node, group, sums));
    return alive;
}

/* Returns how many children survive. */
ALWAYS_INLINE uint32_t evaluate_batch(Searcher *searcher, Stepper *restrict stepper, uint32_t sums,
                                      StepEvaluator *evaluate) {
    NodeStack *stack = &stepper->stack;
    Expansion expansion = node_stack_begin_batch(stack);
    char *const pool = stack->pool;
    uint32_t *next = stepper->survivors;
    for (const uint32_t *place = stack->places + stack->first, *end = stack->places + stack->top; place < end;
         place++) {
        Node *node = (Node *)(pool + *place);
        const uint32_t alive = evaluate_node(stepper, node, sums, evaluate);
        const Lanes survivors = stepper->moves_of[alive] + *place;
        node_stack_expand(&expansion, &node->head);
        memcpy(next, &survivors, sizeof survivors);
        next += count_bits(alive);
    }
    node_stack_end_batch(searcher, &expansion);
    return (uint32_t)(next - stepper->survivors);
}

/* For each sum, what the mask leaves of its parts. */
ALWAYS_INLINE Lanes pick(const Parts *parts, const Parts *mask) {
    const Pair both = (parts->halves[0] & mask->halves[0]) | (parts->halves[1] & mask->halves[1]);
    return __builtin_shufflevector(both, both, 0, 1, 2, 3) | __builtin_shufflevector(both, both, 4, 5, 6, 7);
}

/* The node may be the parent itself. */
ALWAYS_INLINE void make_child(Stepper *stepper, StepCache cache, const Node *parent, size_t move, size_t index,
                              Node *node, uint32_t sums) {
    const size_t moved = node_stack_make_head(&stepper->stack, &parent->head, move, &node->head);
#pragma GCC unroll 4
    for (uint32_t group = 0; group < groups_for(sums); group++) {
        const TileGroup *tile = &stepper->tiles[group][moved];
        const Group *old = &parent->groups[group];
        const Pair shifts = __builtin_shufflevector(tile->shifts[move], tile->shifts[move], 0, 1, 2, 3, 0, 1, 2, 3);
        const Parts words = {{old->words.halves[0], old->words.halves[1]}};
        const Parts placements = {{old->placements.halves[0] + (shifts & tile->own.halves[0]),
                                   old->placements.halves[1] + (shifts & tile->own.halves[1])}};
        const Lanes changed = pick(&placements, &tile->own), slots = STEP_SLOT(changed, tile->salts, cache.bits);
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < min_u32(LANES, sums - group * LANES); lane++)
            __builtin_prefetch((const void *)&cache.entries[slots[lane]]);
#pragma GCC unroll 2
        for (uint32_t half = 0; half < HALVES; half++) {
            node->groups[group].words.halves[half] = words.halves[half];
            node->groups[group].placements.halves[half] = placements.halves[half];
        }
        memmove(values_in(node, group, sums)->own, values_in(parent, group, sums)->children[move], LANES);
        stepper->wanted[group][index] = (Wanted){slots, changed, tile};
    }
}

ALWAYS_INLINE void refresh_words(Stepper *stepper, StepCache cache, size_t index, Node *node, uint32_t sums) {
#pragma GCC unroll 4
    for (uint32_t group = 0; group < groups_for(sums); group++) {
        const Wanted *wanted = &stepper->wanted[group][index];
        const TileGroup *tile = wanted->tile;
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < min_u32(LANES, sums - group * LANES); lane++) {
            const uint64_t entry = atomic_load_explicit(&cache.entries[wanted->slots[lane]], memory_order_relaxed);
            uint32_t *word = &node->groups[group].words.words[tile->places[lane]];
            *word = (uint32_t)(entry >> 32);
            if (__builtin_expect((Placement)entry != wanted->placements[lane], 0))
                request(stepper, tile->tables[lane], wanted->placements[lane], word);
        }
    }
}

ALWAYS_INLINE void run_batches(Searcher *searcher, uint64_t nodes, uint32_t sums, StepEvaluator *evaluate) {
    Stepper *stepper = searcher->memory;
    NodeStack *stack = &stepper->stack;
    const StepCache cache = stepper->cache;
    for (const uint64_t before = searcher->counters.generated; node_stack_next_batch(searcher, before, nodes);) {
        const uint32_t alive = evaluate_batch(searcher, stepper, sums, evaluate);
        node_stack_make_room(stack, alive);
        char *const pool = stack->pool;
        const uint32_t *const places = stack->places + stack->top;
        bool solved = false;
        for (size_t i = 0; i < alive; i++) {
            const size_t survivor = stepper->survivors[i], move = survivor % MOVE_COUNT;
            make_child(stepper, cache, (const Node *)(pool + (survivor - move)), move, i, (Node *)(pool + places[i]),
                       sums);
        }
        for (size_t i = 0; i < alive; i++) {
            Node *node = (Node *)(pool + places[i]);
            solved |= node->first_values.own[0] == 0;
            refresh_words(stepper, cache, i, node, sums);
        }
        fill_requests(stepper);
        node_stack_replace_batch(stack, alive);
        if (solved) node_stack_take_solutions(searcher);
    }
}

#ifdef __x86_64__
/* The usual numbers of sums get loops of their own. */
TARGET_AVX2 static void run_avx2(Searcher *searcher, uint64_t nodes, uint32_t sums) {
    switch (sums) {
    case 2: run_batches(searcher, nodes, 2, step_evaluate_avx2); break;
    case 3: run_batches(searcher, nodes, 3, step_evaluate_avx2); break;
    case 4: run_batches(searcher, nodes, 4, step_evaluate_avx2); break;
    case 5: run_batches(searcher, nodes, 5, step_evaluate_avx2); break;
    case 6: run_batches(searcher, nodes, 6, step_evaluate_avx2); break;
    case 7: run_batches(searcher, nodes, 7, step_evaluate_avx2); break;
    case 8: run_batches(searcher, nodes, 8, step_evaluate_avx2); break;
    default: run_batches(searcher, nodes, min_u32(sums, MAX_SUMS), step_evaluate_avx2);
    }
}
#endif

static void run(Searcher *searcher, uint64_t nodes) {
    const Stepper *stepper = searcher->memory;
#ifdef __x86_64__
    if (stepper->avx2) {
        run_avx2(searcher, nodes, stepper->sum_count);
        return;
    }
#endif
    run_batches(searcher, nodes, min_u32(stepper->sum_count, MAX_SUMS), step_evaluate_portable);
}

static void load(Searcher *searcher, Piece piece) {
    Stepper *stepper = searcher->memory;
    const uint32_t sums = min_u32(stepper->sum_count, MAX_SUMS);
    Node *node = (Node *)node_stack_begin_piece(&stepper->stack);
    for (uint32_t depth = 0; depth < piece.length; depth++) {
        node->head.link = path_tree_add(&stepper->stack.paths, node->head.link);
        evaluate_node(stepper, node, sums, step_evaluate_portable);
        make_child(stepper, stepper->cache, node, piece.moves[depth], 0, node, sums);
        refresh_words(stepper, stepper->cache, 0, node, sums);
        fill_requests(stepper);
    }
    uint32_t value = 0;
    for (uint32_t sum = 0; sum < sums; sum++)
        value = max_u32(value, values_in(node, sum / LANES, sums)->own[sum % LANES]);
    node_stack_end_piece(searcher, (int32_t)value);
}

const Kernel STEP_KERNEL = {"steps", PLAIN_PROBLEM, true, suits, prepare, load, run, node_stack_shed};
