#include "batch/report/chart.h"

#include <math.h>

#include "batch/store/files.h"
#include "output/console.h"

/* Okabe and Ito's colours, which colour-blind readers can tell apart. */
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
static const int POINT_TYPES[] = {7, 5, 9, 13, 11, 15};
/* Values that differ by less than this factor get a linear axis. */
static const double LEAST_LOGARITHMIC_SPAN = 8, MARGIN = 0.04;
enum { WIDTH = 680, HEIGHT = 480, LETTER_WIDTH = 8, KEY_LINE_HEIGHT = 20, MOST_LARGE_POINTS = 60 };

GArray *chart_series(Chart *chart, const char *label) {
    if (!chart->labels) {
        chart->labels = g_ptr_array_new_with_free_func(g_free);
        chart->series = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    }
    guint index = chart->labels->len;
    if (!g_ptr_array_find_with_equal_func(chart->labels, label, g_str_equal, &index)) {
        g_ptr_array_add(chart->labels, g_strdup(label));
        g_ptr_array_add(chart->series, g_array_new(FALSE, FALSE, sizeof(ChartPoint)));
    }
    return chart->series->pdata[index];
}

void chart_add(GArray *series, double x, double y) {
    if (isfinite(x) && isfinite(y)) g_array_append_vals(series, &(ChartPoint){x, y}, 1);
}

void chart_clear(Chart *chart) {
    g_clear_pointer(&chart->labels, g_ptr_array_unref);
    g_clear_pointer(&chart->series, g_ptr_array_unref);
}

void charts_init(Charts *charts, const char *folder) {
    *charts = (Charts){
        folder,
        g_string_new("# Run `gnuplot " CHART_SCRIPT "` in this directory. The next report overwrites this file.\n"),
        g_string_new(NULL)};
}

void charts_clear(Charts *charts) {
    g_string_free(charts->script, TRUE);
    g_string_free(charts->names, TRUE);
}

/* gnuplot substitutes nothing between single quotes. */
static GString *append_quoted(GString *script, const char *text) {
    g_string_append_c(script, '\'');
    for (; *text; text++)
        g_string_append_printf(script, *text == '\'' ? "'%c" : "%c", g_ascii_iscntrl(*text) ? ' ' : *text);
    return g_string_append_c(script, '\'');
}

typedef struct {
    double low, high;
} Range;

#define NO_RANGE ((Range){INFINITY, -INFINITY})

static Range widened(Range range, double value) { return (Range){fmin(range.low, value), fmax(range.high, value)}; }

static void append_axis(GString *script, char name, ChartAxis axis, Range range) {
    const bool logarithmic = axis.logarithmic && range.low > 0 && range.high >= LEAST_LOGARITHMIC_SPAN * range.low;
    const double factor = logarithmic ? pow(range.high / range.low, MARGIN) : 1;
    const double margin = logarithmic ? 0 : range.high > range.low ? MARGIN * (range.high - range.low) : 0.5;
    g_string_append_printf(script, "set %clabel ", name);
    g_string_append_printf(append_quoted(script, axis.label), "\nset %crange [%.9g:%.9g]\n", name,
                           range.low / factor - margin, range.high * factor + margin);
    if (logarithmic) g_string_append_printf(script, "set logscale %c\n", name);
    if (!logarithmic || range.high >= 300 * range.low) return;
    /* Powers of ten alone would be too few. */
    g_string_append_printf(script,
                           "set %ctics ()\ndo for [power = %.0f:%.0f] { do for [digit in '1 2 5'] {\n"
                           "    tick = digit * 10.0**power; set %ctics add (sprintf('%%.10g', tick) tick) } }\n",
                           name, floor(log10(range.low)), ceil(log10(range.high)), name);
}

static void append_plot(GString *script, const Chart *chart, size_t points) {
    static const char *const styles[] = {
        [CHART_POINTS] = "points", [CHART_STEPS] = "steps", [CHART_LINES] = "linespoints"};
    g_string_append(script, chart->diagonal ? "set size square\nplot x linecolor rgb 'gray' notitle, " : "plot ");
    for (guint i = 0, block = 0; i < chart->series->len; i++) {
        if (!((const GArray *)chart->series->pdata[i])->len) continue;
        g_string_append_printf(script, "%s\\\n    '%s.dat' index %u with %s linecolor rgb '%s' linewidth 2",
                               block ? ", " : "", chart->name, block, styles[chart->style],
                               COLOURS[i % G_N_ELEMENTS(COLOURS)]);
        if (chart->style != CHART_POINTS)
            g_string_append_printf(script, " dashtype %zu", i / G_N_ELEMENTS(COLOURS) + 1);
        if (chart->style != CHART_STEPS)
            g_string_append_printf(script, " pointtype %d pointsize %s", POINT_TYPES[i % G_N_ELEMENTS(POINT_TYPES)],
                                   points > MOST_LARGE_POINTS ? "0.35" : "0.8");
        append_quoted(g_string_append(script, " title "), chart->labels->pdata[i]);
        block++;
    }
    g_string_append_c(script, '\n');
}

static void append_chart(GString *script, const Chart *chart, Range x, Range y, size_t points) {
    glong letters = 0;
    for (guint i = 0; i < chart->labels->len; i++) letters = MAX(letters, g_utf8_strlen(chart->labels->pdata[i], -1));
    g_string_append_printf(
        script,
        "\nreset\nset terminal svg size %ld,%u font 'sans,13' noenhanced background 'white'\nset output '%s.svg'\n"
        "set key outside right top Left reverse samplen 2\nset grid linecolor rgb '#d0d0d0' dashtype solid\nset format "
        "'%%g'\n",
        WIDTH + LETTER_WIDTH * (letters + 4), MAX(HEIGHT, (chart->labels->len + 5) * KEY_LINE_HEIGHT), chart->name);
    if (chart->diagonal) x = y = widened(widened(x, y.low), y.high);
    append_axis(script, 'x', chart->x, x);
    append_axis(script, 'y', chart->y, y);
    append_plot(script, chart, points);
}

static gint compare_points(gconstpointer a, gconstpointer b) {
    return (((const ChartPoint *)a)->x > ((const ChartPoint *)b)->x) -
           (((const ChartPoint *)a)->x < ((const ChartPoint *)b)->x);
}

void chart_sort(GArray *series) { g_array_sort(series, compare_points); }

bool charts_add(Charts *charts, Chart *chart, GError **error) {
    g_autoptr(GString) data = g_string_new(NULL);
    Range x = NO_RANGE, y = NO_RANGE;
    size_t points = 0;
    for (guint i = 0; chart->series && i < chart->series->len; i++) {
        GArray *series = chart->series->pdata[i];
        if (!series->len) continue;
        chart_sort(series);
        g_string_append_printf(data, "# %s\n", (const char *)chart->labels->pdata[i]);
        for (guint at = 0; at < series->len; at++, points++) {
            const ChartPoint point = g_array_index(series, ChartPoint, at);
            g_string_append_printf(data, "%.9g %.9g\n", point.x, point.y);
            x = widened(x, point.x), y = widened(y, point.y);
        }
        g_string_append(data, "\n\n");
    }
    if (!points) return true;
    append_chart(charts->script, chart, x, y, points);
    g_string_append_printf(charts->names, "%s%s.svg", charts->names->len ? ", " : "", chart->name);
    g_autofree char *path = g_strdup_printf("%s/%s.dat", charts->folder, chart->name);
    return files_replace(path, data->str, data->len, error);
}

bool charts_draw(const Charts *charts, GError **error) {
    g_autofree char *path = g_build_filename(charts->folder, CHART_SCRIPT, NULL);
    if (!files_replace(path, charts->script->str, charts->script->len, error)) return false;
    int status = 0;
    if (!charts->names->len)
        console_say("there is nothing to plot");
    else if (!g_spawn_sync(charts->folder, (char *[]){"gnuplot", CHART_SCRIPT, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                           NULL, NULL, NULL, &status, NULL))
        console_say("gnuplot was not found; to draw the plots, run `gnuplot " CHART_SCRIPT "` in %s", charts->folder);
    else if (status == 0)
        console_say("drew %s in %s, where " CHART_SCRIPT " and its data are there to edit", charts->names->str,
                    charts->folder);
    return status == 0 || FAILED(error, EXIT_SYSTEM, "gnuplot failed on %s", path);
}
