#include "cli/random_boards.h"

npdb_generator *random_boards_new(npdb_context *context, Options *options, const npdb_board *goal, GError **error) {
    g_autofree char *seed = g_strdup_printf("%" G_GUINT32_FORMAT, g_random_int());
    npdb_generator *generator = NULL;
    if (options->given.seed || options_set(options, OPTION(seed), seed, error))
        library_ok(npdb_generator_new(context, options->library, goal, &generator), error);
    return generator;
}
