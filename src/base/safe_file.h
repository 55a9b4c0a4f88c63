/* Files that appear whole or not at all. */
#ifndef NPDB_BASE_SAFE_FILE_H
#define NPDB_BASE_SAFE_FILE_H

#include "base/buffer.h"
#include "base/monitor.h"

/* Each writer has a draft of its own, so the file is right even where locks do not work. The lock only keeps writers
 * from doing the same work twice; the system drops that of a writer that dies. */
typedef struct {
    int descriptor, lock;
    char *path, *draft, *lock_path; /* in one block */
} SafeFile;

/* Waits for any other writer of the path, unless the monitor (which may be NULL) is cancelled. */
npdb_code safe_file_begin(SafeFile *file, const char *path, Monitor *monitor);

npdb_code safe_file_write(const SafeFile *file, const void *bytes, size_t size);

/* Syncs the draft and renames it into place. */
npdb_code safe_file_commit(SafeFile *file);

/* The same, but a file that is already there stays, since other nodes may have it mapped. */
npdb_code safe_file_commit_new(SafeFile *file);

/* Follows every successful begin. Removes a draft that was not committed. */
void safe_file_end(SafeFile *file);

/* Begins, writes, commits and ends. */
npdb_code safe_file_replace(const char *path, const void *bytes, size_t size, Monitor *monitor);

/* Removes the drafts and locks that dead writers left of files whose names have this suffix. */
void safe_file_sweep(const char *directory, const char *suffix);

/* Adds a file to the buffer. One of more than `most` bytes is refused. */
npdb_code file_read_whole(const char *path, size_t most, Buffer *contents);

/* Makes a directory and its missing parents. */
npdb_code directory_make(const char *path);

#endif
