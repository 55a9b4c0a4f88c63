/* Making an Invocation from a command line. */
#ifndef NPDB_CLI_INVOCATION_H
#define NPDB_CLI_INVOCATION_H

#include "cli/command.h"

/* Reads the words after the command's name, which NULL ends, and the configuration that they name. */
Invocation *invocation_new(const Command *command, char *const *words, GError **error);
void invocation_free(Invocation *invocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invocation, invocation_free)

/* The values that a command takes for an option of the catalog, apart by spaces; or NULL. */
const char *command_choices(const Command *command, const Option *option);

#endif
