# shellcheck shell=bash disable=SC2154 # wall is set by measure
# What an experiment costs beside plain solving.

bench_batch() {
    local count solving running
    count=$(by_effort 20000 100000)
    "$NPDB" build --size 4x4 --goal 0-first 7-8 >/dev/null 2>&1
    "$NPDB" generate --size 4x4 --goal 0-first --count "$count" --seed 1 >"$WORK/random.txt"
    printf '%s\n' 'input: random.txt' 'goal: 0-first' 'algorithm: ida' 'heuristic: pdb:7-8' >"$WORK/random.yaml"
    head -n 1000 "$WORK/random.txt" | "$NPDB" solve -c "$WORK/random.yaml" - >/dev/null # warms the tables
    rm -rf "$WORK/experiment"

    measure "$NPDB" solve -c "$WORK/random.yaml" --format jsonl
    solving=$wall
    field length "$WORK/out" >"$WORK/lengths"
    measure "$NPDB" batch run "$WORK/random.yaml" --dir "$WORK/experiment"
    running=$wall
    figure "$count random 15-puzzles through npdb solve" "$solving" s
    figure "The same through npdb batch run" "$(calc "$running / $solving")" "x solve" "at most 1.15"
    measure "$NPDB" batch report "$WORK/experiment"
    figure "Their report" "$(calc "$wall / $solving")" "x solve" "at most 0.1"

    "$NPDB" batch report "$WORK/experiment" --format jsonl >"$WORK/records"
    field length "$WORK/records" | cmp - "$WORK/lengths"
}
