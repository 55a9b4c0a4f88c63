/* Where results go: standard output or a file. Nothing is buffered, so what was written is there. */
#ifndef NPDB_OUTPUT_SINK_H
#define NPDB_OUTPUT_SINK_H

#include "options/failure.h"

typedef struct Sink Sink;

/* NULL or "-" is standard output. Commands use invocation_sink(), which guards their inputs. */
Sink *sink_open(const char *path, GError **error);

bool sink_is_terminal(const Sink *sink);

/* Whether it is a terminal that takes colour, and NO_COLOR does not object. */
bool sink_has_colour(const Sink *sink);

/* Writes the text and empties it. A closed pipe ends the program by SIGPIPE; a full disk is an error. */
bool sink_write(Sink *sink, GString *text, GError **error);

/* Call it before sink_free() to learn of a write that failed late. */
bool sink_finish(Sink *sink, GError **error);

void sink_free(Sink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sink, sink_free)

#endif
