#include "options/configuration_axes.h"

#include <glob.h>
#include <string.h>

#include "options/configuration_values.h"
#include "options/partitions.h"

typedef struct {
    const Document *document;
    const char *folder;
    const Option *option;
    ConfigurationKey *key;
    Options *scratch;
    GHashTable *seen;
} Axis;

static bool add_value(const Axis *axis, const Node *item, GError **error) {
    if (!option_node_read(axis->document, axis->folder, axis->option, item, axis->scratch, error)) return false;
    char *value = g_strdup(options_text(axis->scratch, axis->option));
    g_ptr_array_add(axis->key->values, value);
    g_ptr_array_add(axis->key->written, g_strdup(item->text ? item->text : value));
    return g_hash_table_add(axis->seen, value) ||
           BLAMED(axis->document, item, error, "%s lists '%.80s' twice", axis->option->name, value);
}

/* ---- Patterns of recipe files ---- */

typedef struct {
    const char *folder;
    char *pattern; /* the first */
    const char *file;
} Expansion;

static char *expand_pattern(const char *partition, void *data) {
    Expansion *expansion = data;
    g_autofree char *path = path_from_folder(expansion->folder, partition);
    if (!expansion->pattern && strpbrk(partition, "*?[") && !g_file_test(path, G_FILE_TEST_EXISTS))
        expansion->pattern = g_strdup(partition);
    return g_strcmp0(partition, expansion->pattern) == 0 ? g_strdup(expansion->file) : NULL;
}

static bool add_heuristics(const Axis *axis, const Node *item, GError **error) {
    Expansion expansion = {.folder = axis->folder};
    g_free(heuristic_map_partitions(item->text, expand_pattern, &expansion));
    g_autofree char *pattern = expansion.pattern;
    if (!pattern) return add_value(axis, item, error);
    g_autoptr(GRegex) special = g_regex_new("[][*?\\\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *folder = g_regex_replace(special, axis->folder, -1, 0, "\\\\\\0", 0, NULL);
    g_autofree char *whole = path_from_folder(folder, pattern), *start = path_from_folder(axis->folder, "x");
    const size_t hidden = *pattern == '/' || *pattern == '~' ? 0 : strlen(start) - 1;
    glob_t found;
    bool good =
        glob(whole, 0, NULL, &found) == 0 || BLAMED(axis->document, item, error, "no file matches '%.200s'", pattern);
    for (size_t i = 0; good && i < found.gl_pathc; i++) {
        expansion.file = found.gl_pathv[i] + hidden;
        g_autofree char *text = heuristic_map_partitions(item->text, expand_pattern, &expansion);
        good = add_value(axis, &(Node){.kind = NODE_SCALAR, .line = item->line, .text = text}, error);
    }
    globfree(&found);
    return good;
}

/* ---- Commas ---- */

static int open_brackets(const char *text) {
    int open = 0;
    for (; *text; text++) open += (*text == '(') - (*text == ')');
    return open;
}

/* YAML splits [max(a, b), c] at both commas. Joins the items from *index on until their brackets close. */
static Node rejoined_item(const Node *list, guint *index, GString *text) {
    Node item = *node_list_item(list, *index);
    if (item.kind != NODE_SCALAR) return item;
    g_string_assign(text, item.text);
    for (int open = open_brackets(item.text); open > 0 && *index + 1 < node_list_length(list); ++*index) {
        const Node *next = node_list_item(list, *index + 1);
        if (next->kind != NODE_SCALAR) break;
        g_string_append_printf(text, node_starts_with_digit(next) ? ",%s" : ", %s", next->text);
        open += open_brackets(next->text);
    }
    item.text = text->str;
    return item;
}

static bool is_piece_of_list(const Axis *axis, const Node *item) {
    if (!node_starts_with_digit(item)) return false;
    if (axis->option == OPTION(cost)) return !strpbrk(item->text, ", ");
    return axis->option == OPTION(heuristic) && axis->key->values->len > 0;
}

bool axis_node_read(const Document *document, const char *folder, const Option *option, const Node *list,
                    ConfigurationKey *key, GError **error) {
    g_autoptr(Options) scratch = options_new();
    g_autoptr(GString) joined = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Axis axis = {document, folder, option, key, scratch, seen};
    for (guint i = 0; i < node_list_length(list); i++) {
        const Node item = rejoined_item(list, &i, joined);
        if (is_piece_of_list(&axis, &item))
            return BLAMED(document, &item, error,
                          "YAML has split a list of %s at its commas, before '%.80s': put it in quotes",
                          option == OPTION(cost) ? "costs" : "tiles", item.text);
        if (!(option == OPTION(heuristic) && item.kind == NODE_SCALAR ? add_heuristics : add_value)(&axis, &item,
                                                                                                    error))
            return false;
    }
    return key->values->len > 0 || BLAMED(document, list, error, "%s has no value", option->name);
}
