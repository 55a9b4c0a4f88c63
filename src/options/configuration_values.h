/* The value of an option in a configuration, whose paths start at the configuration's folder. */
#ifndef NPDB_OPTIONS_CONFIGURATION_VALUES_H
#define NPDB_OPTIONS_CONFIGURATION_VALUES_H

#include "options/document.h"
#include "options/options.h"

/* The path as seen from the working directory, for g_free(). "~/" is the home directory, and "-" stays. */
char *path_from_folder(const char *folder, const char *path);

/* Checks the node as the value of an option of the catalog, and sets it. */
bool option_node_read(const Document *document, const char *folder, const Option *option, const Node *node,
                      Options *options, GError **error);

#endif
