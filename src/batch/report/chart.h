/* Pictures for gnuplot: a script, and a file of points for each picture. */
#ifndef NPDB_BATCH_REPORT_CHART_H
#define NPDB_BATCH_REPORT_CHART_H

#include "options/failure.h"

#define CHART_SCRIPT "plots.gp"

typedef enum { CHART_POINTS, CHART_STEPS, CHART_LINES } ChartStyle;

typedef struct {
    double x, y;
} ChartPoint;

typedef struct {
    const char *label;
    bool logarithmic; /* unless its values are close together */
} ChartAxis;

/* Starts zeroed but for the first members. */
typedef struct {
    const char *name; /* of its two files */
    ChartStyle style;
    ChartAxis x, y;
    bool diagonal; /* both axes have one range, and the line x = y is drawn */
    GPtrArray *labels, *series;
} Chart;

/* The points, in any order, of the series with this label, which is made if it is new. */
GArray *chart_series(Chart *chart, const char *label);
void chart_add(GArray *series, double x, double y);
/* By x. Points that tie keep their order. */
void chart_sort(GArray *series);
void chart_clear(Chart *chart);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chart, chart_clear)

typedef struct {
    const char *folder;
    GString *script;
    GString *names; /* of the pictures, for people */
} Charts;

void charts_init(Charts *charts, const char *folder);
void charts_clear(Charts *charts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Charts, charts_clear)
/* Writes the chart's points. One without any is left out. */
bool charts_add(Charts *charts, Chart *chart, GError **error);
/* Writes the script and runs it. That gnuplot is missing is said, and is no failure. */
bool charts_draw(const Charts *charts, GError **error);

#endif
