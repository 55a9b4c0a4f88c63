/* Bytes as the text of a file, so that they go through gzip and the encodings. */
#ifndef TESTS_SUPPORT_MEMORY_TEXT_H
#define TESTS_SUPPORT_MEMORY_TEXT_H

#include <sys/mman.h>
#include <unistd.h>

#include "options/configuration.h"

static inline Text *text_of_bytes(const void *bytes, size_t size) {
    const int descriptor = memfd_create("text", MFD_CLOEXEC);
    if (pwrite(descriptor, bytes, size, 0) != (ssize_t)size) g_error("cannot write to memory");
    return text_of_descriptor(descriptor);
}

static inline Configuration *configuration_parse(const char *path, const void *bytes, size_t size, GError **error) {
    g_autoptr(Text) input = text_of_bytes(bytes, size);
    return configuration_read(path, input, error);
}

#endif
