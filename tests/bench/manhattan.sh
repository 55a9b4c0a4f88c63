# shellcheck shell=bash disable=SC2154 # measure sets wall and peak_kb
# IDA* and A* with Manhattan distance on one thread, on Korf's boards.

bench_manhattan() {
    local solve=(solve --goal 0-first --heuristic manhattan --threads 1 --format jsonl "$WORK/korf.tsv") ids
    read -ra ids < <(by_effort "2 4 5 6 8 9" "1 2 3 4 5 6 7 8 9 10")
    boards korf100.tsv "${ids[@]}" >"$WORK/korf.tsv"
    compare "IDA* in Korf's order, his boards ${ids[*]}" "" "${solve[@]}" --algorithm ida --pruning parent --order ULRD
    figure "  a generated node" "$(calc "$wall * 1e9 / $(total generated)")" ns

    read -ra ids < <(by_effort "2 6" "2 4 6 8")
    boards korf100.tsv "${ids[@]}" >"$WORK/korf.tsv"
    compare "A*, his boards ${ids[*]}" "" "${solve[@]}" --algorithm astar
    figure "  peak memory a stored node" "$(calc "$peak_kb * 1024 / $(jq -s 'map(.peak_stored) | max' "$WORK/out")")" \
        bytes "at most 24"
}
