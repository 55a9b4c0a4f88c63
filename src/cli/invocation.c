#include "cli/invocation.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "options/catalog.h"
#include "options/flags.h"
#include "output/console.h"

const char *command_choices(const Command *command, const Option *option) {
    if (option != OPTION(format)) return option->choices;
    return command->formats ? command->formats : "text jsonl csv";
}

static bool check_arguments(const Invocation *invocation, GError **error) {
    const Command *command = invocation->command;
    const GPtrArray *arguments = invocation->arguments;
    if (arguments->len < command->least_arguments)
        return FAILED(error, EXIT_USAGE, "an argument is missing: %s %s", command->name, command->usage);
    if (arguments->len > command->most_arguments)
        return FAILED(error, EXIT_USAGE, "'%.80s' is one argument too many: %s %s",
                      (const char *)arguments->pdata[command->most_arguments], command->name, command->usage);
    return true;
}

static bool load_configuration(Invocation *invocation, GError **error) {
    const Command *command = invocation->command;
    g_autofree char *path = command->runs_experiment ? g_ptr_array_steal_index(invocation->arguments, 0)
                                                     : g_strdup(invocation->flags->config);
    if (!path) return true;
    const Configuration *configuration = invocation->configuration = configuration_load(path, error);
    if (!configuration) return false;
    options_overlay(invocation->options, configuration->options, command->name);
    const bool generates = strcmp(command->name, "generate") == 0;
    if (generates && configuration->generators->len == 1)
        options_overlay(invocation->options,
                        ((const ConfigurationGenerator *)configuration->generators->pdata[0])->options, command->name);
    if (generates || command->runs_experiment || g_str_has_prefix(command->name, "tables")) return true;
    const char *key = configuration->generators->len ? "generate"
                      : configuration->runs->len     ? "runs"
                      : configuration->matrix->len   ? "matrix"
                                                     : NULL;
    return !key || FAILED(error, EXIT_USAGE, "%s has '%s', so it is an experiment: use npdb batch run %s --dir DIR",
                          path, key, path);
}

static bool check_format(const Invocation *invocation, GError **error) {
    const char *format = options_text(invocation->options, OPTION(format));
    const char *formats = command_choices(invocation->command, OPTION(format));
    return !invocation->options->given.format || words_contain(formats, format) ||
           FAILED(error, EXIT_USAGE, "%s does not write the format %s, but one of: %s", invocation->command->name,
                  format, formats);
}

Invocation *invocation_new(const Command *command, char *const *words, GError **error) {
    g_autoptr(Invocation) invocation = g_new(Invocation, 1);
    *invocation = (Invocation){command, options_new(), options_new(), g_ptr_array_new_with_free_func(g_free), NULL};
    if (!flags_parse(command->name, words, invocation->flags, invocation->arguments, error) ||
        !check_arguments(invocation, error) || !load_configuration(invocation, error))
        return NULL;
    options_overlay(invocation->options, invocation->flags, NULL);
    return check_format(invocation, error) ? g_steal_pointer(&invocation) : NULL;
}

void invocation_free(Invocation *invocation) {
    if (!invocation) return;
    options_free(invocation->options);
    options_free(invocation->flags);
    configuration_free(invocation->configuration);
    g_ptr_array_unref(invocation->arguments);
    g_free(invocation);
}

bool invocation_has_configured_boards(const Invocation *invocation) {
    const Configuration *configuration = invocation->configuration;
    return configuration && configuration->inputs->len + configuration->boards->len > 0;
}

/* Whether the arguments are the tiles of a board that the shell has split. */
static bool is_unquoted_board(const GPtrArray *arguments) {
    size_t shortest = SIZE_MAX;
    for (guint i = 0; i < arguments->len; i++) {
        const char *word = arguments->pdata[i];
        if (word[strspn(word, "0123456789/,;_xX[]")] || access(word, F_OK) == 0) return false;
        shortest = MIN(shortest, strlen(word));
    }
    return arguments->len >= 3 && shortest <= 3;
}

BoardSource *invocation_source(const Invocation *invocation, GError **error) {
    if (is_unquoted_board(invocation->arguments)) {
        g_autoptr(GString) board = g_string_new(NULL);
        for (guint i = 0; i < invocation->arguments->len; i++)
            g_string_append_printf(board, i ? " %s" : "%s", (char *)invocation->arguments->pdata[i]);
        failure_set(error, EXIT_USAGE, "the tiles are %u arguments: put the board in quotes, as \"%.200s\"",
                    invocation->arguments->len, board->str);
        return NULL;
    }
    BoardSource *source = source_new(invocation->options, error);
    if (!source) return NULL;
    const GPtrArray *arguments = invocation->arguments;
    for (guint i = 0; i < arguments->len; i++) source_add_argument(source, arguments->pdata[i]);
    if (arguments->len > 0) return source;
    if (invocation_has_configured_boards(invocation)) {
        source_add_configuration(source, invocation->configuration);
        return source;
    }
    if (isatty(STDIN_FILENO)) console_say("type boards such as 1 2 3/4 0 6/7 5 8, and Ctrl-D to end");
    source_add_argument(source, "-");
    return source;
}

/* "-" stands for the descriptor. */
static bool find_regular_file(const char *path, int descriptor, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(descriptor, status) : stat(path, status)) == 0 && S_ISREG(status->st_mode);
}

static bool is_same_file(const char *input, const char *output) {
    struct stat read, written;
    if (!find_regular_file(output, STDOUT_FILENO, &written))
        return strcmp(input, output) == 0 && strcmp(input, "-") != 0 && access(output, F_OK) != 0;
    return find_regular_file(input, STDIN_FILENO, &read) && read.st_dev == written.st_dev &&
           read.st_ino == written.st_ino;
}

/* Everything that may name a file which the invocation reads. */
static GPtrArray *inputs_of(const Invocation *invocation) {
    GPtrArray *inputs = g_ptr_array_new();
    g_ptr_array_extend(inputs, invocation->arguments, NULL, NULL);
    g_ptr_array_add(inputs, "-");
    g_ptr_array_add(inputs, (char *)invocation->options->goal);
    g_ptr_array_add(inputs, (char *)invocation->options->checkpoint);
    g_ptr_array_add(inputs, (char *)invocation->options->moves);
    if (!invocation->configuration) return inputs;
    g_ptr_array_add(inputs, invocation->configuration->path);
    g_ptr_array_extend(inputs, invocation->configuration->inputs, NULL, NULL);
    return inputs;
}

bool invocation_check_output(const Invocation *invocation, GError **error) {
    const char *output = invocation->options->output;
    g_autoptr(GPtrArray) inputs = inputs_of(invocation);
    for (guint i = 0; i < inputs->len; i++) {
        const char *input = inputs->pdata[i];
        if (!input || !is_same_file(input, output ? output : "-")) continue;
        failure_set(error, EXIT_USAGE, "the output would overwrite %s, which is an input",
                    strcmp(input, "-") == 0 ? "the file on standard input" : input);
        return false;
    }
    return true;
}

Sink *invocation_sink(const Invocation *invocation, GError **error) {
    return invocation_check_output(invocation, error) ? sink_open(invocation->options->output, error) : NULL;
}
