/* Proving the table of a pattern right. */
#ifndef NPDB_TABLE_BUILD_VERIFY_H
#define NPDB_TABLE_BUILD_VERIFY_H

#include "table/index/kind.h"

/* Fails with NPDB_ERROR_FILE unless every entry, and the header's histogram, is right. */
npdb_code verify_pattern(Resources *resources, const Table *table, const char *path);

#endif
