#include "table/file/directory.h"

#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "table/file/stamp.h"

TablePath directory_path(const char *directory, const Identity *identity) {
    TablePath path;
    snprintf(path.text, sizeof path.text, "%.*s/%s" TABLE_SUFFIX, PATH_MAX, directory, identity_name(identity).text);
    return path;
}

bool directory_has(const char *directory, const Identity *identity) {
    return access(directory_path(directory, identity).text, F_OK) == 0;
}

npdb_code directory_prepare(const char *directory) {
    TRY(directory_make(directory));
    if (access(directory, W_OK) != 0) return FAIL_ERRNO("cannot build tables in", directory);
    safe_file_sweep(directory, TABLE_SUFFIX);
    return NPDB_OK;
}

uint64_t directory_free_bytes(const char *directory) {
    struct statvfs status;
    return statvfs(directory, &status) == 0 && status.f_blocks ? (uint64_t)status.f_bavail * status.f_frsize
                                                               : UINT64_MAX;
}

static npdb_code build_into(Resources *resources, const Identity *identity, const char *path, SafeFile *file) {
    TableImage image;
    TRY(identity->kind->build(resources, identity, &image));
    npdb_code code = image_write(&image, file, resources->runtime->cpus.count);
    image_free(&image);
    if (code == NPDB_OK) code = safe_file_commit_new(file);
    struct stat status;
    if (code == NPDB_OK && fstat(file->descriptor, &status) == 0) stamp_write(path, &status, image.header.checksum);
    return code;
}

npdb_code directory_build(Resources *resources, const char *directory, const Identity *identity) {
    const TablePath path = directory_path(directory, identity);
    SafeFile file;
    TRY(safe_file_begin(&file, path.text, resources->monitor));
    const npdb_code code =
        directory_has(directory, identity) ? NPDB_OK : build_into(resources, identity, path.text, &file);
    safe_file_end(&file);
    return code;
}
