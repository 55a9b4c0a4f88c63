/* When `auto` takes each of the heuristics that it has for a kind of problem.
 *
 * It moves up to a tier once the searches of this process have spent, or are about to spend, what the tier's tables
 * cost. So an easy board needs none, and the tables never cost much more than doing without them would have. */
#ifndef NPDB_SEARCH_PLAN_TIERS_H
#define NPDB_SEARCH_PLAN_TIERS_H

#include "search/plan/recipes.h"
#include "table/provider.h"

typedef struct {
    const HeuristicSpec *heuristic;
    double node_seconds;  /* roughly, for a generated node */
    double setup_seconds; /* apart from its files */
    Buffer identities;    /* of its table files */
    Needs needs;
    atomic_bool refused; /* its tables could not be had */
} Tier;

/* Shared between solvers. */
typedef struct {
    uint32_t count;
    Tier list[MAX_TIERS];
    _Atomic uint32_t reached;
    _Atomic uint64_t effort; /* in nanoseconds */
} Tiers;

/* For a generated node, within a factor of two or so on a recent machine. */
double usual_node_seconds(const HeuristicSpec *spec, const Problem *problem);

npdb_code tiers_share(Resources *resources, const Problem *problem, Tiers **tiers);

void tiers_credit(Tiers *tiers, double seconds);

/* Whether the effort so far and these seconds ahead pay for tables. */
bool tiers_affords(const Tiers *tiers, const Resources *resources, const Needs *needs, double seconds_ahead);

/* Provides the tables of the best tier that is paid for, among the first so many, and raises *tier to it. */
npdb_code tiers_upgrade(Tiers *tiers, Resources *resources, double seconds_ahead, uint32_t among, uint32_t *tier);

/* Provides tables that a search can do without: *had is false, with a notice, when there is no room for them. */
npdb_code provide_if_possible(Resources *resources, const Identity *identities, size_t count, bool *had);

static inline const Identity *tier_identities(const Tier *tier) { return (const void *)tier->identities.data; }
static inline size_t tier_table_count(const Tier *tier) { return tier->identities.size / sizeof(Identity); }

#endif
