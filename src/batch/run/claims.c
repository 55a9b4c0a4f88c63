#include "batch/run/claims.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "batch/store/files.h"

#define CLAIMS_FOLDER "claims"

enum { LOTS_FOR_A_TASK = 32, MOST_LOTS = 2048 };

Claims *claims_of_this_task(const Experiment *experiment) {
    const char *array = g_getenv("SLURM_ARRAY_JOB_ID"), *task = g_getenv("SLURM_ARRAY_TASK_ID");
    const char *count = g_getenv("SLURM_ARRAY_TASK_COUNT");
    guint64 tasks;
    if (!array || !task || !count || !g_ascii_string_to_unsigned(count, 10, 2, G_MAXUINT32, &tasks, NULL)) return NULL;
    Claims *claims = g_new(Claims, 1);
    *claims = (Claims){.folder = experiment_path(experiment, CLAIMS_FOLDER),
                       .array = array,
                       .task = task,
                       .lots = (uint32_t)MIN(tasks * LOTS_FOR_A_TASK, MOST_LOTS)};
    return claims;
}

void claims_free(Claims *claims) {
    g_free(claims->folder);
    g_free(claims->latest);
    g_free(claims);
}

static gint compare_lots(gconstpointer first, gconstpointer second, gpointer lots) {
    const Run *a = first, *b = second;
    if (a->variant != b->variant) return (int)a->variant - (int)b->variant;
    return (int)(a->board % *(uint32_t *)lots) - (int)(b->board % *(uint32_t *)lots);
}

void claims_sort(const Claims *claims, GArray *runs) {
    uint32_t lots = claims->lots;
    g_array_sort_with_data(runs, compare_lots, &lots);
}

/* Where no claim can be made, doing a run twice is better than not doing it. */
static bool claim(const Claims *claims, const char *link) {
    files_make_directory(claims->folder, NULL);
    if (symlink(claims->task, link) == 0) return true;
    g_autofree char *owner = g_file_read_link(link, NULL);
    return !owner || strcmp(owner, claims->task) == 0;
}

bool claims_take(Claims *claims, Run run) {
    char *link = g_strdup_printf("%s/%s-%" PRIu32 "-%" PRIu32, claims->folder, claims->array, run.variant + 1,
                                 run.board % claims->lots);
    if (g_strcmp0(link, claims->latest) != 0) claims->latest_is_ours = claim(claims, link);
    g_free(claims->latest);
    claims->latest = link;
    return claims->latest_is_ours;
}

void claims_clear(const Experiment *experiment) {
    g_autofree char *folder = experiment_path(experiment, CLAIMS_FOLDER);
    files_remove(folder, "^[0-9]+-[0-9]+-[0-9]+$");
    rmdir(folder);
}
