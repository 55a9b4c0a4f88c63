/* An anytime search for short solutions: passes of a beam search that widen until the time is used. */
#ifndef NPDB_SEARCH_BEAM_H
#define NPDB_SEARCH_BEAM_H

#include "search/core/search.h"

extern const Algorithm BEAM_ALGORITHM;

#endif
