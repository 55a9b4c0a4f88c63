#include "search/core/search.h"

#include "base/bits.h"
#include "base/clock.h"

npdb_code search_begin(Search *search) {
    search->started = clock_now() - search->resources->setup_seconds;
    search->result->searched = true;
    return problem_init(&search->problem, search->board, search->goal);
}

void search_end(Search *search) { problem_free(&search->problem); }

double search_seconds(const Search *search) { return clock_now() - search->resources->setup_seconds - search->started; }

bool search_must_stop(Search *search) {
    const Settings *settings = search->settings;
    npdb_result *result = search->result;
    if (search->resources->monitor->cancelled)
        result->status = NPDB_INTERRUPTED;
    else if (search_nodes_left(search) == 0)
        result->status = NPDB_NODE_LIMIT;
    else if (settings->time_limit > 0 && search_seconds(search) >= settings->time_limit)
        result->status = NPDB_TIME_LIMIT;
    else
        return false;
    return true;
}

npdb_progress search_progress(const Search *search) {
    const npdb_result *result = search->result;
    const double seconds = search_seconds(search);
    npdb_progress progress = progress_of("searching");
    progress.figures[NPDB_PROGRESS_LOWER_BOUND] = result->lower_bound;
    progress.figures[NPDB_PROGRESS_GENERATED] = (double)result->counters.generated;
    if (seconds > 0)
        progress.figures[NPDB_PROGRESS_RATE] =
            (double)(result->counters.generated - search->generated_before) / seconds;
    if (result->solutions.size) progress.figures[NPDB_PROGRESS_BEST_LENGTH] = result->length;
    return progress;
}

void search_prove_bound(Search *search, uint32_t bound) {
    search->result->lower_bound = max_u32(search->result->lower_bound, problem_round_up(&search->problem, bound));
}

npdb_code search_add_solution(Search *search, const uint8_t *moves, size_t length) {
    npdb_result *result = search->result;
    if (result->solutions.size && length > result->length) return NPDB_OK;
    if (length < result->length) buffer_clear(&result->solutions);
    char *letters = buffer_extend(&result->solutions, length + 1);
    if (!letters) return FAIL_MEMORY();
    for (size_t i = 0; i < length; i++) letters[i] = MOVE_LETTERS[moves[i]];
    letters[length] = '\0';
    result->length = (uint32_t)length;
    return NPDB_OK;
}

uint64_t search_nodes_left(const Search *search) {
    const uint64_t limit = search->settings->node_limit;
    return limit ? limit - min_u64(limit, search->result->counters.generated - search->generated_before) : UINT64_MAX;
}

void search_use_heuristic(Search *search, const Heuristic *heuristic, uint32_t value, bool mirror) {
    npdb_result *result = search->result;
    result_set_heuristic(result, heuristic->name);
    result->initial_h = value;
    search_prove_bound(search, value);
    if (!heuristic->tile_sets) return;
    result_set_option(result, "tiles", heuristic->tile_sets);
    result_set_option(result, "mirror", mirror ? "on" : "off");
}
