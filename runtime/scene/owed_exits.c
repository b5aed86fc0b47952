#include "hash.h"
#include "touches.h"

enum { FIRST_BUCKET_COUNT = 16 };

static OwedExitList *bucket_of(const Scene *scene, ComponentId a, ComponentId b) {
  uint64_t pair = (uint64_t)MIN(a.index, b.index) << 32 | (uint64_t)MAX(a.index, b.index);
  return &scene->owed_exits.items[hash_u64(0, pair) & (uint64_t)(scene->owed_exits.count - 1)];
}

static void file_in_bucket(Scene *scene, OwedExit *owed) {
  OwedExitList *bucket = bucket_of(scene, owed->own_collider, owed->other_collider);
  list_append(*bucket, owed, in_bucket);
}

static void double_buckets(Scene *scene) {
  int old_count = scene->owed_exits.count, new_count = MAX(2 * old_count, FIRST_BUCKET_COUNT);
  array_resize(scene->arena, scene->owed_exits, new_count);
  for (int i = 0; i < old_count; i++) {
    OwedExit *owed = scene->owed_exits.items[i].first;
    scene->owed_exits.items[i] = (OwedExitList){0};
    while (owed) {
      OwedExit *next = owed->in_bucket.next;
      file_in_bucket(scene, owed);
      owed = next;
    }
  }
}

void owed_exit_add(Scene *scene, Script *script, ComponentId own_collider, ComponentId other_collider,
                   bool is_trigger) {
  if (scene->owed_exit_count == scene->owed_exits.count) double_buckets(scene);
  OwedExit *owed = arena_alloc(scene->arena, sizeof *owed);
  *owed = (OwedExit){
      .script = script, .own_collider = own_collider, .other_collider = other_collider, .is_trigger = is_trigger};
  file_in_bucket(scene, owed);
  list_append(script->owed_exits, owed, in_script);
  scene->owed_exit_count++;
}

OwedExit *owed_exit_find(const Scene *scene, ComponentId a, ComponentId b) {
  if (scene->owed_exit_count == 0) return NULL;
  list_each (owed, *bucket_of(scene, a, b), in_bucket) {
    if (id_equal(owed->own_collider, a) && id_equal(owed->other_collider, b)) return owed;
    if (id_equal(owed->own_collider, b) && id_equal(owed->other_collider, a)) return owed;
  }
  return NULL;
}

void owed_exit_remove(Scene *scene, OwedExit *owed) {
  OwedExitList *bucket = bucket_of(scene, owed->own_collider, owed->other_collider);
  list_remove(*bucket, owed, in_bucket);
  list_remove(owed->script->owed_exits, owed, in_script);
  arena_free(scene->arena, owed, sizeof *owed);
  scene->owed_exit_count--;
}
