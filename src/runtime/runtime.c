#include "runtime/runtime.h"

#include "base/machine.h"

void runtime_init(Runtime *runtime, uint64_t memory_limit, uint32_t threads) {
    budget_init(&runtime->budget, memory_limit);
    cpus_init(&runtime->cpus, threads);
    shared_init(&runtime->shared);
    runtime->avx2 = machine_has_avx2();
}

void runtime_destroy(Runtime *runtime) {
    shared_destroy(&runtime->shared);
    cpus_destroy(&runtime->cpus);
}
