#include "search/large/reduce.h"

#include "base/bits.h"
#include "search/large/shorten.h"
#include "search/large/subpuzzle.h"
#include "search/large/tile_mover.h"

enum {
    LAST_BLOCK_CELLS = 9,
    AMPLE_EFFORT = 1 << 30, /* no block of nine cells comes near it */
    SHORTENING_EFFORT = 2000000,
};

/* A side of the unfinished box, in the order in which it is filled. */
typedef struct {
    Point first, along, inward;
    int32_t length;
} Line;

typedef struct {
    Search *search;
    const Problem *problem; /* which says what cells are free */
    bool limited, stopped;
    TileMover mover;
    Box open; /* always holds the blank's home */
    Point blank_home;
} Reduction;

static Point line_point(Line line, int32_t along, int32_t inward) {
    return point_plus(line.first, point_plus(point_times(line.along, along), point_times(line.inward, inward)));
}

static Line side_of(Box box, Move side) {
    const Shape shape = box_shape(box);
    const Point inward = point_step((Point){0, 0}, move_opposite(side));
    if (move_is_vertical(side))
        return (Line){{box.low.x, side == MOVE_UP ? box.low.y : box.high.y}, {1, 0}, inward, (int32_t)shape.width};
    return (Line){{side == MOVE_LEFT ? box.low.x : box.high.x, box.low.y}, {0, 1}, inward, (int32_t)shape.height};
}

static double mean_distance(const TileMover *mover, Line line) {
    int32_t sum = 0;
    for (int32_t i = 0; i < line.length; i++) {
        const Point home = line_point(line, i, 0);
        sum += point_distance(home, mover_place_of(mover, home));
    }
    return (double)sum / line.length;
}

/* How many of the box's cells the goal wants a tile in. */
static uint32_t count_wanted(const Reduction *reduction, Box box) {
    const Problem *problem = reduction->problem;
    uint32_t count = 0;
    for (Point p = box.low; p.y <= box.high.y; p.y++)
        for (p.x = box.low.x; p.x <= box.high.x; p.x++)
            count +=
                !problem_cell_is_free(problem, point_cell(problem->shape, p)) && !point_equal(p, reduction->blank_home);
    return count;
}

/* Under a partial goal, the side with the most to do comes first. Else it keeps the box near a square, takes the side
 * whose tiles are nearest, and starts from the end nearer to the blank. */
static Line choose_line(const Reduction *reduction) {
    const Shape shape = box_shape(reduction->open);
    Line best = {0};
    double least = 0;
    for (Move side = 0; side < MOVE_COUNT; side++) {
        const Line line = side_of(reduction->open, side);
        const uint32_t depth = move_is_vertical(side) ? shape.height : shape.width;
        const Box cells = box_between(line.first, line_point(line, line.length - 1, 0));
        const uint32_t wanted = problem_has(reduction->problem, FREE_CELLS) ? count_wanted(reduction, cells) : 0;
        if (depth < 3 || ((int32_t)depth < line.length && !wanted) || box_holds(cells, reduction->blank_home)) continue;
        const double distance = mean_distance(&reduction->mover, line) - 2.0 * NPDB_MAX_SIDE * wanted;
        if (best.length == 0 || distance < least) best = line, least = distance;
    }
    const Point blank = reduction->mover.blank, last = line_point(best, best.length - 1, 0);
    if (point_distance(blank, last) >= point_distance(blank, best.first)) return best;
    return (Line){last, point_times(best.along, -1), best.inward, best.length};
}

/* Brings home, in the fewest moves inside `box`, the tiles there whose homes are in `wanted`. */
static void solve_block(Reduction *reduction, Box box, Box wanted) {
    TileMover *mover = &reduction->mover;
    Subpuzzle subpuzzle;
    subpuzzle.box = box;
    subpuzzle.blank = mover->blank;
    for (Point p = box.low; p.y <= box.high.y; p.y++) {
        for (p.x = box.low.x; p.x <= box.high.x; p.x++) {
            const Point home = point_equal(p, mover->blank) ? reduction->blank_home : mover_home_of(mover, p);
            *subpuzzle_target(&subpuzzle, p) = box_holds(wanted, home) ? home : ANYWHERE;
        }
    }
    subpuzzle_solve(&subpuzzle, SUBPUZZLE_MAX_MOVES, AMPLE_EFFORT, &reduction->search->result->counters);
    for (uint32_t i = 0; i < subpuzzle.length; i++) mover_move(mover, subpuzzle.moves[i]);
}

/* The last cell of a line is a dead end: its tile gets in only while its neighbours make way. */
static void place_last_tile(Reduction *reduction, Line line) {
    TileMover *mover = &reduction->mover;
    const int32_t last = line.length - 1, first = last >= 2 ? last - 2 : 0;
    const Point home = line_point(line, last, 0), entrance = line_point(line, last, 1);
    const Point tile = mover_place_of(mover, home);
    if (point_equal(tile, home)) return;
    mover_bring(mover, tile, entrance);
    mover_approach(mover, entrance);
    solve_block(reduction, box_between(home, line_point(line, first, 2)),
                box_between(home, line_point(line, first, 0)));
}

/* Counts the moves made so far, looks at the limits, and makes room for one more tile's moves. */
static npdb_code prepare(Reduction *reduction) {
    Search *search = reduction->search;
    TileMover *mover = &reduction->mover;
    search->result->counters.expanded += mover->moves_made;
    search->result->counters.generated += mover->moves_made;
    mover->moves_made = 0;
    TRY(monitor_check(search->resources->monitor));
    reduction->stopped = reduction->limited && search_must_stop(search);
    return path_reserve(mover->path, search_budget(search), mover_most_moves(mover->shape) + SUBPUZZLE_MAX_MOVES);
}

static npdb_code place_line(Reduction *reduction, Line line) {
    TileMover *mover = &reduction->mover;
    for (int32_t i = 0; i < line.length && !reduction->stopped; i++) {
        const Point home = line_point(line, i, 0);
        if (i == line.length - 1)
            place_last_tile(reduction, line);
        else
            mover_bring(mover, mover_place_of(mover, home), home);
        mover_square(mover, home)->locked = true;
        TRY(prepare(reduction));
    }
    Point *corner = line.inward.x + line.inward.y > 0 ? &reduction->open.low : &reduction->open.high;
    *corner = point_plus(*corner, line.inward);
    return NPDB_OK;
}

static void bring_blank_home(Reduction *reduction) {
    TileMover *mover = &reduction->mover;
    for (Move move = 0; move < MOVE_COUNT; move++)
        while (point_distance(point_step(mover->blank, move), reduction->blank_home) <
               point_distance(mover->blank, reduction->blank_home))
            mover_move(mover, move);
}

static npdb_code place_all(Reduction *reduction) {
    TRY(prepare(reduction));
    while (!reduction->stopped && shape_cells(box_shape(reduction->open)) > LAST_BLOCK_CELLS) {
        if (problem_has(reduction->problem, FREE_CELLS) && !count_wanted(reduction, reduction->open)) {
            bring_blank_home(reduction);
            return NPDB_OK;
        }
        TRY(place_line(reduction, choose_line(reduction)));
        const npdb_progress progress = search_progress(reduction->search);
        monitor_report(reduction->search->resources->monitor, &progress);
    }
    if (!reduction->stopped) solve_block(reduction, reduction->open, reduction->open);
    return NPDB_OK;
}

static npdb_code extend(Search *search, const Problem *problem, bool limited, Path *path, bool *stopped) {
    Problem plain;
    TRY(problem_make_plain(problem, &plain));
    Reduction reduction = {.search = search,
                           .problem = problem,
                           .limited = limited,
                           .open = box_of(plain.shape),
                           .blank_home = point_of(plain.shape, plain.blank_home)};
    npdb_code code = mover_init(&reduction.mover, &plain, search_budget(search), path);
    problem_free(&plain);
    TRY(code);
    code = place_all(&reduction);
    mover_free(&reduction.mover);
    *stopped = reduction.stopped;
    return code;
}

npdb_code reduce_extend(Search *search, const Problem *problem, Path *path) {
    bool stopped;
    return extend(search, problem, false, path, &stopped);
}

npdb_code reduce_report(Search *search, Path *path) {
    if (problem_has(&search->problem, ANY_GOAL))
        TRY(problem_moves_to_goal(&search->problem, path->moves, &path->length));
    TRY(budget_take(search_budget(search), path->length));
    const npdb_code code = search_add_solution(search, path->moves, path->length);
    budget_give_back(search_budget(search), path->length);
    return code;
}

npdb_code reduce_solve(Search *search, bool limited, uint64_t shortening_effort, Path *path) {
    bool stopped;
    TRY(extend(search, &search->problem, limited, path, &stopped));
    if (stopped) return NPDB_OK;
    Counters *counters = &search->result->counters;
    counters->max_depth = max_u64(counters->max_depth, path->length);
    counters->peak_stored = max_u64(counters->peak_stored, 1);
    counters->peak_open = max_u64(counters->peak_open, 1);
    TRY(shorten_loops(search, path));
    shorten_segments(search, path, shortening_effort);
    return reduce_report(search, path);
}

npdb_code reduce_open_bound(Search *search, Heuristic **heuristic) {
    const HeuristicSpec *named = search->settings->heuristic,
                        *spec = named ? spec_keep(named) : spec_without_tables(&search->problem);
    const npdb_code code = search_open_heuristic(search, spec, heuristic);
    spec_drop(spec);
    return code;
}

static npdb_code run_reduce(Search *search) {
    Heuristic *heuristic = NULL;
    npdb_code code = reduce_open_bound(search, &heuristic);
    if (heuristic) heuristic_close(heuristic);
    Path path = {0};
    if (code == NPDB_OK) code = reduce_solve(search, true, SHORTENING_EFFORT, &path);
    path_free(&path);
    return code;
}

const Algorithm REDUCE_ALGORITHM = {
    .name = "reduce",
    .traits = OPENS_HEURISTIC | SERVES(ANY_PROBLEM),
    .citation = "Parberry, A real-time algorithm for the (n^2-1)-puzzle, 1995",
    .run = run_reduce,
};
