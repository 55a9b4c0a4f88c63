/* Every option that the library accepts and describes. */
#ifndef NPDB_API_OPTION_TABLE_H
#define NPDB_API_OPTION_TABLE_H

#include "api/options.h"

/* The options of the program in 1.0.0. Callers may still set them and read them back, so these rows stay as they are;
 * nothing in the library reads them, and the program has its own list. */
enum { KEPT_BEFORE_SETTINGS = 4, KEPT_BEFORE_GENERATOR = 6, KEPT_AT_END = 7 };

#define GENERATOR_ID(type, field, ...) GENERATOR_##field,
enum { GENERATOR_OPTIONS(GENERATOR_ID) GENERATOR_OPTION_COUNT };
#undef GENERATOR_ID

enum {
    FIRST_SETTING = KEPT_BEFORE_SETTINGS,
    FIRST_GENERATOR_OPTION = FIRST_SETTING + SETTING_COUNT + KEPT_BEFORE_GENERATOR,
    OPTION_COUNT = FIRST_GENERATOR_OPTION + GENERATOR_OPTION_COUNT + KEPT_AT_END,
};

/* OPTION_COUNT rows. */
const Option *option_table(void);

#endif
