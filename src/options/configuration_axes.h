/* The lists of values under `matrix`, and in an entry of `runs`. */
#ifndef NPDB_OPTIONS_CONFIGURATION_AXES_H
#define NPDB_OPTIONS_CONFIGURATION_AXES_H

#include "options/configuration.h"
#include "options/document.h"

/* Checks the values of the option, and adds them to the key. A pattern of recipe files stands for each of them. */
bool axis_node_read(const Document *document, const char *folder, const Option *option, const Node *list,
                    ConfigurationKey *key, GError **error);

#endif
