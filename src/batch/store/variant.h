/* One combination of the matrix, with the options that all share. Users know it as a configuration. */
#ifndef NPDB_BATCH_STORE_VARIANT_H
#define NPDB_BATCH_STORE_VARIANT_H

#include <jansson.h>

#include "options/configuration.h"
#include "options/handles.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { MOST_VARIANTS = 4096 };

typedef struct {
    Options *options; /* only what differs from the default is set; threads and memory-limit are for one run */
    char *label;      /* short, and enough to tell it from the others */
} Variant;

/* An empty array of Variant *, which it owns. */
GPtrArray *variants_new(void);

/* Every combination, the last key changing fastest. A flag replaces a key of the matrix. */
GPtrArray *variants_expand(const Configuration *configuration, const Options *options, const Options *flags,
                           GError **error);

/* Sets the labels. */
void variants_label(GPtrArray *variants);

json_t *variant_to_json(const Variant *variant);
Variant *variant_from_json(json_t *object, GError **error);

/* How many options differ. Unless the text is NULL, says how. */
unsigned variant_difference(const Variant *stored, const Variant *wanted, GString *text);

/* 1, unless the matrix has the key `threads`. */
uint32_t variant_threads(const Variant *variant);

/* 0, unless the matrix has the key `memory-limit`. */
uint64_t variant_memory(const Variant *variant);

#endif
