#include "runtime/cpus.h"

void cpus_init(Cpus *cpus, uint32_t count) {
    cpus->count = count;
    atomic_init(&cpus->busy, 0);
    turn_init(&cpus->turn);
}

void cpus_destroy(Cpus *cpus) { turn_destroy(&cpus->turn); }

bool cpus_borrow(Cpus *cpus) {
    uint32_t busy = cpus->busy;
    return busy < cpus->count && atomic_compare_exchange_strong(&cpus->busy, &busy, busy + 1);
}

npdb_code cpus_begin_turn(Cpus *cpus, const Monitor *monitor) {
    cpus_leave(cpus);
    const npdb_code code = turn_begin(&cpus->turn, monitor);
    cpus_enter(cpus);
    return code;
}

void cpus_end_turn(Cpus *cpus) { turn_end(&cpus->turn); }
