/* The stack of a kernel that expands many nodes at a time.
 *
 * A read of a large table takes ten times longer alone than beside others. So such a kernel takes a batch of nodes from
 * the top of its stack, and goes through each step for all of them before the next. The stack is the first member of
 * its searcher's memory. */
#ifndef NPDB_SEARCH_IDA_NODE_STACK_H
#define NPDB_SEARCH_IDA_NODE_STACK_H

#include "search/ida/kernel.h"
#include "search/ida/path_tree.h"

enum { MOST_CHILDREN = MOVE_COUNT * WIDEST_BATCH };

/* The first member of a kernel's node. */
typedef struct {
    uint8_t tiles[MAX_NARROW_CELLS]; /* whatever the blank's cell holds means nothing */
    AutomatonState state;
    Link link;
    uint16_t depth;
    uint8_t blank;
} NodeHead;

typedef uint32_t MoveList __attribute__((vector_size(MOVE_COUNT * sizeof(uint32_t))));

typedef struct {
    char *pool;
    uint32_t *places; /* in the pool: of the nodes held, and above them the free ones */
    uint32_t top, placed, node_bytes;
    uint32_t first; /* of the batch */
    NodeHead *start;
    PathTree paths;
    Automaton automaton;
    uint8_t around[MAX_NARROW_CELLS][MOVE_COUNT]; /* where the blank goes; at an edge, nowhere */
    MoveList moves_of[1 << MOVE_COUNT];           /* of each set of moves */
} NodeStack;

bool node_stack_suits(const SearchTree *tree, const Pass *pass);

/* Lays out a kernel's memory, whose own struct has `own_bytes`, and fills in the head of the start's node. */
npdb_code node_stack_prepare(Searcher *searcher, size_t own_bytes, size_t node_bytes);

/* A copy of the start just above the top, to make a piece's moves on. */
NodeHead *node_stack_begin_piece(NodeStack *stack);

/* Counts that node, and if it is within the bound, keeps it or notes it as a solution. */
void node_stack_end_piece(Searcher *searcher, int32_t value);

/* Kernel.shed. */
void node_stack_shed(Searcher *searcher, bool all, Pieces *pieces);

/* Takes the goal, as often as it is there, from among the children that have just replaced the batch. */
void node_stack_take_solutions(Searcher *searcher);

bool node_stack_is_goal(const Searcher *searcher, const NodeHead *node);
void node_stack_note_solution(Searcher *searcher, const NodeHead *node);
bool node_stack_compact_paths(Searcher *searcher);

ALWAYS_INLINE NodeHead *node_at(const NodeStack *stack, uint32_t position) {
    return (NodeHead *)(stack->pool + stack->places[position]);
}

/* Picks the next batch, from stack->first to the top. Returns false when the slice that began at `before` is over. */
ALWAYS_INLINE bool node_stack_next_batch(Searcher *searcher, uint64_t before, uint64_t nodes) {
    NodeStack *stack = searcher->memory;
    const uint32_t batch = searcher->pass->batch;
    searcher->busy = stack->top > 0;
    stack->first = stack->top - min_u32(stack->top, batch);
    return stack->top && searcher->counters.generated - before < nodes &&
           (!searcher->solutions.count || searcher->pass->limits.keep_going) &&
           (stack->paths.count + batch <= stack->paths.capacity || node_stack_compact_paths(searcher));
}

/* Expands the batch, and returns how many children it has. Each is listed as its parent's place + its move. */
ALWAYS_INLINE uint32_t node_stack_list_children(Searcher *searcher, uint32_t children[MOST_CHILDREN]) {
    NodeStack *stack = searcher->memory;
    char *const pool = stack->pool;
    PathTree paths = stack->paths;
    uint32_t count = 0, deepest = 0;
    for (const uint32_t *place = stack->places + stack->first, *end = stack->places + stack->top; place < end;
         place++) {
        NodeHead *node = (NodeHead *)(pool + *place);
        const MoveList moves = stack->moves_of[automaton_moves(node->state)] + *place;
        memcpy(children + count, &moves, sizeof moves);
        count += count_bits(automaton_moves(node->state));
        deepest = max_u32(deepest, node->depth);
        node->link = path_tree_add(&paths, node->link);
    }
    stack->paths.count = paths.count;
    counters_add(&searcher->counters, &(Counters){stack->top - stack->first, count, deepest, stack->top, stack->top});
    return count;
}

/* Children are made above the top, in as many free nodes as this makes sure of. */
ALWAYS_INLINE void node_stack_make_room(NodeStack *stack, uint32_t children) {
    for (; stack->placed < stack->top + children; stack->placed++)
        stack->places[stack->placed] = stack->placed * stack->node_bytes;
}

/* Returns the tile that moves. The parent's link is the one for its children already. The node may be the parent. */
ALWAYS_INLINE uint8_t node_stack_make_head(const NodeStack *stack, const NodeHead *parent, size_t move,
                                           NodeHead *node) {
    typedef uint8_t Tiles __attribute__((vector_size(MAX_NARROW_CELLS), may_alias));
    const AutomatonState state = automaton_next(&stack->automaton, parent->state, move);
    const Link link = parent->link + (Link)move;
    const uint8_t to = parent->blank, from = stack->around[to][move], tile = parent->tiles[from];
    const uint16_t depth = (uint16_t)(parent->depth + 1);
    prefetch(stack->automaton.next[state >> MOVE_COUNT]);
    *(Tiles *)node->tiles = *(const Tiles *)parent->tiles;
    node->tiles[to] = tile;
    node->state = state;
    node->link = link;
    node->blank = from;
    node->depth = depth;
    return tile;
}

/* Lets the children that were made take the batch's positions. */
ALWAYS_INLINE void node_stack_replace_batch(NodeStack *stack, uint32_t children) {
    uint32_t freed[WIDEST_BATCH], *batch = stack->places + stack->first;
    const uint32_t parents = stack->top - stack->first;
    memcpy(freed, batch, parents * sizeof *freed);
    memmove(batch, batch + parents, children * sizeof *freed);
    memcpy(batch + children, freed, parents * sizeof *freed);
    stack->top = stack->first + children;
}

#endif
