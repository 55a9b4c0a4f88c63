#include "batch/store/files.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

static bool system_failure(GError *cause, GError **error) {
    failure_set(error, EXIT_SYSTEM, "%s", cause->message);
    g_error_free(cause);
    return false;
}

bool files_make_directory(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 || FAILED_ON_FILE(error, "make the directory", path);
}

bool files_replace(const char *path, const char *bytes, size_t size, GError **error) {
    const GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    GError *cause = NULL;
    return g_file_set_contents_full(path, bytes, (gssize)size, flags, 0666, &cause) || system_failure(cause, error);
}

GBytes *files_map(const char *path, GError **error) {
    GError *cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
    if (!file) system_failure(cause, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static int compare_paths(gconstpointer a, gconstpointer b) { return strcmp(*(char *const *)a, *(char *const *)b); }

GPtrArray *files_list(const char *directory, const char *pattern, GError **error) {
    DIR *stream = opendir(directory);
    if (!stream && errno != ENOENT) return (void)FAILED_ON_FILE(error, "read", directory), NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) wanted = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (const struct dirent *entry; stream && (entry = readdir(stream));)
        if (entry->d_name[0] != '.' && g_regex_match(wanted, entry->d_name, 0, NULL))
            g_ptr_array_add(paths, g_build_filename(directory, entry->d_name, NULL));
    if (stream) closedir(stream);
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

void files_remove(const char *directory, const char *pattern) {
    g_autoptr(GPtrArray) paths = files_list(directory, pattern, NULL);
    for (guint i = 0; paths && i < paths->len; i++) remove(paths->pdata[i]);
}
