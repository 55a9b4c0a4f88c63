/* Building an experiment's tables before its runs start. */
#ifndef NPDB_BATCH_RUN_PREPARE_H
#define NPDB_BATCH_RUN_PREPARE_H

#include "batch/run/machine.h"

/* Builds what these runs, which are sorted by variant, will need, and sets the machine's shared_bytes. A variant that
 * the library refuses is no failure here: its runs will say so. */
bool prepare_tables(Machine *machine, const GArray *runs, GError **error);

#endif
