// Queries, explosions, and pairs of colliders that ignore each other.
#include "collider.h"
#include "key_map.h"

typedef struct Query {
  QueryFilter3 filter; // whose context is the query
  const Scene *scene;
  const Object *excluded;
  QueryHits3 found;
} Query;

static int64_t rank_collider(const void *context, uint64_t user) {
  const Query *query = context;
  const Component *collider = &collider3_of_user(query->scene, user)->base;
  return query->excluded && object_is_within(collider->object, query->excluded) ? -1 : collider->serial;
}

// Returns false if the scene has no 3D world.
static bool query_begin(Query *query, const Scene *scene, const SceneFilter *filter) {
  *query = (Query){{filter->ignored_layers, filter->triggers, filter->inside, rank_collider, query, false},
                   scene,
                   .excluded = id_is_none(filter->exclude) ? NULL : object_at(scene, filter->exclude)};
  return world3_of(scene);
}

static SceneHit3 scene_hit(const Scene *scene, const QueryHit3 *hit) {
  const Collider3Component *collider = collider3_of_user(scene, hit->user);
  return (SceneHit3){
      collider->base.object->id, collider->base.id, collider->rigidbody, hit->point, hit->normal, hit->distance};
}

static void query_end(Query *query, SceneHits3 *hits) {
  hits->count = query->found.count;
  for (int i = 0; i < MIN(hits->count, hits->capacity); i++)
    hits->items[i] = scene_hit(query->scene, &query->found.items[i]);
  array_free(HEAP, query->found);
}

bool scene3_cast(const Scene *scene, const Cast3 *cast, const SceneFilter *filter, SceneHit3 *nearest) {
  Query query;
  QueryHit3 hit;
  if (!query_begin(&query, scene, filter) || !physics3_cast(world3_of(scene), cast, &query.filter, &hit)) return false;
  *nearest = scene_hit(scene, &hit);
  return true;
}

void scene3_cast_all(const Scene *scene, const Cast3 *cast, const SceneFilter *filter, SceneHits3 *hits) {
  Query query;
  if (query_begin(&query, scene, filter)) physics3_cast_all(world3_of(scene), cast, &query.filter, &query.found);
  query_end(&query, hits);
}

void scene3_overlaps(const Scene *scene, const QueryShape3 *shape, const SceneFilter *filter, SceneHits3 *hits) {
  Query query;
  if (query_begin(&query, scene, filter)) physics3_overlaps(world3_of(scene), shape, &query.filter, &query.found);
  query_end(&query, hits);
}

// The hits come nearest first. If the explosion is inside a body, the impulse acts at its centre of mass.
void scene3_explode(Scene *scene, Vec3 center, double radius, double impulse, const SceneFilter *filter) {
  Query query;
  if (!query_begin(&query, scene, filter)) return;
  World3 *world = world3_of(scene);
  physics3_nearby(world, &(QueryShape3){{.kind = SOLID_SPHERE}, {center, QUAT_IDENTITY}}, radius, &query.filter,
                  &query.found);
  KeyMap pushed = {0};
  array_each (hit, query.found) {
    BodyId body = collider3_of_user(scene, hit->user)->body;
    if (hit->distance >= radius || key_map_get(&pushed, body.generation) != KEY_MAP_ABSENT) continue;
    key_map_set(HEAP, &pushed, body.generation, 0);
    Vec3 point = hit->distance > 0 ? hit->point : physics3_body_mass(world, body).world_center;
    double strength = impulse * (hit->distance > 0 ? 1 - hit->distance / radius : 1);
    physics3_body_add_force_at(world, body, vec3_scale(vec3_normalized(vec3_sub(point, center)), strength), point,
                               FORCE_IMPULSE);
  }
  key_map_free(HEAP, &pushed);
  array_free(HEAP, query.found);
}

static Collider3Component *collider_at(const Scene *scene, ComponentId id) {
  return (Collider3Component *)component_lookup(scene, id);
}

bool scene3_separation(Scene *scene, ComponentId a, ComponentId b, Vec3 *translation) {
  const Collider3Component *first = collider_at(scene, a), *second = collider_at(scene, b);
  return collider3_in_world(first) && collider3_in_world(second) &&
         physics3_separation(world3_of(scene), first->handle, second->handle, translation);
}

static void ignore_in_world(Scene *scene, const Collider3Component *a, const Collider3Component *b, bool ignored) {
  if (b && collider3_in_world(a) && collider3_in_world(b))
    physics3_collider_ignore(world3_of(scene), a->handle, b->handle, ignored);
}

void collider3_apply_ignored(Scene *scene, const Collider3Component *collider, bool ignored) {
  array_each (other, collider->ignored) ignore_in_world(scene, collider, collider_at(scene, *other), ignored);
}

// It searches the shorter list, because one collider may ignore any number of others.
bool colliders3_ignore_each_other(const Collider3Component *a, const Collider3Component *b) {
  const Collider3Component *searched = a->ignored.count <= b->ignored.count ? a : b, *wanted = searched == a ? b : a;
  array_each (other, searched->ignored)
    if (id_equal(*other, wanted->base.id)) return true;
  return false;
}

// Those that have been destroyed go too, whenever the list would otherwise grow.
static void update_list(Scene *scene, Collider3Component *collider, ComponentId other, bool ignored) {
  if (!ignored || collider->ignored.count == collider->ignored.capacity) {
    int kept = 0;
    array_each (each, collider->ignored)
      if (!id_equal(*each, other) && component_alive(scene, *each)) collider->ignored.items[kept++] = *each;
    collider->ignored.count = kept;
  }
  if (ignored) array_push(scene->arena, collider->ignored, other);
}

void scene3_ignore_collision(Scene *scene, ComponentId a, ComponentId b, bool ignored) {
  Collider3Component *first = collider_at(scene, a), *second = collider_at(scene, b);
  if (colliders3_ignore_each_other(first, second) == ignored) return;
  update_list(scene, first, b, ignored);
  update_list(scene, second, a, ignored);
  ignore_in_world(scene, first, second, ignored);
}
