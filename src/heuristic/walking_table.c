#include "heuristic/walking_table.h"

#include <stdlib.h>

#include "base/bits.h"

enum { ANNOUNCED_ENTRIES = 1000000, SPARSE_ENTRIES = 500000, BATCH = 16, REPORT_EVERY = 1 << 14 };

/* By lines and length. Each is `lines` times the number of square matrices of counts whose rows and columns all sum to
 * `length`, but for one row and one column that sum to one less. The next larger tables have over 50 million. */
static const uint32_t ENTRIES[MAX_WALKING_LINES + 1][MAX_WALKING_LINES + 1] = {
    [2] = {[2] = 4, 6, 8, 10, 12, 14},
    [3] = {[2] = 33, 105, 255, 525},
    [4] = {[2] = 480, 4324, 24964, 107712},
    [5] = {[2] = 11010, 352560, 5977015},
    [6] = {[2] = 367560},
    [7] = {[2] = 16854390},
};

uint32_t walking_table_entries(uint32_t lines, uint32_t length) {
    return lines <= MAX_WALKING_LINES && length <= MAX_WALKING_LINES ? ENTRIES[lines][length] : 0;
}

/* Breadth-first search from the goal. */
typedef struct {
    WalkingTable *table;
    uint64_t *queue;
    uint32_t head, tail;
} Walk;

typedef struct {
    uint32_t blank;
    uint32_t counts[MAX_WALKING_LINES][MAX_WALKING_LINES];
} WalkingState;

static uint32_t tiles_in_line(WalkingAxis axis, uint32_t line, uint32_t blank) { return axis.length - (line == blank); }

static void set_weights(WalkingTable *table) {
    const WalkingAxis axis = table->axis;
    uint64_t weight = axis.lines;
    for (uint32_t line = 0; line + 1 < axis.lines; line++)
        for (uint32_t home = 0; home + 1 < axis.lines; home++, weight *= axis.length + 1)
            table->weights[line][home] = weight;
}

static uint64_t goal_key(const WalkingTable *table) {
    const WalkingAxis axis = table->axis;
    uint64_t key = 1 + axis.blank_home;
    for (uint32_t line = 0; line < axis.lines; line++)
        key += table->weights[line][line] * tiles_in_line(axis, line, axis.blank_home);
    return key;
}

static void decode(const WalkingTable *table, uint64_t key, WalkingState *state) {
    const WalkingAxis axis = table->axis;
    const uint32_t last = axis.lines - 1, radix = axis.length + 1;
    const uint32_t reciprocal = (1U << 16) / radix + 1; /* exact for one line's digits, which stay below 5^5 */
    state->blank = (uint32_t)((key - 1) % axis.lines);
    for (uint32_t home = 0; home <= last; home++)
        state->counts[last][home] = tiles_in_line(axis, home, axis.blank_home);
    for (uint32_t line = last; line-- > 0;) {
        uint32_t digits = (uint32_t)((key - 1) / table->weights[line][0]);
        key -= digits * table->weights[line][0];
        uint32_t left = tiles_in_line(axis, line, state->blank);
        for (uint32_t home = 0; home <= last; home++) {
            const uint32_t higher = digits * reciprocal >> 16;
            const uint32_t count = home < last ? digits - higher * radix : left;
            digits = higher;
            left -= count;
            state->counts[line][home] = count;
            state->counts[last][home] -= count;
        }
    }
}

/* Lists the state's neighbours, and starts to fetch their slots. */
static uint32_t list_neighbours(const WalkingTable *table, uint64_t key, uint64_t *neighbours) {
    WalkingState state = {0};
    decode(table, key, &state);
    uint32_t count = 0;
    for (uint32_t line = state.blank ? state.blank - 1 : 1; line <= state.blank + 1 && line < table->axis.lines;
         line += 2)
        for (uint32_t home = 0; home < table->axis.lines; home++) {
            neighbours[count] = walking_key_after(table, key, home, line, state.blank);
            count += state.counts[line][home] > 0;
        }
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(&table->keys[walking_table_first_slot(table, neighbours[i])]);
    return count;
}

static void reach(Walk *walk, uint64_t key, uint8_t distance) {
    const uint64_t slot = walking_table_slot(walk->table, key);
    if (walk->table->keys[slot]) return;
    walk->table->keys[slot] = key;
    walk->table->distances[slot] = distance;
    walk->queue[walk->tail++] = key;
}

static void expand_batch(Walk *walk, uint32_t layer_end, uint8_t distance) {
    uint64_t neighbours[BATCH * 2 * MAX_WALKING_LINES];
    uint32_t count = 0;
    for (const uint32_t end = min_u32(walk->head + BATCH, layer_end); walk->head < end; walk->head++)
        count += list_neighbours(walk->table, walk->queue[walk->head], neighbours + count);
    for (uint32_t i = 0; i < count; i++) reach(walk, neighbours[i], distance);
}

static npdb_code fill(Walk *walk, Monitor *monitor, uint32_t entries) {
    reach(walk, goal_key(walk->table), 0);
    for (uint8_t distance = 1; walk->head < walk->tail; distance++)
        for (const uint32_t layer_end = walk->tail; walk->head < layer_end;) {
            expand_batch(walk, layer_end, distance);
            if (walk->head % REPORT_EVERY >= BATCH) continue;
            monitor_report_fraction(monitor, "building the walking-distance table", (double)walk->head / entries);
            TRY(monitor_check(monitor));
        }
    return NPDB_OK;
}

static void destroy_table(void *object) {
    WalkingTable *table = object;
    memory_free(table->keys);
    free(table);
}

static npdb_code make_table(Resources *resources, const void *argument, void **object) {
    WalkingTable *table = calloc(1, sizeof *table);
    if (!table) return FAIL_MEMORY();
    table->axis = *(const WalkingAxis *)argument;
    set_weights(table);
    const uint32_t entries = walking_table_entries(table->axis.lines, table->axis.length);
    table->slot_count = entries + (entries <= SPARSE_ENTRIES ? 2 * entries : entries / 2);
    const uint64_t table_bytes = table->slot_count * (sizeof(uint64_t) + 1), queue_bytes = entries * sizeof(uint64_t);
    if (entries >= ANNOUNCED_ENTRIES)
        monitor_notice(resources->monitor, "building a walking-distance table, which needs %s of memory",
                       bytes_as_text(table_bytes + queue_bytes).text);

    Walk walk = {.table = table};
    npdb_code code = NPDB_ERROR_MEMORY;
    if ((table->keys = memory_new(&resources->runtime->budget, table_bytes)) &&
        (walk.queue = memory_new(&resources->runtime->budget, queue_bytes))) {
        table->distances = (uint8_t *)(table->keys + table->slot_count);
        code = fill(&walk, resources->monitor, entries);
    }
    memory_free(walk.queue);
    if (code == NPDB_OK)
        *object = table;
    else
        destroy_table(table);
    return code;
}

static uint64_t count_bytes(const void *table) {
    return ((const WalkingTable *)table)->slot_count * (sizeof(uint64_t) + 1);
}

npdb_code walking_table_share(Resources *resources, WalkingAxis axis, const WalkingTable **table) {
    static const SharedKind kind = {.make = make_table, .destroy = destroy_table, .table_bytes = count_bytes};
    const char key[] = {(char)('0' + axis.lines), (char)('0' + axis.length), (char)('0' + axis.blank_home), '\0'};
    void *object = NULL;
    TRY(shared_get(resources, &kind, key, &axis, &object));
    *table = object;
    return NPDB_OK;
}
