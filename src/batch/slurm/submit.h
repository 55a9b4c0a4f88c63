/* Handing an experiment's missing runs to Slurm. */
#ifndef NPDB_BATCH_SLURM_SUBMIT_H
#define NPDB_BATCH_SLURM_SUBMIT_H

#include "batch/store/experiment.h"
#include "output/sink.h"

/* Submits a job that builds the tables and an array that depends on it; with the option "dry-run", prints their
 * scripts instead. Reads the options "tasks" and "wait" too. The keys have passed job_script_check_keys(). */
bool submit_jobs(const Experiment *experiment, size_t missing_runs, const GPtrArray *slurm, const Options *options,
                 Sink *sink, GError **error);

#endif
