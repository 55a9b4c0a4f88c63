#include "api/context.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/options.h"
#include "api/table_kinds.h"
#include "base/machine.h"

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static void print_home(Buffer *path) {
    char strings[4096];
    struct passwd entry, *found = NULL;
    const char *home = environment("HOME");
    if (!home && getpwuid_r(getuid(), &entry, strings, sizeof strings, &found) == 0 && found) home = found->pw_dir;
    buffer_print(path, "%s", home ? home : ".");
}

static void print_directory(const char *named, Buffer *path) {
    const char *cache = environment("XDG_CACHE_HOME");
    if (!named) named = environment("NPDB_TABLES");
    if (named) {
        buffer_print(path, "%s", named);
    } else if (cache && *cache == '/') {
        buffer_print(path, "%s/npdb", cache);
    } else {
        print_home(path);
        buffer_print(path, "/.cache/npdb");
    }
}

static npdb_code init_context(npdb_context *context, const npdb_options *options) {
    const Settings settings = options_as_settings(options);
    Buffer directory = {0};
    print_directory(settings.tables, &directory);
    npdb_code code = buffer_check(&directory);
    if (code == NPDB_OK) code = provider_init(&context->tables, directory.data, !settings.no_build, TABLE_KINDS);
    if (code == NPDB_OK)
        runtime_init(&context->runtime, settings.memory_limit ? settings.memory_limit : machine_memory(),
                     min_u32(settings.threads ? (uint32_t)settings.threads : machine_cpus(), MAX_THREADS));
    buffer_free(&directory);
    return code;
}

npdb_code npdb_context_new(const npdb_options *options, npdb_context **context) {
    *context = malloc(sizeof **context);
    if (!*context) return FAIL_MEMORY();
    const npdb_code code = init_context(*context, options);
    if (code != NPDB_OK) {
        free(*context);
        *context = NULL;
    }
    return code;
}

void npdb_context_free(npdb_context *context) {
    if (!context) return;
    runtime_destroy(&context->runtime);
    provider_destroy(&context->tables);
    free(context);
}

const char *npdb_context_directory(const npdb_context *context) { return context->tables.directory; }

uint32_t npdb_context_threads(const npdb_context *context) { return context->runtime.cpus.count; }

uint64_t npdb_context_memory_limit(const npdb_context *context) { return context->runtime.budget.limit; }

const char *npdb_context_table(npdb_context *context, size_t index) {
    return provider_path_at(&context->tables, index);
}
