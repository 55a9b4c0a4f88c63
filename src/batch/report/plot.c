#include "batch/report/plot.h"

#include <math.h>
#include <string.h>

#include "batch/report/chart.h"
#include "batch/store/files.h"

#define PLOTS_FOLDER "plots"
#define PLOT_FILES "^(solved|scatter|start|memory|anytime|by-[a-z-]+)\\.(svg|dat)$"

typedef struct {
    const char *name;
    FigureKind mean;
    double least; /* on a logarithmic axis, which has no place for zero; 0 for a linear one */
} FigureRule;

static const FigureRule FIGURES[] = {
    [FIGURE_SECONDS] = {"seconds", MEAN_SECONDS, 1e-6},
    [FIGURE_GENERATED] = {"nodes generated", MEAN_NODES, 1},
    [FIGURE_EXPANDED] = {"nodes expanded", MEAN_EXPANDED, 1},
    [FIGURE_COST] = {"cost", MEAN_COST, 0},
    [FIGURE_INITIAL_H] = {"heuristic value at the start", MEAN_INITIAL_H, 0},
};

typedef struct {
    const Means *means;
    Figure figure;
    const FigureRule *rule;
    uint32_t boards;
    double highest; /* of any run */
    Charts *charts;
} Plots;

static const char *label_at(const Plots *plots, guint row) {
    return means_variant(plots->means, means_row(plots->means, row))->label;
}

/* NaN unless the run is solved. */
static double value_at(const Plots *plots, guint row, uint32_t board) {
    const double value =
        run_figure(plots->means->results, (Run){means_row(plots->means, row)->variant, board}, plots->figure);
    return value < 0 ? NAN : fmax(value, plots->rule->least);
}

static ChartAxis axis_of_figure(const Plots *plots, const char *label) {
    return (ChartAxis){label, plots->rule->least > 0};
}

static bool plot_solved(const Plots *plots, GError **error) {
    g_autofree char *x = g_strdup_printf("%s for a board", plots->rule->name),
                    *y = g_strdup_printf("boards solved within that, of %u", plots->boards);
    g_auto(Chart) chart = {.name = "solved", .style = CHART_STEPS, .x = axis_of_figure(plots, x), .y.label = y};
    for (guint row = 0; row < plots->means->rows->len; row++) {
        GArray *series = chart_series(&chart, label_at(plots, row));
        for (uint32_t board = 0; board < plots->boards; board++) chart_add(series, value_at(plots, row, board), 0);
        chart_sort(series);
        for (guint i = 0; i < series->len; i++) g_array_index(series, ChartPoint, i).y = i + 1;
        if (!series->len) continue;
        chart_add(series, plots->highest, series->len);
        g_array_prepend_vals(series, &(ChartPoint){g_array_index(series, ChartPoint, 0).x, 0}, 1);
    }
    return charts_add(plots->charts, &chart, error);
}

/* Each later row against the first, board by board; a lone row against the board's position. */
static bool plot_scatter(const Plots *plots, GError **error) {
    const bool lone = plots->means->rows->len == 1;
    const double edge = (plots->highest > 0 ? plots->highest : 1) * (plots->rule->least > 0 ? 2 : 1.05);
    g_autofree char *x = g_strdup_printf("%s for %s", plots->rule->name, label_at(plots, 0));
    g_autofree char *y = g_strdup_printf("%s (on the far edge: not solved)", plots->rule->name);
    g_auto(Chart) chart = {.name = "scatter",
                           .x = lone ? (ChartAxis){"board", false} : axis_of_figure(plots, x),
                           .y = axis_of_figure(plots, y),
                           .diagonal = !lone};
    for (guint row = 0; row < plots->means->rows->len; row++) {
        GArray *series = chart_series(&chart, label_at(plots, row));
        for (uint32_t board = 0; board < plots->boards && (lone || row > 0); board++)
            chart_add(series, lone ? board + 1 : fmin(value_at(plots, 0, board), edge),
                      fmin(value_at(plots, row, board), edge));
    }
    return charts_add(plots->charts, &chart, error);
}

static bool plot_start(const Plots *plots, GError **error) {
    const Means *means = plots->means;
    g_auto(Chart) chart = {.name = "start",
                           .x.label = "the optimum, or the best cost known",
                           .y.label = FIGURES[FIGURE_INITIAL_H].name,
                           .diagonal = true};
    for (guint row = 0; row < means->rows->len; row++) {
        GArray *series = chart_series(&chart, label_at(plots, row));
        for (Run run = {means_row(means, row)->variant, 0}; run.board < plots->boards; run.board++) {
            const double value = results_details(means->results, run)->initial_h;
            if (value >= 0 && results_outcome(means->results, run)->kind != OUTCOME_MISSING)
                chart_add(series, means_row(means, row)->best_costs[run.board], value);
        }
    }
    return charts_add(plots->charts, &chart, error);
}

/* ---- A row's mean against one of its numbers ---- */

/* The row's label without that option, but with the word before its number, as in div:4. */
static char *series_label(const char *label, const char *name, const char *value) {
    g_autofree char *pattern = g_strdup_printf("(^| )%s=\\S*", name);
    g_autoptr(GRegex) own = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(own, label, -1, 0, "", 0, NULL);
    const int word = g_ascii_isdigit(*value) ? 0 : (int)strcspn(value, ":");
    return g_strstrip(g_strdup_printf("%s %.*s", rest, word, value));
}

/* NaN when the value has none. */
static double number_of(const Variant *variant, const char *name) {
    const char *value = variant_value(variant, name), *colon = strchr(value, ':');
    if (strcmp(name, "compress") == 0 || strcmp(name, "pruning") == 0)
        return colon ? g_ascii_strtod(colon + 1, NULL) : strcmp(value, "none") == 0 ? 1 : NAN;
    const npdb_options *options = variant->options->library;
    if (!g_ascii_isdigit(*value) || strcmp(name, "cost") == 0) return NAN;
    return npdb_options_get_real(options, name) > 0 ? npdb_options_get_real(options, name)
                                                    : (double)npdb_options_get_integer(options, name);
}

/* Against an option; or, for NULL, against the size of the tables, with a line for each way to compress them. */
static bool plot_against(const Plots *plots, const char *option, GError **error) {
    g_autofree char *name = option ? g_strconcat("by-", option, NULL) : g_strdup("memory");
    g_autofree char *y = g_strdup_printf("%s, mean of %zu boards", plots->rule->name, plots->means->common_boards);
    g_auto(Chart) chart = {.name = name,
                           .style = CHART_LINES,
                           .x = {option ? option : "megabytes of tables", true},
                           .y = axis_of_figure(plots, y)};
    double low = INFINITY, high = -INFINITY;
    for (guint i = 0; i < plots->means->rows->len; i++) {
        const MeansRow *row = means_row(plots->means, i);
        const Variant *variant = means_variant(plots->means, row);
        const char *along = option ? option : "compress";
        const double x = option                          ? number_of(variant, option)
                         : row->figures[TABLE_BYTES] > 0 ? row->figures[TABLE_BYTES] / 1e6
                                                         : NAN;
        g_autofree char *label = strstr(variant->label, along)
                                     ? series_label(variant->label, along, variant_value(variant, along))
                                     : g_strdup(variant->label);
        if (isfinite(x)) chart_add(chart_series(&chart, label), x, row->figures[plots->rule->mean]);
        low = fmin(low, x), high = fmax(high, x);
    }
    return low >= high || charts_add(plots->charts, &chart, error);
}

/* ---- Anytime runs ---- */

/* Adds, for each improvement, when it came and what it did to the cost over the best known. Returns when the first
 * came. */
static double add_improvements(GArray *changes, const char *record, double best) {
    g_autoptr(json_t) root = json_loads(record, 0, NULL);
    const json_t *list = json_object_get(root, "improvements");
    double ratio = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const double before = ratio, cost = json_number_value(json_object_get(json_array_get(list, i), "cost"));
        ratio = cost == best ? 1 : cost / best;
        chart_add(
            changes,
            fmax(json_number_value(json_object_get(json_array_get(list, i), "seconds")), FIGURES[FIGURE_SECONDS].least),
            ratio - before);
    }
    return json_array_size(list) ? json_number_value(json_object_get(json_array_get(list, 0), "seconds")) : NAN;
}

/* The mean over the row's boards, from the moment when each has a solution. */
static bool add_anytime_row(const Plots *plots, const MeansRow *row, GArray *series, GError **error) {
    const Results *results = plots->means->results;
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(ChartPoint));
    g_auto(RecordReader) reader = {0};
    double first = 0, last = 0, boards = 0, sum = 0;
    for (Run run = {row->variant, 0}; run.board < plots->boards; run.board++) {
        if (results_outcome(results, run)->kind != OUTCOME_SOLVED) continue;
        if (!results_read_record(results, run, &reader, error)) return false;
        if (!strstr(reader.line, "\"improvements\":[")) continue;
        first = fmax(first, add_improvements(changes, reader.line, row->best_costs[run.board]));
        last = fmax(last, results_details(results, run)->seconds);
        boards++;
    }
    chart_sort(changes);
    for (guint i = 0; i < changes->len; i++) {
        const ChartPoint change = g_array_index(changes, ChartPoint, i);
        sum += change.y;
        if (change.x >= first && (i + 1 == changes->len || g_array_index(changes, ChartPoint, i + 1).x > change.x))
            chart_add(series, change.x, sum / boards);
    }
    if (series->len) chart_add(series, last, sum / boards);
    return true;
}

static bool plot_anytime(const Plots *plots, GError **error) {
    g_auto(Chart) chart = {.name = "anytime",
                           .style = CHART_STEPS,
                           .x = {"seconds for a board", true},
                           .y.label = "cost over the best known, mean"};
    for (guint row = 0; row < plots->means->rows->len; row++)
        if (!add_anytime_row(plots, means_row(plots->means, row), chart_series(&chart, label_at(plots, row)), error))
            return false;
    return charts_add(plots->charts, &chart, error);
}

bool plots_draw(const Means *means, Figure figure, GError **error) {
    const Experiment *experiment = means->results->experiment;
    g_autofree char *folder = g_build_filename(experiment->name, PLOTS_FOLDER, NULL);
    g_auto(Charts) charts;
    charts_init(&charts, folder);
    if (!files_make_directory(folder, error)) return false;
    files_remove(folder, PLOT_FILES);
    Plots plots = {means, figure, &FIGURES[figure], board_list_count(experiment->boards), -1, &charts};
    for (guint row = 0; row < means->rows->len; row++)
        for (uint32_t board = 0; board < plots.boards; board++)
            plots.highest = fmax(plots.highest, value_at(&plots, row, board));
    bool good = plot_solved(&plots, error) && plot_scatter(&plots, error) && plot_start(&plots, error) &&
                plot_anytime(&plots, error) && plot_against(&plots, NULL, error);
    for (const char *const *name = variant_option_names(); good && *name; name++)
        good = plot_against(&plots, *name, error);
    return good && charts_draw(&charts, error);
}
