/* Which pruning automaton `auto` takes. */
#ifndef NPDB_SEARCH_PLAN_AUTOMATA_H
#define NPDB_SEARCH_PLAN_AUTOMATA_H

#include "search/plan/plan.h"
#include "search/plan/tiers.h"

/* Whether the deepest automaton, which takes seconds to build, is on disk or paid for. */
bool automata_paid(const Tiers *tiers, Resources *resources, Shape shape, double seconds_ahead);

/* Deepens the plan's automaton, if that pays for an iteration of so many nodes. */
npdb_code automata_review(Search *search, double nodes, bool with_tables, bool paid, Plan *plan);

/* Builds those that an algorithm with these traits could call for. */
npdb_code automata_provide(const Settings *settings, uint32_t traits, Resources *resources, Shape shape);

#endif
