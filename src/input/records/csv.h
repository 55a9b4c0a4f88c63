/* Tables of boards: CSV and TSV with a header, and rows of them that have lost it. Cells that are ignored are passed
 * over as they come, so they may have any length. */
#ifndef NPDB_INPUT_RECORDS_CSV_H
#define NPDB_INPUT_RECORDS_CSV_H

#include "input/board/parsed_board.h"
#include "text/text.h"

typedef struct Csv Csv;

/* Whether the line ahead is a header: several cells, one of them "board". */
bool csv_ahead(Text *input);

/* It borrows the text, which has a header ahead, and reads it to its end. */
Csv *csv_new(Text *input, Hints hints);
void csv_free(Csv *csv);

/* Fills in an empty ParsedBoard; false at the end. */
bool csv_next(Csv *csv, ParsedBoard *parsed);

/* Whether the line ahead has several cells, one of them a board in the "/" form. */
bool csv_loose_row_ahead(Text *input);

/* Reads that line as an optional id, the board, an optional goal and an optional length. */
void csv_read_loose_row(Text *input, Hints hints, ParsedBoard *parsed);

#endif
