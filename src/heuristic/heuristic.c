#include "heuristic/heuristic.h"

#include <stdlib.h>
#include <string.h>

#include "heuristic/description.h"

const HeuristicKind *const HEURISTIC_KINDS[] = {
    &NONE_KIND,             //
    &HAMMING_KIND,          //
    &MANHATTAN_KIND,        //
    &LINEAR_CONFLICT_KIND,  //
    &WALKING_DISTANCE_KIND, //
    &PDB_KIND,              //
    &CLASSIC_KIND,          //
    &MAX_KIND,              //
    NULL,
};

/* The name of such a heuristic is its own, and heuristic_close() frees it. */
static npdb_code open_with_argument(Resources *resources, const char *text, const Description *description,
                                    HeuristicRequest request, Heuristic **heuristic) {
    Buffer name = {0};
    char *argument = strndup(description->argument.start, span_size(description->argument));
    request.argument = argument;
    npdb_code code = argument ? heuristic_spell(text, &name) : FAIL_MEMORY();
    if (code == NPDB_OK) code = description->kind->open(resources, &request, heuristic);
    if (code == NPDB_OK)
        (*heuristic)->name = name.data;
    else
        buffer_free(&name);
    free(argument);
    return code;
}

static npdb_code open_described(Resources *resources, const char *description, const npdb_board *goal, bool mirror,
                                Heuristic **heuristic) {
    const HeuristicRequest request = {.goal = goal, .mirror = mirror};
    Description parsed;
    Heuristic *opened = NULL;
    TRY(description_parse(span_of(description), &parsed));
    if (parsed.kind->argument) {
        TRY(open_with_argument(resources, description, &parsed, request, &opened));
    } else {
        TRY(parsed.kind->open(resources, &request, &opened));
        opened->name = parsed.kind->name;
    }
    opened->kind = parsed.kind;
    *heuristic = opened;
    return NPDB_OK;
}

npdb_code heuristic_open(Resources *resources, const char *description, const npdb_board *goal, bool mirror,
                         Heuristic **heuristic) {
    References references = {0}, *outer = resources->holder;
    resources->holder = &references;
    const npdb_code code = open_described(resources, description, goal, mirror, heuristic);
    resources->holder = outer;
    if (code == NPDB_OK)
        (*heuristic)->references = references;
    else
        references_release(&references);
    return code;
}

void heuristic_close(Heuristic *heuristic) {
    if (!heuristic) return;
    references_release(&heuristic->references);
    if (heuristic->kind->argument) free((char *)heuristic->name);
    heuristic->kind->close(heuristic);
}

void heuristic_free(Heuristic *heuristic) { free(heuristic); }

npdb_code heuristic_value(const Heuristic *heuristic, const uint16_t *tiles, uint32_t *value) {
    void *state = malloc(heuristic->state_size + 1);
    if (!state) return FAIL_MEMORY();
    *value = heuristic->start(heuristic, tiles, state);
    free(state);
    return NPDB_OK;
}
