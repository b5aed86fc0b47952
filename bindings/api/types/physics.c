// The functions of `Physics2D`: its queries, predict, explode and ignoreCollision.
#include "api/query_arguments.h"
#include "scene_prediction.h"
#include "scene_query.h"
#include "verlet_body.h"

static Arguments arguments_of(lua_State *L, const char *function) {
  return query_arguments(L, function, &physics_system_type);
}

static Vec2 take_vector(Arguments *arguments, const char *name, double low, double high) {
  Vec2 vector = check_vec2(arguments->L, arguments->next++, argument_label(arguments, name));
  if (MIN(vector.x, vector.y) < low || MAX(vector.x, vector.y) > high)
    vm_error(arguments->L, "%s: x and y must be from %g to %g", arguments->label, low, high);
  return vector;
}

static QueryShape take_point(Arguments *arguments, const char *name) {
  QueryShape shape = {{.kind = OUTLINE_CIRCLE}, AFFINE_IDENTITY};
  shape.placement.origin = take_vector(arguments, name, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
  return shape;
}

static QueryShape take_circle(Arguments *arguments, const char *center_name) {
  QueryShape shape = take_point(arguments, center_name);
  shape.outline.radius = take_number(arguments, "radius", 0, PHYSICS_MAX_POSITION);
  return shape;
}

static QueryShape take_box(Arguments *arguments, const char *center_name) {
  Vec2 center = take_point(arguments, center_name).placement.origin;
  Vec2 size = take_vector(arguments, "size", 0, 2 * PHYSICS_MAX_POSITION);
  double rotation = check_number(arguments->L, arguments->next++, argument_label(arguments, "rotation"));
  Outline outline = {.kind = size.x == 0 && size.y == 0 ? OUTLINE_CIRCLE : OUTLINE_BOX, .size = size};
  return (QueryShape){outline, affine_make(center, rotation, (Vec2){1, 1})};
}

static Cast take_cast(Arguments *arguments, QueryShape shape) {
  lua_State *L = arguments->L;
  Vec2 direction = check_vec2(L, arguments->next++, argument_label(arguments, "direction"));
  // Dividing by this first keeps the squares of a huge or tiny vector in range.
  double largest = MAX(fabs(direction.x), fabs(direction.y));
  if (largest == 0) vm_error(L, "%s: must not be zero", arguments->label);
  double distance = take_distance(arguments);
  return (Cast){shape, vec2_normalized((Vec2){direction.x / largest, direction.y / largest}), distance};
}

static void push_hit(lua_State *L, const SceneHit *hit) {
  push_query_hit(L, hit->other, hit->collider, hit->body, hit->distance);
  push_vec2(L, hit->point);
  lua_setfield(L, -2, "point");
  push_vec2(L, hit->normal);
  lua_setfield(L, -2, "normal");
}

static int push_nearest(Arguments *arguments, QueryShape shape) {
  Cast cast = take_cast(arguments, shape);
  SceneFilter filter = take_filter(arguments);
  SceneHit hit;
  if (scene_cast(scene_of(arguments->L), &cast, &filter, &hit)) {
    push_hit(arguments->L, &hit);
  } else {
    lua_pushnil(arguments->L);
  }
  return 1;
}

// Lists the hits of a cast or, if it has no direction, the colliders that its shape overlaps.
static int push_list(Arguments *arguments, Cast cast) {
  lua_State *L = arguments->L;
  SceneFilter filter = take_filter(arguments);
  bool moves = !vec2_equal(cast.direction, (Vec2){0, 0});
  SceneHit usual[USUAL_HITS];
  SceneHits hits = {usual, USUAL_HITS, 0};
  for (;;) {
    if (moves) {
      scene_cast_all(scene_of(L), &cast, &filter, &hits);
    } else {
      scene_overlaps(scene_of(L), &cast.shape, &filter, &hits);
    }
    if (hits.count <= hits.capacity) break;
    // Lua owns this memory, so an error cannot leak it.
    hits = (SceneHits){lua_newuserdatauv(L, (size_t)hits.count * sizeof(SceneHit), 0), hits.count, 0};
  }
  lua_createtable(L, hits.count, 0);
  for (int i = 0; i < hits.count; i++) {
    if (moves) {
      push_hit(L, &hits.items[i]);
    } else {
      component_push(L, hits.items[i].collider);
    }
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int raycast(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.raycast");
  return push_nearest(&arguments, take_point(&arguments, "origin"));
}

static int raycast_all(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.raycastAll");
  return push_list(&arguments, take_cast(&arguments, take_point(&arguments, "origin")));
}

static int circle_cast(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.circleCast");
  return push_nearest(&arguments, take_circle(&arguments, "origin"));
}

static int box_cast(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.boxCast");
  return push_nearest(&arguments, take_box(&arguments, "origin"));
}

static int overlap_point(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.overlapPoint");
  return push_list(&arguments, (Cast){.shape = take_point(&arguments, "point")});
}

static int overlap_circle(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.overlapCircle");
  return push_list(&arguments, (Cast){.shape = take_circle(&arguments, "center")});
}

static int overlap_box(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.overlapBox");
  return push_list(&arguments, (Cast){.shape = take_box(&arguments, "center")});
}

static int explode(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.explode");
  QueryShape reach = take_circle(&arguments, "center");
  double impulse = take_number(&arguments, "impulse", -PHYSICS_MAX_FORCE, PHYSICS_MAX_FORCE);
  SceneFilter filter = take_filter(&arguments);
  scene_explode(scene_of(L), reach.placement.origin, reach.outline.radius, impulse, &filter);
  verlets_explode(scene_of(L), false, vec3_in_plane(reach.placement.origin), reach.outline.radius, impulse, &filter);
  return 0;
}

static void read_velocity(lua_State *L, int index, const char *what, bool is_angular, void *context) {
  Prediction *prediction = context;
  if (is_angular) {
    prediction->angular_velocity = check_number_within(L, index, what, -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
  } else {
    prediction->velocity = check_within(L, check_vec2(L, index, what), PHYSICS_MAX_SPEED, what);
  }
}

static int predict(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics2D.predict");
  Scene *scene = scene_of(L);
  ObjectId object = object_check_kind(L, arguments.next++, argument_label(&arguments, "object"), false);
  if (!object_can_be_predicted(scene, object))
    vm_error(L, "Physics2D.predict: '%s' has no running Rigidbody2D", object_name(scene, object));
  Prediction prediction = {.velocity = {NAN, NAN}, .angular_velocity = NAN, .steps = take_predicted_ticks(&arguments)};
  take_prediction_options(&arguments, read_velocity, &prediction);
  Pose *poses = lua_newuserdatauv(L, (size_t)prediction.steps * sizeof(Pose), 0);
  if (!scene_predict(scene, model_of(L)->stepper, object, prediction, poses))
    vm_error(L, "Physics2D.predict: it is too much work to follow all that moves; predict fewer seconds");
  lua_createtable(L, prediction.steps, 0);
  for (int i = 0; i < prediction.steps; i++) {
    push_vec2(L, poses[i].position);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static ComponentId check_collider(lua_State *L, int index, const char *function) {
  refuse_colon(L, function, &physics_system_type);
  return component_check(L, index, function, &collider_base_type);
}

static int overlap(lua_State *L) {
  ComponentId a = check_collider(L, 1, "Physics2D.overlap"), b = check_collider(L, 2, "Physics2D.overlap");
  Vec2 translation;
  if (!id_equal(a, b) && scene_separation(scene_of(L), a, b, &translation)) {
    push_vec2(L, translation);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

static int ignore_collision(lua_State *L) {
  const char *function = "Physics2D.ignoreCollision";
  ComponentId a = check_collider(L, 1, function), b = check_collider(L, 2, function);
  bool ignored = lua_isnoneornil(L, 3) || check_boolean(L, 3, function);
  if (!id_equal(a, b)) scene_ignore_collision(scene_of(L), a, b, ignored);
  return 0;
}

static const luaL_Reg physics_functions[] = {
    {"raycast", raycast},
    {"raycastAll", raycast_all},
    {"circleCast", circle_cast},
    {"boxCast", box_cast},
    {"overlapPoint", overlap_point},
    {"overlapCircle", overlap_circle},
    {"overlapBox", overlap_box},
    {"overlap", overlap},
    {"predict", predict},
    {"explode", explode},
    {"ignoreCollision", ignore_collision},
    {NULL, NULL},
};

const TypeApi physics_api[] = {{&physics_system_type, .methods = physics_functions}, {0}};
