#include "output/record_text.h"

#include <string.h>

#include "output/amounts.h"
#include "output/drawing.h"

#define INDENT "            "

enum { LONGEST_GOAL_SHOWN = 100 };

GString *append_label(GString *text, const char *name) {
    g_string_append(text, name);
    return g_string_append(text, &INDENT[strlen(name)]);
}

static void paint(GString *text, TextStyle style, const char *colour) {
    if (style.colour) g_string_append(text, colour);
}

void problem_append_text(GString *text, const char *id, const npdb_board *board, const npdb_board *goal,
                         TextStyle style) {
    paint(text, style, COLOUR_BOLD);
    draw_label(g_string_append(text, "Board "), id);
    paint(text, style, COLOUR_OFF);
    g_string_append_c(text, '\n');
    if (!board) return;
    draw_board(text, board, goal, style.colour);
    g_autoptr(GString) line = g_string_new(NULL);
    draw_line(line, goal);
    const char *name = goal_name(goal);
    g_string_append(append_label(text, "Goal:"), name ? name : line->str);
    if (name && line->len <= LONGEST_GOAL_SHOWN) g_string_append_printf(text, " (%s)", line->str);
    g_string_append_c(text, '\n');
}

static void append_outcome(GString *text, const Record *record, TextStyle style) {
    const bool solved = record->length >= 0, bad = record->exit_code != EXIT_OK && record->exit_code != EXIT_LIMIT;
    append_label(text, "Result:");
    paint(text, style, bad ? COLOUR_BAD : record->optimal ? COLOUR_GOOD : COLOUR_DOUBT);
    g_string_append(text, record->status);
    if (solved) g_string_append_printf(text, " in %s", amount_of((uint64_t)record->length, "move").text);
    if (solved && !record->unit_cost)
        g_string_append_printf(text, " at a cost of %s", amount_number(record->cost).text);
    if (solved) g_string_append_printf(text, ", %sproven optimal", record->optimal ? "" : "not ");
    paint(text, style, COLOUR_OFF);
    if (!record->optimal && record->lower_bound >= 0 && !record->unit_cost)
        g_string_append_printf(text, "; it costs at least %s", amount_number(record->cost_lower_bound).text);
    else if (!record->optimal && record->lower_bound >= 0)
        g_string_append_printf(text, "; it needs at least %s", amount_of((uint64_t)record->lower_bound, "move").text);
    g_string_append_c(text, '\n');
    if (!record->message) return;
    draw_label(append_label(text, solved ? "Note:" : "Cause:"), record->message);
    g_string_append_c(text, '\n');
}

static void append_moves(GString *text, const Record *record, Notation notation) {
    if (record->length <= 0) return;
    const char *const only[] = {record->moves, NULL}, *const *solutions = record->solutions ? record->solutions : only;
    size_t count = 0;
    for (; solutions[count]; count++)
        g_string_append_c(g_string_append(append_label(text, count ? "" : "Moves:"), solutions[count]), '\n');
    g_string_append_c(append_label(text, ""), '(');
    if (record->solutions) g_string_append_printf(text, "%s; ", amount_of(count, "optimal solution").text);
    g_string_append_printf(text, "%s)\n", notation_meaning(notation));
    g_autofree char *best = record->best_moves ? g_strjoinv(" ", (char **)record->best_moves) : NULL;
    if (best) g_string_append_printf(append_label(text, "Best moves:"), "%s\n", best);
}

static void append_method(GString *text, const Record *record) {
    g_string_append(append_label(text, "Method:"), record->algorithm);
    if (record->heuristic) draw_label(g_string_append(text, " with "), record->heuristic);
    if (record->initial_h >= 0) g_string_append_printf(text, ", initial h %s", amount_number(record->initial_h).text);
    if (record->table_bytes > 0)
        g_string_append_printf(text, ", %s of tables", amount_bytes((uint64_t)record->table_bytes).text);
    for (const char **pair = record->options; pair && *pair; pair += 2)
        if (strcmp(*pair, "merged-tiles") == 0)
            g_string_append_printf(text, ", merging the cells of tiles %s", pair[1]);
    if (record->threads > 0) g_string_append_printf(text, ", %s", amount_of((uint64_t)record->threads, "thread").text);
    g_string_append_c(text, '\n');
}

static void append_counters(GString *text, const Record *record) {
    const struct {
        const char *name;
        int64_t value;
    } counters[] = {{"expanded", record->expanded},
                    {"generated", record->generated},
                    {"max depth", record->max_depth},
                    {"peak stored", record->peak_stored},
                    {"peak open", record->peak_open}};
    bool any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        if (counters[i].value < 0) continue;
        g_string_append_printf(any ? g_string_append(text, ", ") : append_label(text, "Nodes:"), "%s %s",
                               counters[i].name, amount_count((uint64_t)counters[i].value).text);
        any = true;
    }
    if (any) g_string_append_c(text, '\n');
}

static void append_iterations(GString *text, const Rows *rows) {
    const IterationRow *first = rows->first;
    g_string_append_printf(append_label(text, first->seconds < 0 ? "Iterations:" : "Foreseen:"), "%7s %19s %19s%s\n",
                           "bound", "expanded", "generated", first->seconds < 0 ? "" : "           time");
    for (const IterationRow *row = first; row < first + rows->count; row++) {
        g_string_append_printf(append_label(text, ""), "%7s %19s %19s",
                               amount_decimal(row->bound, row->bound == (double)(uint64_t)row->bound ? 0 : 2).text,
                               amount_count((uint64_t)row->expanded).text, amount_count((uint64_t)row->generated).text);
        if (row->seconds >= 0) g_string_append_printf(text, " %14s", amount_seconds(row->seconds).text);
        g_string_append_c(text, '\n');
    }
}

void prediction_append_text(GString *text, const Record *record, TextStyle style) {
    problem_append_text(text, record->id, record->entry->board, record->entry->goal, style);
    if (record->length < 0) {
        append_outcome(text, record, style);
        return;
    }
    g_string_append_printf(append_label(text, "At most:"), record->unit_cost ? "%s moves" : "a cost of %s",
                           amount_number(record->cost).text);
    g_string_append(text,
                    ", by a quick search. The iterations below the optimum prove it; scouts mostly spare the last.\n");
    append_method(text, record);
    if (record->iterations) append_iterations(text, record->iterations);
}

void record_append_text(GString *text, const Record *record, TextStyle style) {
    problem_append_text(text, record->id, record->entry->board, record->entry->goal, style);
    append_outcome(text, record, style);
    append_moves(text, record, style.notation);
    if (!record->algorithm) return;
    append_method(text, record);
    append_counters(text, record);
    if (record->iterations) append_iterations(text, record->iterations);
    g_string_append_printf(append_label(text, "Time:"), "%s, and %s of set-up\n", amount_seconds(record->seconds).text,
                           amount_seconds(record->setup_seconds).text);
}

void record_append_svg(GString *text, const Record *record, bool whole_slides) {
    const bool solved = record->length >= 0;
    g_autoptr(GString) caption =
        g_string_new(solved ? amount_of((uint64_t)record->length, "move").text : record->status);
    if (solved && !record->unit_cost) g_string_append_printf(caption, ", cost %s", amount_number(record->cost).text);
    if (record->optimal) g_string_append(caption, ", optimal");
    char *svg;
    if (npdb_board_svg(record->entry->board, record->entry->goal, solved ? npdb_result_moves(record->result, 0) : "",
                       whole_slides, caption->str, &svg) == NPDB_OK)
        g_string_append(text, svg);
    npdb_free(svg);
}

void step_append_text(GString *text, npdb_board *board, const npdb_board *goal, char move, size_t number,
                      TextStyle style) {
    g_autofree char *written = notation_write((MoveStyle){style.notation, false}, board, (const char[]){move, '\0'});
    npdb_board_move(board, move);
    g_string_append_printf(text, "\nMove %zu: %s\n", number, written);
    draw_board(text, board, goal, style.colour);
}
