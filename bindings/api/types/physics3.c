// The functions of `Physics3D`: its queries, predict, explode and ignoreCollision.
#include "api/query_arguments.h"
#include "colliders3.h"
#include "rigidbody3.h"
#include "scene_world3.h"
#include "verlet_body.h"
#include "vm/vectors.h"

static Arguments arguments_of(lua_State *L, const char *function) {
  return query_arguments(L, function, &physics3_system_type);
}

static Vec3 take_vector(Arguments *arguments, const char *name, double low, double high) {
  Vec3 vector = check_vec3(arguments->L, arguments->next++, argument_label(arguments, name));
  if (MIN(vector.x, MIN(vector.y, vector.z)) < low || MAX(vector.x, MAX(vector.y, vector.z)) > high)
    vm_error(arguments->L, "%s: x, y and z must be from %g to %g", arguments->label, low, high);
  return vector;
}

static Quat take_rotation(Arguments *arguments) {
  int index = arguments->next++;
  return lua_isnoneornil(arguments->L, index) ? QUAT_IDENTITY
                                              : check_quat(arguments->L, index, argument_label(arguments, "rotation"));
}

static QueryShape3 take_point(Arguments *arguments, const char *name) {
  return (QueryShape3){{.kind = SOLID_SPHERE},
                       {take_vector(arguments, name, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION), QUAT_IDENTITY}};
}

static QueryShape3 take_sphere(Arguments *arguments, const char *center_name) {
  QueryShape3 shape = take_point(arguments, center_name);
  shape.solid.radius = take_number(arguments, "radius", 0, PHYSICS_MAX_POSITION);
  return shape;
}

static QueryShape3 take_box(Arguments *arguments, const char *center_name) {
  QueryShape3 shape = take_point(arguments, center_name);
  shape.solid.size = take_vector(arguments, "size", 0, 2 * PHYSICS_MAX_POSITION);
  if (!vec3_is_zero(shape.solid.size)) shape.solid.kind = SOLID_BOX;
  shape.pose.rotation = take_rotation(arguments);
  return shape;
}

static QueryShape3 take_capsule(Arguments *arguments, const char *center_name) {
  QueryShape3 shape = take_sphere(arguments, center_name);
  shape.solid.kind = SOLID_CAPSULE;
  shape.solid.height = take_number(arguments, "height", 0, 2 * PHYSICS_MAX_POSITION);
  shape.pose.rotation = take_rotation(arguments);
  return shape;
}

static Cast3 take_cast(Arguments *arguments, QueryShape3 shape) {
  Vec3 direction = check_vec3(arguments->L, arguments->next++, argument_label(arguments, "direction"));
  if (vec3_is_zero(direction)) vm_error(arguments->L, "%s: must not be zero", arguments->label);
  return (Cast3){shape, vec3_direction(direction), take_distance(arguments)};
}

static void push_hit(lua_State *L, const SceneHit3 *hit) {
  push_query_hit(L, hit->other, hit->collider, hit->body, hit->distance);
  push_vec3(L, hit->point);
  lua_setfield(L, -2, "point");
  push_vec3(L, hit->normal);
  lua_setfield(L, -2, "normal");
}

typedef QueryShape3 ShapeReader(Arguments *arguments, const char *center_name);

static int push_nearest(lua_State *L, const char *function, ShapeReader *take_shape) {
  Arguments arguments = arguments_of(L, function);
  Cast3 cast = take_cast(&arguments, take_shape(&arguments, "origin"));
  SceneFilter filter = take_filter(&arguments);
  SceneHit3 hit;
  if (!scene3_cast(scene_of(L), &cast, &filter, &hit)) return lua_pushnil(L), 1;
  push_hit(L, &hit);
  return 1;
}

// Lists the hits of a cast or, if it has no direction, the colliders that its shape overlaps.
static int push_list(Arguments *arguments, Cast3 cast) {
  lua_State *L = arguments->L;
  SceneFilter filter = take_filter(arguments);
  bool moves = !vec3_is_zero(cast.direction);
  SceneHit3 usual[USUAL_HITS];
  SceneHits3 hits = {usual, USUAL_HITS, 0};
  for (;;) {
    moves ? scene3_cast_all(scene_of(L), &cast, &filter, &hits)
          : scene3_overlaps(scene_of(L), &cast.shape, &filter, &hits);
    if (hits.count <= hits.capacity) break;
    // Lua owns this memory, so an error cannot leak it.
    hits = (SceneHits3){lua_newuserdatauv(L, (size_t)hits.count * sizeof(SceneHit3), 0), hits.count, 0};
  }
  lua_createtable(L, hits.count, 0);
  for (int i = 0; i < hits.count; i++) {
    moves ? push_hit(L, &hits.items[i]) : component_push(L, hits.items[i].collider);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int push_overlaps(lua_State *L, const char *function, ShapeReader *take_shape, const char *center_name) {
  Arguments arguments = arguments_of(L, function);
  return push_list(&arguments, (Cast3){.shape = take_shape(&arguments, center_name)});
}

static int raycast(lua_State *L) { return push_nearest(L, "Physics3D.raycast", take_point); }
static int sphere_cast(lua_State *L) { return push_nearest(L, "Physics3D.sphereCast", take_sphere); }
static int box_cast(lua_State *L) { return push_nearest(L, "Physics3D.boxCast", take_box); }
static int capsule_cast(lua_State *L) { return push_nearest(L, "Physics3D.capsuleCast", take_capsule); }
static int overlap_point(lua_State *L) { return push_overlaps(L, "Physics3D.overlapPoint", take_point, "point"); }
static int overlap_sphere(lua_State *L) { return push_overlaps(L, "Physics3D.overlapSphere", take_sphere, "center"); }
static int overlap_box(lua_State *L) { return push_overlaps(L, "Physics3D.overlapBox", take_box, "center"); }
static int overlap_capsule(lua_State *L) {
  return push_overlaps(L, "Physics3D.overlapCapsule", take_capsule, "center");
}

static int raycast_all(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics3D.raycastAll");
  return push_list(&arguments, take_cast(&arguments, take_point(&arguments, "origin")));
}

static int explode(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics3D.explode");
  QueryShape3 reach = take_sphere(&arguments, "center");
  double impulse = take_number(&arguments, "impulse", -PHYSICS_MAX_FORCE, PHYSICS_MAX_FORCE);
  SceneFilter filter = take_filter(&arguments);
  scene3_explode(scene_of(L), reach.pose.position, reach.solid.radius, impulse, &filter);
  verlets_explode(scene_of(L), true, reach.pose.position, reach.solid.radius, impulse, &filter);
  return 0;
}

static void read_velocity(lua_State *L, int index, const char *what, bool is_angular, void *context) {
  Prediction3 *prediction = context;
  *(is_angular ? &prediction->angular_velocity : &prediction->velocity) =
      check_within3(L, check_vec3(L, index, what), PHYSICS_MAX_SPEED, what);
}

static int predict(lua_State *L) {
  Arguments arguments = arguments_of(L, "Physics3D.predict");
  Scene *scene = scene_of(L);
  ObjectId object = object_check_kind(L, arguments.next++, argument_label(&arguments, "object"), true);
  Prediction3 prediction = {
      object3_body(scene, object), {NAN, NAN, NAN}, {NAN, NAN, NAN}, .dt = scene_time(scene).step_dt};
  if (id_is_none(prediction.body))
    vm_error(L, "Physics3D.predict: '%s' has no running Rigidbody3D", object_name(scene, object));
  prediction.steps = take_predicted_ticks(&arguments);
  take_prediction_options(&arguments, read_velocity, &prediction);
  Pose3 *poses = lua_newuserdatauv(L, (size_t)prediction.steps * sizeof(Pose3), 0);
  if (!physics3_predict(scene_world3(scene), model_of(L)->stepper, &prediction, poses))
    vm_error(L, "Physics3D.predict: it is too much work to follow all that moves; predict fewer seconds");
  lua_createtable(L, prediction.steps, 0);
  for (int i = 0; i < prediction.steps; i++) {
    push_vec3(L, object3_pose_on(scene, object, poses[i]).position);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static ComponentId check_collider(lua_State *L, int index, const char *function) {
  refuse_colon(L, function, &physics3_system_type);
  return component_check(L, index, function, &collider3_base_type);
}

static int overlap(lua_State *L) {
  ComponentId a = check_collider(L, 1, "Physics3D.overlap"), b = check_collider(L, 2, "Physics3D.overlap");
  Vec3 translation;
  if (id_equal(a, b) || !scene3_separation(scene_of(L), a, b, &translation)) return lua_pushnil(L), 1;
  push_vec3(L, translation);
  return 1;
}

static int ignore_collision(lua_State *L) {
  const char *function = "Physics3D.ignoreCollision";
  ComponentId a = check_collider(L, 1, function), b = check_collider(L, 2, function);
  bool ignored = lua_isnoneornil(L, 3) || check_boolean(L, 3, function);
  if (!id_equal(a, b)) scene3_ignore_collision(scene_of(L), a, b, ignored);
  return 0;
}

static const luaL_Reg physics3_functions[] = {
    {"raycast", raycast},
    {"raycastAll", raycast_all},
    {"sphereCast", sphere_cast},
    {"boxCast", box_cast},
    {"capsuleCast", capsule_cast},
    {"overlapPoint", overlap_point},
    {"overlapSphere", overlap_sphere},
    {"overlapBox", overlap_box},
    {"overlapCapsule", overlap_capsule},
    {"overlap", overlap},
    {"predict", predict},
    {"explode", explode},
    {"ignoreCollision", ignore_collision},
    {NULL, NULL},
};

const TypeApi physics3_api[] = {{&physics3_system_type, .methods = physics3_functions}, {0}};
