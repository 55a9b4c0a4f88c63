/* An experiment's results as a table and as records. */
#ifndef NPDB_BATCH_REPORT_REPORT_H
#define NPDB_BATCH_REPORT_REPORT_H

#include "batch/report/means.h"
#include "output/fields.h"
#include "output/sink.h"

/* Orders the rows by a column, given by its name in CSV or its heading, after a '-' for the greatest first. */
bool report_sort(Means *means, const char *column, GError **error);
/* In any format but JSON Lines. */
void report_table(const Means *means, Format format, GString *out);
/* Each run's record, row by row. */
bool report_records(const Means *means, Sink *sink, GError **error);

#endif
