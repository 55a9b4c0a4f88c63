#include "search/ida/path_tree.h"

/* Marks an old place, whose other bits then give the new one. */
static const Link MOVED = 1U << 31;

void path_tree_write_path(const PathTree *paths, Link link, uint32_t length, uint8_t *moves) {
    for (; moves && length > 0; link = paths->links[link / MOVE_COUNT]) moves[--length] = (uint8_t)(link % MOVE_COUNT);
}

void path_tree_flip(PathTree *paths) { *paths = (PathTree){paths->spare, paths->links, 1, paths->capacity}; }

void path_tree_keep(PathTree *paths, Link *link) {
    while (*link != NO_LINK) {
        Link *old = &paths->spare[*link / MOVE_COUNT];
        const bool kept = *old & MOVED;
        if (!kept) *old = MOVED | path_tree_add(paths, *old);
        *link = (*old & ~MOVED) + *link % MOVE_COUNT;
        if (kept) return;
        link = &paths->links[paths->count - 1];
    }
}
