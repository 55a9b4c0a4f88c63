#include "mpi/ranks.h"

/* The job that was lost can never be settled, so the search ends, as after a signal. */
static void give_up(Lender *lender, int rank, const char *reason) {
    if (!lender->error) failure_set(&lender->error, EXIT_SYSTEM, "rank %d: %s", rank, reason);
    npdb_solver_cancel(lender->solver);
}

static bool take_report(Lender *lender, GQueue *idle) {
    g_autofree Message *message = link_poll();
    if (!message) return false;
    if (message->tag != TAG_REPORT)
        give_up(lender, message->sender, message->bytes);
    else if (npdb_solver_settle(lender->solver, message->bytes, message->size) != NPDB_OK)
        give_up(lender, message->sender, npdb_error_message());
    else
        g_queue_push_head(idle, GINT_TO_POINTER(message->sender));
    return true;
}

static bool lend_job(Lender *lender, GQueue *idle) {
    if (g_queue_is_empty(idle) || lender->error) return false;
    void *job = NULL;
    size_t size;
    if (npdb_solver_lend(lender->solver, &job, &size) != NPDB_OK) give_up(lender, 0, npdb_error_message());
    if (!job) return false;
    link_send(GPOINTER_TO_INT(g_queue_pop_head(idle)), TAG_JOB, job, size);
    npdb_free(job);
    return true;
}

static gpointer lend_until_stopped(gpointer data) {
    Lender *lender = data;
    g_autoptr(GQueue) idle = g_queue_new();
    for (int rank = 1; rank < link_ranks(); rank++) g_queue_push_tail(idle, GINT_TO_POINTER(rank));
    for (gulong pause = 0; !g_atomic_int_get(&lender->ending);) {
        if (take_report(lender, idle) || lend_job(lender, idle))
            pause = 0;
        else
            link_rest(&pause);
    }
    return NULL;
}

void lender_start(Lender *lender, npdb_solver *solver) {
    lender->solver = solver;
    if (link_ranks() > 1) lender->thread = g_thread_new("lender", lend_until_stopped, lender);
}

void lender_stop(Lender *lender) {
    g_atomic_int_set(&lender->ending, TRUE);
    if (lender->thread) g_thread_join(g_steal_pointer(&lender->thread));
}

void lender_stop_helpers(void) {
    for (int rank = 1; rank < link_ranks(); rank++) link_send(rank, TAG_QUIT, NULL, 0);
    gulong pause = 0;
    for (int left = link_ranks() - 1; left > 0;) {
        g_autofree Message *message = link_poll();
        if (!message) link_rest(&pause);
        if (message && message->tag == TAG_GOODBYE) left--;
    }
}
