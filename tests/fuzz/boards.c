/* Any bytes as a file of boards, with and without options. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "input/reader.h"
#include "options/handles.h"

const char FUZZ_NAME[] = "boards";

/* An input must not give more findings than it has bytes, but gzip may inflate a thousandfold. */
enum { MOST_INFLATION = 1100 };

static void check_finding(const Finding *finding) {
    REQUIRE(!finding->id || g_utf8_validate(finding->id, -1, NULL));
    if (finding->cause) {
        REQUIRE(g_utf8_validate(finding->cause, -1, NULL) && !strchr(finding->cause, '\n'));
        return;
    }
    REQUIRE(finding->board && finding->line > 0 && finding->length >= NO_LENGTH);
    REQUIRE(!finding->goal || size_equal(size_of(finding->goal), size_of(finding->board)));
}

static void read_all(const uint8_t *data, size_t size, Hints hints) {
    g_autoptr(Reader) reader = reader_new(bytes_of_memory(data, size), hints);
    size_t count = 0;
    for (Finding finding = NO_FINDING; reader_next(reader, &finding); finding_clear(&finding)) {
        check_finding(&finding);
        REQUIRE(++count <= (size + 1) * MOST_INFLATION);
    }
    REQUIRE(count > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Size sizes[] = {{0, 0}, {2, 2}, {3, 3}, {4, 3}, {2, 5}};
    read_all(data, size, (Hints){0});
    read_all(data, size, (Hints){.size = sizes[size % G_N_ELEMENTS(sizes)], .form = size % (FORM_POSITIONS + 1)});
    return 0;
}
