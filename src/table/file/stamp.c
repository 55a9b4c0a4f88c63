#include "table/file/stamp.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LEAST_STAMPED_BYTES = 2 << 20, STAMP_SIZE = 128 };

/* A write within the same tick of the file system's clock would not change the time. */
static const double FINE_TICK_SECONDS = 0.01, COARSE_TICK_SECONDS = 2;

static bool stamp_path(const char *table_path, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s.checked", table_path) < PATH_MAX;
}

static size_t stamp_text(const struct stat *status, uint32_t checksum, char text[STAMP_SIZE]) {
    return (size_t)snprintf(text, STAMP_SIZE, "npdb-checked 1 %ju %jd %jd.%09ld %08x\n", (uintmax_t)status->st_ino,
                            (intmax_t)status->st_size, (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec,
                            checksum);
}

bool stamp_matches(const char *table_path, const struct stat *status, uint32_t checksum) {
    char path[PATH_MAX], wanted[STAMP_SIZE], found[STAMP_SIZE];
    const int descriptor = stamp_path(table_path, path) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (descriptor < 0) return false;
    const size_t size = stamp_text(status, checksum, wanted);
    const bool same = read(descriptor, found, sizeof found) == (ssize_t)size && memcmp(found, wanted, size) == 0;
    close(descriptor);
    return same;
}

static bool tick_has_passed(const struct stat *status) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double age =
        (double)(now.tv_sec - status->st_ctim.tv_sec) + (double)(now.tv_nsec - status->st_ctim.tv_nsec) * 1e-9;
    if (!status->st_ctim.tv_nsec) return age > COARSE_TICK_SECONDS;
    if (age >= 0 && age < FINE_TICK_SECONDS) usleep((useconds_t)((FINE_TICK_SECONDS - age) * 1e6));
    return age >= 0;
}

void stamp_write(const char *table_path, const struct stat *status, uint32_t checksum) {
    char path[PATH_MAX], text[STAMP_SIZE];
    if (status->st_size < LEAST_STAMPED_BYTES || !stamp_path(table_path, path) || !tick_has_passed(status)) return;
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (descriptor < 0) return;
    const size_t size = stamp_text(status, checksum, text);
    if (write(descriptor, text, size) != (ssize_t)size) unlink(path);
    close(descriptor);
}

void stamp_remove(const char *table_path) {
    char path[PATH_MAX];
    if (stamp_path(table_path, path)) unlink(path);
}
