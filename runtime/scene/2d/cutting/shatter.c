// Shattering is repeated slicing, so it gives the wanted number of shards from any shape. As in glass, each crack runs
// either out from the impact or across that direction.
#include "fragment.h"
#include "random.h"

enum { ATTEMPTS = 32, FUSSY_ATTEMPTS = 12 };
// At first, a crack must leave each shard this share of the fragment's area.
#define FAIR_SHARE 0.2
// A shard is cracked lengthwise until it is this many times as long as it is wide.
#define ELONGATION 2.2

typedef struct Shard {
  Bulk bulk;
  double priority; // 0 once it has proved too small to crack
} Shard;

typedef struct Shattering {
  Fragments *fragments;
  ARRAY(Shard) shards; // beside those
  Vec2 impact;
  double size; // of the whole
  Random random;
} Shattering;

static double jitter(Shattering *shattering, double most) {
  return most * (2 * random_fraction(&shattering->random) - 1);
}

static Shard shard_of(const Shattering *shattering, const Fragment *fragment) {
  Bulk bulk = fragment_bulk(fragment);
  return (Shard){bulk, bulk.area / (vec2_distance(bulk.center, shattering->impact) + shattering->size / 4)};
}

static double width_along(const Fragment *fragment, Vec2 direction) {
  double low = INFINITY, high = -INFINITY;
  array_each (part, fragment->parts) {
    array_each (point, part->points) {
      low = fmin(low, vec2_dot(*point, direction));
      high = fmax(high, vec2_dot(*point, direction));
    }
  }
  return high - low;
}

static Blade plan_crack(Shattering *shattering, int index, int attempt) {
  const Fragment *fragment = &shattering->fragments->items[index];
  Vec2 center = shattering->shards.items[index].bulk.center, outwards = vec2_sub(center, shattering->impact);
  bool is_anywhere = attempt >= FUSSY_ATTEMPTS / 2 || vec2_length(outwards) < shattering->size / 1000;
  outwards = is_anywhere ? vec2_from_angle(jitter(shattering, PI)) : vec2_normalized(outwards);
  Vec2 across = vec2_left(outwards);
  double length = width_along(fragment, outwards), width = width_along(fragment, across);
  if (length > ELONGATION * width || is_anywhere) {
    Vec2 point = vec2_add(center, vec2_scale(outwards, jitter(shattering, length * (is_anywhere ? 0.4 : 0.15))));
    return (Blade){point, vec2_rotated(across, jitter(shattering, 0.5)), -INFINITY, INFINITY};
  }
  Vec2 aim = vec2_sub(vec2_add(center, vec2_scale(across, jitter(shattering, width / 5))), shattering->impact);
  return (Blade){shattering->impact, vec2_normalized(aim), -INFINITY, INFINITY};
}

static bool is_fair(const Fragments *results, double area) {
  array_each (result, *results)
    if (fragment_bulk(result).area < FAIR_SHARE * area) return false;
  return true;
}

static void crack(Shattering *shattering, int index, int most_results) {
  Fragments *fragments = shattering->fragments;
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    Fragments results = {0};
    fragment_split(&fragments->items[index], plan_crack(shattering, index, attempt), &results);
    if (results.count == 0 || results.count > most_results ||
        (attempt < FUSSY_ATTEMPTS && !is_fair(&results, shattering->shards.items[index].bulk.area))) {
      fragments_free(&results);
      continue;
    }
    fragment_free(&fragments->items[index]);
    fragments->items[index] = array_pop(results);
    shattering->shards.items[index] = shard_of(shattering, &fragments->items[index]);
    array_each (result, results) {
      array_push(HEAP, *fragments, *result);
      array_push(HEAP, shattering->shards, shard_of(shattering, result));
    }
    array_free(HEAP, results);
    return;
  }
  shattering->shards.items[index].priority = 0;
}

void fragments_shatter(Fragments *fragments, Vec2 impact, int count, uint64_t seed) {
  const Fragment *whole = fragments->items;
  Shattering shattering = {fragments, .impact = impact, .random = random_seeded(seed),
                           .size = MAX(width_along(whole, (Vec2){1, 0}), width_along(whole, (Vec2){0, 1}))};
  array_push(HEAP, shattering.shards, shard_of(&shattering, whole));
  while (fragments->count < count) {
    int next = 0;
    for (int i = 1; i < shattering.shards.count; i++)
      if (shattering.shards.items[i].priority > shattering.shards.items[next].priority) next = i;
    if (!(shattering.shards.items[next].priority > 0)) break;
    crack(&shattering, next, count - fragments->count + 1);
  }
  array_free(HEAP, shattering.shards);
}
