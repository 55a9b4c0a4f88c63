#include "search/plan/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEAST_CELLS = 20, LEAST_TWO_WIDE_CELLS = 24, MOST_CELLS = 25, MOST_SHAPES = 4096, UNUSED = UINT16_MAX };

typedef struct {
    Shape shape;
    uint32_t blank_home;
    CatalogueKind kind;
} CatalogueKey;

typedef struct {
    CatalogueKey key;
    Grid grid;
    uint32_t count;
    uint64_t candidates[MOST_SHAPES];
    uint16_t places[MOST_SHAPES]; /* in the catalogue, once a cover has used the candidate */
    uint32_t chosen[COVER_PARTS];
    Buffer *patterns, *identities, *covers;
} CoverSearch;

bool catalogue_serves(Shape shape) {
    const uint32_t least = min_u32(shape.width, shape.height) > 2 ? LEAST_CELLS : LEAST_TWO_WIDE_CELLS;
    return shape_cells(shape) >= least && shape_cells(shape) <= MOST_CELLS;
}

static void add_candidate(CoverSearch *search, uint64_t pattern) {
    for (uint32_t i = 0; i < search->count; i++)
        if (search->candidates[i] == pattern) return;
    if (search->count == MOST_SHAPES) return;
    search->places[search->count] = UNUSED;
    search->candidates[search->count++] = pattern;
}

static void grow(CoverSearch *search, uint64_t pattern) {
    if (pattern >> search->key.blank_home & 1) return;
    const uint32_t tiles = shape_cells(search->key.shape) - 1;
    if (count_bits(pattern) >= tiles / COVER_PARTS) add_candidate(search, pattern);
    if (count_bits(pattern) * COVER_PARTS >= tiles) return;
    for (uint64_t around = grid_neighbours(&search->grid, pattern) & ~pattern; around; around &= around - 1)
        grow(search, pattern | (around & -around));
}

/* A pattern grows from a square of four cells, from four cells along an edge, or from a corner and two cells to each
 * side of it. Those along edges see the tiles that must pass each other there. */
static void list_compact_patterns(CoverSearch *search) {
    const Shape shape = search->key.shape;
    for (uint64_t corners = search->grid.has_right & search->grid.all >> shape.width; corners; corners &= corners - 1)
        grow(search, (3 | (uint64_t)3 << shape.width) << lowest_bit(corners));
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        const Shape seen = symmetry_shape(symmetry, shape);
        for (uint32_t first = 0; first + 4 <= seen.width; first++)
            grow(search, cells_image(symmetry, seen, (uint64_t)0xf << first));
        if (seen.width >= 3 && seen.height >= 3)
            grow(search, cells_image(symmetry, seen, 7 | bit_at(seen.width) | bit_at(2 * seen.width)));
    }
}

static void list_connected_patterns(CoverSearch *search) {
    const uint32_t tiles = shape_cells(search->key.shape) - 1;
    for (uint32_t size = tiles / COVER_PARTS; size <= (tiles + COVER_PARTS - 1) / COVER_PARTS; size++)
        for (uint64_t pattern = bit_at(size) - 1; pattern <= search->grid.all; pattern = cells_next(pattern))
            if (!(pattern >> search->key.blank_home & 1) &&
                grid_region(&search->grid, ~pattern, pattern & -pattern) == pattern)
                add_candidate(search, pattern);
}

static void add_cover(CoverSearch *search) {
    Cover cover;
    for (uint32_t part = 0; part < COVER_PARTS; part++) {
        const uint32_t candidate = search->chosen[part];
        if (search->places[candidate] == UNUSED) {
            Symmetry symmetry;
            const Identity identity = identity_of_pattern(&PDB_TABLE, search->key.shape, search->candidates[candidate],
                                                          search->key.blank_home, &symmetry);
            search->places[candidate] = (uint16_t)(search->patterns->size / sizeof(uint64_t));
            buffer_add(search->patterns, &search->candidates[candidate], sizeof(uint64_t));
            buffer_add(search->identities, &identity, sizeof identity);
        }
        cover.parts[part] = search->places[candidate];
    }
    buffer_add(search->covers, &cover, sizeof cover);
}

static void cut(CoverSearch *search, uint64_t left, uint32_t parts) {
    if (!left && parts == COVER_PARTS) add_cover(search);
    for (uint32_t i = 0; left && parts < COVER_PARTS && i < search->count; i++) {
        const uint64_t pattern = search->candidates[i];
        if (pattern & ~left || !(pattern & left & -left)) continue;
        search->chosen[parts] = i;
        cut(search, left & ~pattern, parts + 1);
    }
}

static void destroy_catalogue(void *object) {
    Catalogue *catalogue = object;
    for (size_t i = 0; i < COUNT_OF(catalogue->storage); i++) buffer_free(&catalogue->storage[i]);
    free(catalogue);
}

static npdb_code make_catalogue(Resources *resources, const void *argument, void **object) {
    (void)resources;
    const CatalogueKey *key = argument;
    Catalogue *catalogue = calloc(1, sizeof *catalogue);
    if (!catalogue) return FAIL_MEMORY();
    CoverSearch search = {.key = *key,
                          .grid = grid_of(key->shape),
                          .patterns = &catalogue->storage[0],
                          .identities = &catalogue->storage[1],
                          .covers = &catalogue->storage[2]};
    (key->kind == COMPACT_CATALOGUE ? list_compact_patterns : list_connected_patterns)(&search);
    cut(&search, search.grid.all & ~bit_at(key->blank_home), 0);
    if (search.patterns->failed || search.identities->failed || search.covers->failed) {
        destroy_catalogue(catalogue);
        return FAIL_MEMORY();
    }
    catalogue->pattern_count = (uint32_t)(search.patterns->size / sizeof(uint64_t));
    catalogue->cover_count = (uint32_t)(search.covers->size / sizeof(Cover));
    catalogue->patterns = (const void *)search.patterns->data;
    catalogue->identities = (const void *)search.identities->data;
    catalogue->covers = (const void *)search.covers->data;
    *object = catalogue;
    return NPDB_OK;
}

npdb_code catalogue_share(Resources *resources, Shape shape, uint32_t blank_home, CatalogueKind kind,
                          Catalogue **catalogue) {
    static const SharedKind shared = {.make = make_catalogue, .destroy = destroy_catalogue, .permanent = true};
    char key[40];
    snprintf(key, sizeof key, "%ux%u-%u-%d", shape.width, shape.height, blank_home, kind);
    void *object = NULL;
    const npdb_code code = shared_get(resources, &shared, key, &(CatalogueKey){shape, blank_home, kind}, &object);
    *catalogue = object;
    return code;
}
