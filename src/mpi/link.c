#include "mpi/link.h"

#include <mpi.h>
#include <sched.h>
#include <string.h>

#include "output/console.h"

enum { SHORTEST_PAUSE = 50, LONGEST_PAUSE = 1000 };

static int own_cpus = 1;

/* Ranks that are bound to the same CPUs, or not bound at all, divide them. */
static void count_own_cpus(void) {
    MPI_Comm node;
    int neighbours, sharers = 0;
    cpu_set_t own;
    if (sched_getaffinity(0, sizeof own, &own) != 0) CPU_ZERO(&own);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &neighbours);
    g_autofree cpu_set_t *sets = g_new(cpu_set_t, (size_t)neighbours);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, sets, sizeof own, MPI_BYTE, node);
    MPI_Comm_free(&node);
    for (int i = 0; i < neighbours; i++) sharers += CPU_EQUAL(&sets[i], &own);
    own_cpus = MAX(1, CPU_COUNT(&own) / MAX(1, sharers));
}

int link_open(int *argc, char ***argv) {
    int level, rank;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED) {
        console_say("this MPI library was built without support for threads");
        MPI_Abort(MPI_COMM_WORLD, EXIT_SYSTEM);
    }
    count_own_cpus();
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int link_ranks(void) {
    int ranks;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    return ranks;
}

void link_close(void) { MPI_Finalize(); }

void link_send(int rank, Tag tag, const void *bytes, size_t size) {
    MPI_Send(bytes, (int)size, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD);
}

Message *link_poll(void) {
    int waiting, size;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
    if (!waiting) return NULL;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message *message = g_malloc0(sizeof *message + (size_t)size + 1);
    *message = (Message){status.MPI_SOURCE, (Tag)status.MPI_TAG, (size_t)size};
    MPI_Recv(message->bytes, size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
}

void link_rest(gulong *pause) {
    *pause = CLAMP(*pause + *pause / 4, SHORTEST_PAUSE, LONGEST_PAUSE);
    g_usleep(*pause);
}

void link_send_options(int rank, const Options *options) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_OPTION (option) {
        if (!options_given(options, option)) continue;
        g_string_append_c(g_string_append(text, option->name), '\0');
        g_string_append_c(g_string_append(text, options_text(options, option)), '\0');
    }
    link_send(rank, TAG_OPTIONS, text->str, text->len);
}

bool link_read_options(const Message *message, Options *options, GError **error) {
    for (const char *name = message->bytes; name < message->bytes + message->size;) {
        const char *value = name + strlen(name) + 1;
        const Option *option = catalog_find(name);
        if (!option) return FAILED(error, EXIT_USAGE, "this rank's npdb-mpi has no option '%s'", name);
        if (!options_set(options, option, value, error)) return false;
        name = value + strlen(value) + 1;
    }
    return true;
}

bool link_share_cpus(Options *options, GError **error) {
    g_autofree char *threads = g_strdup_printf("%d", own_cpus);
    return options->given.threads || options_set(options, OPTION(threads), threads, error);
}
