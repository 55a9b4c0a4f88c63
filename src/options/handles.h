/* g_autoptr() for the library's handles. */
#ifndef NPDB_OPTIONS_HANDLES_H
#define NPDB_OPTIONS_HANDLES_H

#include <glib.h>

#include "npdb.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(npdb_board, npdb_board_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(npdb_context, npdb_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(npdb_generator, npdb_generator_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(npdb_options, npdb_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(npdb_ranking, npdb_ranking_free)

#endif
