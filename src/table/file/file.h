/* The table file: a header and the entries, as they lie in memory or deflated. doc/formats.md specifies it. */
#ifndef NPDB_TABLE_FILE_FILE_H
#define NPDB_TABLE_FILE_FILE_H

#include "base/safe_file.h"
#include "table/file/header.h"

#define TABLE_SUFFIX ".npdb"

/* Fills in the checksum and writes the draft. The image must come from image_new(). */
npdb_code image_write(TableImage *image, const SafeFile *file, uint32_t threads);

/* Writes the draft in either form. */
npdb_code image_rewrite(const TableImage *image, const SafeFile *file, bool pack, Monitor *monitor);

npdb_code table_read_header(const char *path, TableKinds kinds, npdb_table *header);

/* Maps or inflates a file, and checks its checksum unless `trust_stamp` and it has not changed since it last was. */
npdb_code image_read(TableImage *image, const char *path, TableKinds kinds, Runtime *runtime, bool trust_stamp);

#endif
