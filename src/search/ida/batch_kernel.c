/* IDA* that reads the one-bit tables directly, in three steps for a batch of children: find the set, find the byte,
 * read it. It does so for one sum at a time, and a child that one sum cuts off costs nothing in the next. */
#include "search/ida/node_stack.h"

enum { VALUE_BITS = 2 };

typedef struct {
    uint32_t set;
    uint32_t order; /* a SplitOrder << VALUE_BITS, and the low bits of the table's value */
} Slot;

typedef uint8_t Chunk __attribute__((vector_size(32), may_alias));

typedef struct {
    NodeHead head;
    uint8_t sums[MAX_SUMS];
    _Alignas(Chunk) Slot slots[];
} Node;

/* What a move of one tile needs in one sum. */
typedef struct {
    _Alignas(64) const uint8_t *entries;
    const Space *space;
    uint32_t slot;
    uint8_t cells[MAX_NARROW_CELLS];
} Lookup;

/* A move from a node of the batch. */
typedef struct {
    uint32_t parent; /* its place in the pool */
    uint8_t move, tile;
    int16_t room;
} Child;

/* A child on its way through the steps of one sum. */
typedef struct {
    const void *address; /* first of the set's entry, then of the byte */
    const Lookup *lookup;
    uint32_t order; /* as in a Slot */
    uint32_t blank; /* on the table's board */
} Read;

typedef struct {
    NodeStack stack;
    uint32_t sum_count;
    Lookup lookups[MAX_SUMS][MAX_NARROW_CELLS];
    Child children[MOST_CHILDREN];
    uint16_t alive[MOST_CHILDREN];
    Read reads[MOST_CHILDREN];
    Slot slots[MAX_SUMS][MOST_CHILDREN];
    uint8_t sums[MOST_CHILDREN][MAX_SUMS];
} Batch;

static size_t node_bytes(const Sums *sums) {
    size_t bytes = sizeof(Node);
    for (uint32_t sum = 0; sum < sums->count; sum++) bytes += sums->sums[sum].parts * sizeof(Slot);
    return (bytes + sizeof(Chunk) - 1) / sizeof(Chunk) * sizeof(Chunk);
}

static void set_up_lookups(Batch *batch, const SearchTree *tree) {
    batch->sum_count = tree->sums.count;
    for (uint32_t index = 0, first_slot = 0; index < batch->sum_count; first_slot += tree->sums.sums[index++].parts) {
        const Sum *sum = &tree->sums.sums[index];
        for (uint32_t tile = 0; tile < shape_cells(tree->problem.shape); tile++) {
            if (tile == tree->problem.blank_home) continue;
            const View *view = &sum->views[sum->part_of[tile]];
            Lookup *lookup = &batch->lookups[index][tile];
            *lookup = (Lookup){view->entries, view->space, first_slot + sum->part_of[tile], {0}};
            memcpy(lookup->cells, view->cells, sizeof lookup->cells);
        }
    }
}

static void set_up_start(Node *start, const SearchTree *tree) {
    Slot *slot = start->slots;
    for (uint32_t index = 0; index < tree->sums.count; index++) {
        const Spot *spots = tree_start_spots(tree, index);
        for (const Spot *spot = spots; spot < spots + tree->sums.sums[index].parts; spot++) {
            *slot++ = (Slot){(uint32_t)spot->set, spot->order << VALUE_BITS | spot->value % (1U << VALUE_BITS)};
            start->sums[index] = (uint8_t)(start->sums[index] + spot->value);
        }
    }
}

static npdb_code prepare(Searcher *searcher) {
    TRY(node_stack_prepare(searcher, sizeof(Batch), node_bytes(&searcher->tree->sums)));
    Batch *batch = searcher->memory;
    if (searcher->version != searcher->tree->version) set_up_lookups(batch, searcher->tree);
    searcher->version = searcher->tree->version;
    set_up_start((Node *)batch->stack.start, searcher->tree);
    return NPDB_OK;
}

ALWAYS_INLINE const Node *parent_of(const Batch *batch, Child child) {
    return (const Node *)(batch->stack.pool + child.parent);
}

ALWAYS_INLINE Child child_of(const NodeStack *stack, const NodeHead *parent, uint8_t move, int32_t room) {
    return (Child){(uint32_t)((const char *)parent - stack->pool), move,
                   parent->tiles[stack->around[parent->blank][move]], (int16_t)room};
}

ALWAYS_INLINE void find_sets(Batch *restrict batch, uint32_t sum, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = batch->alive[i];
        const Child child = batch->children[index];
        const Node *parent = parent_of(batch, child);
        const Lookup *lookup = &batch->lookups[sum][child.tile];
        const Space *space = lookup->space;
        const Slot slot = parent->slots[lookup->slot];
        const uint32_t from = lookup->cells[batch->stack.around[parent->head.blank][child.move]],
                       to = lookup->cells[parent->head.blank];
        const uint32_t set = slot.set ^ 1U << from ^ 1U << to;
        const SplitOrder order = order_move(&space->orders, slot.order >> VALUE_BITS, count_bits_below(slot.set, from),
                                            count_bits_below(set, to));
        const SetEntry *entry = &space->sets[space_rank_narrow_set(space, set)];
        __builtin_prefetch(entry);
        batch->slots[sum][index].set = set;
        batch->reads[i] = (Read){entry, lookup, order << VALUE_BITS | slot.order % (1U << VALUE_BITS), from};
    }
}

ALWAYS_INLINE void find_bytes(Batch *restrict batch, uint32_t count) {
    for (Read *read = batch->reads; read < batch->reads + count; read++) {
        const Space *space = read->lookup->space;
        const size_t row = space_row_in_set(space, read->address, read->blank);
        read->address = read->lookup->entries + row * space->row_bytes + order_join(read->order >> VALUE_BITS) / 8;
        __builtin_prefetch(read->address);
    }
}

/* Returns how many children are still alive. */
ALWAYS_INLINE uint32_t read_bytes(Batch *restrict batch, uint32_t sum, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint16_t index = batch->alive[i];
        const Child child = batch->children[index];
        const uint32_t order = batch->reads[i].order;
        const uint32_t change =
            value_after_move(order, *(const uint8_t *)batch->reads[i].address, order >> VALUE_BITS) - order;
        const uint8_t value = (uint8_t)(parent_of(batch, child)->sums[sum] + change);
        batch->slots[sum][index].order = (order & -(1U << VALUE_BITS)) | (order + change) % (1U << VALUE_BITS);
        batch->sums[index][sum] = value;
        batch->alive[kept] = index;
        kept += value <= child.room;
    }
    return kept;
}

ALWAYS_INLINE uint32_t evaluate_children(Batch *batch, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) batch->alive[i] = (uint16_t)i;
    for (uint32_t sum = 0; sum < batch->sum_count; sum++) {
        find_sets(batch, sum, count);
        find_bytes(batch, count);
        count = read_bytes(batch, sum, count);
    }
    return count;
}

ALWAYS_INLINE void make_child(const Batch *batch, uint32_t index, Node *node) {
    const Child child = batch->children[index];
    const Chunk *parent = (const Chunk *)parent_of(batch, child);
    const uint32_t chunks = batch->stack.node_bytes / sizeof(Chunk), sum_count = batch->sum_count;
    for (uint32_t chunk = sizeof(Node) / sizeof(Chunk); chunk < chunks; chunk++) {
        ((Chunk *)node)[chunk] = parent[chunk];
        __asm__(""); /* keeps the loop from becoming a call to memmove */
    }
    for (uint32_t sum = 0; sum < sum_count; sum++)
        node->slots[batch->lookups[sum][child.tile].slot] = batch->slots[sum][index];
    memcpy(node->sums, batch->sums[index], sizeof node->sums);
    node_stack_make_head(&batch->stack, &parent_of(batch, child)->head, child.move, &node->head);
}

/* Every node but the start has at most three children, which are written without a branch. */
ALWAYS_INLINE uint32_t list_children(Searcher *searcher, Batch *restrict batch) {
    const NodeStack *stack = &batch->stack;
    const int32_t *rooms = searcher->pass->room + 1;
    Expansion expansion = node_stack_begin_batch(stack);
    for (uint32_t position = stack->first, top = stack->top; position < top; position++) {
        NodeHead *node = node_at(stack, position);
        Child *children = batch->children + expansion.generated;
        const uint32_t allowed = automaton_moves(node->state);
#pragma GCC unroll 4
        for (uint32_t turn = 0; turn < MOVE_COUNT; turn++)
            if (turn < MOVE_COUNT - 1 || __builtin_expect(count_bits(allowed) == MOVE_COUNT, 0))
                children[turn] = child_of(stack, node, stack->moves_of[allowed][turn], rooms[node->depth]);
        node_stack_expand(&expansion, node);
    }
    node_stack_end_batch(searcher, &expansion);
    return expansion.generated;
}

ALWAYS_INLINE void run_batches(Searcher *searcher, uint64_t nodes) {
    Batch *batch = searcher->memory;
    NodeStack *stack = &batch->stack;
    for (const uint64_t before = searcher->counters.generated; node_stack_next_batch(searcher, before, nodes);) {
        const uint32_t alive = evaluate_children(batch, list_children(searcher, batch));
        node_stack_make_room(stack, alive);
        bool solved = false;
        for (uint32_t i = 0; i < alive; i++) {
            make_child(batch, batch->alive[i], (Node *)node_at(stack, stack->top + i));
            solved |= batch->sums[batch->alive[i]][0] == 0;
        }
        node_stack_replace_batch(stack, alive);
        if (solved) node_stack_take_solutions(searcher);
    }
}

TARGET_AVX2 static void run_avx2(Searcher *searcher, uint64_t nodes) { run_batches(searcher, nodes); }

static void run(Searcher *searcher, uint64_t nodes) {
    if (searcher->runtime->avx2)
        run_avx2(searcher, nodes);
    else
        run_batches(searcher, nodes);
}

static void load(Searcher *searcher, Piece piece) {
    Batch *batch = searcher->memory;
    Node *node = (Node *)node_stack_begin_piece(&batch->stack);
    for (uint32_t depth = 0; depth < piece.length; depth++) {
        node->head.link = path_tree_add(&batch->stack.paths, node->head.link);
        batch->children[0] = child_of(&batch->stack, &node->head, piece.moves[depth], UINT8_MAX);
        evaluate_children(batch, 1);
        make_child(batch, 0, node);
    }
    uint32_t value = 0;
    for (uint32_t sum = 0; sum < batch->sum_count; sum++) value = max_u32(value, node->sums[sum]);
    node_stack_end_piece(searcher, (int32_t)value);
}

const Kernel BATCH_KERNEL = {"batch", PLAIN_PROBLEM, true, node_stack_suits, prepare, load, run, node_stack_shed};
