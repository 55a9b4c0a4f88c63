#!/bin/bash
# A list on several threads, which .ci/run also puts under ThreadSanitizer.
# shellcheck source=tests/cli/records.bash
. "$SOURCE_DIR/tests/cli/records.bash"

test_a_list_keeps_its_order_and_its_lengths_on_any_number_of_threads() {
    local size options
    for size in 3x3 4x3 4x4; do npdb generate --size $size --distance 10-22 --count 60 --seed 1 --format jsonl; done >boards
    for options in '' '--algorithm astar' '--heuristic manhattan --memory-limit 40M'; do
        # shellcheck disable=SC2086 # several words
        expect_exit 0 npdb solve --threads 4 --format jsonl $options boards
        expect_equal "$(field board) $(field length)" "$(field board boards) $(field length boards)"
    done
}

run_tests
