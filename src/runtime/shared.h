/* Objects that are made once and shared between threads: tables, indexes, automata, caches.
 *
 * An object is in use while some holder has a reference to it. After that it stays, for the next solver that wants it,
 * until its memory is needed. */
#ifndef NPDB_RUNTIME_SHARED_H
#define NPDB_RUNTIME_SHARED_H

#include <pthread.h>

#include "base/buffer.h"

typedef struct Resources Resources;
typedef struct SharedEntry SharedEntry;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t made;
    SharedEntry *entries; /* the most recently made first, so that each comes before what it was made from */
    uint64_t clock;       /* counts releases */
} SharedObjects;

void shared_init(SharedObjects *shared);
void shared_destroy(SharedObjects *shared);

typedef struct {
    /* May get other shared objects, which the new one then holds. Cleans up after itself when it fails. */
    npdb_code (*make)(Resources *resources, const void *argument, void **object);
    void (*destroy)(void *object);
    uint64_t (*table_bytes)(const void *object); /* NULL for what is no table */
    bool permanent;                              /* for a small object whose state must not be lost */
} SharedKind;

/* The object of this kind and key, which lasts until resources->holder is released. The first caller makes it while
 * others wait. */
npdb_code shared_get(Resources *resources, const SharedKind *kind, const char *key, const void *argument,
                     void **object);

/* Whether the object is there at this moment. */
bool shared_has(SharedObjects *shared, const SharedKind *kind, const char *key);

/* Destroys the object that has been unused for longest; false when all are in use. */
bool shared_evict(SharedObjects *shared);

/* One holder's references. Starts zeroed, and may be moved. */
typedef struct {
    SharedObjects *shared;
    Buffer entries;
} References;

/* Sums the table_bytes of the objects that `counted` does not list yet, and lists them. */
uint64_t references_table_bytes(const References *references, Buffer *counted);

/* Leaves it as it started. */
void references_release(References *references);

#endif
