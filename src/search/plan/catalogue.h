/* Every way to cut a board of 20 to 25 cells into four patterns. On 5x5 there are hundreds of partitions into compact
 * patterns for each home of the blank, and thousands into connected ones, but they share few tables. */
#ifndef NPDB_SEARCH_PLAN_CATALOGUE_H
#define NPDB_SEARCH_PLAN_CATALOGUE_H

#include "table/pattern.h"
#include "table/provider.h"

enum { COVER_PARTS = 4 };

/* The second holds the first. */
typedef enum { COMPACT_CATALOGUE, CONNECTED_CATALOGUE } CatalogueKind;

typedef struct {
    uint16_t parts[COVER_PARTS]; /* places in Catalogue.patterns */
} Cover;

/* Shared between solvers. */
typedef struct {
    uint32_t pattern_count, cover_count;
    const uint64_t *patterns;
    const Identity *identities; /* of each pattern */
    const Cover *covers;
    atomic_bool refused; /* its tables could not be had */
    Buffer storage[3];
} Catalogue;

bool catalogue_serves(Shape shape);

/* It may have no cover. */
npdb_code catalogue_share(Resources *resources, Shape shape, uint32_t blank_home, CatalogueKind kind,
                          Catalogue **catalogue);

#endif
