#include "search/driver.h"

#include <stdlib.h>

#include "search/algorithms.h"
#include "search/ida/workspace.h"

static npdb_code refuse_setting(SettingId id, const Algorithm *algorithm) {
    Buffer takers = {0};
    const char *last = NULL;
    for (const Algorithm *const *taker = ALGORITHMS; *taker; taker++) {
        if (!setting_applies(id, (*taker)->traits)) continue;
        if (last) buffer_print(&takers, "%s%s", takers.size ? ", " : "", last);
        last = (*taker)->name;
    }
    error_set("--%s is for %s%s%s, not %s", SETTING_RULES[id].name, buffer_text(&takers), takers.size ? " and " : "",
              last ? last : "auto", algorithm->name);
    buffer_free(&takers);
    return NPDB_ERROR_INPUT;
}

npdb_code driver_check(const Settings *settings) {
    const Algorithm *algorithm = algorithm_named(settings->algorithm);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (settings->spelled[id].changed && (SETTING_RULES[id].roles & BINDING) &&
            !setting_applies(id, algorithm->traits))
            return refuse_setting(id, algorithm);
    if (settings->all && settings->weight > 1)
        return FAIL(NPDB_ERROR_INPUT, "--all lists optimal solutions, so it takes no --weight");
    if (settings->all && settings->pruning > PRUNING_PARENT)
        return FAIL(NPDB_ERROR_INPUT,
                    "--all needs --pruning parent, because an automaton drops solutions that equal others");
    return NPDB_OK;
}

static npdb_code explain_unsolvable(const npdb_board *board, npdb_result *result) {
    result->status = NPDB_UNSOLVABLE;
    buffer_print(&result->message, "no moves lead to this goal");
    uint32_t reachable = 0;
    for (const char *const *name = GOAL_NAMES; *name; name++) {
        npdb_board *goal;
        TRY(board_named(*name, board->shape, &goal));
        if (board_solvable(board, goal))
            buffer_print(&result->message, "%s --goal %s", reachable++ ? " or" : "; the board can reach", *name);
        free(goal);
    }
    if (!reachable) buffer_print(&result->message, ", nor to any of the named goals");
    return NPDB_OK;
}

static npdb_code run_with_heuristic(Search *search, const Algorithm *algorithm) {
    Buffer description = {0};
    Heuristic *heuristic = NULL;
    uint32_t value = 0;
    npdb_code code = plan_fixed_heuristic(search, &description);
    if (code == NPDB_OK)
        code = heuristic_open(search->resources, description.data, search->goal, search->settings->mirror, &heuristic);
    if (code == NPDB_OK) code = heuristic_value(heuristic, search->problem.tiles, &value);
    if (code == NPDB_OK) {
        search_use_heuristic(search, heuristic, value, search->settings->mirror);
        search->heuristic = heuristic;
        code = algorithm_run(algorithm, search);
    }
    heuristic_close(heuristic);
    buffer_free(&description);
    return code;
}

static int compare_text(const void *a, const void *b) { return strcmp(a, b); }

static void turn_round(char *letters, size_t length) {
    for (size_t i = 0; i < length; i++) letters[i] = (char)move_from_letter(letters[i]);
    path_reverse((uint8_t *)letters, length);
    for (size_t i = 0; i < length; i++) letters[i] = MOVE_LETTERS[(uint8_t)letters[i]];
}

static void explain(const Search *search, npdb_code code) {
    npdb_result *result = search->result;
    if (result->status == NPDB_SOLVED && result->length == result->lower_bound) return;
    if (result->status == NPDB_SOLVED) {
        buffer_print(&result->message, "the length is not proven optimal: no solution has fewer than %u moves",
                     result->lower_bound);
        if (!search->settings->algorithm && search->settings->weight == 1)
            buffer_print(&result->message, "; --algorithm ida insists on the optimum");
        return;
    }
    const char *cause = result->status == NPDB_TIME_LIMIT   ? "the time limit was reached"
                        : result->status == NPDB_NODE_LIMIT ? "the node limit was reached"
                        : code == NPDB_ERROR_MEMORY         ? error_text()
                                                            : "interrupted";
    buffer_print(&result->message, "%s; a solution needs at least %u move%s", cause, result->lower_bound,
                 result->lower_bound == 1 ? "" : "s");
}

static npdb_code run(Search *search) {
    npdb_result *result = search->result;
    const Algorithm *algorithm = algorithm_named(search->settings->algorithm);
    result->algorithm = algorithm->name;
    settings_record(search->settings, algorithm->traits, result);
    search_prove_bound(search, 0);
    const npdb_code code =
        algorithm->traits & WANTS_HEURISTIC ? run_with_heuristic(search, algorithm) : algorithm_run(algorithm, search);
    result->seconds += search_seconds(search);
    if (code != NPDB_OK && code != NPDB_ERROR_MEMORY && code != NPDB_ERROR_CANCELLED) return code;
    if (code != NPDB_OK) result->status = code == NPDB_ERROR_MEMORY ? NPDB_MEMORY_LIMIT : NPDB_INTERRUPTED;
    const size_t solutions = result_solution_count(result);
    if (solutions) result->status = NPDB_SOLVED;
    for (size_t i = 0; i < solutions && search->settings->direction == DIRECTION_BACKWARD; i++)
        turn_round(result_solution(result, i), result->length);
    if (solutions > 1) qsort(result->solutions.data, solutions, (size_t)result->length + 1, compare_text);
    explain(search, code);
    return result_check(result);
}

static npdb_code replay_solutions(const npdb_result *result, const npdb_board *board, const npdb_board *goal) {
    for (size_t i = 0; i < result_solution_count(result); i++)
        TRY(board_replay(board, goal, result_solution(result, i)));
    if (result->status == NPDB_SOLVED && result->length < result->lower_bound)
        return FAIL(NPDB_ERROR_FILE, "a solution of %u moves is below the bound of %u; run `npdb tables verify`",
                    result->length, result->lower_bound);
    return NPDB_OK;
}

static npdb_code run_or_recall(Search *search, const npdb_board *board, const npdb_board *goal) {
    Checkpoint *checkpoint = &search->workspace->checkpoint;
    npdb_result *result = search->result;
    TRY(checkpoint_begin(checkpoint, search));
    npdb_code code = NPDB_OK;
    if (result->status == NPDB_SOLVED)
        result->algorithm = IDA_ALGORITHM.name;
    else
        code = run(search);
    if (code == NPDB_OK) code = replay_solutions(result, board, goal);
    if (code != NPDB_OK) result->status = NPDB_INTERRUPTED;
    const npdb_code saved = checkpoint_end(checkpoint, search);
    if (code == NPDB_OK && saved != NPDB_OK) monitor_notice(search->resources->monitor, "%s", error_text());
    return code;
}

npdb_code driver_solve(const Settings *settings, Resources *resources, Workspace *workspace, const npdb_board *board,
                       const npdb_board *goal, npdb_result *result) {
    TRY(board_check_goal(board, goal));
    if (!board_solvable(board, goal)) return explain_unsolvable(board, result);
    const bool backward = settings->direction == DIRECTION_BACKWARD;
    Search search = {.settings = settings,
                     .resources = resources,
                     .workspace = workspace,
                     .board = backward ? goal : board,
                     .goal = backward ? board : goal,
                     .result = result};
    resources->setup_seconds = 0;
    npdb_code code = search_begin(&search);
    if (code == NPDB_OK) code = run_or_recall(&search, board, goal);
    search_end(&search);
    result->setup_seconds = resources->setup_seconds;
    return code;
}
