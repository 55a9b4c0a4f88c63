#include "batch/store/recipes.h"

#include <inttypes.h>
#include <string.h>

#include "batch/store/checksum.h"
#include "batch/store/files.h"

#define RECIPES_FOLDER "recipes"

typedef struct {
    GHashTable *recipes;
    GError *error;
} Copying;

/* Returns whether to stop. */
static gboolean copy_partition(const GMatchInfo *match, GString *heuristic, gpointer data) {
    Copying *copying = data;
    g_autofree char *partition = g_match_info_fetch(match, 0);
    if (!partition[strspn(partition, "0123456789-,/ ")] && !g_file_test(partition, G_FILE_TEST_IS_REGULAR)) {
        g_string_append(heuristic, partition);
        return FALSE;
    }
    g_autoptr(GBytes) contents = files_map(partition, &copying->error);
    if (!contents) return TRUE;
    g_autofree char *name = g_filename_display_basename(partition);
    const uint32_t checksum = checksum_of(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    char *path = g_strdup_printf(RECIPES_FOLDER "/%08" PRIx32 "-%s", checksum, name);
    g_string_append(heuristic, path);
    g_hash_table_insert(copying->recipes, path, g_steal_pointer(&contents));
    return FALSE;
}

GHashTable *recipes_copy(GPtrArray *variants, GError **error) {
    g_autoptr(GHashTable) recipes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GRegex) alone = g_regex_new("(?<=^pdb:|^classic:).+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) in_list = g_regex_new("(?<=pdb:|classic:)[^,)]+", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < variants->len; i++) {
        Options *options = ((Variant *)variants->pdata[i])->options;
        if (!options->given.heuristic) continue;
        const char *given = options->heuristic;
        const GRegex *partitions = g_str_has_prefix(given, "max(") ? in_list : alone;
        Copying copying = {recipes, NULL};
        g_autofree char *renamed = g_regex_replace_eval(partitions, given, -1, 0, 0, copy_partition, &copying, error);
        g_autoptr(GError) cause = copying.error;
        if (cause) return (void)FAILED(error, EXIT_USAGE, "no recipe for %s: %s", given, cause->message), NULL;
        if (!renamed || !options_set(options, OPTION(heuristic), renamed, error)) return NULL;
    }
    return g_steal_pointer(&recipes);
}

bool recipes_save(GHashTable *recipes, const Experiment *experiment, GError **error) {
    g_autofree char *folder = experiment_path(experiment, RECIPES_FOLDER);
    GHashTableIter each;
    gpointer name, contents;
    for (g_hash_table_iter_init(&each, recipes); g_hash_table_iter_next(&each, &name, &contents);) {
        g_autofree char *path = experiment_path(experiment, name);
        g_autoptr(GBytes) stored = files_map(path, NULL);
        if (stored && g_bytes_equal(stored, contents)) continue;
        if (!files_make_directory(folder, error) ||
            !files_replace(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), error))
            return false;
    }
    return true;
}
