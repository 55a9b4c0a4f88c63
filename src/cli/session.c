#include "cli/session.h"

#include "cli/signals.h"
#include "output/console.h"

static void dismiss(void *solver) {
    signals_forget(solver);
    npdb_solver_free(solver);
}

Session *session_new(const Options *options, GError **error) {
    g_autoptr(Session) session = g_new(Session, 1);
    *session = (Session){.options = options, .solvers = g_ptr_array_new_with_free_func(dismiss)};
    if (!library_ok(npdb_context_new(options->library, &session->context), error)) return NULL;
    session->solver = session_add_solver(session, error);
    if (!session->solver) return NULL;
    signals_catch();
    return g_steal_pointer(&session);
}

npdb_solver *session_add_solver(Session *session, GError **error) {
    npdb_solver *solver;
    if (!library_ok(npdb_solver_new(session->context, session->options->library, &solver), error)) return NULL;
    console_listen(solver);
    signals_watch(solver);
    g_ptr_array_add(session->solvers, solver);
    return solver;
}

void session_free(Session *session) {
    if (!session) return;
    g_ptr_array_unref(session->solvers);
    npdb_context_free(session->context);
    g_free(session);
}
