/* Tables beforehand, for `npdb build` and for experiments. */
#ifndef NPDB_SEARCH_PLAN_PROVIDE_H
#define NPDB_SEARCH_PLAN_PROVIDE_H

#include "search/core/search.h"

/* Builds all that searches with these settings could call for. */
npdb_code plan_provide(const Settings *settings, const Algorithm *algorithm, Resources *resources,
                       const npdb_board *goal);

#endif
