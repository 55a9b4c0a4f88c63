/* One pass on several threads. They share a pool of pieces, and whoever has work gives some up when another has none.
 * Pieces can also be lent to other processes. */
#ifndef NPDB_SEARCH_IDA_WORK_POOL_H
#define NPDB_SEARCH_IDA_WORK_POOL_H

#include "search/ida/kernel.h"

typedef struct Worker Worker;
typedef struct Loan Loan;

/* What a pool has done, or is left with. */
typedef struct {
    Counters counters;
    Pieces solutions;
    Pieces pieces;
    PassBounds bounds;
} PassResult;

void pass_result_free(PassResult *outcome);

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Runtime *runtime;
    const SearchTree *tree;
    const Pass *pass;
    const Kernel *kernel;
    PassResult result;
    Worker *workers;           /* the first is the calling thread's */
    uint32_t working, waiting; /* workers that hold nodes; workers and borrowers that want some */
    uint32_t most_workers;     /* that ran at once, since the caller last cleared it */
    bool halted, solved;
    npdb_code failure;
    char reason[ERROR_TEXT_SIZE];
    Loan *loans;
    uint64_t loans_made;
    bool lending;
} WorkPool;

void work_pool_init(WorkPool *pool);
void work_pool_destroy(WorkPool *pool);

/* Between passes: frees the workers' stacks. */
void work_pool_trim(WorkPool *pool);

/* Starts a pass with these bounds and pieces, which it takes. The tree and the pass must not change until
 * work_pool_end(). */
void work_pool_begin(WorkPool *pool, Runtime *runtime, const SearchTree *tree, const Pass *pass, PassResult *start);

/* Forgets the pass, and what is out on loan. */
void work_pool_end(WorkPool *pool);

/* Called by the calling thread every few thousand nodes with what has been done since the last call. Returns how many
 * nodes may be generated before the next; 0 stops the pool. */
typedef uint64_t Supervisor(void *data, const Counters *done);

/* Works until nothing is left, a solution ends the pass, or the supervisor stops it. It may then be called again. */
npdb_code work_pool_run(WorkPool *pool, Supervisor *supervisor, void *data, bool *finished);

/* Between runs: takes the counters, the bounds and the solutions, and if asked copies all that is left, loans included.
 */
npdb_code work_pool_collect(WorkPool *pool, bool with_pieces, PassResult *outcome);

/* Lending. `terms` describes the loan, and runs under the pool's lock while the pass is sure to stand. Returns false
 * when there is nothing to lend. */
typedef void LoanTerms(void *data, const WorkPool *pool, uint64_t loan, const Pieces *pieces);
void work_pool_allow_loans(WorkPool *pool);
bool work_pool_lend(WorkPool *pool, LoanTerms *terms, void *data);

/* Ignores a loan that is not out. Fails when the outcome does not belong to the pass. */
npdb_code work_pool_settle(WorkPool *pool, uint64_t loan, const PassResult *outcome);

#endif
