/* The checkpoint file: an entry for each search that a solver has begun, in order. doc/formats.md specifies it. */
#ifndef NPDB_SEARCH_CORE_CHECKPOINT_H
#define NPDB_SEARCH_CORE_CHECKPOINT_H

#include "search/core/search.h"

/* Starts zeroed but for the path. Without a path, every function does nothing. */
typedef struct {
    const char *path;
    bool opened, exists, unsaved;
    double saved_at;
    Buffer loaded;
    Cursor later; /* the loaded entries that the solver has not come to */
    Buffer done;  /* the entries before the running search's */
    uint32_t searches;
    Buffer problem, method; /* of the running search */
    Buffer entry;           /* its latest */
    Cursor state;           /* what IDA* saved of it in an earlier run; empty for none */
} Checkpoint;

/* Finds the search's entry, and refuses one for something else. Restores the result as far as it had come, which is
 * with NPDB_SOLVED when it was finished. */
npdb_code checkpoint_begin(Checkpoint *checkpoint, Search *search);

/* Whether it is time to save, or someone has asked. */
bool checkpoint_is_due(const Checkpoint *checkpoint, const Monitor *monitor);

npdb_code checkpoint_save(Checkpoint *checkpoint, const Search *search, const Buffer *state);

/* Follows every successful begin. A quick search does not bring the file into being. */
npdb_code checkpoint_end(Checkpoint *checkpoint, const Search *search);

void checkpoint_close(Checkpoint *checkpoint);

npdb_code checkpoint_damaged(const Checkpoint *checkpoint);

#endif
