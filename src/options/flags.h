/* A command line into options. A flag is never abbreviated, so that a new option cannot break a script. */
#ifndef NPDB_OPTIONS_FLAGS_H
#define NPDB_OPTIONS_FLAGS_H

#include "options/options.h"

/* Reads the words after the command's name, which NULL ends. Sets the options, and adds a copy of every other word
 * to the arguments. */
bool flags_parse(const char *command, char *const *words, Options *options, GPtrArray *arguments, GError **error);

/* Whether the words hold --help or -h. */
bool flags_ask_for_help(char *const *words);

#endif
