#include "batch/run/supervisor.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/store/files.h"
#include "output/console.h"

enum { TICK_NANOSECONDS = 250000000 };

typedef struct {
    const RunSet *set;
    Queue *queue;
    size_t queue_bytes;
    pid_t *workers; /* 0 in an empty slot */
    uint32_t alive;
    sigset_t awaited, usual_mask;
    Journal *crashes; /* made when first needed */
    size_t synced;
    gint64 next_sync;
    bool stopping;
    GError *error;
} Supervisor;

static bool share_queue(Supervisor *supervisor, GError **error) {
    const RunSet *set = supervisor->set;
    supervisor->queue_bytes = sizeof(Queue) + set->workers * sizeof(atomic_size_t) + set->runs->len * sizeof(bool);
    Queue *queue = mmap(NULL, supervisor->queue_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (queue == MAP_FAILED) return FAILED_ON_FILE(error, "get memory for", "the queue of runs");
    queue->running = (atomic_size_t *)(queue + 1);
    queue->deferred = (bool *)(queue->running + set->workers);
    supervisor->queue = queue;
    return true;
}

/* Only the first error is kept. */
static GError **error_of(Supervisor *supervisor) { return supervisor->error ? NULL : &supervisor->error; }

static void start_worker(Supervisor *supervisor, uint32_t slot) {
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &supervisor->usual_mask, NULL);
        if (getppid() == parent) worker_run(supervisor->set, supervisor->queue, slot);
        _exit(EXIT_OK);
    }
    if (child < 0) (void)FAILED_ON_FILE(error_of(supervisor), "start", "a worker process");
    if (child > 0) supervisor->workers[slot] = child, supervisor->alive++;
}

static void signal_workers(const Supervisor *supervisor, int number) {
    for (uint32_t slot = 0; slot < supervisor->set->workers; slot++)
        if (supervisor->workers[slot]) kill(supervisor->workers[slot], number);
}

static char *describe_end(int status) {
    if (!WIFSIGNALED(status)) return g_strdup_printf("the run crashed with exit status %d", WEXITSTATUS(status));
    return g_strdup_printf("the run crashed with signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
}

static void record_crash(Supervisor *supervisor, Run run, int status) {
    const Experiment *experiment = supervisor->set->machine->experiment;
    const Variant *variant = experiment_variant(experiment, run.variant);
    g_autoptr(BoardEntry) entry = board_list_get(experiment->boards, run.board);
    g_autofree char *message = describe_end(status);
    console_say("board %s, %s: %s", entry->id, variant->label, message);
    if (!supervisor->crashes &&
        !(supervisor->crashes = journal_open(experiment, CRASH_JOURNAL_SUFFIX, error_of(supervisor))))
        return;
    Record record;
    worker_describe_failure(&record, entry, variant, NPDB_ERROR_SYSTEM, message);
    if (journal_add_run(supervisor->crashes, run, &record, run_set_memory_limit(supervisor->set, run),
                        error_of(supervisor)))
        journal_sync(supervisor->crashes, error_of(supervisor));
    record_clear(&record);
    supervisor->queue->recorded++;
}

/* SIGKILL comes from outside, as when memory is short, so its run gets a second chance. A worker that dies between
 * runs is not replaced, lest that go on for ever. */
static void handle_worker_exit(Supervisor *supervisor, uint32_t slot, int status) {
    const size_t running = atomic_exchange(&supervisor->queue->running[slot], 0);
    supervisor->workers[slot] = 0;
    supervisor->alive--;
    if (!running || supervisor->stopping) return;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL && !supervisor->set->is_retry)
        supervisor->queue->deferred[running - 1] = true;
    else
        record_crash(supervisor, g_array_index(supervisor->set->runs, Run, running - 1), status);
    if (!supervisor->error) start_worker(supervisor, slot);
}

static void sync_journal(Supervisor *supervisor) {
    supervisor->synced = supervisor->queue->recorded;
    journal_sync(supervisor->set->journal, error_of(supervisor));
    supervisor->next_sync = g_get_monotonic_time() + G_USEC_PER_SEC;
}

static void poll_workers(Supervisor *supervisor) {
    const struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    if (sigtimedwait(&supervisor->awaited, NULL, &tick) == SIGUSR1) signal_workers(supervisor, SIGUSR1);
    if (!supervisor->stopping &&
        (supervisor->error || supervisor->queue->failure || supervisor->set->machine->signals.caught())) {
        supervisor->stopping = true;
        signal_workers(supervisor, SIGTERM);
    }
    int status;
    for (uint32_t slot = 0; slot < supervisor->set->workers; slot++)
        if (supervisor->workers[slot] && waitpid(supervisor->workers[slot], &status, WNOHANG) > 0)
            handle_worker_exit(supervisor, slot, status);
    if (supervisor->queue->recorded != supervisor->synced && g_get_monotonic_time() >= supervisor->next_sync)
        sync_journal(supervisor);
    console_progress("%zu of %u runs done", (size_t)supervisor->queue->recorded, supervisor->set->runs->len);
}

static void run_workers(Supervisor *supervisor) {
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&supervisor->awaited);
    sigaddset(&supervisor->awaited, SIGCHLD);
    sigaddset(&supervisor->awaited, SIGUSR1);
    sigprocmask(SIG_BLOCK, &supervisor->awaited, &supervisor->usual_mask);
    for (uint32_t slot = 0; slot < supervisor->set->workers; slot++) start_worker(supervisor, slot);
    while (supervisor->alive > 0) poll_workers(supervisor);
    sigprocmask(SIG_SETMASK, &supervisor->usual_mask, NULL);
    sync_journal(supervisor);
    console_hold();
    console_release();
}

bool supervisor_run(const RunSet *set, GArray *deferred, GError **error) {
    Supervisor supervisor = {.set = set};
    if (!share_queue(&supervisor, error)) return false;
    supervisor.workers = g_new0(pid_t, set->workers);
    run_workers(&supervisor);
    g_free(supervisor.workers);
    for (guint i = 0; i < set->runs->len; i++)
        if (supervisor.queue->deferred[i]) g_array_append_val(deferred, g_array_index(set->runs, Run, i));
    if (supervisor.queue->failure)
        failure_set(error_of(&supervisor), (ExitCode)supervisor.queue->failure, "%s", supervisor.queue->message);
    munmap(supervisor.queue, supervisor.queue_bytes);
    g_clear_pointer(&supervisor.crashes, journal_free);
    if (supervisor.error) g_propagate_error(error, supervisor.error);
    return !supervisor.error;
}
