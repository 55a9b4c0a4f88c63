#include "mpi/ranks.h"

#include <string.h>

#include "options/handles.h"
#include "output/console.h"

/* How often a rank that is at work looks whether it has been told to quit. */
enum { BUSY_POLL_MICROSECONDS = 20000 };

/* The main thread talks to rank 0, while another works on the job. */
typedef struct {
    npdb_context *context;
    npdb_solver *solver;
    GError *error;     /* once there is one, it answers every job */
    GThreadPool *pool; /* of one thread */
    GAsyncQueue *finished;
    bool busy;
    void *report;
    size_t report_size;
} Helper;

/* The limits and the checkpoint are rank 0's business. */
static bool adapt_options(Options *options, GError **error) {
    return options_set(options, OPTION(checkpoint), NULL, error) &&
           options_set(options, OPTION(time_limit), NULL, error) &&
           options_set(options, OPTION(node_limit), NULL, error) && link_share_cpus(options, error);
}

static void set_up(Helper *helper, const Message *message) {
    GError **error = &helper->error;
    g_autoptr(Options) options = options_new();
    if (link_read_options(message, options, error) && adapt_options(options, error) &&
        library_ok(npdb_context_new(options->library, &helper->context), error) &&
        library_ok(npdb_solver_new(helper->context, options->library, &helper->solver), error))
        console_listen(helper->solver);
}

static void work(gpointer message, gpointer data) {
    Helper *helper = data;
    const Message *job = message;
    if (!helper->error)
        library_ok(npdb_solver_work(helper->solver, job->bytes, job->size, &helper->report, &helper->report_size),
                   &helper->error);
    g_async_queue_push(helper->finished, message);
}

static void answer_if_finished(Helper *helper) {
    g_autofree Message *job = g_async_queue_timeout_pop(helper->finished, BUSY_POLL_MICROSECONDS);
    if (!job) return;
    if (helper->error)
        link_send(0, TAG_FAILURE, helper->error->message, strlen(helper->error->message));
    else
        link_send(0, TAG_REPORT, helper->report, helper->report_size);
    g_clear_pointer(&helper->report, npdb_free);
    helper->busy = false;
}

static void serve_until_quit(Helper *helper) {
    for (gulong pause = 0;;) {
        g_autofree Message *message = link_poll();
        if (!message && helper->busy) {
            answer_if_finished(helper);
            pause = 0;
        } else if (!message) {
            link_rest(&pause);
        } else if (message->tag == TAG_OPTIONS) {
            set_up(helper, message);
        } else if (message->tag == TAG_JOB) {
            helper->busy = true;
            g_thread_pool_push(helper->pool, g_steal_pointer(&message), NULL);
        } else {
            return;
        }
    }
}

void helper_serve(void) {
    Helper helper = {.finished = g_async_queue_new_full(g_free)};
    helper.pool = g_thread_pool_new(work, &helper, 1, TRUE, NULL);
    serve_until_quit(&helper);
    if (helper.solver) npdb_solver_cancel(helper.solver);
    g_thread_pool_free(helper.pool, FALSE, TRUE);
    link_send(0, TAG_GOODBYE, NULL, 0);
    npdb_free(helper.report);
    g_async_queue_unref(helper.finished);
    g_clear_error(&helper.error);
    npdb_solver_free(helper.solver);
    npdb_context_free(helper.context);
}
