/* The registry of stored tables. */
#ifndef NPDB_API_TABLE_KINDS_H
#define NPDB_API_TABLE_KINDS_H

#include "table/index/kind.h"

/* NULL ends the list. */
extern const TableKind *const TABLE_KINDS[];

#endif
