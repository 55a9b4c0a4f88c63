/* An experiment keeps copies of the recipe files that its heuristics name, under names that depend on their contents.
 * So its directory can be moved, and an edited recipe is seen to be another heuristic. */
#ifndef NPDB_BATCH_STORE_RECIPES_H
#define NPDB_BATCH_STORE_RECIPES_H

#include "batch/store/experiment.h"

/* Makes the variants name the copies, relative to the directory. Returns those paths, each with its GBytes. */
GHashTable *recipes_copy(GPtrArray *variants, GError **error);

bool recipes_save(GHashTable *recipes, const Experiment *experiment, GError **error);

#endif
