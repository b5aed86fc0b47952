// Pairs of colliders that ignore each other. Physics forgets a pair when one of them is turned off, so each keeps a
// list of the others.
#include "collider.h"
#include "scene_query.h"

static void tell_physics(Scene *scene, const Collider *a, const Collider *b, bool ignored) {
  if (!id_is_none(a->handle) && !id_is_none(b->handle))
    physics_collider_ignore(scene->world, a->handle, b->handle, ignored);
}

static void remember(Scene *scene, Collider *collider, ComponentId other) {
  if (!collider->exempt) collider->exempt = arena_alloc(scene->arena, sizeof *collider->exempt);
  array_push(scene->arena, *collider->exempt, other);
}

static void forget(Collider *collider, ComponentId other) {
  array_each (id, collider_exemptions(collider)) {
    if (!id_equal(*id, other)) continue;
    *id = array_pop(*collider->exempt);
    return;
  }
}

void scene_ignore_collision(Scene *scene, ComponentId a, ComponentId b, bool ignored) {
  Collider *first = (Collider *)component_at(scene, a), *second = (Collider *)component_at(scene, b);
  forget(first, b);
  forget(second, a);
  if (ignored) {
    remember(scene, first, b);
    remember(scene, second, a);
  }
  tell_physics(scene, first, second, ignored);
}

void exemptions_restore(Scene *scene, const Collider *collider) {
  array_each (id, collider_exemptions(collider))
    tell_physics(scene, collider, (Collider *)component_at(scene, *id), true);
}

void exemptions_drop(Scene *scene, Collider *collider) {
  if (!collider->exempt) return;
  array_each (id, *collider->exempt) forget((Collider *)component_at(scene, *id), collider->base.id);
  array_free(scene->arena, *collider->exempt);
  arena_free(scene->arena, collider->exempt, sizeof *collider->exempt);
  collider->exempt = NULL;
}
