#include "components/collider.h"
#include "scene_query.h"

typedef struct Ranking {
  const Scene *scene;
  const Object *excluded;
} Ranking;

static bool is_within(const Object *object, const Object *top) {
  while (object->depth > top->depth) object = object->local.parent;
  return object == top;
}

static int64_t rank_collider(const void *context, uint64_t user) {
  const Ranking *ranking = context;
  const Component *collider = &collider_of_user(ranking->scene, user)->base;
  return ranking->excluded && is_within(collider->object, ranking->excluded) ? -1 : collider->serial;
}

// The result refers to `ranking`, which this fills.
static QueryFilter physics_filter(const Scene *scene, const SceneFilter *filter, Ranking *ranking) {
  *ranking = (Ranking){scene, id_is_none(filter->exclude) ? NULL : object_at(scene, filter->exclude)};
  return (QueryFilter){filter->ignored_layers, filter->triggers, filter->inside, rank_collider, ranking};
}

static SceneHit scene_hit(const Scene *scene, const QueryHit *hit) {
  const Collider *collider = collider_of_user(scene, hit->user);
  return (SceneHit){
      collider->base.object->id, collider->base.id, collider->rigidbody, hit->point, hit->normal, hit->distance};
}

// Frees `found`.
static void hand_over(const Scene *scene, QueryHits *found, SceneHits *hits) {
  hits->count = found->count;
  for (int i = 0; i < MIN(found->count, hits->capacity); i++) hits->items[i] = scene_hit(scene, &found->items[i]);
  array_free(HEAP, *found);
}

bool scene_cast(Scene *scene, const Cast *cast, const SceneFilter *filter, SceneHit *nearest) {
  Ranking ranking;
  QueryFilter wanted = physics_filter(scene, filter, &ranking);
  QueryHit hit;
  if (!physics_cast(scene->world, cast, &wanted, &hit)) return false;
  *nearest = scene_hit(scene, &hit);
  return true;
}

void scene_cast_all(Scene *scene, const Cast *cast, const SceneFilter *filter, SceneHits *hits) {
  Ranking ranking;
  QueryFilter wanted = physics_filter(scene, filter, &ranking);
  QueryHits found = {0};
  physics_cast_all(scene->world, cast, &wanted, &found);
  hand_over(scene, &found, hits);
}

void scene_overlaps(Scene *scene, const QueryShape *shape, const SceneFilter *filter, SceneHits *hits) {
  Ranking ranking;
  QueryFilter wanted = physics_filter(scene, filter, &ranking);
  QueryHits found = {0};
  physics_overlaps(scene->world, shape, &wanted, &found);
  hand_over(scene, &found, hits);
}

bool scene_separation(Scene *scene, ComponentId a, ComponentId b, Vec2 *translation) {
  ColliderId first = ((const Collider *)component_at(scene, a))->handle;
  ColliderId second = ((const Collider *)component_at(scene, b))->handle;
  return !id_is_none(first) && !id_is_none(second) && physics_separation(scene->world, first, second, translation);
}
