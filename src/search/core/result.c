#include "search/core/result.h"

#include <stdlib.h>
#include <string.h>

#include "puzzle/shape.h"

npdb_code result_new(npdb_result **result) {
    *result = malloc(sizeof **result);
    if (!*result) return FAIL_MEMORY();
    **result = (npdb_result){.status = NPDB_INTERRUPTED, .initial_h = -1, .threads = 1};
    return NPDB_OK;
}

void result_free(npdb_result *result) {
    if (!result) return;
    buffer_free(&result->heuristic);
    buffer_free(&result->message);
    buffer_free(&result->solutions);
    buffer_free(&result->options);
    buffer_free(&result->iterations);
    free(result);
}

npdb_code result_check(const npdb_result *result) {
    const bool failed = result->heuristic.failed || result->message.failed || result->solutions.failed ||
                        result->options.failed || result->iterations.failed;
    return failed ? FAIL_MEMORY() : NPDB_OK;
}

size_t result_solution_count(const npdb_result *result) {
    return result->solutions.size / ((size_t)result->length + 1);
}

char *result_solution(const npdb_result *result, size_t index) {
    return index < result_solution_count(result) ? result->solutions.data + index * ((size_t)result->length + 1) : NULL;
}

void result_set_option(npdb_result *result, const char *name, const char *value) {
    Buffer *options = &result->options;
    for (size_t at = 0, size; at < options->size && !options->failed; at += size) {
        char *entry = options->data + at;
        size = strlen(entry) + 1;
        size += strlen(entry + size) + 1;
        if (strcmp(entry, name) != 0) continue;
        options->size -= size;
        memmove(entry, entry + size, options->size - at);
        break;
    }
    buffer_add(options, name, strlen(name) + 1);
    buffer_add(options, value, strlen(value) + 1);
}

void result_set_heuristic(npdb_result *result, const char *name) {
    buffer_clear(&result->heuristic);
    buffer_add(&result->heuristic, name, strlen(name));
}

void counters_write(const Counters *counters, Buffer *out) {
    buffer_add_u64(out, counters->expanded);
    buffer_add_u64(out, counters->generated);
    buffer_add_u64(out, counters->max_depth);
    buffer_add_u64(out, counters->peak_stored);
    buffer_add_u64(out, counters->peak_open);
}

Counters counters_read(Cursor *in) {
    Counters counters;
    counters.expanded = cursor_u64(in);
    counters.generated = cursor_u64(in);
    counters.max_depth = cursor_u64(in);
    counters.peak_stored = cursor_u64(in);
    counters.peak_open = cursor_u64(in);
    return counters;
}

void result_write(const npdb_result *result, Buffer *out) {
    buffer_add_u32(out, result->status == NPDB_SOLVED);
    buffer_add_u32(out, result->length);
    buffer_add_u32(out, result->lower_bound);
    buffer_add_u32(out, (uint32_t)result->initial_h);
    buffer_add_u32(out, result->threads);
    counters_write(&result->counters, out);
    buffer_add_real(out, result->seconds);
    buffer_add_buffer(out, &result->heuristic);
    buffer_add_buffer(out, &result->message);
    buffer_add_buffer(out, &result->solutions);
    buffer_add_buffer(out, &result->options);
    buffer_add_buffer(out, &result->iterations);
}

static void read_buffer(Buffer *buffer, Cursor *in) {
    const Cursor block = cursor_block(in);
    buffer_add(buffer, block.at, block.left);
}

static size_t count_texts(const Buffer *texts) {
    size_t count = 0;
    for (size_t at = 0; at < texts->size; at++) count += !texts->data[at];
    return count;
}

static bool is_sound(const npdb_result *result) {
    const size_t solutions = result_solution_count(result);
    for (size_t i = 0; i < solutions; i++)
        if (strspn(result_solution(result, i), MOVE_LETTERS) != result->length ||
            result_solution(result, i)[result->length])
            return false;
    const Buffer *options = &result->options;
    return result->solutions.size == solutions * ((size_t)result->length + 1) &&
           (solutions || result->status != NPDB_SOLVED) && count_texts(options) % 2 == 0 &&
           (!options->size || !options->data[options->size - 1]) && result->iterations.size % sizeof(Iteration) == 0 &&
           result->seconds >= 0;
}

void result_read(npdb_result *result, Cursor *in) {
    result->status = cursor_u32(in) ? NPDB_SOLVED : NPDB_INTERRUPTED;
    result->length = cursor_u32(in);
    result->lower_bound = cursor_u32(in);
    result->initial_h = cursor_u32(in);
    result->threads = cursor_u32(in);
    result->counters = counters_read(in);
    result->seconds = cursor_real(in);
    read_buffer(&result->heuristic, in);
    read_buffer(&result->message, in);
    read_buffer(&result->solutions, in);
    read_buffer(&result->options, in);
    read_buffer(&result->iterations, in);
    in->failed |= !is_sound(result);
}
