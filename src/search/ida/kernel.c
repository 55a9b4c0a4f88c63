#include "search/ida/kernel.h"

const Kernel *kernel_choose(const SearchTree *tree, const Pass *pass) {
    static const Kernel *const by_moves[] = {&STEP_KERNEL, &BATCH_KERNEL, &MANHATTAN_KERNEL, NULL};
    static const Kernel *const by_threshold[] = {&COST_KERNEL, &SLIDE_KERNEL, NULL};
    for (const Kernel *const *kernel = pass->limits.by_threshold ? by_threshold : by_moves; *kernel; kernel++)
        if (!problem_has(&tree->problem, ~(*kernel)->serves) && (!(*kernel)->suits || (*kernel)->suits(tree, pass)))
            return *kernel;
    return pass->limits.by_threshold ? &PLAIN_KERNEL : &GENERAL_KERNEL;
}

npdb_code searcher_prepare(Searcher *searcher, Runtime *runtime, const Kernel *kernel, const SearchTree *tree,
                           const Pass *pass) {
    if (searcher->kernel != kernel) searcher->version = 0;
    searcher->kernel = kernel;
    searcher->tree = tree;
    searcher->pass = pass;
    searcher->runtime = runtime;
    searcher->counters = (Counters){0};
    searcher->bounds = NO_PASS_BOUNDS;
    searcher->busy = false;
    pieces_clear(&searcher->solutions);
    return kernel->prepare(searcher);
}

void searcher_free(Searcher *searcher) {
    pieces_free(&searcher->solutions);
    memory_free(searcher->memory);
    *searcher = (Searcher){0};
}

npdb_code searcher_reserve(Searcher *searcher, uint64_t bytes) {
    if (bytes <= searcher->memory_bytes) return NPDB_OK;
    memory_free(searcher->memory);
    searcher->version = 0;
    searcher->memory = memory_new(&searcher->runtime->budget, bytes + bytes / 4);
    searcher->memory_bytes = searcher->memory ? bytes + bytes / 4 : 0;
    return searcher->memory ? NPDB_OK : NPDB_ERROR_MEMORY;
}

uint8_t *searcher_add_solution(Searcher *searcher, uint32_t length) {
    searcher->counters.max_depth = max_u64(searcher->counters.max_depth, length);
    return pass_keeps_solution(searcher->pass, &searcher->solutions) ? pieces_extend(&searcher->solutions, length)
                                                                     : NULL;
}
