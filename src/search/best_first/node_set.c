#include "search/best_first/node_set.h"

/* A small table grows fast. A large one stays between 1/2 and 7/8 full, which is at most 8 bytes a node. */
enum {
    FIRST_GROUPS = 16,
    SMALL_GROUPS = 1 << 14,
    NODES_PER_GROUP = 14,
    LOOK_AHEAD = 32,
    NODES_INDEXED_AT_ONCE = 1 << 18
};

void node_set_init(NodeSet *set, Budget *budget, uint32_t words, bool deep, bool has_costs) {
    deep |= has_costs;
    *set = (NodeSet){.words = words, .deep = deep, .has_costs = has_costs};
    pool_init(&set->nodes, budget,
              sizeof(Node) + words * sizeof(uint64_t) + deep * sizeof(uint16_t) + has_costs * sizeof(Cost));
}

void node_set_free(NodeSet *set) {
    pool_free(&set->nodes);
    memory_free(set->groups);
    set->groups = NULL;
}

static void index_node(const NodeSet *set, uint32_t index, uint64_t hash) {
    Group *group = node_set_first_group(set, hash);
    while (group->slots[GROUP_SLOTS - 1]) group = node_set_next_group(set, group);
    node_set_fill_slot(set, &group->slots[lowest_bit(group_free_slots(group))], hash, index);
}

static void index_some_nodes(NodeSet *set) {
    const uint32_t count = min_u32(set->unindexed, NODES_INDEXED_AT_ONCE), first = set->unindexed - count;
    uint64_t hashes[LOOK_AHEAD] = {0};
    for (uint32_t i = 0; i < count + LOOK_AHEAD; i++) {
        uint64_t *hash = &hashes[i % LOOK_AHEAD];
        if (i >= LOOK_AHEAD) index_node(set, first + i - LOOK_AHEAD, *hash);
        if (i >= count) continue;
        *hash = key_hash(node_at(set, first + i)->key, set->words);
        __builtin_prefetch(node_set_first_group(set, *hash), 1);
    }
    set->unindexed = first;
}

/* The new table is made from the pool, so the old one goes first and the two are never held at once. */
static npdb_code replace_table(NodeSet *set) {
    const uint32_t old = set->group_count;
    const uint32_t count = old == 0 ? FIRST_GROUPS : old < SMALL_GROUPS ? 4 * old : 2 * old - old / 4;
    if (count > UINT32_MAX / GROUP_SLOTS) return FAIL(NPDB_ERROR_MEMORY, "too many nodes to number in 32 bits");
    memory_free(set->groups);
    set->groups = memory_new(set->nodes.budget, count * sizeof(Group));
    if (!set->groups) return NPDB_ERROR_MEMORY;
    set->group_count = count;
    set->room = count * NODES_PER_GROUP;
    set->tag_mask = UINT32_MAX;
    while (set->tag_mask & set->room) set->tag_mask <<= 1;
    set->unindexed = set->nodes.count;
    return NPDB_OK;
}

npdb_code node_set_reserve(NodeSet *set, uint32_t more) {
    while (set->room - set->nodes.count < more) TRY(replace_table(set));
    if (set->unindexed) index_some_nodes(set);
    return pool_reserve(&set->nodes, more);
}
