// Moves what a fill has covered out of the ground. The solver cannot, since each piece would push it into the next.
#include <stdlib.h>

#include "2d/character/character2.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "heap.h"
#include "object_transform.h"
#include "scene_query.h"
#include "terrain_state.h"

// Metres. The solver removes a shallower overlap smoothly.
#define MIN_DEPTH 0.02

static bool ignores(const ColliderComponent *collider, const ColliderComponent *other) {
  for (int i = 0; i < collider->settings->ignore.count; i++)
    if (collider->settings->ignore.items[i] == other->settings->layer) return true;
  for (int i = 0; collider->ignored && i < collider->ignored->count; i++)
    if (collider->ignored->items[i].other == other) return true;
  return false;
}

// The object of the collider's character or dynamic body, or NULL.
static const Object *mover_of(const ColliderComponent *collider) {
  list_each (component, collider->base.object->components, sibling)
    if (component->type == &character_type && component->running) return component->object;
  const Rigidbody *body = transform_of(collider->base.object)->attached_body;
  return body && body->type == BODY_DYNAMIC ? body->base.object : NULL;
}

static void free_collider(Scene *scene, const ColliderComponent *ground, const ColliderComponent *collider) {
  const Object *mover = mover_of(collider);
  Vec2 way_out;
  if (!mover || object_is_within(ground->base.object, mover) || ignores(collider, ground) ||
      ignores(ground, collider) || !scene_separation(scene, collider->base.id, ground->base.id, &way_out) ||
      vec2_length(way_out) < MIN_DEPTH)
    return;
  object_teleport(scene, mover->id, vec2_add(transform_world_pose(scene, mover).position, way_out), &(Problem){0});
}

void terrain_free_buried(Scene *scene, const Terrain *terrain, Bounds filled) {
  const ColliderComponent *ground = &terrain->collider;
  if (!ground->base.running || ground->is_trigger || ground->one_way) return;
  Vec2 size = vec2_sub(filled.max, filled.min);
  QueryShape box = {
      {.kind = OUTLINE_BOX,
       .size = {CLAMP(size.x, PHYSICS_MIN_SIZE, PHYSICS_MAX_SIZE), CLAMP(size.y, PHYSICS_MIN_SIZE, PHYSICS_MAX_SIZE)}},
      affine_from_pose(pose_within_limits((Pose){vec2_lerp(filled.min, filled.max, 0.5), 0}), AFFINE_IDENTITY)};
  SceneHits hits = {0};
  scene_overlaps(scene, &box, &(SceneFilter){0}, &hits);
  hits = (SceneHits){heap_alloc((size_t)(hits.count + 1) * sizeof(SceneHit)), hits.count, 0};
  scene_overlaps(scene, &box, &(SceneFilter){0}, &hits);
  for (int i = 0; i < hits.count; i++)
    free_collider(scene, ground, (const ColliderComponent *)component_at(scene, hits.items[i].collider));
  free(hits.items);
}
