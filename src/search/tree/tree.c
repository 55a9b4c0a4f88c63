#include "search/tree/tree.h"

#include <stdlib.h>

static void close_heuristic(SearchTree *tree) {
    heuristic_close(tree->heuristic);
    free(tree->start_state);
    free(tree->goal);
    buffer_clear(&tree->description);
    tree->heuristic = NULL;
    tree->start_state = NULL;
    tree->goal = NULL;
}

static npdb_code open_heuristic(SearchTree *tree, Resources *resources, const TreeSpec *spec, const npdb_board *goal) {
    const char *description = buffer_text(&spec->heuristic);
    if (tree->goal && tree->mirror == spec->mirror && board_equal(tree->goal, goal) &&
        strcmp(buffer_text(&tree->description), description) == 0)
        return NPDB_OK;
    close_heuristic(tree);
    tree->version++;
    TRY(heuristic_open(resources, description, goal, spec->mirror, &tree->heuristic));
    if (!sums_collect(tree->heuristic, &tree->sums)) tree->sums.count = 0;
    tree->start_state = malloc(tree->heuristic->state_size + 1);
    if (!tree->start_state) return FAIL_MEMORY();
    tree->mirror = spec->mirror;
    buffer_add(&tree->description, description, strlen(description));
    TRY(buffer_check(&tree->description));
    return board_new(goal->shape, goal->tiles, &tree->goal);
}

npdb_code tree_open(SearchTree *tree, Resources *resources, const TreeSpec *spec, const npdb_board *board,
                    const npdb_board *goal) {
    const npdb_board *from = spec->backward ? goal : board, *to = spec->backward ? board : goal;
    problem_free(&tree->problem);
    TRY(problem_init(&tree->problem, from, to));
    TRY(open_heuristic(tree, resources, spec, to));
    tree->start_value = tree->heuristic->start(tree->heuristic, tree->problem.tiles, tree->start_state);
    return automaton_open(resources, to->shape, spec->pruning, &tree->automaton);
}

bool tree_has_steps(const SearchTree *tree) {
    for (const Sum *sum = tree->sums.sums; sum < tree->sums.sums + tree->sums.count; sum++)
        for (uint32_t part = 0; part < sum->parts; part++)
            if (part >= MAX_STEP_PARTS || sum->views[part].space->tiles > MAX_STEP_TILES) return false;
    return tree->sums.count && shape_cells(tree->problem.shape) <= MAX_NARROW_CELLS;
}

void tree_free(SearchTree *tree) {
    close_heuristic(tree);
    buffer_free(&tree->description);
    problem_free(&tree->problem);
}
