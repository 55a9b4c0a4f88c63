/* Building a pattern's table by breadth-first search on whole rows of bits. */
#ifndef NPDB_TABLE_BUILD_BUILD_H
#define NPDB_TABLE_BUILD_BUILD_H

#include "table/index/kind.h"

BuildCost build_estimate(const Identity *identity);

/* The size of the entries. */
uint64_t build_bytes(const TableKind *kind, const Space *space);

/* The same bytes on any number of threads, and on either code path. */
npdb_code build_table(Resources *resources, const Identity *identity, TableImage *image);

#endif
