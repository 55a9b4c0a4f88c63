/* The two parts that the ranks of npdb-mpi play. */
#ifndef NPDB_MPI_RANKS_H
#define NPDB_MPI_RANKS_H

#include "mpi/link.h"

/* Rank 0: a thread that lends pieces of a solver's searches to the other ranks. */
typedef struct {
    npdb_solver *solver;
    GThread *thread;
    gint ending;
    GError *error; /* the first failure of a helper, which also cancels the solver */
} Lender;

/* The helpers have been sent their options. */
void lender_start(Lender *lender, npdb_solver *solver);
void lender_stop(Lender *lender);

/* Tells the helpers to drop their work, and waits until they have. */
void lender_stop_helpers(void);

/* Any other rank, until it is told to quit. */
void helper_serve(void);

#endif
