#ifndef NPDB_API_CONTEXT_H
#define NPDB_API_CONTEXT_H

#include "table/provider.h"

struct npdb_context {
    Runtime runtime;
    TableProvider tables;
};

#endif
