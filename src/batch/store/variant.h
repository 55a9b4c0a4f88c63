/* One entry of `runs` and one combination of the matrix, with the options that all share. Users know it as a
 * configuration. */
#ifndef NPDB_BATCH_STORE_VARIANT_H
#define NPDB_BATCH_STORE_VARIANT_H

#include <jansson.h>

#include "options/configuration.h"
#include "options/handles.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { MOST_VARIANTS = 4096 };

typedef struct {
    Options *options; /* only what differs from the default is set; threads and memory-limit are for one run */
    char *label;      /* short, and enough to tell it from the others; NULL before variants_label() */
} Variant;

/* An empty array of Variant *, which it owns. */
GPtrArray *variants_new(void);

/* The names of the options that a variant has, ended by NULL. */
const char *const *variant_option_names(void);
/* Whether, outside the matrix, the option is a total for the machine. */
bool variant_option_is_total(const char *name);
/* As in a label: "weight=2", but "astar". */
void variant_label_append(GString *label, const char *name, const char *value);
/* Gives a label to those that have none. */
void variants_label(GPtrArray *variants);
/* "unset" for none. */
const char *variant_value(const Variant *variant, const char *name);

json_t *variant_to_json(const Variant *variant);
Variant *variant_from_json(json_t *object, GError **error);

/* How many options differ. Unless the text is NULL, says how. */
unsigned variant_difference(const Variant *stored, const Variant *wanted, GString *text);

bool variant_has_unit_cost(const Variant *variant);
/* A GArray of positions (uint32_t) for each cost, as only solutions under one cost can be compared. */
GPtrArray *variants_by_cost(const GPtrArray *variants);

/* 1, unless the matrix has the key `threads`. */
uint32_t variant_threads(const Variant *variant);

/* 0, unless the matrix has the key `memory-limit`. */
uint64_t variant_memory(const Variant *variant);

#endif
