// Rope2D: a chain of particles from a point on its object, by way of `via`, to another object or to a free end.
#include "2d/transform/transform.h"
#include "verlet_state.h"

#define FREE_LENGTH 5.0 // metres, of a rope that nothing else gives a length
enum { MAX_SEGMENTS = 10000 };

typedef struct Rope {
  VerletComponent verlet;
  double segments;
  bool pinned;
  ObjectId connected;
  Vec2 anchor, direction;
  PointList via;
  Vec2 connected_anchor; // may be nil, which is NaN
  double length;         // likewise
  double laid_length;    // of the route that it was built along
} Rope;

typedef ARRAY(Vec2) Route;

static bool has_connected(const Scene *scene, const Rope *rope) { return object_alive(scene, rope->connected); }
static bool end_is_pinned(const Scene *scene, const Rope *rope) {
  return has_connected(scene, rope) || (id_is_none(rope->connected) && !isnan(rope->connected_anchor.x));
}
static Vec2 end_anchor(const Rope *rope) {
  return isnan(rope->connected_anchor.x) ? (Vec2){0, 0} : rope->connected_anchor;
}
static double length_of(const Rope *rope) { return isnan(rope->length) ? rope->laid_length : rope->length; }

static double route_length(Route route) {
  double length = 0;
  for (int i = 1; i < route.count; i++) length += vec2_distance(route.items[i - 1], route.items[i]);
  return length;
}

// In the world, and of at least two points. The caller frees it.
static Route plan_route(const Scene *scene, const Rope *rope) {
  Affine to_world = transform_to_world(scene, rope->verlet.base.object);
  Route route = {0};
  array_push(HEAP, route, affine_point(to_world, rope->anchor));
  for (int i = 0; i < rope->via.count; i++) array_push(HEAP, route, affine_point(to_world, rope->via.items[i]));
  Vec2 end = end_anchor(rope);
  if (has_connected(scene, rope)) {
    end = affine_point(transform_to_world(scene, object_at(scene, rope->connected)), end);
  } else if (!end_is_pinned(scene, rope)) {
    double unmeasured = rope->via.count > 0 ? 0 : FREE_LENGTH;
    double rest = isnan(rope->length) ? unmeasured : MAX(rope->length - route_length(route), 0);
    end = vec2_add(array_last(route), vec2_scale(vec2_normalized(affine_vector(to_world, rope->direction)), rest));
  }
  array_push(HEAP, route, end);
  return route;
}

static void lay_along(Scene *scene, Rope *rope, Route route) {
  int leg = 1;
  double before_leg = 0;
  for (int i = 0; i <= (int)rope->segments; i++) {
    double distance = rope->laid_length * i / rope->segments;
    double span = vec2_distance(route.items[leg - 1], route.items[leg]);
    while (leg + 1 < route.count && before_leg + span < distance) {
      before_leg += span;
      leg++;
      span = vec2_distance(route.items[leg - 1], route.items[leg]);
    }
    Vec2 position = vec2_lerp(route.items[leg - 1], route.items[leg], span > 0 ? (distance - before_leg) / span : 0);
    verlet_add_particle(scene, &rope->verlet, verlet_new_particle(&rope->verlet, position));
  }
}

static void apply_length(Scene *scene, void *owner) {
  const Rope *rope = owner;
  VerletParts parts = verlet_parts(scene, owner);
  for (int i = 0; i < parts.link_count; i++) parts.links[i].length = (float)(length_of(rope) / rope->segments);
}

static void reel(Scene *scene, void *owner) {
  VerletParts parts = verlet_parts(scene, owner);
  for (int i = 0; i < parts.link_count; i++) parts.links[i].reeled += parts.links[i].length;
  apply_length(scene, owner);
  for (int i = 0; i < parts.link_count; i++) parts.links[i].reeled -= parts.links[i].length;
}

static void pin_start(Scene *scene, void *owner) {
  Rope *rope = owner;
  verlet_unpin(owner, 0);
  if (rope->pinned && rope->verlet.traits.count > 0) {
    verlet_pin(scene, owner, 0, rope->verlet.base.object->id, rope->anchor);
  }
}

static void pin_end(Scene *scene, void *owner) {
  Rope *rope = owner;
  int end = MIN((int)rope->segments, rope->verlet.traits.count - 1);
  verlet_unpin(owner, end);
  if (end >= 0 && end_is_pinned(scene, rope)) verlet_pin(scene, owner, end, rope->connected, end_anchor(rope));
}

static void build(Scene *scene, VerletComponent *verlet) {
  Rope *rope = (Rope *)verlet;
  Route route = plan_route(scene, rope);
  rope->laid_length = route_length(route);
  lay_along(scene, rope, route);
  array_free(HEAP, route);
  for (int i = 0; i < (int)rope->segments; i++) verlet_join(scene, verlet, i, i + 1, PARTICLE_CHAIN);
  apply_length(scene, rope);
  pin_start(scene, rope);
  pin_end(scene, rope);
}

static void follow_pin(VerletComponent *verlet, ObjectId from, const VerletPin *pin) {
  Rope *rope = (Rope *)verlet;
  if (pin->particle == 0 && id_equal(pin->object, verlet->base.object->id)) rope->anchor = pin->anchor;
  if (!id_equal(rope->connected, from) || pin->particle != (int)rope->segments) return;
  rope->connected = pin->object;
  rope->connected_anchor = pin->anchor;
}

static Value get_length(Scene *scene, void *rope) {
  (void)scene;
  return (Value){.number = length_of(rope)};
}

static Value get_tension(Scene *scene, void *rope) {
  VerletParts parts = verlet_parts(scene, rope);
  double most = 0;
  for (int i = 0; i < parts.link_count; i++) most = MAX(most, parts.links[i].force);
  return (Value){.number = most};
}

static const char *check_direction(Value value) { return vec2_length(value.vector) > 0 ? NULL : "it cannot be zero"; }

#define FIELD(name, applier) .field = offsetof(Rope, name), .apply = (applier)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"length", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, VERLET_SIZED, FIELD(length, reel),
     .get = get_length},
    {"segments", PROPERTY_INTEGER, .initial = {.number = 25}, .min = 1, .max = MAX_SEGMENTS,
     FIELD(segments, verlet_rebuild)},
    {"pinned", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(pinned, pin_start)},
    {"anchor", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, VERLET_NEARBY, FIELD(anchor, pin_start)},
    {"connected", PROPERTY_OBJECT, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, FIELD(connected, pin_end)},
    {"connectedAnchor", PROPERTY_VECTOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = -PHYSICS_MAX_POSITION,
     .max = PHYSICS_MAX_POSITION, FIELD(connected_anchor, pin_end)},
    {"via", PROPERTY_POINTS, .initial = {.points = {NULL, 0}}, VERLET_NEARBY, FIELD(via, verlet_rebuild)},
    {"direction", PROPERTY_VECTOR, .initial = {.vector = {0, -1}}, VERLET_NEARBY, .check = check_direction,
     FIELD(direction, verlet_rebuild)},
    {"tension", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_tension},
    VERLET_STIFFNESS(.is_nil = true),
    VERLET_BUILT_PROPERTIES(true, "mass", 0.87F, 0.72F, 0.47F),
    VERLET_PROPERTIES(false),
};

static const VerletHooks hooks = {VERLET_HOOKS(Rope, verlet_check), .mass_is_total = true, .build = build,
                                  .draw = verlet_draw_wireframe, .pin_moved = follow_pin};

const ComponentType rope_type = {
    .name = "Rope2D", .base_type = &verlet_body_type, .properties = TABLE_OF(properties), .hooks = &hooks.base};
