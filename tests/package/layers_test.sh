# shellcheck shell=bash
# A folder of src/ includes only folders before it, and the program reaches the library only through npdb.h.
# shellcheck source=../support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

LIBRARY='base puzzle table heuristic search api'
PROGRAM='input output batch mpi cli'

# Prints each #include under the directory that breaks a rule.
violations() {
    (cd "$1" && grep -rE --include='*.[ch]' '^ *# *include *["<]' -- *) | awk -v library="$LIBRARY" -v program="$PROGRAM" '
        BEGIN {
            in_library = split(library, names)
            for (count = split(library " " program, names); count; count--) rank[names[count]] = count
        }
        {
            folder = $0; sub(/\/.*/, "", folder)
            header = $0; sub(/^[^"<]*["<]/, "", header); sub(/[">].*/, "", header)
            used = header; sub(/\/.*/, "", used)
        }
        !(folder in rank) || header ~ /\.\.\// { print; next }
        rank[folder] <= in_library && header ~ /^(glib|gio|yaml|jansson|n?curses|mpi)/ { print; next }
        !(used in rank) { next }
        rank[used] > rank[folder] || (rank[folder] > in_library && rank[used] <= in_library)'
}

test_the_source_keeps_the_order() { expect_equal "$(violations "$SOURCE_DIR/src")" ""; }

test_each_kind_of_violation_is_noticed() {
    mkdir base search cli elsewhere
    printf '#include %s\n' '"search/search.h"' '<glib.h>' '"../cli/main.h"' '"base/bits.h"' '<zlib.h>' >base/a.c
    printf '#include %s\n' '"base/bits.h"' '"npdb.h"' '"input/boards.h"' '<glib.h>' >cli/a.c
    printf '#include %s\n' '"table/store.h"' >search/a.h
    printf '#include %s\n' '<stdio.h>' >elsewhere/a.c
    expect_equal "$(violations .)" 'base/a.c:#include "search/search.h"
base/a.c:#include <glib.h>
base/a.c:#include "../cli/main.h"
cli/a.c:#include "base/bits.h"
elsewhere/a.c:#include <stdio.h>'
}

run_tests
