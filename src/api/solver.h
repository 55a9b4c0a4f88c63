#ifndef NPDB_API_SOLVER_H
#define NPDB_API_SOLVER_H

#include "search/ida/workspace.h"

struct npdb_solver {
    npdb_options *options; /* which the settings' texts point into */
    Settings settings;
    bool noticed[SETTING_COUNT]; /* that it is ignored */
    Monitor monitor;
    Resources resources;
    Workspace workspace;
};

#endif
