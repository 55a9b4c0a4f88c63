/* What `npdb check` says about one board, as doc/boards.md describes it. */
#ifndef NPDB_OUTPUT_CHECK_RECORD_H
#define NPDB_OUTPUT_CHECK_RECORD_H

#include "input/moves.h"
#include "output/record_text.h"

/* It owns its boards and its text, but for the status and the notation. */
typedef struct {
    char *id;
    int64_t width, height;
    char *board, *goal;
    const char *status;
    int64_t solvable;
    double initial_h;
    const char *notation; /* these five are about the moves */
    int64_t legal_moves, illegal_move, solved;
    char *final_board;
    char *message;
    double cost; /* of the legal moves */

    ExitCode exit_code;
    npdb_board *start, *target; /* NULL when the entry is invalid */
} CheckRecord;

extern const Field CHECK_FIELDS[];

/* The moves may be NULL. */
CheckRecord *check_record_new(const BoardEntry *entry, npdb_solver *solver, const Moves *moves, Notation notation);
void check_record_free(CheckRecord *record);

void check_record_append_text(GString *text, const CheckRecord *record, TextStyle style);

#endif
