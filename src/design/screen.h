/* A quick judge of partitions. It samples the trees of one partition, once. A board is in a tree about as often as
 * the growth to the power of minus its value, so another partition's trees are larger by the mean over the sample of
 * the growth to the power of what that partition's values fall short (Clausecker and Schintke, 2021). */
#ifndef NPDB_DESIGN_SCREEN_H
#define NPDB_DESIGN_SCREEN_H

#include "design/candidate.h"

typedef struct Screen Screen;

/* Needs screen_free(), even when it fails. */
npdb_code screen_new(Design *design, const Partition *base, Screen **made);
void screen_free(Screen *screen);
/* Sets the candidate's nodes, their error and their boards. Builds the tables that it lacks. */
npdb_code screen_judge(Screen *screen, Candidate *candidate);

#endif
