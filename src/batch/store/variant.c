#include "batch/store/variant.h"

#include <string.h>

#include "output/drawing.h"

/* Options that choose the boards or the place of work. Every other option of `batch run` belongs to a variant. */
static const char *const NOT_OF_VARIANTS[] = {"config",   "size", "input-format", "goal", "tables",
                                              "no-build", "dir",  "shard",        NULL};

/* Outside the matrix these are totals for the machine. */
static const char *const TOTALS[] = {"threads", "memory-limit", NULL};

static gpointer list_names(gpointer unused) {
    (void)unused;
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH_OPTION (option)
        if (catalog_belongs(option, "batch run") && !g_strv_contains(NOT_OF_VARIANTS, option->name))
            g_ptr_array_add(names, (gpointer)option->name);
    g_ptr_array_add(names, NULL);
    return g_ptr_array_free(names, FALSE);
}

static const char *const *option_names(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, list_names, NULL);
}

static void variant_free(gpointer data) {
    Variant *variant = data;
    options_free(variant->options);
    g_free(variant->label);
    g_free(variant);
}

GPtrArray *variants_new(void) { return g_ptr_array_new_with_free_func(variant_free); }

static bool set_option(Variant *variant, const char *name, const char *value, GError **error) {
    if (!g_strv_contains(option_names(), name))
        return FAILED(error, EXIT_USAGE, "'%s' cannot differ between the runs of an experiment", name);
    if (!value) return FAILED(error, EXIT_USAGE, "'%s' has no value that is text", name);
    if (g_strcmp0(options_text(variant->options, catalog_find(name)), value) == 0) return true;
    return options_set(variant->options, catalog_find(name), value, error);
}

Variant *variant_from_json(json_t *object, GError **error) {
    Variant *variant = g_new0(Variant, 1);
    variant->options = options_new();
    bool good = true;
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) good = good && set_option(variant, name, json_string_value(value), error);
    if (!good) g_clear_pointer(&variant, variant_free);
    return variant;
}

json_t *variant_to_json(const Variant *variant) {
    json_t *object = json_object();
    for (const char *const *name = option_names(); *name; name++) {
        const char *value = options_text(variant->options, catalog_find(*name));
        if (value) json_object_set_new(object, *name, json_string(value));
    }
    return object;
}

/* ---- Expanding the matrix ---- */

static bool replaced_by_flag(const ConfigurationKey *key, const Options *flags) {
    return options_given(flags, catalog_find(key->name)) && !g_strv_contains(TOTALS, key->name);
}

static bool count_combinations(const GPtrArray *matrix, const Options *flags, size_t *count, GError **error) {
    *count = 1;
    for (guint i = 0; i < matrix->len; i++) {
        const ConfigurationKey *key = matrix->pdata[i];
        if (!g_strv_contains(option_names(), key->name))
            return FAILED(error, EXIT_USAGE, "%s: '%s' cannot be a key of the matrix, as all runs share it", key->place,
                          key->name);
        if (!replaced_by_flag(key, flags)) *count *= key->values->len;
        if (*count > MOST_VARIANTS)
            return FAILED(error, EXIT_USAGE, "%s: the matrix has over %d combinations", key->place, MOST_VARIANTS);
    }
    return true;
}

static json_t *combination(const GPtrArray *matrix, const Options *options, const Options *flags, size_t number) {
    json_t *object = json_object();
    for (const char *const *name = option_names(); *name; name++)
        if (options_given(options, catalog_find(*name)) && !g_strv_contains(TOTALS, *name))
            json_object_set_new(object, *name, json_string_nocheck(options_text(options, catalog_find(*name))));
    for (guint i = matrix->len; i-- > 0;) {
        const ConfigurationKey *key = matrix->pdata[i];
        if (replaced_by_flag(key, flags)) continue;
        json_object_set_new(object, key->name, json_string_nocheck(key->values->pdata[number % key->values->len]));
        number /= key->values->len;
    }
    return object;
}

GPtrArray *variants_expand(const Configuration *configuration, const Options *options, const Options *flags,
                           GError **error) {
    size_t count;
    if (!count_combinations(configuration->matrix, flags, &count, error)) return NULL;
    g_autoptr(GPtrArray) variants = variants_new();
    for (size_t number = 0; number < count; number++) {
        g_autoptr(json_t) object = combination(configuration->matrix, options, flags, number);
        Variant *variant = variant_from_json(object, error);
        if (!variant) return NULL;
        g_ptr_array_add(variants, variant);
    }
    return g_steal_pointer(&variants);
}

/* ---- Telling them apart ---- */

static const char *value_of(const Variant *variant, const char *name) {
    const char *value = options_text(variant->options, catalog_find(name));
    return value ? value : "unset";
}

static bool differs(const Variant *a, const Variant *b, const char *name) {
    return strcmp(value_of(a, name), value_of(b, name)) != 0;
}

unsigned variant_difference(const Variant *stored, const Variant *wanted, GString *text) {
    unsigned count = 0;
    for (const char *const *name = option_names(); *name; name++) {
        if (!differs(stored, wanted, *name)) continue;
        if (text)
            g_string_append_printf(text, "%s%s was %s and is now %s", count ? ", " : "", *name, value_of(stored, *name),
                                   value_of(wanted, *name));
        count++;
    }
    return count;
}

/* An algorithm or a heuristic speaks for itself. */
static bool is_method(const char *name) { return strcmp(name, "algorithm") == 0 || strcmp(name, "heuristic") == 0; }

/* A lone variant is known by its method. */
static bool worth_showing(const GPtrArray *variants, const char *name) {
    const Variant *first = variants->pdata[0];
    for (guint i = 1; i < variants->len; i++)
        if (differs(first, variants->pdata[i], name)) return true;
    return variants->len == 1 && is_method(name) && options_given(first->options, catalog_find(name));
}

static char *make_label(const Variant *variant, const GPtrArray *names) {
    GString *label = g_string_new(names->len ? NULL : "auto");
    for (guint i = 0; i < names->len; i++) {
        if (i > 0) g_string_append_c(label, ' ');
        if (!is_method(names->pdata[i])) g_string_append_printf(label, "%s=", (const char *)names->pdata[i]);
        draw_label(label, value_of(variant, names->pdata[i]));
    }
    return g_string_free(label, FALSE);
}

/* A recipe goes by the name that the user gave it, unless that leaves two labels alike. */
static void shorten_labels(GPtrArray *variants) {
    g_autoptr(GRegex) copy = g_regex_new("(?<=:)recipes/[0-9a-f]{8}-", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < variants->len; i++) {
        Variant *variant = variants->pdata[i];
        char *label = g_regex_replace_literal(copy, variant->label, -1, 0, "", 0, NULL);
        if (!g_hash_table_add(seen, label)) continue;
        g_free(variant->label);
        variant->label = g_strdup(label);
    }
}

void variants_label(GPtrArray *variants) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *name = option_names(); *name; name++)
        if (worth_showing(variants, *name)) g_ptr_array_add(names, (gpointer)*name);
    for (guint i = 0; i < variants->len; i++) {
        Variant *variant = variants->pdata[i];
        g_free(variant->label);
        variant->label = make_label(variant, names);
    }
    shorten_labels(variants);
}

uint32_t variant_threads(const Variant *variant) { return MAX(1, (uint32_t)variant->options->threads); }

uint64_t variant_memory(const Variant *variant) { return variant->options->memory_limit; }
