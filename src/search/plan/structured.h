/* Where most tiles must cross the same lines, walking distance sees what tables of tiles cannot. */
#ifndef NPDB_SEARCH_PLAN_STRUCTURED_H
#define NPDB_SEARCH_PLAN_STRUCTURED_H

#include "search/core/search.h"
#include "search/plan/tiers.h"

/* A heuristic that suits the board better than the search's own and is paid for, for spec_drop(); else NULL. */
npdb_code structured_heuristic(Search *search, const Tiers *tiers, double seconds_ahead, const HeuristicSpec **better);

#endif
