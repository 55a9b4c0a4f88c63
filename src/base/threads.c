#include "base/threads.h"

#include <signal.h>
#include <stdlib.h>

#include "base/bits.h"

enum { STACK_BYTES = 1 << 20 };

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void wait_briefly(pthread_cond_t *condition, pthread_mutex_t *lock, uint32_t milliseconds) {
    const long second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += (long)milliseconds * (second / 1000);
    until.tv_sec += until.tv_nsec / second;
    until.tv_nsec %= second;
    pthread_cond_timedwait(condition, lock, &until);
}

typedef struct {
    ItemFunction *function;
    void *data;
    uint64_t items;
    _Atomic uint64_t next_item;
    _Atomic uint32_t next_worker;
} Loop;

static void work_through(Loop *loop, uint32_t worker) {
    for (uint64_t item = loop->next_item++; item < loop->items; item = loop->next_item++)
        loop->function(loop->data, worker, item);
}

static void *join_loop(void *argument) {
    Loop *loop = argument;
    work_through(loop, loop->next_worker++);
    return NULL;
}

void parallel_for(uint32_t threads, uint64_t items, ItemFunction *function, void *data) {
    Loop loop = {.function = function, .data = data, .items = items, .next_worker = 1};
    const uint64_t workers = min_u64(min_u32(threads, MAX_THREADS), items);
    pthread_t others[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < workers && thread_start(&others[started], join_loop, &loop)) started++;
    work_through(&loop, 0);
    while (started > 0) pthread_join(others[--started], NULL);
}
