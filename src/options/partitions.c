#include "options/partitions.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    PartitionMap *map;
    void *data;
    bool in_maximum;
} Mapping;

static gboolean map_match(const GMatchInfo *match, GString *heuristic, gpointer data) {
    const Mapping *mapping = data;
    g_autofree char *written = g_match_info_fetch(match, 0), *quoted = g_match_info_fetch(match, 1);
    const bool has_quotes = quoted && *quoted;
    g_autoptr(GString) text = g_string_new(has_quotes ? quoted : g_strchomp(written));
    if (has_quotes) g_string_replace(text, "\"\"", "\"", 0);
    g_autofree char *mapped = mapping->map(text->str, mapping->data);
    if (mapped && mapping->in_maximum && strpbrk(mapped, ",()\"")) {
        g_string_replace(g_string_assign(text, mapped), "\"", "\"\"", 0);
        g_string_append_printf(heuristic, "\"%s\"", text->str);
    } else {
        g_string_append(heuristic, mapped ? mapped : written);
    }
    return FALSE;
}

char *heuristic_map_partitions(const char *heuristic, PartitionMap *map, void *data) {
    Mapping mapping = {map, data, heuristic[strcspn(heuristic, ":(")] == '('};
    g_autofree char *pattern = g_strconcat(": *\\K(?:\"((?:[^\"]|\"\")+)\"|",
                                           mapping.in_maximum ? "(?:[^,()]|, *[0-9]|\\([^()]*\\))+)" : ".+)", NULL);
    g_autoptr(GRegex) partitions = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *mapped = g_regex_replace_eval(partitions, heuristic, -1, 0, 0, map_match, &mapping, NULL);
    return mapped ? mapped : g_strdup(heuristic);
}
