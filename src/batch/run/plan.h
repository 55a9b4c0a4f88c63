/* From a configuration to an experiment's directory. */
#ifndef NPDB_BATCH_RUN_PLAN_H
#define NPDB_BATCH_RUN_PLAN_H

#include "batch/store/experiment.h"

/* Makes or extends the directory of the option "dir", or refuses a configuration that no longer matches it. Any number
 * of processes may do so at once. With the option "dry-run" nothing is written. */
Experiment *plan_experiment(const Configuration *configuration, const Options *options, const Options *flags,
                            GError **error);

#endif
