// Replacing a collider with others that cover the same area, as when an edit splits or merges a tile map's boxes.
// Whatever touches that area should notice no change, so it gets no exit event and no new enter event.
#include "2d/character/character2.h"
#include "2d/colliders/collider.h"
#include "2d/colliders/collision_events.h"
#include "2d/transform/transform.h"
#include "scene_query.h"
#include "tile_renderer.h"

typedef struct Replacement {
  Scene *scene;
  const ColliderComponent *old, *successor;
  int64_t first_serial; // of the new colliders
} Replacement;

static int64_t rank_new_collider(const void *context, uint64_t user) {
  const Replacement *replacement = context;
  const Component *collider = &collider_of_user(replacement->scene, user)->base;
  bool is_new = collider->object == replacement->old->base.object && collider->serial >= replacement->first_serial;
  return is_new && collider != &replacement->old->base ? collider->serial : -1;
}

static void transfer_pending_exits(void *context, uint64_t user) {
  const Replacement *replacement = context;
  const ColliderComponent *other = collider_of_user(replacement->scene, user);
  if (other)
    pending_exits_transfer(replacement->scene, other->base.id, replacement->old->base.id,
                           replacement->successor->base.id);
}

static void transfer_contacts(Replacement *replacement, ColliderComponent *successor) {
  Scene *scene = replacement->scene;
  replacement->successor = successor;
  // An exit may be pending for a script that has stopped listening since the enter.
  if (replacement->old->reports & ~successor->reports & REPORT_EXIT) {
    successor->reports |= REPORT_EXIT;
    physics_collider_set_reports(world_of(scene), successor->handle, successor->reports);
  }
  physics_collider_pass_touches(world_of(scene), replacement->old->handle, successor->handle, transfer_pending_exits,
                                replacement);
  characters_replace_ground(scene, replacement->old, successor);
}

void collider_transfer_contacts(Scene *scene, ComponentId old_id, ComponentId first_new) {
  const ColliderComponent *old = (const ColliderComponent *)component_at(scene, old_id);
  if (id_is_none(old->handle)) return;
  Replacement replacement = {.scene = scene, .old = old, .first_serial = component_at(scene, first_new)->serial};
  QueryShape shape = {collider_outline(old), collider_offset_in(old, transform_to_world(scene, old->base.object))};
  QueryFilter filter = {.triggers = true, .rank = rank_new_collider, .context = &replacement};
  QueryHits hits = {0};
  physics_overlaps(world_of(scene), &shape, &filter, &hits);
  // A new collider that only borders on the old one is not its successor.
  array_each (hit, hits)
    if (hit->distance < -PHYSICS_MIN_SIZE) transfer_contacts(&replacement, collider_of_user(scene, hit->user));
  array_free(HEAP, hits);
}
