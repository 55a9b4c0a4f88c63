/* Starting threads, and loops on several threads. */
#ifndef NPDB_BASE_THREADS_H
#define NPDB_BASE_THREADS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_THREADS = 1024 };

/* Starts a thread that takes no signals. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* pthread_cond_wait(), for at most so long. */
void wait_briefly(pthread_cond_t *condition, pthread_mutex_t *lock, uint32_t milliseconds);

typedef void ItemFunction(void *data, uint32_t worker, uint64_t item);

/* Calls the function once for each item, from up to `threads` workers, and waits. Worker 0 is the calling thread. */
void parallel_for(uint32_t threads, uint64_t items, ItemFunction *function, void *data);

#endif
