# shellcheck shell=bash
# shellcheck disable=SC2154 # measure sets wall and peak_kb
# The lengths that beam and reduce find, and how reduce scales.

# large_generate SIDE COUNT
large_generate() { "$NPDB" generate --size "$1" --count "$2" --seed 1 >"$WORK/large-boards"; }

large_solve() { measure "$NPDB" solve --format jsonl "$@" "$WORK/large-boards"; }

# large_beam WHAT: the total length for the latest boards, with its ratio to the baseline's.
large_beam() {
    local beam=(solve --format jsonl --algorithm beam --time-limit 5s --threads 2 "$WORK/large-boards") before
    [ -z "$BASELINE" ] || { measure_baseline "${beam[@]}" && before=$(total length); }
    measure "$NPDB" "${beam[@]}"
    figure "beam, 5 s on two threads, $1: total length" "$(total length)" moves
    figure "  set-up" "$(total setup_seconds)" s
    [ -z "$BASELINE" ] || figure "  length against the baseline" "$(calc "$(total length) / $before")" x
}

bench_beam() {
    local side count
    count=$(by_effort 3 20)
    grep -v '^#' "$SOURCE_DIR/configs/korf-felner50.tsv" | sed -n "1p; $((52 - count)),\$p" >"$WORK/large-boards"
    large_beam "the last $count of Korf and Felner's 50"
    figure "  length over the optimum" \
        "$(calc "$(total length) / $(awk -F '\t' '{ sum += $4 } END { print sum }' "$WORK/large-boards")")" x "at most 1.004"
    for side in 6 7; do
        large_generate "$side" "$count"
        large_beam "$count random ${side}x$side boards"
        figure "  length over the lower bound" "$(calc "$(total length) / $(total lower_bound)")" x
    done
}

bench_reduce() {
    local side count seconds memory
    count=$(by_effort 5 20)
    for side in 20 50 100; do
        large_generate "$side" "$count"
        large_solve --algorithm reduce
        figure "reduce, random ${side}x$side boards: mean length" \
            "$(calc "$(total length) / $count / $side ^ 3")" "n^3" "at most 2.7"
    done
    large_generate 100 1
    large_solve --algorithm reduce
    seconds=$wall memory=$peak_kb
    large_generate 200 1
    compare "reduce, 200x200" "" solve --format jsonl --algorithm reduce "$WORK/large-boards"
    figure "  time against 100x100" "$(calc "$wall / $seconds")" x "at most 10"
    figure "  peak memory against 100x100" "$(calc "$peak_kb / $memory")" x "at most 10"
}
