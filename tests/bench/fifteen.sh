# shellcheck shell=bash disable=SC2154 # measure sets wall and peak_kb
# Building the 15-puzzle's tables, and solving with them.

fifteen_builds() {
    local build=(build --size 4x4 --goal 0-first 7-8) one
    COLD=1 compare "Build 7-8, one thread" "" "${build[@]}" --threads 1
    one=$wall
    figure_memory "at most 600"
    figure "  on disk" "$(calc "$(du -sb "$WORK/cold" | cut -f 1) / 1e6")" MB "at most 200"
    COLD=1 compare "Build 7-8, two threads" "" "${build[@]}" --threads 2
    figure "  against one thread" "$(calc "$one / $wall")" "x faster" "at least 1.6"
}

bench_fifteen() {
    local solve=(solve --goal 0-first --heuristic pdb:7-8 --threads 1 --format jsonl)
    fifteen_builds
    prepare "${solve[@]}" "$SOURCE_DIR/configs/korf-felner1000.tsv"
    RUNS=5 compare "Korf and Felner's 1000 with 7-8, one thread" "" "${solve[@]}" "$SOURCE_DIR/configs/korf-felner1000.tsv"
    boards korf-felner1000.tsv 1 >"$WORK/first.tsv"
    RUNS=5 compare "The first of them" "" "${solve[@]}" "$WORK/first.tsv"
    RUNS=5 compare "Korf's 100 with 7-8, one thread" "" "${solve[@]}" "$SOURCE_DIR/configs/korf100.tsv"
    "$NPDB" generate --size 4 --goal 0-first --count 20000 --seed 1 >"$WORK/bulk.txt"
    prepare build --size 4x4 --goal 0-first
    compare "20,000 random 15-puzzles, one thread" "at most 0.5" solve --goal 0-first --threads 1 --format jsonl "$WORK/bulk.txt"
}

# The means that Korf and Felner publish for their 1000 boards.
bench_published() {
    measure "$NPDB" solve --goal 0-first --algorithm ida --heuristic classic:7-8 --pruning parent --order ULRD \
        --format jsonl "$SOURCE_DIR/configs/korf-felner1000.tsv"
    figure "Korf and Felner's 1000 with classic:7-8: mean start value" "$(calc "$(total initial_h) / 1000")" moves 45.632
    figure "  mean generated" "$(calc "$(total generated) / 1000")" nodes 36710
}
