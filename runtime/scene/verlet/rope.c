#include "rope.h"

#define FREE_LENGTH 5.0 // metres, of a rope that nothing else gives a length

typedef ARRAY(Vec3) Route;

static bool has_connected(const Scene *scene, const Rope *rope) { return object_alive(scene, rope->connected); }
static bool end_is_pinned(const Scene *scene, const Rope *rope) {
  return has_connected(scene, rope) || (id_is_none(rope->connected) && !isnan(rope->connected_anchor.x));
}
static Vec3 end_anchor(const Rope *rope) {
  return isnan(rope->connected_anchor.x) ? (Vec3){0} : rope->connected_anchor;
}
static double length_of(const Rope *rope) { return isnan(rope->length) ? rope->laid_length : rope->length; }

static double route_length(Route route) {
  double length = 0;
  for (int i = 1; i < route.count; i++) length += vec3_distance(route.items[i - 1], route.items[i]);
  return length;
}

// In the world, and of at least two points. The caller frees it.
static Route plan_route(const Scene *scene, const Rope *rope) {
  const VerletSpace *space = verlet_space(&rope->verlet);
  const Object *object = rope->verlet.base.object;
  int stops = points_count(&rope->verlet, rope->via);
  Route route = {0};
  array_push(HEAP, route, space->to_world(scene, object, rope->anchor));
  for (int i = 0; i < stops; i++)
    array_push(HEAP, route, space->to_world(scene, object, points_at(&rope->verlet, rope->via, i)));
  Vec3 end = end_anchor(rope);
  if (has_connected(scene, rope)) {
    end = space->to_world(scene, object_at(scene, rope->connected), end);
  } else if (!end_is_pinned(scene, rope)) {
    double unmeasured = stops > 0 ? 0 : FREE_LENGTH;
    double rest = isnan(rope->length) ? unmeasured : MAX(rope->length - route_length(route), 0);
    end = vec3_add(array_last(route),
                   vec3_scale(vec3_normalized(space->vector_to_world(scene, object, rope->direction)), rest));
  }
  array_push(HEAP, route, end);
  return route;
}

static void lay_along(Scene *scene, Rope *rope, Route route) {
  int leg = 1;
  double before_leg = 0;
  for (int i = 0; i <= (int)rope->segments; i++) {
    double distance = rope->laid_length * i / rope->segments;
    double span = vec3_distance(route.items[leg - 1], route.items[leg]);
    while (leg + 1 < route.count && before_leg + span < distance) {
      before_leg += span;
      leg++;
      span = vec3_distance(route.items[leg - 1], route.items[leg]);
    }
    Vec3 position = vec3_lerp(route.items[leg - 1], route.items[leg], span > 0 ? (distance - before_leg) / span : 0);
    verlet_add_particle(scene, &rope->verlet, verlet_new_particle(&rope->verlet, position));
  }
}

static void apply_length(Scene *scene, void *owner) {
  const Rope *rope = owner;
  VerletContents parts = verlet_contents(scene, owner);
  for (int i = 0; i < parts.link_count; i++) parts.links[i].length = (float)(length_of(rope) / rope->segments);
}

void rope_reel(Scene *scene, void *owner) {
  VerletContents parts = verlet_contents(scene, owner);
  for (int i = 0; i < parts.link_count; i++) parts.links[i].reeled += parts.links[i].length;
  apply_length(scene, owner);
  for (int i = 0; i < parts.link_count; i++) parts.links[i].reeled -= parts.links[i].length;
}

void rope_pin_start(Scene *scene, void *owner) {
  Rope *rope = owner;
  verlet_unpin(owner, 0);
  if (rope->pinned && rope->verlet.traits.count > 0) {
    verlet_pin(scene, owner, 0, rope->verlet.base.object->id, rope->anchor);
  }
}

void rope_pin_end(Scene *scene, void *owner) {
  Rope *rope = owner;
  int end = MIN((int)rope->segments, rope->verlet.traits.count - 1);
  verlet_unpin(owner, end);
  if (end >= 0 && end_is_pinned(scene, rope)) verlet_pin(scene, owner, end, rope->connected, end_anchor(rope));
}

void rope_build(Scene *scene, VerletComponent *verlet) {
  Rope *rope = (Rope *)verlet;
  Route route = plan_route(scene, rope);
  rope->laid_length = route_length(route);
  lay_along(scene, rope, route);
  array_free(HEAP, route);
  for (int i = 0; i < (int)rope->segments; i++) verlet_join(scene, verlet, i, i + 1, PARTICLE_CHAIN);
  apply_length(scene, rope);
  rope_pin_start(scene, rope);
  rope_pin_end(scene, rope);
}

void rope_follow_pin(VerletComponent *verlet, ObjectId from, const VerletPin *pin) {
  Rope *rope = (Rope *)verlet;
  if (pin->particle == 0 && id_equal(pin->object, verlet->base.object->id)) rope->anchor = pin->anchor;
  if (!id_equal(rope->connected, from) || pin->particle != (int)rope->segments) return;
  rope->connected = pin->object;
  rope->connected_anchor = pin->anchor;
}

Value rope_get_length(Scene *scene, void *rope) {
  (void)scene;
  return (Value){.number = length_of(rope)};
}

Value rope_get_tension(Scene *scene, void *rope) {
  VerletContents parts = verlet_contents(scene, rope);
  double most = 0;
  for (int i = 0; i < parts.link_count; i++) most = MAX(most, parts.links[i].force);
  return (Value){.number = most};
}
