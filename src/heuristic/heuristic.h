/* Lower bounds on the moves that a board needs, and their registry. Every one is admissible. */
#ifndef NPDB_HEURISTIC_HEURISTIC_H
#define NPDB_HEURISTIC_HEURISTIC_H

#include "puzzle/problem.h"
#include "runtime/runtime.h"

typedef struct Heuristic Heuristic;

/* Tiles are named as in a Problem. A state is what a heuristic carries from a board to its children: state_size bytes
 * of the caller's, aligned to 8, that may be copied. */
typedef uint32_t HeuristicStart(const Heuristic *heuristic, const uint16_t *tiles, void *state);

/* `tiles` is the board after the move, which took a tile from the cell `from` (now the blank's) to the cell `to`. */
typedef uint32_t HeuristicUpdate(const Heuristic *heuristic, const uint16_t *tiles, uint32_t from, uint32_t to,
                                 const void *parent_state, void *child_state);

/* A search that stores boards keeps no states. It calls start() again, or, where that is slow, keeps a memo of a few
 * bytes, not aligned, from which the state is made again with the board and its value. */
typedef void HeuristicCondense(const Heuristic *heuristic, const void *state, uint8_t *memo);
typedef void HeuristicRecall(const Heuristic *heuristic, const uint16_t *tiles, uint32_t value, const uint8_t *memo,
                             void *state);

typedef struct HeuristicKind HeuristicKind;

/* The first member of each heuristic's own struct. It is made for one shape and goal, and never changes, so threads
 * may share it. */
struct Heuristic {
    const HeuristicKind *kind;
    HeuristicStart *start;
    HeuristicUpdate *update;
    HeuristicCondense *condense; /* needed when memo_size is not 0 */
    HeuristicRecall *recall;     /* or NULL. One that has a memo does without the value. */
    size_t memo_size;
    size_t state_size;     /* a multiple of 8 */
    bool consistent;       /* no move changes the value by more than one */
    const char *name;      /* in its standard spelling, such as "max(manhattan, pdb:7-8)" */
    const char *tile_sets; /* the tile lists behind its tables, or NULL */
    References references; /* to the shared objects that were got while it was opened */
};

typedef struct {
    const npdb_board *goal;
    const char *argument; /* what follows the colon or stands in the brackets, or NULL */
    bool mirror;
} HeuristicRequest;

/* A row of the registry. */
struct HeuristicKind {
    const char *name;
    const char *argument; /* what help calls it, or NULL when it takes none */
    const char *citation;
    /* The registry fills in kind and name. */
    npdb_code (*open)(Resources *resources, const HeuristicRequest *request, Heuristic **heuristic);
    void (*close)(Heuristic *heuristic);
};

extern const HeuristicKind NONE_KIND, HAMMING_KIND, MANHATTAN_KIND, LINEAR_CONFLICT_KIND, WALKING_DISTANCE_KIND,
    PDB_KIND, CLASSIC_KIND, MAX_KIND;

/* The index-th heuristic inside one of MAX_KIND, whose state is theirs end to end; NULL past the last. */
const Heuristic *max_part(const Heuristic *heuristic, uint32_t index);

/* NULL ends the list. */
extern const HeuristicKind *const HEURISTIC_KINDS[];

/* Checks the syntax and the names in a heuristic's description, and adds its standard spelling to the buffer. */
npdb_code heuristic_spell(const char *description, Buffer *spelling);

/* Opens or builds what the heuristic needs. "auto" is not a heuristic: the search resolves it. */
npdb_code heuristic_open(Resources *resources, const char *description, const npdb_board *goal, bool mirror,
                         Heuristic **heuristic);

/* Takes NULL too. */
void heuristic_close(Heuristic *heuristic);

/* The `close` of a heuristic that is one block from malloc(). */
void heuristic_free(Heuristic *heuristic);

/* Its value from scratch. */
npdb_code heuristic_value(const Heuristic *heuristic, const uint16_t *tiles, uint32_t *value);

/* The Manhattan distance of some tiles, plus the linear conflicts among just those. Each is a bit of `counted_tiles`,
 * so the board has at most 64 cells. For heuristic_close(). */
npdb_code linear_conflict_open_subset(Resources *resources, const npdb_board *goal, uint64_t counted_tiles,
                                      Heuristic **heuristic);

/* Whether walking distance serves the shape with tables that are made in some tens of milliseconds. */
bool walking_distance_is_cheap(Shape shape);

#endif
