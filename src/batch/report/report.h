/* An experiment's results as a table, as records and as plots. */
#ifndef NPDB_BATCH_REPORT_REPORT_H
#define NPDB_BATCH_REPORT_REPORT_H

#include "batch/store/results.h"
#include "output/fields.h"
#include "output/sink.h"

/* A row for each variant, in any format but JSON Lines. */
void report_table(const Results *results, Format format, GString *out);

/* Each run's record, variant by variant. */
bool report_records(const Results *results, Sink *sink, GError **error);

/* Into the folder plots. That gnuplot cannot be run is said, and is no failure. */
bool report_plots(const Results *results, GError **error);

#endif
