#include "batch/run/board_input.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "output/console.h"

enum { FAULTS_SHOWN = 5 };

static bool check_room(const Experiment *experiment, uint64_t more, GError **error) {
    return more <= MOST_RUNS / experiment->variants->len - board_list_count(experiment->boards) ||
           FAILED(error, EXIT_USAGE, "an experiment may have at most %d runs", MOST_RUNS);
}

/* A mistyped file name should not become a board of the experiment for good. */
static bool check_inputs(const Configuration *configuration, GError **error) {
    for (guint i = 0; i < configuration->inputs->len; i++) {
        const char *path = configuration->inputs->pdata[i];
        if (access(path, R_OK) != 0)
            return FAILED(error, EXIT_USAGE, "%s: cannot read %s: %s", configuration->path, path, g_strerror(errno));
    }
    return true;
}

static bool read_boards(Experiment *experiment, const Configuration *configuration, const npdb_options *options,
                        uint32_t *faults, GError **error) {
    g_autoptr(BoardSource) source = source_new(options, error);
    if (!source) return false;
    configuration_add_boards(configuration, source);
    for (;;) {
        g_autoptr(BoardEntry) entry = source_next(source);
        if (!entry) return true;
        if (!check_room(experiment, 1, error)) return false;
        if (entry->fault && ++*faults <= FAULTS_SHOWN) console_say("%s", entry->fault);
        board_list_add(experiment->boards, entry);
    }
}

static bool add_generated(BoardList *boards, npdb_generator *generator, npdb_board *goal, GError **error) {
    char id[16];
    g_snprintf(id, sizeof id, "%" PRIu32, board_list_count(boards) + 1);
    BoardEntry entry = {.id = id, .goal = goal, .expected_length = NO_LENGTH};
    if (!library_ok(npdb_generator_next(generator, &entry.board), error)) return false;
    board_list_add(boards, &entry);
    npdb_board_free(entry.board);
    return true;
}

static bool inherit(npdb_options *generate, const char *name, const char *value, GError **error) {
    return npdb_options_is_set(generate, name) || library_ok(npdb_options_set(generate, name, value), error);
}

/* Without a seed the boards would differ each time that the experiment is taken up again. */
static npdb_options *generator_options(const Configuration *configuration, const npdb_options *options,
                                       GError **error) {
    npdb_options *generate;
    if (!library_ok(npdb_options_copy(configuration->generate, &generate), error)) return NULL;
    if (!inherit(generate, "size", npdb_options_get(options, "size"), error) ||
        !inherit(generate, "goal", npdb_options_get(options, "goal"), error) || !inherit(generate, "seed", "0", error))
        g_clear_pointer(&generate, npdb_options_free);
    return generate;
}

static bool generate_boards(Experiment *experiment, const npdb_options *generate, const npdb_options *options,
                            GError **error) {
    const uint64_t count = npdb_options_get_integer(generate, "count");
    g_autoptr(npdb_board) goal = goal_from_options(generate, error);
    g_autoptr(npdb_context) context = NULL;
    g_autoptr(npdb_generator) generator = NULL;
    bool good = goal && check_room(experiment, count, error) &&
                library_ok(npdb_context_new(options, &context), error) &&
                library_ok(npdb_generator_new(context, generate, goal, &generator), error);
    for (uint64_t i = 0; good && i < count; i++) good = add_generated(experiment->boards, generator, goal, error);
    return good;
}

static json_t *options_as_json(const npdb_options *options) {
    json_t *object = json_object();
    const char *name;
    for (size_t i = 0; (name = npdb_option_describe(i, NPDB_OPTION_NAME)); i++)
        if (npdb_options_is_set(options, name))
            json_object_set_new(object, name, json_string(npdb_options_get(options, name)));
    return object;
}

static bool add_generated_boards(Experiment *experiment, const Configuration *configuration,
                                 const npdb_options *options, GError **error) {
    g_autoptr(npdb_options) generate = generator_options(configuration, options, error);
    const bool good = generate && generate_boards(experiment, generate, options, error);
    if (good) json_object_set_new(experiment->source, "generate", options_as_json(generate));
    if (!good) g_prefix_error(error, "%s: ", configuration->generate_place);
    return good;
}

static json_t *describe_source(const Configuration *configuration) {
    json_t *inputs = json_array();
    for (guint i = 0; i < configuration->inputs->len; i++)
        json_array_append_new(inputs, json_string(configuration->inputs->pdata[i]));
    return json_pack("{s:o*, s:o}", "configuration", json_string(configuration->path), "input", inputs);
}

bool board_input_read(Experiment *experiment, const Configuration *configuration, const npdb_options *options,
                      GError **error) {
    uint32_t faults = 0;
    experiment->source = describe_source(configuration);
    if (!check_inputs(configuration, error) || !read_boards(experiment, configuration, options, &faults, error) ||
        (configuration->generate && !add_generated_boards(experiment, configuration, options, error)))
        return false;
    return board_list_count(experiment->boards) > faults ||
           FAILED(error, EXIT_USAGE, "%s has no valid board: give it `input`, `boards` or `generate`",
                  configuration->path);
}
