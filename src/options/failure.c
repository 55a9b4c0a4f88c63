#include "options/failure.h"

GQuark failure_quark(void) { return g_quark_from_static_string("npdb-failure"); }

void failure_set(GError **error, ExitCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FAILURE, (int)code, format, arguments));
    va_end(arguments);
}

bool library_ok(npdb_code code, GError **error) {
    return code == NPDB_OK || FAILED(error, exit_code_of_library(code), "%s", npdb_error_message());
}

ExitCode exit_code_of_library(npdb_code code) {
    switch (code) {
    case NPDB_OK: return EXIT_OK;
    case NPDB_ERROR_INPUT: return EXIT_USAGE;
    case NPDB_ERROR_MEMORY:
    case NPDB_ERROR_CANCELLED: return EXIT_LIMIT;
    default: return EXIT_SYSTEM;
    }
}

ExitCode exit_code_of_error(const GError *error) {
    return error->domain == FAILURE ? (ExitCode)error->code : EXIT_USAGE;
}
