/* What every form of input is told, and what it gives back. */
#ifndef NPDB_INPUT_FINDING_H
#define NPDB_INPUT_FINDING_H

#include "input/source.h"

enum { MAX_TILES = NPDB_MAX_SIDE * NPDB_MAX_SIDE };

/* A width of 0 stands for no size. */
typedef struct {
    uint32_t width, height;
} Size;

static inline Size size_of(const npdb_board *board) {
    return (Size){npdb_board_width(board), npdb_board_height(board)};
}
static inline bool size_equal(Size a, Size b) { return a.width == b.width && a.height == b.height; }
static inline uint64_t size_cells(Size size) { return (uint64_t)size.width * size.height; }
static inline bool side_allowed(uint32_t side) { return side >= NPDB_MIN_SIDE && side <= NPDB_MAX_SIDE; }

typedef struct {
    Size size;
    Form form;
    bool bare; /* the text is a board and nothing more, as in a cell: no number is an id or a length */
} Hints;

/* A board, or the cause of a fault. */
typedef struct {
    uint64_t line;
    char *id; /* or NULL */
    npdb_board *board;
    npdb_board *goal; /* its own, or NULL */
    int64_t length;
    char *cause; /* if set, the board and the goal mean nothing */
} Finding;

#define NO_FINDING ((Finding){.length = NO_LENGTH})

/* Frees what it holds, and leaves NO_FINDING. */
void finding_clear(Finding *finding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finding, finding_clear)

/* Sets the line and the cause, in place of any earlier ones. */
void finding_fail(Finding *finding, uint64_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The start of the user's text, as UTF-8 without control characters, to be quoted in a cause; for g_free(). */
char *text_excerpt(const char *text, size_t length);

/* A goal as it is given, before the board's size is known: a name or a board. With neither, there is no goal. */
typedef struct {
    const char *name; /* static */
    npdb_board *board;
} Goal;

static inline bool goal_is_set(const Goal *goal) { return goal->name || goal->board; }

/* The standard spelling of a goal's name, else NULL. */
const char *named_goal(const char *text);

void goal_clear(Goal *goal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Goal, goal_clear)

/* The goal in a size, for npdb_board_free(); NULL if it is a board of another. */
npdb_board *goal_in_size(const Goal *goal, Size size);

/* Gives the goal to a board that has none; one of another size is a fault. */
void finding_aim(Finding *finding, const Goal *goal);

#endif
