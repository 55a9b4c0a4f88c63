# shellcheck shell=bash
# npdb play in a real terminal, on a tmux server of the test's own.
# shellcheck source=../support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

BOARD="0 1 2/4 5 3/7 8 6" # solved by RRDD

has_ncurses() { grep -q '^#define HAVE_NCURSES' "$BUILD_DIR/config.h"; }
terminal() { tmux -f /dev/null -S "$SCRATCH/tmux-$TEST_PID" "$@"; }
press() { terminal send-keys "$@"; }

# see TEXT: waits until the screen shows it.
see() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        terminal capture-pane -p -J >screen
        ! grep -qF -- "$1" screen || return 0
        sleep 0.05
    done
    fail "the screen lacks '$1':"$'\n'"$(cat screen)"
}

# start ARGUMENT...: afterwards the screen tells how it ended, and whether the terminal's modes are as they were.
start() {
    has_ncurses || skip "npdb was built without ncurses"
    command -v tmux >/dev/null || skip "tmux is not installed"
    cat >game.sh <<'END'
trap : INT QUIT
ulimit -c 0
echo "the shell's screen"
before=$(stty -g)
bash -c 'echo $$ >pid; exec npdb play "$@"' - "$@"
status=$?
[ "$(stty -g)" = "$before" ] && echo "status $status, restored"
read -r
END
    TEST_PID=$BASHPID
    trap 'terminal kill-server' EXIT
    terminal new-session -d -x 80 -y 24 bash game.sh "$@"
}

see_end() {
    see "status $1, restored"
    expect_text screen "the shell's screen"
    expect_equal "$(terminal display-message -p '#{alternate_on} #{cursor_flag}')" "0 1"
}

test_a_game_from_start_to_end() {
    start --heuristic manhattan "$BOARD"
    see "Moves: 0   Optimum: 4"
    press Up Down Right
    see "Moves: 2 "
    expect_text screen "| 5 |   | 3 |"
    press h
    see "Hint: press Left to slide 5; 6 moves to go."
    press u u u Right
    see "Moves: 1 "
    expect_text screen "| 1 |   | 2 |"
    press Enter
    see "Solved in 4 moves, which is optimal."
    press r
    see "|   | 1 | 2 |"
    press q
    see_end 0
}

test_arrows_may_move_tiles_on_any_shape_and_goal() {
    start --heuristic manhattan --notation tile --goal spiral "1 2 3 4/7 0 6 5"
    see "Goal: spiral"
    press Right
    see "Solved in 1 move"
}

test_it_answers_while_the_solver_is_busy() {
    start --algorithm ida --heuristic none --pruning parent --size 4 --seed 1
    see "Optimum: ? (searching"
    press Up Down Up Down
    press u u u u n h
    see "to go."
    expect_text screen "at most"
    press Enter
    see "Moves: 3 "
    press q
    see_end 0
}

test_it_follows_the_size_of_the_terminal() {
    start --algorithm reduce --size 8
    see "+----+"
    terminal resize-window -x 20 -y 8
    see "Too small"
    terminal resize-window -x 60 -y 18
    see "Moves: 0"
}

end_by_signal() {
    start --algorithm ida --heuristic none --pruning parent --size 4
    see "Moves: 0"
    kill -s "$1" "$(cat pid)"
    see_end $((128 + $(kill -l "$1")))
}

test_an_interrupt_restores_the_terminal() { end_by_signal INT; }
test_a_termination_restores_the_terminal() { end_by_signal TERM; }
test_a_quit_restores_the_terminal() { end_by_signal QUIT; }

test_a_board_that_does_not_fit_is_refused() {
    start --algorithm reduce --size 30
    see_end 2
    expect_text screen "the board needs a terminal of"
}

test_it_says_why_it_cannot_start() {
    expect_exit 2 npdb play --heuristic manhattan "$BOARD"
    expect_text err "$(has_ncurses && echo 'needs a terminal' || echo 'built without ncurses')"
    ! has_ncurses || expect_exit 1 npdb play "2 1/3 0"
}

run_tests
