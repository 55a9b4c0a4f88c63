#include "options/configuration_values.h"

#include <string.h>

#include "options/catalog.h"
#include "options/configuration_boards.h"

char *path_from_folder(const char *folder, const char *path) {
    if (g_str_has_prefix(path, "~/")) return g_build_filename(g_get_home_dir(), path + 2, NULL);
    const bool stays = !*path || g_path_is_absolute(path) || strcmp(path, "-") == 0 || strcmp(folder, ".") == 0;
    return stays ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

/* For a value that may be a path or something else. */
static char *path_if_file(const char *folder, const char *text) {
    g_autofree char *path = path_from_folder(folder, text);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : g_strdup(text);
}

/* A partition with a dot or a slash in it may be a recipe file. */
static char *place_recipes(const char *folder, const char *heuristic) {
    GString *placed = g_string_new(NULL);
    for (const char *colon; (colon = strchr(heuristic, ':'));) {
        const char *start = colon + 1 + strspn(colon + 1, " ");
        g_string_append_len(placed, heuristic, start - heuristic);
        heuristic = start + strcspn(start, ",)");
        g_autofree char *partition = g_strchomp(g_strndup(start, (gsize)(heuristic - start)));
        const bool is_name = partition[strspn(partition, "0123456789-")] == '\0';
        g_autofree char *path = is_name ? g_strdup(partition) : path_if_file(folder, partition);
        g_string_append(placed, path);
    }
    return g_string_free(g_string_append(placed, heuristic), FALSE);
}

static char *goal_text(const Document *document, const char *folder, const Option *option, const Node *node,
                       GError **error) {
    g_autofree char *text = board_node_text(document, node, error);
    if (!text) return NULL;
    const bool is_name = words_contain(option->choices, text);
    return is_name ? g_steal_pointer(&text) : path_if_file(folder, text);
}

static char *value_text(const Document *document, const char *folder, const Option *option, const Node *node,
                        GError **error) {
    const char *name = option->name;
    if (node->kind != NODE_NULL && option == OPTION(goal)) return goal_text(document, folder, option, node, error);
    if (node->kind != NODE_SCALAR) {
        const char *fault = node->kind == NODE_NULL   ? "has no value"
                            : node->kind == NODE_LIST ? "takes a single value, not a list; lists go under 'matrix'"
                                                      : "takes a single value, not a map";
        document_blame(document, node->line, error, "%s %s", name, fault);
        return NULL;
    }
    if (option == OPTION(heuristic)) return place_recipes(folder, node->text);
    return catalog_takes_path(option) ? path_from_folder(folder, node->text) : g_strdup(node->text);
}

bool option_node_read(const Document *document, const char *folder, const Option *option, const Node *node,
                      Options *options, GError **error) {
    g_autofree char *text = value_text(document, folder, option, node, error);
    if (!text) return false;
    g_autoptr(GError) cause = NULL;
    return options_set(options, option, text, &cause) || BLAMED(document, node, error, "%s", cause->message);
}
