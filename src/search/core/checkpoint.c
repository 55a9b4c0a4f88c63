#include "search/core/checkpoint.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/clock.h"
#include "base/safe_file.h"

static const char MAGIC[8] = {'N', 'P', 'D', 'B', 'C', 'H', 'K', '\n'};

enum { CHECKPOINT_VERSION = 1, SEAL_BYTES = 4, MOST_BYTES = INT32_MAX };

static const double SAVE_SECONDS = 30, SAVE_FINISHED_SECONDS = 1;

npdb_code checkpoint_damaged(const Checkpoint *checkpoint) {
    return FAIL(NPDB_ERROR_FILE, "the checkpoint %s is damaged; delete it to start again", checkpoint->path);
}

static uint32_t seal_of(const char *bytes, size_t size) { return (uint32_t)crc32_z(0, (const Bytef *)bytes, size); }

static npdb_code load(Checkpoint *checkpoint) {
    const npdb_code code = file_read_whole(checkpoint->path, MOST_BYTES, &checkpoint->loaded);
    if (code != NPDB_OK) return code == NPDB_ERROR_INPUT ? checkpoint_damaged(checkpoint) : code;
    const Buffer *bytes = &checkpoint->loaded;
    Cursor in = {.at = bytes->data, .left = bytes->size};
    const char *magic = cursor_take(&in, sizeof MAGIC);
    if (magic && memcmp(magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(NPDB_ERROR_FILE, "%s is damaged or is not a checkpoint; name another file, or delete it",
                    checkpoint->path);
    const uint32_t version = cursor_u32(&in);
    if (version > CHECKPOINT_VERSION)
        return FAIL(NPDB_ERROR_FILE,
                    "the checkpoint %s has format version %u, and this npdb reads up to %d; use a newer npdb",
                    checkpoint->path, version, CHECKPOINT_VERSION);
    if (version == 0 || in.left < SEAL_BYTES) return checkpoint_damaged(checkpoint);
    in.left -= SEAL_BYTES;
    if (cursor_u32(&(Cursor){.at = in.at + in.left, .left = SEAL_BYTES}) !=
        seal_of(bytes->data, bytes->size - SEAL_BYTES))
        return checkpoint_damaged(checkpoint);
    checkpoint->later = in;
    return NPDB_OK;
}

/* Tries the directory at once, and not after the first half minute of work. */
static npdb_code open_file(Checkpoint *checkpoint, Monitor *monitor) {
    buffer_clear(&checkpoint->loaded);
    checkpoint->exists = access(checkpoint->path, F_OK) == 0;
    if (checkpoint->exists) TRY(load(checkpoint));
    SafeFile draft;
    TRY(safe_file_begin(&draft, checkpoint->path, monitor));
    safe_file_end(&draft);
    checkpoint->opened = true;
    checkpoint->saved_at = clock_now();
    return NPDB_OK;
}

static npdb_code describe(Checkpoint *checkpoint, const Search *search) {
    const Settings *settings = search->settings;
    const bool backward = settings->direction == DIRECTION_BACKWARD;
    Buffer *problem = &checkpoint->problem, *method = &checkpoint->method;
    buffer_clear(problem);
    board_print(backward ? search->goal : search->board, problem);
    buffer_print(problem, " to ");
    board_print(backward ? search->board : search->goal, problem);
    buffer_clear(method);
    if (settings->heuristic) buffer_print(method, " --heuristic %s", settings->heuristic);
    if (settings->weight > 1) buffer_print(method, " --weight %s", real_as_text(settings->weight).text);
    if (!settings->mirror) buffer_print(method, " --mirror off");
    if (settings->pruning != PRUNING_AUTO) buffer_print(method, " --pruning automaton:%u", settings->pruning);
    if (settings->direction != DIRECTION_AUTO)
        buffer_print(method, " --direction %s", backward ? "backward" : "forward");
    if (settings->strict_order) buffer_print(method, " --order %s", order_as_text(settings->order).text);
    if (settings->full_iteration) buffer_print(method, " --full-iteration");
    if (settings->all) buffer_print(method, " --all");
    TRY(buffer_check(problem));
    return buffer_check(method);
}

static npdb_code restore(Checkpoint *checkpoint, Search *search, Cursor entry) {
    const char *problem = cursor_block(&entry).at, *method = cursor_block(&entry).at;
    Cursor result = cursor_block(&entry);
    checkpoint->state = cursor_block(&entry);
    if (entry.failed || entry.left) return checkpoint_damaged(checkpoint);
    if (strcmp(problem, buffer_text(&checkpoint->problem)) != 0)
        return FAIL(NPDB_ERROR_FILE, "the checkpoint %s is for another problem: its search %u is %.400s",
                    checkpoint->path, checkpoint->searches + 1, problem);
    if (strcmp(method, buffer_text(&checkpoint->method)) != 0)
        return FAIL(NPDB_ERROR_FILE, "the checkpoint %s is for another method: it was made with%.400s",
                    checkpoint->path, *method ? method : " the default options");
    if (!result.left) return checkpoint->state.left ? checkpoint_damaged(checkpoint) : NPDB_OK;
    result_read(search->result, &result);
    if (result.failed || result.left || (search->result->status == NPDB_SOLVED) == (checkpoint->state.left > 0))
        return checkpoint_damaged(checkpoint);
    search->generated_before = search->result->counters.generated;
    return result_check(search->result);
}

static void write_entry(Checkpoint *checkpoint, const npdb_result *result, const Buffer *state) {
    Buffer *entry = &checkpoint->entry, written = {0};
    if (result) result_write(result, &written);
    buffer_clear(entry);
    buffer_add_buffer(entry, &checkpoint->problem);
    buffer_add_buffer(entry, &checkpoint->method);
    buffer_add_buffer(entry, &written);
    buffer_add_buffer(entry, state);
    buffer_free(&written);
}

/* An entry that is refused stays the next one, so that nothing is ever written over it. */
npdb_code checkpoint_begin(Checkpoint *checkpoint, Search *search) {
    if (!checkpoint->path) return NPDB_OK;
    if (!checkpoint->opened) TRY(open_file(checkpoint, search->resources->monitor));
    TRY(describe(checkpoint, search));
    checkpoint->state = (Cursor){0};
    write_entry(checkpoint, NULL, &(Buffer){0});
    if (!checkpoint->later.left) return buffer_check(&checkpoint->entry);
    Cursor later = checkpoint->later;
    const Cursor entry = cursor_block(&later);
    TRY(restore(checkpoint, search, entry));
    buffer_clear(&checkpoint->entry);
    buffer_add(&checkpoint->entry, entry.at, entry.left);
    TRY(buffer_check(&checkpoint->entry));
    checkpoint->later = later;
    return NPDB_OK;
}

bool checkpoint_is_due(const Checkpoint *checkpoint, const Monitor *monitor) {
    return checkpoint->path && (monitor->save_wanted || clock_now() - checkpoint->saved_at > SAVE_SECONDS);
}

static npdb_code write_file(Checkpoint *checkpoint) {
    Buffer file = {.failed = checkpoint->done.failed};
    buffer_add(&file, MAGIC, sizeof MAGIC);
    buffer_add_u32(&file, CHECKPOINT_VERSION);
    buffer_add(&file, checkpoint->done.data, checkpoint->done.size);
    if (checkpoint->entry.size || checkpoint->entry.failed) buffer_add_buffer(&file, &checkpoint->entry);
    buffer_add(&file, checkpoint->later.at, checkpoint->later.left);
    buffer_add_u32(&file, seal_of(file.data, file.size));
    npdb_code code = buffer_check(&file);
    if (code == NPDB_OK) code = safe_file_replace(checkpoint->path, file.data, file.size, NULL);
    buffer_free(&file);
    checkpoint->saved_at = clock_now();
    checkpoint->exists |= code == NPDB_OK;
    checkpoint->unsaved &= code != NPDB_OK;
    return code;
}

npdb_code checkpoint_save(Checkpoint *checkpoint, const Search *search, const Buffer *state) {
    search->resources->monitor->save_wanted = false;
    npdb_result sofar = *search->result;
    sofar.status = NPDB_INTERRUPTED;
    sofar.seconds += search_seconds(search);
    write_entry(checkpoint, &sofar, state);
    return write_file(checkpoint);
}

npdb_code checkpoint_end(Checkpoint *checkpoint, const Search *search) {
    if (!checkpoint->path) return NPDB_OK;
    Monitor *monitor = search->resources->monitor;
    if (search->result->status == NPDB_SOLVED) {
        write_entry(checkpoint, search->result, &(Buffer){0});
        checkpoint->unsaved = true;
    }
    buffer_add_buffer(&checkpoint->done, &checkpoint->entry);
    buffer_clear(&checkpoint->entry);
    checkpoint->state = (Cursor){0};
    checkpoint->searches++;
    const bool overdue = checkpoint->exists && clock_now() - checkpoint->saved_at > SAVE_FINISHED_SECONDS;
    const bool stopped = monitor->cancelled || search->result->status != NPDB_SOLVED;
    if (!checkpoint->unsaved || !(overdue || stopped || checkpoint_is_due(checkpoint, monitor))) return NPDB_OK;
    monitor->save_wanted = false;
    return write_file(checkpoint);
}

void checkpoint_close(Checkpoint *checkpoint) {
    if (checkpoint->exists && checkpoint->unsaved) write_file(checkpoint);
    buffer_free(&checkpoint->loaded);
    buffer_free(&checkpoint->done);
    buffer_free(&checkpoint->problem);
    buffer_free(&checkpoint->method);
    buffer_free(&checkpoint->entry);
}
