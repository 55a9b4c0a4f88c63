/* The few things that experiments do with files. A failure is one of the system. */
#ifndef NPDB_BATCH_STORE_FILES_H
#define NPDB_BATCH_STORE_FILES_H

#include <errno.h>
#include <stdio.h>

#include "options/failure.h"

#define FAILED_ON_FILE(error, action, path)                                                                            \
    FAILED(error, EXIT_SYSTEM, "cannot %s %s: %s", action, path, g_strerror(errno))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool files_make_directory(const char *path, GError **error);

/* The file is whole and on disk, or as it was. */
bool files_replace(const char *path, const char *bytes, size_t size, GError **error);

/* For g_bytes_unref(). */
GBytes *files_map(const char *path, GError **error);

/* The sorted paths of the entries whose names match a regular expression; none when there is no such directory. */
GPtrArray *files_list(const char *directory, const char *pattern, GError **error);

/* Removes those entries, as far as it can. */
void files_remove(const char *directory, const char *pattern);

#endif
