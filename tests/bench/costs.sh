# shellcheck shell=bash disable=SC2154 # measure sets wall and peak_kb
# Other costs than the unit one, on half of Korf's boards.

# costs_agree COLUMN: the latest run's costs are those of that column.
costs_agree() {
    field cost "$WORK/out" | paste - <(cut -f "$1" "$WORK/costs.tsv" | tail -n +2) |
        awk '($1 - $2) ^ 2 > 1e-8 { exit 1 }' || fail "a cost differs from tests/problem/korf-costs.tsv"
}

bench_costs() {
    local cost column=4
    for cost in multi-tile heavy sqrt $(by_effort '' 'near-unit inverse'); do
        awk -F '\t' -v column=$column '!/^#/ && $column != ""' "$SOURCE_DIR/tests/problem/korf-costs.tsv" >"$WORK/costs.tsv"
        cut -f 1-3 "$WORK/costs.tsv" >"$WORK/boards.tsv"
        rm -rf "$WORK/cold"
        measure "$NPDB" build --size 4 --goal 0-first --cost "$cost" --threads 2 --tables "$WORK/cold"
        figure "$cost: building the tables, two threads" "$wall" s
        figure_memory "at most 4000"
        measure "$NPDB" solve --cost "$cost" --threads 1 --tables "$WORK/cold" --format jsonl "$WORK/boards.tsv"
        costs_agree $((column++))
        figure "  $(wc -l <"$WORK/out") boards, one thread" "$wall" s
    done
    [ -n "${FULL:-}" ] || return 0
    measure "$NPDB" solve --cost multi-tile --format jsonl "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0" "0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1"
    figure "Two boards that need the most multi-tile moves: their mean" "$(calc "$(total cost) / 2")" moves 43
}
