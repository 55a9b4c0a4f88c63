/* Seeded boards. Every use of the random numbers here and in distance.c is part of what a seed means. */
#include <stdlib.h>

#include "api/distance.h"
#include "api/options.h"
#include "api/shuffle.h"
#include "puzzle/goal.h"

struct npdb_generator {
    Random random;
    npdb_board *goal;
    bool walks, unsolvable;
    uint64_t walk;
    DistanceFinder *finder; /* or NULL */
};

static npdb_code prepare(npdb_generator *generator, npdb_context *context, GeneratorOptions options,
                         const npdb_board *goal) {
    *generator = (npdb_generator){
        .random = {options.seed}, .walks = options.given.walk, .unsolvable = options.unsolvable, .walk = options.walk};
    TRY(board_new(goal->shape, goal->tiles, &generator->goal));
    if (!options.given.distance) return NPDB_OK;
    if (generator->walks) return FAIL(NPDB_ERROR_INPUT, "give either walk or distance, not both");
    if (generator->unsolvable) return FAIL(NPDB_ERROR_INPUT, "an unsolvable board has no distance");
    return distance_finder_new(context, generator->goal, (uint32_t)options.distance, &generator->finder);
}

npdb_code npdb_generator_new(npdb_context *context, const npdb_options *options, const npdb_board *goal,
                             npdb_generator **generator) {
    *generator = malloc(sizeof **generator);
    if (!*generator) return FAIL_MEMORY();
    const npdb_code code = prepare(*generator, context, options_for_generator(options), goal);
    if (code == NPDB_OK) return NPDB_OK;
    npdb_generator_free(*generator);
    *generator = NULL;
    return code;
}

static npdb_code scramble(npdb_generator *generator, npdb_board *board) {
    if (generator->finder) return distance_finder_next(generator->finder, &generator->random, board);
    if (generator->walks)
        shuffle_by_walk(board, generator->walk, &generator->random);
    else
        shuffle_uniformly(board, &generator->random);
    if (goal_is_reachable(board, generator->goal) == generator->unsolvable) shuffle_flip_parity(board);
    return NPDB_OK;
}

npdb_code npdb_generator_next(npdb_generator *generator, npdb_board **board) {
    TRY(board_new(generator->goal->shape, generator->goal->tiles, board));
    const npdb_code code = scramble(generator, *board);
    if (code == NPDB_OK) return NPDB_OK;
    free(*board);
    *board = NULL;
    return code;
}

void npdb_generator_free(npdb_generator *generator) {
    if (!generator) return;
    distance_finder_free(generator->finder);
    free(generator->goal);
    free(generator);
}
