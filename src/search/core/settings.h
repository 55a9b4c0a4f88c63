/* The options that bear on a search. */
#ifndef NPDB_SEARCH_CORE_SETTINGS_H
#define NPDB_SEARCH_CORE_SETTINGS_H

#include "puzzle/shape.h"

typedef enum { DIRECTION_AUTO, DIRECTION_FORWARD, DIRECTION_BACKWARD } Direction;

/* Never stepping back is what an automaton of depth 2 does. */
enum { PRUNING_AUTO = 0, PRUNING_PARENT = 2, MAX_AUTOMATON_DEPTH = 20 };

typedef struct {
    const char *algorithm;  /* NULL: auto */
    const char *heuristic;  /* NULL: auto */
    const char *checkpoint; /* or NULL */
    double weight;
    double time_limit;   /* 0: none */
    uint64_t node_limit; /* on generated; 0: none */
    uint32_t pruning;    /* the automaton's depth */
    Direction direction;
    Move order[MOVE_COUNT];
    bool strict_order; /* the order was asked for */
    bool mirror, full_iteration, all;
} Settings;

static inline Settings settings_default(void) {
    return (Settings){.weight = 1, .order = {MOVE_UP, MOVE_LEFT, MOVE_RIGHT, MOVE_DOWN}, .mirror = true};
}

typedef struct {
    char text[MOVE_COUNT + 1];
} OrderText;

static inline OrderText order_as_text(const Move order[MOVE_COUNT]) {
    OrderText letters = {0};
    for (int turn = 0; turn < MOVE_COUNT; turn++) letters.text[turn] = MOVE_LETTERS[order[turn]];
    return letters;
}

#endif
