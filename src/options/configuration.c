#include "options/configuration.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "options/catalog.h"
#include "options/configuration_boards.h"
#include "options/configuration_values.h"

typedef struct {
    Configuration *configuration;
    const Document *document;
    const char *folder;
} Loader;

typedef bool PairReader(const Loader *loader, const Node *key, const Node *value, GError **error);

static PairReader read_input, read_boards, read_matrix, read_slurm, read_generate;

/* The keys that are not options. */
static const struct {
    const char *name;
    PairReader *read;
} SECTIONS[] = {
    {"input", read_input}, {"boards", read_boards},     {"matrix", read_matrix},
    {"slurm", read_slurm}, {"generate", read_generate},
};

/* A value stands for the list of itself. */
static guint list_length(const Node *node) { return node->kind == NODE_LIST ? node->items->len : 1; }
static const Node *list_item(const Node *node, guint index) {
    return node->kind == NODE_LIST ? node_item(node, index) : node;
}

static bool read_map(const Loader *loader, const char *what, const Node *map, PairReader *read, GError **error) {
    if (map->kind != NODE_MAP)
        return BLAMED(loader->document, map, error, "%s must be lines of key: value, with a space after the colon",
                      what);
    for (guint i = 0; i < map->items->len; i += 2)
        if (!read(loader, node_item(map, i), node_item(map, i + 1), error)) return false;
    return true;
}

/* The option that a key names, which must be one of the command's unless that is NULL; else NULL. */
static const Option *find_option(const Loader *loader, const Node *key, const char *command, GError **error) {
    const Option *option = catalog_find(key->text), *config = OPTION(config);
    if (option && option != config && catalog_belongs(option, command)) return option;
    g_autoptr(GPtrArray) names = catalog_names(command);
    g_ptr_array_remove(names, (char *)config->name);
    for (size_t i = 0; !command && i < G_N_ELEMENTS(SECTIONS); i++) g_ptr_array_add(names, (char *)SECTIONS[i].name);
    if (!option)
        document_blame(loader->document, key->line, error, "unknown key '%.80s'; the nearest is '%s'", key->text,
                       nearest_name(key->text, names));
    else
        document_blame(loader->document, key->line, error, "the option '%s' cannot be set here", key->text);
    return NULL;
}

static bool read_option(const Loader *loader, const Node *key, const Node *value, const char *command, Options *options,
                        GError **error) {
    const Option *option = find_option(loader, key, command, error);
    return option && option_node_read(loader->document, loader->folder, option, value, options, error);
}

static bool read_input(const Loader *loader, const Node *key, const Node *value, GError **error) {
    (void)key;
    for (guint i = 0; i < list_length(value); i++) {
        const Node *file = list_item(value, i);
        if (file->kind != NODE_SCALAR || !*file->text)
            return BLAMED(loader->document, file, error, "input takes a file or a list of files");
        g_ptr_array_add(loader->configuration->inputs, path_from_folder(loader->folder, file->text));
    }
    return true;
}

static bool read_boards(const Loader *loader, const Node *key, const Node *value, GError **error) {
    (void)key;
    return boards_node_read(loader->document, value, loader->configuration->boards, error);
}

static GPtrArray *add_key(const Loader *loader, GPtrArray *keys, const char *name, const Node *node) {
    ConfigurationKey *key = g_new(ConfigurationKey, 1);
    *key = (ConfigurationKey){g_ascii_strdown(name, -1), document_place(loader->document, node->line),
                              g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(keys, key);
    return key->values;
}

static void key_free(void *pointer) {
    ConfigurationKey *key = pointer;
    g_ptr_array_unref(key->values);
    g_free(key->name);
    g_free(key->place);
    g_free(key);
}

static int open_brackets(const char *text) {
    int open = 0;
    for (; *text; text++) open += (*text == '(') - (*text == ')');
    return open;
}

/* YAML splits [max(a, b), c] at both commas. Joins the items from *index on until their brackets close. */
static Node rejoined_item(const Node *list, guint *index, GString *text) {
    Node item = *list_item(list, *index);
    if (item.kind != NODE_SCALAR) return item;
    g_string_assign(text, item.text);
    for (int open = open_brackets(item.text); open > 0 && *index + 1 < list_length(list); ++*index) {
        const Node *next = list_item(list, *index + 1);
        if (next->kind != NODE_SCALAR) break;
        g_string_append_printf(text, ",%s", next->text);
        open += open_brackets(next->text);
    }
    item.text = text->str;
    return item;
}

static bool read_axis_values(const Loader *loader, const Option *option, const Node *list, Options *scratch,
                             GPtrArray *values, GError **error) {
    g_autoptr(GString) joined = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < list_length(list); i++) {
        const Node item = rejoined_item(list, &i, joined);
        if (!option_node_read(loader->document, loader->folder, option, &item, scratch, error)) return false;
        char *value = g_strdup(options_text(scratch, option));
        g_ptr_array_add(values, value);
        if (!g_hash_table_add(seen, value))
            return BLAMED(loader->document, &item, error, "%s lists '%.80s' twice", option->name, value);
    }
    return values->len > 0 || BLAMED(loader->document, list, error, "%s has no value", option->name);
}

static bool read_axis(const Loader *loader, const Node *key, const Node *value, GError **error) {
    const Option *option = find_option(loader, key, "batch run", error);
    if (!option) return false;
    g_autoptr(Options) scratch = options_new();
    GPtrArray *values = add_key(loader, loader->configuration->matrix, option->name, key);
    return read_axis_values(loader, option, value, scratch, values, error);
}

static bool read_matrix(const Loader *loader, const Node *key, const Node *value, GError **error) {
    return read_map(loader, key->text, value, read_axis, error);
}

static bool read_slurm_option(const Loader *loader, const Node *key, const Node *value, GError **error) {
    if (!value->text) return BLAMED(loader->document, key, error, "%.80s takes a single value", key->text);
    GPtrArray *values = add_key(loader, loader->configuration->slurm, key->text, key);
    g_ptr_array_add(values, g_strdup(value->kind == NODE_NULL ? "" : value->text));
    return true;
}

static bool read_slurm(const Loader *loader, const Node *key, const Node *value, GError **error) {
    return read_map(loader, key->text, value, read_slurm_option, error);
}

static bool read_generate_option(const Loader *loader, const Node *key, const Node *value, GError **error) {
    return read_option(loader, key, value, "generate", loader->configuration->generate, error);
}

static bool read_generate(const Loader *loader, const Node *key, const Node *value, GError **error) {
    loader->configuration->generate_place = document_place(loader->document, key->line);
    loader->configuration->generate = options_new();
    return read_map(loader, key->text, value, read_generate_option, error);
}

static bool read_top_key(const Loader *loader, const Node *key, const Node *value, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        if (g_ascii_strcasecmp(key->text, SECTIONS[i].name) == 0)
            return value->kind == NODE_NULL ? BLAMED(loader->document, key, error, "%s has no value", key->text)
                                            : SECTIONS[i].read(loader, key, value, error);
    return read_option(loader, key, value, NULL, loader->configuration->options, error);
}

Configuration *configuration_read(const char *path, Text *input, GError **error) {
    g_autoptr(Document) document = document_read(path, input, error);
    if (!document) return NULL;
    g_autoptr(Configuration) configuration = g_new(Configuration, 1);
    *configuration = (Configuration){
        .path = g_strdup(path),
        .options = options_new(),
        .inputs = g_ptr_array_new_with_free_func(g_free),
        .boards = g_ptr_array_new_with_free_func(inline_board_free),
        .matrix = g_ptr_array_new_with_free_func(key_free),
        .slurm = g_ptr_array_new_with_free_func(key_free),
    };

    /* A pipe, such as the shell's <(...), has no folder that could hold the other files. */
    const bool piped = g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *folder = piped ? g_strdup(".") : g_path_get_dirname(path);
    const Loader loader = {configuration, document, folder};
    if (document->root && !read_map(&loader, "a configuration", document->root, read_top_key, error)) return NULL;
    return g_steal_pointer(&configuration);
}

Configuration *configuration_load(const char *path, GError **error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return failure_set(error, EXIT_USAGE, "cannot read the configuration %s: %s", path, g_strerror(errno)), NULL;
    g_autoptr(Text) input = text_of_descriptor(descriptor);
    return configuration_read(path, input, error);
}

void configuration_free(Configuration *configuration) {
    if (!configuration) return;
    options_free(configuration->options);
    options_free(configuration->generate);
    g_ptr_array_unref(configuration->inputs);
    g_ptr_array_unref(configuration->boards);
    g_ptr_array_unref(configuration->matrix);
    g_ptr_array_unref(configuration->slurm);
    g_free(configuration->generate_place);
    g_free(configuration->path);
    g_free(configuration);
}
