/* Refused sequences of moves, and the automaton that finds them at the end of a path (Aho and Corasick, 1975). */
#ifndef NPDB_PRUNING_TRIE_H
#define NPDB_PRUNING_TRIE_H

#include "table/index/table.h"

#define TRIE_REFUSED UINT32_MAX

/* The nodes below the number of cells are the roots: the blank there, and nothing behind it that matters. */
typedef struct {
    uint32_t next[MOVE_COUNT];     /* as of the last trie_link() */
    uint32_t children[MOVE_COUNT]; /* 0 for none */
    uint32_t suffix;               /* the node of its longest proper suffix */
    uint32_t cell;
} TrieNode;

typedef struct {
    Shape shape;
    Budget *budget;
    TrieNode *nodes;
    uint32_t count, capacity;
} Trie;

npdb_code trie_init(Trie *trie, Shape shape, Budget *budget);
void trie_destroy(Trie *trie);

/* The moves take two bits each, the first lowest. No part of them may be refused already. */
npdb_code trie_refuse(Trie *trie, uint32_t start, uint64_t moves, uint32_t length);

/* Brings `next` up to date. */
npdb_code trie_link(Trie *trie);

/* Merges the nodes that refuse the same futures, and lays the rest out as an automaton's image. */
npdb_code trie_minimise(const Trie *trie, const Identity *identity, TableImage *image);

#endif
