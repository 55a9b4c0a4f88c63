/* Every option that the program takes: its own, among those that the library describes. */
#ifndef NPDB_OPTIONS_CATALOG_H
#define NPDB_OPTIONS_CATALOG_H

#include <glib.h>

#include "options/list.h"
#include "text/words.h"

/* In the order of the help, and ended by a NULL name. An option of the library has no reader here. */
const Option *catalog_options(void);

#define FOR_EACH_OPTION(option) for (const Option *(option) = catalog_options(); (option)->name; (option)++)

#define OPTION_ID(type, field, ...) OPTION_ID_##field,
typedef enum { OPTION_FIELDS(OPTION_ID) OPTION_ID_COUNT } OptionId;
#undef OPTION_ID

/* The option of a field, as in OPTION(time_limit). */
#define OPTION(field) catalog_option(OPTION_ID_##field)
const Option *catalog_option(OptionId id);

/* For a name that a user or a file gives, in any letter case; NULL when there is none. */
const Option *catalog_find(const char *name);

/* Whether a command, such as "solve" or "batch run", takes the option. Any option belongs to the command NULL. */
bool catalog_belongs(const Option *option, const char *command);

/* The names of a command's options, for g_ptr_array_unref(). */
GPtrArray *catalog_names(const char *command);

/* The commands that take the option, as "solve, batch run", for g_free(). */
char *catalog_commands(const Option *option);

/* Whether its value is the path of a file or a directory. */
bool catalog_takes_path(const Option *option);

/* Which of the names (char *, at least one) a mistyped one was meant to be. */
const char *nearest_name(const char *typed, const GPtrArray *names);

#endif
