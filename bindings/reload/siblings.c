// Objects match by `key`, then by identical description, then by name, then by order. Components match only those of
// their own type: identical ones, then by order. Last, a script matches one whose class is a copy of its own.
#include "siblings.h"

#include "hash.h"
#include "key_map.h"
#include "model/fingerprints.h"

typedef enum Round {
  BY_KEY,
  BY_CONTENT,
  BY_NAME,
  UNKEYED_BY_ORDER,
  NEWLY_KEYED_BY_ORDER,
  BY_LINEAGE,
  ROUND_COUNT
} Round;

typedef struct Parts {
  const Description **items; // from 1
  int count;
} Parts;

// Parts with the same trait match in a round. One with a trait of 0 sits it out.
static uint64_t trait(const Description *part, Round round, bool is_earlier) {
  if (round == BY_LINEAGE) return part->class ? hash_u64(part->kind, part->class->lineage) | 1 : 0;
  uint64_t kind = hash_u64(hash_u64(part->kind, (uintptr_t)part->type), (uintptr_t)part->class);
  if (round == BY_CONTENT) return hash_u64(kind, part->fingerprint) | 1;
  if (part->kind != DESCRIBES_OBJECT) return round == UNKEYED_BY_ORDER ? kind | 1 : 0;
  PropertyTable table = description_properties(part);
  const Property *key = property_find(table, "key"), *name = property_find(table, "name");
  bool has_key = !description_value(part, key).is_nil;
  uint64_t space = part->is_3d ? 3 : 1; // an object never matches one of the other kind
  switch (round) {
  case BY_KEY: return has_key ? fingerprint_setting(part, key) << 2 | space : 0;
  case BY_NAME: return has_key ? 0 : fingerprint_setting(part, name) << 2 | space;
  case UNKEYED_BY_ORDER: return has_key ? 0 : space;
  default: return has_key && is_earlier ? 0 : space;
  }
}

// `next` chains the earlier parts that share a trait, in order.
static void play_round(Parts before, Parts after, Pairing pairing, int *next, Round round) {
  KeyMap first = {0};
  for (int position = before.count; position > 0; position--) {
    uint64_t key = pairing.later[position] ? 0 : trait(before.items[position], round, true);
    if (!key) continue;
    next[position] = MAX(key_map_get(&first, key), 0);
    key_map_set(HEAP, &first, key, position);
  }
  for (int position = 1; position <= after.count && first.count; position++) {
    uint64_t key = pairing.earlier[position] ? 0 : trait(after.items[position], round, false);
    int match = key ? key_map_get(&first, key) : 0;
    if (match <= 0) continue;
    key_map_set(HEAP, &first, key, next[match]);
    pairing.earlier[position] = match;
    pairing.later[match] = position;
  }
  key_map_free(HEAP, &first);
}

static Parts read_parts(lua_State *L, int list, const Description **items) {
  Parts parts = {items, (int)lua_rawlen(L, list)};
  for (int position = 1; position <= parts.count; position++, lua_pop(L, 1)) {
    lua_rawgeti(L, list, position);
    items[position] = description_at(L, -1);
  }
  return parts;
}

Pairing siblings_pair(lua_State *L, int before, int after) {
  size_t earlier_count = lua_rawlen(L, before) + 1, later_count = lua_rawlen(L, after) + 1,
         total = earlier_count + later_count;
  size_t size = total * sizeof(Description *) + (total + earlier_count) * sizeof(int);
  const Description **items = memset(lua_newuserdatauv(L, size, 0), 0, size);
  int *numbers = (int *)(items + total);
  Pairing pairing = {.earlier = numbers, .later = numbers + later_count};
  Parts old_parts = read_parts(L, before, items), new_parts = read_parts(L, after, items + earlier_count);
  for (Round round = 0; round < ROUND_COUNT; round++) play_round(old_parts, new_parts, pairing, numbers + total, round);
  return pairing;
}
