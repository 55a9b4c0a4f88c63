#include "base/safe_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/random.h"

#define DRAFT_SUFFIX ".part"
#define LOCK_SUFFIX ".part.lock"

enum { RETRY_MICROSECONDS = 20000, READ_CHUNK = 1 << 16, MOST_ADDED_CHARACTERS = 64, ABANDONED_SECONDS = 24 * 3600 };

/* The same for processes that can see each other's numbers. */
static uint32_t host_number(void) {
    char name[HOST_NAME_MAX + 1] = "";
    gethostname(name, sizeof name - 1);
    struct stat numbering;
    uint64_t hash = stat("/proc/self/ns/pid", &numbering) == 0 ? numbering.st_ino : 0;
    for (const char *at = name; *at; at++) hash = random_mix(hash + (unsigned char)*at);
    return (uint32_t)hash;
}

static npdb_code open_draft(SafeFile *file) {
    static _Atomic uint32_t drafts;
    do {
        sprintf(file->draft, "%s.%08" PRIx32 "-%d-%" PRIu32 DRAFT_SUFFIX, file->path, host_number(), getpid(),
                drafts++);
        file->descriptor = open(file->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file->descriptor < 0 && errno == EEXIST);
    return file->descriptor >= 0 ? NPDB_OK : FAIL_ERRNO("cannot write", file->path);
}

/* Only a writer on this host can be known to be dead. Any other is given a day. */
static bool is_abandoned(const char *draft) {
    const char *writer = memrchr(draft, '.', strlen(draft) - strlen(DRAFT_SUFFIX));
    char *end = NULL;
    if (writer && strtoul(writer + 1, &end, 16) == host_number() && *end == '-' &&
        kill((pid_t)strtol(end + 1, NULL, 10), 0) != 0 && errno == ESRCH)
        return true;
    struct stat status;
    return stat(draft, &status) == 0 && time(NULL) - status.st_mtime > ABANDONED_SECONDS;
}

/* The lock's file may be removed between opening it and getting the lock. */
static bool still_named(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/* Returns the descriptor, or -1 with errno at EAGAIN if the lock is to be tried again. It is fcntl()'s, which holds
 * across the nodes of file systems whose flock() does not. */
static int try_lock(const char *path, int flags) {
    const int descriptor = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | flags, 0666);
    if (descriptor < 0) return -1;
    const bool locked = fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
    if (locked && still_named(descriptor, path)) return descriptor;
    const int cause = locked ? EAGAIN : errno;
    if (cause != EAGAIN) unlink(path);
    close(descriptor);
    errno = cause;
    return -1;
}

static void unlock(int descriptor, const char *path) {
    if (descriptor < 0) return;
    unlink(path);
    close(descriptor);
}

/* Calls the function for each path that matches the pattern, after a prefix that is taken as it is. */
static void for_each_match(const char *prefix, const char *pattern, void (*function)(const char *path)) {
    Buffer whole = {0};
    for (const char *at = prefix; *at; at++) buffer_print(&whole, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    buffer_print(&whole, "%s", pattern);
    glob_t matches = {0};
    if (!whole.failed && glob(whole.data, GLOB_NOSORT, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++) function(matches.gl_pathv[i]);
    globfree(&matches);
    buffer_free(&whole);
}

static void remove_if_abandoned(const char *draft) {
    if (is_abandoned(draft)) unlink(draft);
}

static void remove_if_unlocked(const char *lock_path) { unlock(try_lock(lock_path, 0), lock_path); }

void safe_file_sweep(const char *directory, const char *suffix) {
    char pattern[MOST_ADDED_CHARACTERS];
    snprintf(pattern, sizeof pattern, "/*%s*" DRAFT_SUFFIX, suffix);
    for_each_match(directory, pattern, remove_if_abandoned);
    snprintf(pattern, sizeof pattern, "/*%s" LOCK_SUFFIX, suffix);
    for_each_match(directory, pattern, remove_if_unlocked);
}

/* Where locks are refused, it goes on without one. */
static npdb_code wait_for_lock(SafeFile *file, Monitor *monitor) {
    while ((file->lock = try_lock(file->lock_path, O_CREAT)) < 0 && errno == EAGAIN) {
        if (monitor) {
            TRY(monitor_check(monitor));
            monitor_report_fraction(monitor, "waiting for another builder", -1);
        }
        usleep(RETRY_MICROSECONDS);
    }
    return NPDB_OK;
}

npdb_code safe_file_begin(SafeFile *file, const char *path, Monitor *monitor) {
    const size_t size = strlen(path) + MOST_ADDED_CHARACTERS;
    *file = (SafeFile){.descriptor = -1, .lock = -1, .path = malloc(3 * size)};
    if (!file->path) return FAIL_MEMORY();
    file->draft = file->path + size;
    file->lock_path = file->draft + size;
    snprintf(file->path, size, "%s", path);
    snprintf(file->lock_path, size, "%s" LOCK_SUFFIX, path);
    /* A writer removes its lock's file last, so only one that is left can come with a dead writer's draft. */
    const bool may_have_died = access(file->lock_path, F_OK) == 0;
    npdb_code code = wait_for_lock(file, monitor);
    if (code == NPDB_OK && may_have_died) for_each_match(path, ".*-*-*" DRAFT_SUFFIX, remove_if_abandoned);
    if (code == NPDB_OK) code = open_draft(file);
    if (code != NPDB_OK) safe_file_end(file);
    return code;
}

npdb_code safe_file_write(const SafeFile *file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return FAIL_ERRNO("cannot write", file->path);
        if (written > 0) done += (size_t)written;
    }
    return NPDB_OK;
}

/* Leaves the draft's name empty. */
static void sync_directory(SafeFile *file) {
    const int directory = open(dirname(file->draft), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory >= 0) {
        fsync(directory);
        close(directory);
    }
    file->draft[0] = '\0';
}

npdb_code safe_file_commit(SafeFile *file) {
    if (fsync(file->descriptor) != 0 || rename(file->draft, file->path) != 0)
        return FAIL_ERRNO("cannot write", file->path);
    sync_directory(file);
    return NPDB_OK;
}

npdb_code safe_file_commit_new(SafeFile *file) {
    if (fsync(file->descriptor) != 0) return FAIL_ERRNO("cannot write", file->path);
    const bool linked = link(file->draft, file->path) == 0;
    if (!linked && access(file->path, F_OK) != 0) return safe_file_commit(file);
    unlink(file->draft);
    sync_directory(file);
    return NPDB_OK;
}

void safe_file_end(SafeFile *file) {
    if (file->descriptor >= 0) {
        if (file->draft[0]) unlink(file->draft);
        close(file->descriptor);
    }
    unlock(file->lock, file->lock_path);
    free(file->path);
    *file = (SafeFile){.descriptor = -1, .lock = -1};
}

npdb_code safe_file_replace(const char *path, const void *bytes, size_t size, Monitor *monitor) {
    SafeFile file;
    TRY(safe_file_begin(&file, path, monitor));
    npdb_code code = safe_file_write(&file, bytes, size);
    if (code == NPDB_OK) code = safe_file_commit(&file);
    safe_file_end(&file);
    return code;
}

npdb_code file_read_whole(const char *path, size_t most, Buffer *contents) {
    FILE *file = fopen(path, "rbe");
    if (!file) return FAIL_ERRNO("cannot read", path);
    char chunk[READ_CHUNK];
    while (contents->size <= most && !contents->failed && !feof(file) && !ferror(file))
        buffer_add(contents, chunk, fread(chunk, 1, sizeof chunk, file));
    const npdb_code code = ferror(file) ? FAIL_ERRNO("cannot read", path) : buffer_check(contents);
    fclose(file);
    if (code == NPDB_OK && contents->size > most) return FAIL(NPDB_ERROR_INPUT, "%s is over %zu bytes", path, most);
    return code;
}

npdb_code directory_make(const char *path) {
    char *prefix = strdup(path);
    if (!prefix) return FAIL_MEMORY();
    for (char *slash = strchr(prefix, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(prefix, 0777);
        *slash = '/';
    }
    free(prefix);
    return mkdir(path, 0777) == 0 || errno == EEXIST ? NPDB_OK : FAIL_ERRNO("cannot make the directory", path);
}
