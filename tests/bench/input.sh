# shellcheck shell=bash disable=SC2154 # measure sets wall and peak_kb
# Reading boards: time in proportion to their number, and memory that does not grow.

bench_input() {
    local format count few check=(check --heuristic none --format csv -o /dev/null "$WORK/boards")
    count=$(by_effort 200000 1000000)
    for format in text csv jsonl; do
        "$NPDB" generate --size 4 --count 1000 --seed 1 --format "$format" -o "$WORK/boards"
        measure "$NPDB" "${check[@]}"
        few=$peak_kb
        "$NPDB" generate --size 4 --count "$count" --seed 1 --format "$format" -o "$WORK/boards"
        compare "Check $count 4x4 boards in $format" "" "${check[@]}"
        figure "  a board" "$(calc "$wall * 1e6 / $count")" us
        figure_memory
        figure "  against that for 1000 boards" "$(calc "$peak_kb / $few")" x
    done
}
