/* The words of a label, a variable, a key or a column's name, in lower case: "goalState", "Goal state" and
 * "GOAL_STATE_2" all have "goal" and "state". Lists of words have a space between each two. */
#ifndef NPDB_TEXT_WORDS_H
#define NPDB_TEXT_WORDS_H

#include <glib.h>
#include <stdbool.h>

/* For g_strfreev(). Numbers are words too. Only the start of a long text counts. */
char **words_of(const char *text, size_t length);

/* In any letter case. */
bool words_contain(const char *list, const char *word);

/* How many of the words are in the list; and how many are neither in it nor numbers. */
unsigned words_among(char *const *words, const char *list);
unsigned words_beyond(char *const *words, const char *list);

#endif
