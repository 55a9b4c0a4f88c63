#include "config.h"

#include "cli/command.h"

#ifdef HAVE_NCURSES

#include <signal.h>
#include <string.h>

#include "cli/random_boards.h"
#include "cli/screen.h"
#include "cli/signals.h"
#include "output/notation.h"

enum { TICK_MILLISECONDS = 40, STEP_MICROSECONDS = 200000, QUICK_STEP_MICROSECONDS = 30000, LONG_WAY = 100 };

/* SIGHUP or SIGQUIT, which must wait until the terminal is restored. */
static volatile sig_atomic_t fatal_signal;

static void note_fatal_signal(int number) { fatal_signal = number; }

static bool begin_random_game(Game *game, npdb_generator *generator, GError **error) {
    npdb_board *board;
    if (!library_ok(npdb_generator_next(generator, &board), error)) return false;
    game_begin(game, board);
    return true;
}

static void obey_key(Game *game, Key key) {
    if (key.kind == KEY_KIND_MOVE) game_move(game, key.letter);
    if (key.kind == KEY_KIND_LINE) game_slide_line(game, key.letter);
    if (key.kind == KEY_KIND_CLICK) game_slide_tile(game, key.cell);
    if (key.kind != KEY_KIND_OTHER) return;
    switch (key.letter) {
    case 'u': game_undo(game); break;
    case 'r': game_restart(game); break;
    case 'h': game_wish(game, WISH_HINT); break;
    case ' ':
    case '\n': game_wish(game, game->wish == WISH_SOLVE ? WISH_NONE : WISH_SOLVE); break;
    default: game_wish(game, WISH_NONE);
    }
}

static bool run_game(Game *game, npdb_generator *generator, bool arrows_move_tiles, GError **error) {
    g_autoptr(Screen) screen = screen_open(game, arrows_move_tiles, error);
    if (!screen) return false;
    gint64 next_step = 0;
    for (Key key = {0}; key.letter != 'q' && !signals_caught() && !fatal_signal;
         key = screen_key(screen, game, TICK_MILLISECONDS)) {
        if (key.letter == 'n' && !begin_random_game(game, generator, error)) return false;
        obey_key(game, key);
        game_listen(game);
        if (g_get_monotonic_time() >= next_step) {
            game_animate(game);
            const bool far = game_way(game) && strnlen(game_way(game), LONG_WAY) == LONG_WAY;
            next_step = g_get_monotonic_time() + (far ? QUICK_STEP_MICROSECONDS : STEP_MICROSECONDS);
        }
        screen_draw(screen, game);
    }
    return true;
}

/* The first board of the input. */
static bool read_problem(const Invocation *invocation, npdb_board **board, npdb_board **goal, GError **error) {
    g_autoptr(BoardSource) source = invocation_source(invocation, error);
    g_autoptr(BoardEntry) entry = source ? source_next(source) : NULL;
    if (!entry) return false;
    if (entry->fault) return FAILED(error, EXIT_USAGE, "%s", entry->fault);
    if (!npdb_board_solvable(entry->board, entry->goal))
        return FAILED(error, EXIT_NEGATIVE, "the board cannot reach its goal; npdb check tells which goals it can");
    *board = g_steal_pointer(&entry->board);
    *goal = g_steal_pointer(&entry->goal);
    return true;
}

/* The board stays NULL where none is given. */
static bool find_problem(const Invocation *invocation, npdb_board **board, npdb_board **goal, GError **error) {
    if (invocation->arguments->len > 0 || invocation_has_configured_boards(invocation))
        return read_problem(invocation, board, goal, error);
    Options *options = invocation->options;
    const bool size_is_open = !options->given.size && named_goal(options->goal);
    if (size_is_open && !options_set(options, OPTION(size), "4x4", error)) return false;
    *goal = goal_from_options(options, error);
    return *goal != NULL;
}

static bool play_game(const Invocation *invocation, GError **error) {
    Options *options = invocation->options;
    g_autoptr(npdb_board) board = NULL, goal = NULL;
    g_autoptr(npdb_context) context = NULL;
    if (!find_problem(invocation, &board, &goal, error) ||
        !library_ok(npdb_context_new(options->library, &context), error))
        return false;
    g_autoptr(npdb_generator) generator = random_boards_new(context, options, goal, error);
    g_auto(Game) game = {0};
    if (!generator || !game_init(&game, context, options, g_steal_pointer(&goal), error)) return false;
    if (!board && !library_ok(npdb_generator_next(generator, &board), error)) return false;
    game_begin(&game, g_steal_pointer(&board));
    signals_catch();
    signal(SIGHUP, note_fatal_signal);
    signal(SIGQUIT, note_fatal_signal);
    return run_game(&game, generator, options->notation != NOTATION_BLANK, error);
}

static ExitCode play(const Invocation *invocation, GError **error) {
    const bool played = play_game(invocation, error);
    if (fatal_signal) {
        signal(fatal_signal, SIG_DFL);
        raise(fatal_signal);
    }
    return played ? EXIT_OK : EXIT_NEGATIVE;
}

#else

static ExitCode play(const Invocation *invocation, GError **error) {
    (void)invocation;
    failure_set(error, EXIT_USAGE, "this npdb was built without ncurses: install libncurses-dev and build it again");
    return EXIT_USAGE;
}

#endif

const Command PLAY_COMMAND = {
    .name = "play",
    .usage = "[OPTION...] [BOARD | FILE]",
    .summary = "play a board in the terminal, with hints and a solver at hand",
    .examples = "npdb play\n"
                "npdb play --size 3 --distance 12\n"
                "npdb play --goal spiral --notation tile \"2 8 3/1 6 4/7 0 5\"\n",
    .most_arguments = 1,
    .run = play,
};
