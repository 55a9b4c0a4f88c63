#include "input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "input/chars.h"
#include "input/members.h"
#include "input/reader.h"
#include "options/failure.h"

typedef enum { ORIGIN_STANDARD_INPUT, ORIGIN_FILE, ORIGIN_ARGUMENT, ORIGIN_INLINE } OriginKind;

typedef struct {
    OriginKind kind;
    char *text; /* a path, or boards */
    char *place;
    Members members; /* of an inline board that has more than its text */
} Origin;

/* An origin that is being read. */
typedef struct {
    Origin *origin;
    int descriptor; /* to close, or -1 */
    Reader *reader;
    bool done;
} Input;

struct BoardSource {
    Hints hints;
    Goal goal;
    GQueue origins;
    Input input;
    uint64_t position;
};

/* ---- One input ---- */

static Origin *origin_new(OriginKind kind, const char *text, const char *place) {
    Origin *origin = g_new(Origin, 1);
    *origin = (Origin){kind, g_strdup(text), .place = place ? g_utf8_make_valid(place, -1) : NULL};
    return origin;
}

static Origin *origin_of_argument(const char *argument) {
    const bool exists = access(argument, F_OK) == 0 || errno == EACCES;
    return origin_new(exists ? ORIGIN_FILE : ORIGIN_ARGUMENT, argument, exists ? argument : NULL);
}

static void origin_free(void *data) {
    Origin *origin = data;
    members_clear(&origin->members);
    g_free(origin->text);
    g_free(origin->place);
    g_free(origin);
}

static void input_clear(Input *input) {
    if (input->reader) reader_free(input->reader);
    if (input->origin && input->descriptor >= 0) close(input->descriptor);
    if (input->origin) origin_free(input->origin);
    *input = (Input){0};
}

static Bytes *open_bytes(Input *input) {
    const Origin *origin = input->origin;
    if (origin->kind == ORIGIN_STANDARD_INPUT) return bytes_of_descriptor(STDIN_FILENO);
    if (origin->kind != ORIGIN_FILE) return bytes_of_memory(origin->text, strlen(origin->text));
    input->descriptor = open(origin->text, O_RDONLY | O_CLOEXEC);
    return input->descriptor < 0 ? NULL : bytes_of_descriptor(input->descriptor);
}

static bool input_next(Input *input, Hints hints, Finding *finding) {
    if (input->done) return false;
    if (input->reader) return reader_next(input->reader, finding);
    const bool has_members = input->origin->members.texts[MEMBER_BOARD] != NULL;
    Bytes *bytes = has_members ? NULL : open_bytes(input);
    if (has_members)
        members_read(&input->origin->members, hints, finding);
    else if (!bytes)
        finding_fail(finding, 0, "cannot open it: %s", g_strerror(errno));
    else
        input->reader = reader_new(bytes, hints);
    input->done = !input->reader;
    return input->done || reader_next(input->reader, finding);
}

/* "FILE, line N: cause". Text on the command line that holds no tiles was most likely meant as a file. */
static char *describe_fault(const Origin *origin, const Finding *finding) {
    const bool numbered = finding->line > 0 && (origin->kind <= ORIGIN_FILE || strchr(origin->text, '\n'));
    g_autofree char *line = !numbered ? g_strdup("")
                                      : g_strdup_printf(", line %" G_GUINT64_FORMAT "%s", finding->line,
                                                        origin->kind == ORIGIN_INLINE ? " of the board" : "");
    if (origin->place) return g_strdup_printf("%s%s: %s", origin->place, line, finding->cause);
    if (finding->line == 0 || (strchr(origin->text, '.') && !strpbrk(origin->text, " ,\n"))) {
        g_autofree char *name = text_to_utf8(origin->text, strlen(origin->text));
        return g_strdup_printf("'%s' is no board, and there is no such file", name);
    }
    g_autofree char *excerpt = text_excerpt(origin->text, strlen(origin->text));
    return g_strdup_printf("'%s'%s: %s", excerpt, line, finding->cause);
}

/* ---- Options ---- */

static Hints hints_of(const Options *options) {
    return (Hints){.size = {options->size.width, options->size.height}, .form = options->input_format};
}

static void check_size(Size size, const char *what, Finding *finding) {
    if (finding->cause || !size.width || size_equal(size_of(finding->board), size)) return;
    finding_fail(finding, finding->line, "the %s is %ux%u, but --size is %ux%u", what, npdb_board_width(finding->board),
                 npdb_board_height(finding->board), size.width, size.height);
}

static bool read_goal(const char *text, Size size, Goal *goal, GError **error) {
    goal->name = named_goal(text);
    if (goal->name) return true;
    Input input = {.origin = origin_of_argument(text), .descriptor = -1};
    g_auto(Finding) first = NO_FINDING, second = NO_FINDING;
    const Hints hints = {.size = size};
    input_next(&input, hints, &first);
    check_size(size, "goal", &first);
    if (!first.cause && input_next(&input, hints, &second))
        finding_fail(&first, second.line, "%s", second.cause ? second.cause : "there is more than one board");
    g_autofree char *fault = first.cause ? describe_fault(input.origin, &first) : NULL;
    const bool unknown = first.line == 0 && input.origin->kind == ORIGIN_ARGUMENT;
    input_clear(&input);
    if (fault)
        return FAILED(error, EXIT_USAGE, "--goal: %s%s", fault,
                      unknown ? "; the names are 0-last, 0-first and spiral" : "");
    goal->board = g_steal_pointer(&first.board);
    return true;
}

npdb_board *goal_from_options(const Options *options, GError **error) {
    const Size size = hints_of(options).size;
    g_auto(Goal) goal = {0};
    if (!read_goal(options->goal, size, &goal, error)) return NULL;
    if (goal.board) return g_steal_pointer(&goal.board);
    if (!size.width) failure_set(error, EXIT_USAGE, "give --size, such as --size 4x4");
    return size.width ? goal_in_size(&goal, size) : NULL;
}

/* ---- The stream ---- */

BoardSource *source_new(const Options *options, GError **error) {
    const Hints hints = hints_of(options);
    Goal goal = {0};
    if (!read_goal(options->goal, hints.size, &goal, error)) return NULL;
    BoardSource *source = g_new(BoardSource, 1);
    *source = (BoardSource){.hints = hints, .goal = goal};
    return source;
}

void source_free(BoardSource *source) {
    if (!source) return;
    input_clear(&source->input);
    g_queue_clear_full(&source->origins, origin_free);
    goal_clear(&source->goal);
    g_free(source);
}

void source_add_argument(BoardSource *source, const char *argument) {
    const bool dash = strcmp(argument, "-") == 0;
    g_queue_push_tail(&source->origins,
                      dash ? origin_new(ORIGIN_STANDARD_INPUT, "", "standard input") : origin_of_argument(argument));
}

void source_add_file(BoardSource *source, const char *path) {
    g_queue_push_tail(&source->origins, origin_new(ORIGIN_FILE, path, path));
}

void source_add_inline(BoardSource *source, const InlineBoard *board) {
    Origin *origin = origin_new(ORIGIN_INLINE, board->text, board->place);
    if (board->id || board->goal || board->length)
        origin->members = (Members){{[MEMBER_ID] = g_strdup(board->id),
                                     [MEMBER_BOARD] = g_strdup(board->text),
                                     [MEMBER_GOAL] = g_strdup(board->goal),
                                     [MEMBER_LENGTH] = g_strdup(board->length)}};
    g_queue_push_tail(&source->origins, origin);
}

void source_add_configuration(BoardSource *source, const Configuration *configuration) {
    for (guint i = 0; i < configuration->inputs->len; i++) {
        const char *path = configuration->inputs->pdata[i];
        (strcmp(path, "-") == 0 ? source_add_argument : source_add_file)(source, path);
    }
    for (guint i = 0; i < configuration->boards->len; i++) source_add_inline(source, configuration->boards->pdata[i]);
}

static BoardEntry *entry_of(BoardSource *source, Finding *finding) {
    BoardEntry *entry = g_new(BoardEntry, 1);
    *entry = (BoardEntry){.id = g_steal_pointer(&finding->id), .expected_length = NO_LENGTH};
    source->position++;
    if (!entry->id) entry->id = g_strdup_printf("%" G_GUINT64_FORMAT, source->position);
    entry->own_goal = finding->goal != NULL;
    check_size(source->hints.size, "board", finding);
    finding_aim(finding, &source->goal);
    if (finding->cause) {
        entry->fault = describe_fault(source->input.origin, finding);
    } else {
        entry->board = g_steal_pointer(&finding->board);
        entry->goal = g_steal_pointer(&finding->goal);
        entry->expected_length = finding->length;
    }
    return entry;
}

BoardEntry *source_next(BoardSource *source) {
    g_auto(Finding) finding = NO_FINDING;
    while (!source->input.origin || !input_next(&source->input, source->hints, &finding)) {
        input_clear(&source->input);
        if (g_queue_is_empty(&source->origins)) return NULL;
        source->input = (Input){.origin = g_queue_pop_head(&source->origins), .descriptor = -1};
    }
    return entry_of(source, &finding);
}

void entry_free(BoardEntry *entry) {
    if (!entry) return;
    g_free(entry->id);
    npdb_board_free(entry->board);
    npdb_board_free(entry->goal);
    g_free(entry->fault);
    g_free(entry);
}
