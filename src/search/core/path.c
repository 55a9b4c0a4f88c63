#include "search/core/path.h"

#include "base/bits.h"

npdb_code path_reserve(Path *path, Budget *budget, size_t more) {
    if (path->moves && path->length + more <= path->capacity) return NPDB_OK;
    const size_t capacity = path->length + path->length / 2 + more;
    uint8_t *moves = memory_new(budget, capacity);
    if (!moves) return NPDB_ERROR_MEMORY;
    if (path->moves) memcpy(moves, path->moves, path->length);
    memory_free(path->moves);
    *path = (Path){moves, path->length, capacity};
    return NPDB_OK;
}

void path_free(Path *path) {
    memory_free(path->moves);
    *path = (Path){0};
}
