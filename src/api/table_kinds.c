#include "api/table_kinds.h"

#include "pruning/automaton.h"
#include "table/pattern.h"

const TableKind *const TABLE_KINDS[] = {
    &PDB_TABLE,       //
    &CLASSIC_TABLE,   //
    &AUTOMATON_TABLE, //
    NULL,
};
