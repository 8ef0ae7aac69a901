/* A hash table from 64-bit keys to indexes. A name's key is its span_hash. All zero is empty. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

struct map {
    struct map_slot *slots;
    size_t count, capacity; /* of the slots */
    uint32_t *small;        /* the values of the keys below `small_count`, which need no hashing */
    size_t small_count;
};

/* NONE if the key is absent. */
uint32_t map_get(const struct map *map, uint64_t key);
/* The key's value, which is NONE if the key is new. Valid until the next call. */
uint32_t *map_slot(struct arena *arena, struct map *map, uint64_t key);
/* Starts to fetch the memory that a look-up of this key, a few steps later, will need. */
void map_prefetch(const struct map *map, uint64_t key);
/* Makes room for this many keys in one step. */
void map_reserve(struct arena *arena, struct map *map, size_t count);
/* For an empty map whose keys will be most of those from 0 to `largest`, and maybe others. */
void map_expect_small_keys(struct arena *arena, struct map *map, size_t largest);
void map_release(struct arena *arena, struct map *map);

/* One key for two values. */
static inline uint64_t map_key(uint64_t a, uint64_t b)
{
    a = (a ^ (a >> 31)) * 0x9E3779B97F4A7C15U;
    return (a ^ (a >> 29)) * 0xBF58476D1CE4E5B9U + b;
}

#endif
