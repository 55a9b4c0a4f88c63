#!/usr/bin/env bash
# `make bench`: runs the bench_GROUP functions of the files beside this one, and prints their figures.
#   run.sh SOURCE_DIR BUILD_DIR [GROUP...]
# doc/benchmarks.md describes the variables FULL, BASELINE and BENCH_TABLES.
set -euo pipefail
export LC_ALL=C
SOURCE_DIR=$1 BUILD_DIR=$2
shift 2

fail() {
    echo "make bench: $*" >&2
    exit 1
}

{ env time -f %M true 2>/dev/null && command -v jq >/dev/null; } || fail "GNU time and jq are needed: Debian's packages time and jq"
BASELINE=${BASELINE:-}
[ -z "$BASELINE" ] || { [ -f "$BASELINE" ] && [ -x "$BASELINE" ]; } ||
    fail "BASELINE must be another npdb program, and $(realpath -m "$BASELINE") is none"

NPDB=$BUILD_DIR/npdb
WORK=$(mktemp -d "$BUILD_DIR/bench.XXXXXX")
trap 'rm -rf "$WORK"' EXIT
TABLES=${BENCH_TABLES:-$WORK/tables}
export NPDB_TABLES=$TABLES/own

for file in "$SOURCE_DIR"/tests/bench/*.sh; do
    # shellcheck source=/dev/null
    [ "${file##*/}" = run.sh ] || . "$file"
done

mapfile -t groups < <(compgen -A function bench_ | sed 's/^bench_//')
[ $# -gt 0 ] || set -- "${groups[@]}"
for group; do
    declare -F "bench_$group" >/dev/null || fail "there is no group '$group', but these: ${groups[*]}"
done

echo "$("$NPDB" --version), $(by_effort quick full) run, on$(grep -m 1 '^model name' /proc/cpuinfo | cut -d : -f 2)," \
    "$(nproc) CPUs, $(awk '/^MemTotal/ { printf "%.0f", $2 / 2^20 }' /proc/meminfo) GiB"
[ -z "$BASELINE" ] || echo "The baseline is $("$BASELINE" --version)"
for group; do
    printf '\n%s\n' "$group"
    "bench_$group"
done
