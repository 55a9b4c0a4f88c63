#include "table/index/identity.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/random.h"
#include "table/index/kind.h"

/* No kind serves a longer side, and products of sides stay small. */
enum { LONGEST_SIDE = 256 };

bool identity_equal(const Identity *a, const Identity *b) {
    return a->kind == b->kind && shape_equal(a->shape, b->shape) && a->pattern == b->pattern && a->blank == b->blank &&
           a->depth == b->depth && a->parameter_bytes == b->parameter_bytes &&
           memcmp(a->parameters, b->parameters, a->parameter_bytes) == 0;
}

bool identity_is_sound(const Identity *identity) {
    const Shape shape = identity->shape;
    return min_u32(shape.width, shape.height) >= 2 && max_u32(shape.width, shape.height) <= LONGEST_SIDE &&
           identity->kind->is_sound(identity);
}

static uint64_t hash_of(const Identity *identity) {
    uint64_t hash = random_mix(random_mix(random_mix(identity->pattern + 1) + identity->blank) + identity->depth);
    for (uint32_t i = 0; i < identity->parameter_bytes; i++) hash = random_mix(hash + identity->parameters[i] + 1);
    return hash;
}

TableName identity_name(const Identity *identity) {
    TableName name;
    const size_t start = (size_t)snprintf(name.text, sizeof name.text, "%" PRIu32 "x%" PRIu32 "-%s-",
                                          identity->shape.width, identity->shape.height, identity->kind->name);
    if (identity->kind->print_name)
        identity->kind->print_name(identity, name.text + start, sizeof name.text - start);
    else
        snprintf(name.text + start, sizeof name.text - start, "%016" PRIx64, hash_of(identity));
    return name;
}
