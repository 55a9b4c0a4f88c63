#include "batch/report/report.h"

#include <math.h>

#include "batch/report/means.h"
#include "batch/store/checksum.h"
#include "batch/store/files.h"
#include "output/console.h"
#include "output/grid.h"
#include "output/plot.h"

#define PLOTS_FOLDER "plots"

enum { WRITE_SIZE = 1 << 16 };

typedef struct {
    const char *name, *heading; /* for CSV, and for people */
    int least_places, most_places;
} Column;

static const Column FIGURE_COLUMNS[FIGURE_KINDS] = {
    [MEAN_LENGTH] = {"mean_length", "length", 2, 2},
    [MEAN_INITIAL_H] = {"mean_initial_h", "start h", 3, 3},
    [MEAN_NODES] = {"mean_generated", "nodes", 0, 1},
    [GEOMETRIC_NODES] = {"geomean_generated", "(geo)", 0, 1},
    [MEAN_SECONDS] = {"mean_seconds", "seconds", 0, 6},
    [GEOMETRIC_SECONDS] = {"geomean_seconds", "(geo)", 0, 6},
    [MEAN_RATE] = {"nodes_per_second", "nodes/s", 0, 0},
    [GEOMETRIC_RATE] = {"geomean_nodes_per_second", "(geo)", 0, 0},
    [NODES_RATIO] = {"generated_ratio", "node ratio", 0, 9},
    [SECONDS_RATIO] = {"seconds_ratio", "time ratio", 0, 9},
};

/* The outcomes other than "solved", in the order of their columns. */
static const OutcomeKind OTHER_OUTCOMES[] = {OUTCOME_UNSOLVABLE,   OUTCOME_TIME_LIMIT, OUTCOME_NODE_LIMIT,
                                             OUTCOME_MEMORY_LIMIT, OUTCOME_INVALID,    OUTCOME_ERROR,
                                             OUTCOME_MISSING};

typedef struct {
    const Results *results;
    const Means *means;
    bool for_people; /* who get three digits, and no column of zeros */
    Grid *grid;
} Table;

static bool shows(const Table *table, OutcomeKind kind) { return !table->for_people || table->results->counts[kind]; }

static void add_headings(const Table *table) {
    grid_add(table->grid, "configuration");
    if (!table->for_people) grid_add(table->grid, "boards"), grid_add(table->grid, "common_boards");
    grid_add(table->grid, "solved");
    grid_add(table->grid, "optimal");
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_OUTCOMES); i++)
        if (shows(table, OTHER_OUTCOMES[i])) grid_add(table->grid, "%s", OUTCOME_NAMES[OTHER_OUTCOMES[i]]);
    for (const Column *column = FIGURE_COLUMNS; column < FIGURE_COLUMNS + FIGURE_KINDS; column++)
        grid_add(table->grid, "%s", table->for_people ? column->heading : column->name);
    table->grid->columns = table->grid->cells->len;
}

static void add_figure(const Table *table, const Column *column, double figure) {
    char format[16] = "%.10g", text[G_ASCII_DTOSTR_BUF_SIZE];
    if (!isfinite(figure)) {
        grid_add(table->grid, "%s", table->for_people ? "-" : "");
        return;
    }
    const int places = figure > 0 ? 2 - (int)floor(log10(figure)) : 0;
    if (table->for_people)
        g_snprintf(format, sizeof format, "%%.%df", CLAMP(places, column->least_places, column->most_places));
    grid_add(table->grid, "%s", g_ascii_formatd(text, sizeof text, format, figure));
}

static void add_row(const Table *table, uint32_t variant) {
    const Experiment *experiment = table->results->experiment;
    const MeansRow *row = &table->means->rows[variant];
    const uint32_t boards = board_list_count(experiment->boards);
    grid_add(table->grid, "%s", experiment_variant(experiment, variant)->label);
    if (table->for_people) {
        grid_add(table->grid, "%zu/%u", row->counts[OUTCOME_SOLVED], boards);
    } else {
        grid_add(table->grid, "%u", boards);
        grid_add(table->grid, "%zu", table->means->common_boards);
        grid_add(table->grid, "%zu", row->counts[OUTCOME_SOLVED]);
    }
    grid_add(table->grid, "%zu", row->optimal);
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_OUTCOMES); i++)
        if (shows(table, OTHER_OUTCOMES[i])) grid_add(table->grid, "%zu", row->counts[OTHER_OUTCOMES[i]]);
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++) add_figure(table, &FIGURE_COLUMNS[kind], row->figures[kind]);
}

void report_table(const Results *results, Format format, GString *out) {
    g_autofree Means *means = means_new(results);
    g_autoptr(Grid) grid = grid_new();
    const Table table = {results, means, format != FORMAT_CSV, grid};
    add_headings(&table);
    for (uint32_t variant = 0; variant < results->experiment->variants->len; variant++) add_row(&table, variant);
    grid_print(grid, format, out);
    if (!table.for_people) return;
    const char *start = format == FORMAT_LATEX ? "% " : "";
    g_string_append_printf(out,
                           "\n%sMeans are over the boards that all rows solved: %zu of %u. Nodes are those generated.\n"
                           "%s(geo) is the geometric mean of the column before. Ratios are to the first row's mean.\n",
                           start, means->common_boards, board_list_count(results->experiment->boards), start);
}

bool report_records(const Results *results, Sink *sink, GError **error) {
    const Experiment *experiment = results->experiment;
    g_autoptr(GString) text = g_string_new(NULL);
    for (Run run = {0}; run.variant < experiment->variants->len; run.variant++)
        for (run.board = 0; run.board < board_list_count(experiment->boards); run.board++) {
            const Outcome *outcome = results_outcome(results, run);
            if (outcome->kind == OUTCOME_MISSING) continue;
            g_string_append_len(text, outcome->line, (gssize)(outcome->size - CHECKSUM_MEMBER_SIZE));
            append_json_text(g_string_append(text, ",\"label\":"), experiment_variant(experiment, run.variant)->label);
            g_string_append(text, "}\n");
            if (text->len >= WRITE_SIZE && !sink_write(sink, text, error)) return false;
        }
    return sink_write(sink, text, error);
}

static bool write_plots(const Results *results, const char *folder, GError **error) {
    const Experiment *experiment = results->experiment;
    const size_t boards = board_list_count(experiment->boards);
    double *seconds = g_new(double, experiment_run_count(experiment));
    PlotSeries *series = g_new(PlotSeries, experiment->variants->len);
    for (size_t i = 0; i < experiment_run_count(experiment); i++)
        seconds[i] = results->outcomes[i].kind == OUTCOME_SOLVED ? results->outcomes[i].seconds : -1;
    for (uint32_t i = 0; i < experiment->variants->len; i++)
        series[i] = (PlotSeries){experiment_variant(experiment, i)->label, seconds + i * boards};
    g_autoptr(GError) cause = NULL;
    const bool written = plot_write(folder, series, experiment->variants->len, boards, &cause);
    g_free(series);
    g_free(seconds);
    return written || FAILED(error, EXIT_SYSTEM, "%s", cause->message);
}

bool report_plots(const Results *results, GError **error) {
    g_autofree char *folder = g_build_filename(results->experiment->name, PLOTS_FOLDER, NULL);
    if (!files_make_directory(folder, error) || !write_plots(results, folder, error)) return false;
    files_remove(folder, "^(solved|scatter)\\.svg$");
    g_autoptr(GError) cause = NULL;
    if (plot_draw(folder, &cause))
        console_say("drew solved.svg and scatter.svg in %s, where plots.gp and its data are there to edit", folder);
    else if (cause->domain == G_SPAWN_ERROR)
        console_say("gnuplot was not found; to draw the plots, run `gnuplot plots.gp` in %s", folder);
    else
        return FAILED(error, EXIT_SYSTEM, "gnuplot failed on %s/plots.gp: %s", folder, cause->message);
    return true;
}
