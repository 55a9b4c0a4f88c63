#include "options/options.h"

#include <stdlib.h>
#include <string.h>

static size_t position_of(const Option *option) { return (size_t)(option - catalog_options()); }

static void fill_fields(Options *options) {
#define FILL_FIELD(type, field, ...)                                                                                   \
    options->field = OPTION_AS(type, &options->values[position_of(OPTION(field))]);                                    \
    options->given.field = options_given(options, OPTION(field));
    OPTION_FIELDS(FILL_FIELD)
}

static bool read_own(const Option *option, const char *text, OptionValue *value, GError **error) {
    if (option_read(option, text, value)) return true;
    failure_set(error, EXIT_USAGE, "%s: %s", option->name, value->text ? value->text : "out of memory");
    free(value->text);
    return false;
}

static bool read_by_library(npdb_options *library, const char *name, const char *text, OptionValue *value,
                            GError **error) {
    if (!library_ok(npdb_options_set(library, name, text), error)) return false;
    *value = (OptionValue){.text = g_strdup(npdb_options_get(library, name)),
                           .given = text != NULL,
                           .integer = npdb_options_get_integer(library, name),
                           .real = npdb_options_get_real(library, name)};
    return true;
}

bool options_set(Options *options, const Option *option, const char *text, GError **error) {
    OptionValue value;
    if (option->read ? !read_own(option, text, &value, error)
                     : !read_by_library(options->library, option->name, text, &value, error))
        return false;
    free(options->values[position_of(option)].text);
    options->values[position_of(option)] = value;
    fill_fields(options);
    return true;
}

/* Defaults and standard spellings are valid, so only a few bytes of memory can be lacking, as for g_malloc(). */
static void must(bool done) {
    if (!done) g_error("out of memory");
}

Options *options_new(void) {
    size_t count = 0;
    FOR_EACH_OPTION (option) count++;
    Options *options = g_malloc0(sizeof *options + count * sizeof *options->values);
    must(npdb_options_new(&options->library) == NPDB_OK);
    FOR_EACH_OPTION (option)
        if (option->fallback) must(options_set(options, option, NULL, NULL));
    return options;
}

void options_overlay(Options *to, const Options *from, const char *command) {
    FOR_EACH_OPTION (option)
        if (options_given(from, option) && catalog_belongs(option, command))
            must(options_set(to, option, options_text(from, option), NULL));
}

Options *options_copy(const Options *options) {
    Options *copy = options_new();
    options_overlay(copy, options, NULL);
    return copy;
}

void options_free(Options *options) {
    if (!options) return;
    FOR_EACH_OPTION (option) free(options->values[position_of(option)].text);
    npdb_options_free(options->library);
    g_free(options);
}

const char *options_text(const Options *options, const Option *option) {
    return options->values[position_of(option)].text;
}

bool options_given(const Options *options, const Option *option) { return options->values[position_of(option)].given; }
