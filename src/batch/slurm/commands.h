/* Slurm's commands. */
#ifndef NPDB_BATCH_SLURM_COMMANDS_H
#define NPDB_BATCH_SLURM_COMMANDS_H

#include "options/failure.h"

/* The most tasks that an array may have; Slurm's default where it cannot be asked. */
uint64_t slurm_array_limit(void);

/* Returns the job's id, for g_free(). The dependency may be NULL. */
char *slurm_submit(const char *script, GPtrArray *flags, const char *dependency, GError **error);

void slurm_cancel(const char *job);

/* The ids of this user's unfinished jobs whose scripts are in the folder, as ":12:13" or "", for g_free(). */
char *slurm_jobs_from(const char *folder, GError **error);

/* Until there is no such job. */
bool slurm_wait(const char *folder, GError **error);

#endif
