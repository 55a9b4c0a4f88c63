/* Any bytes as the checkpoint of a small search. */
#include "fuzz/scratch_file.h"
#include "npdb.h"

const char FUZZ_NAME[] = "checkpoint";

enum { VERSION_AT = 8, HEADER_BYTES = 36 };

static void resume(const char *path) {
    const char *const settings[][2] = {
        {"checkpoint", path}, {"no-build", "true"}, {"threads", "1"}, {"node-limit", "2000"}, {"memory-limit", "64M"}};
    npdb_options *options;
    REQUIRE(npdb_options_new(&options) == NPDB_OK);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        REQUIRE(npdb_options_set(options, settings[i][0], settings[i][1]) == NPDB_OK);
    npdb_context *context;
    npdb_solver *solver;
    npdb_board *board, *goal;
    REQUIRE(npdb_context_new(options, &context) == NPDB_OK && npdb_solver_new(context, options, &solver) == NPDB_OK);
    REQUIRE(npdb_board_parse("4 5 0/1 2 3", &board) == NPDB_OK && npdb_board_parse("1 2 3/4 5 0", &goal) == NPDB_OK);
    for (int search = 0; search < 2; search++) {
        npdb_result *result;
        if (npdb_solve(solver, board, goal, &result) != NPDB_OK) continue;
        const char *name, *value;
        for (size_t index = 0; npdb_result_option(result, index, &name, &value); index++) REQUIRE(value > name);
        REQUIRE(npdb_result_status(result) != NPDB_SOLVED || strlen(npdb_result_moves(result, 0)) >= 21);
        npdb_result_free(result);
    }
    npdb_board_free(board);
    npdb_board_free(goal);
    npdb_solver_free(solver);
    npdb_context_free(context);
    npdb_options_free(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *file = g_memdup2(data, size);
    if (size >= HEADER_BYTES && file[VERSION_AT] == 2) {
        put_checksum(file + HEADER_BYTES - 8, file + HEADER_BYTES, size - HEADER_BYTES);
        put_checksum(file + HEADER_BYTES - 4, file, HEADER_BYTES - 4);
    } else if (size > 4) {
        put_checksum(file + size - 4, file, size - 4);
    }
    char *path = scratch_file_new(file, size);
    resume(path);
    scratch_file_remove(path);
    g_free(file);
    return 0;
}
