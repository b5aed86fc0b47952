// object:slice and object:shatter.
#include "api.h"
#include "model/descriptions.h"
#include "model/handles.h"
#include "model/instances.h"
#include "model/origins.h"
#include "model/values.h"
#include "object_cutting.h"

// No file describes a piece, so it gets a description of its own transform, and its components count as added later.
static void give_origin(lua_State *L, ObjectId id) {
  static const char *const keys[] = {"name", "tag", "position", "rotation", "scale"};
  Scene *scene = scene_of(L);
  lua_createtable(L, 0, COUNT_OF(keys));
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    const Property *property = property_find(object_properties, keys[i]);
    value_push(L, property, object_get(scene, id, property));
    lua_setfield(L, -2, keys[i]);
  }
  description_make_builtin(L, NULL, lua_gettop(L));
  description_at(L, -1)->is_of_piece = true;
  origin_set_object(L, id, NO_OBJECT, 0);
  lua_pop(L, 1);
}

typedef struct Cut {
  const char *method;
  ObjectIds pieces;
} Cut;

// Visits the objects that the cut made, which are those of a piece that are no older than the piece.
static void for_each_made(lua_State *L, const Cut *cut, void (*visit)(lua_State *L, ObjectId id)) {
  const Scene *scene = scene_of(L);
  array_each (piece, cut->pieces) {
    for (ObjectId id = *piece; !id_is_none(id); id = object_next_within(scene, *piece, id))
      if (object_serial(scene, id) >= object_serial(scene, *piece)) visit(L, id);
  }
}

static int push_pieces(lua_State *L) {
  const Cut *cut = lua_touserdata(L, 1);
  for_each_made(L, cut, give_origin);
  lua_createtable(L, cut->pieces.count, 0);
  array_each (piece, cut->pieces) {
    object_push(L, *piece);
    table_append(L, -2);
  }
  return 1;
}

// If Lua runs out of memory here, the pieces are destroyed, since a reload could not treat one that has no origin.
static int finish(lua_State *L, Cut *cut, bool succeeded, const Problem *problem) {
  if (!succeeded) problem_error(L, cut->method, problem);
  for_each_made(L, cut, origin_clear_addresses);
  lua_pushcfunction(L, push_pieces);
  lua_pushlightuserdata(L, cut);
  succeeded = vm_try(L, 1, 1);
  array_each (piece, cut->pieces)
    if (!succeeded) object_destroy(scene_of(L), *piece);
  array_free(HEAP, cut->pieces);
  instances_follow_scene(L);
  if (!succeeded) vm_rethrow(L);
  return 1;
}

static Vec2 check_point(lua_State *L, int *index, const char *method) {
  return check_within(L, check_xy(L, index, method), PHYSICS_MAX_POSITION, method);
}

int object_method_slice(lua_State *L) {
  Cut cut = {.method = "slice"};
  ObjectId id = object_receiver_kind(L, cut.method, ACCESS_EDIT, false);
  int next = 2;
  Vec2 from = check_point(L, &next, cut.method), to = check_point(L, &next, cut.method);
  Problem problem;
  return finish(L, &cut, object_slice(scene_of(L), id, from, to, &cut.pieces, &problem), &problem);
}

int object_method_shatter(lua_State *L) {
  Cut cut = {.method = "shatter"};
  ObjectId id = object_receiver_kind(L, cut.method, ACCESS_EDIT, false);
  int next = 2;
  Vec2 impact = check_point(L, &next, cut.method);
  int count = (int)check_integer_within(L, next, "shatter: count", 1, MAX_SHARDS);
  Problem problem;
  return finish(L, &cut, object_shatter(scene_of(L), id, impact, count, &cut.pieces, &problem), &problem);
}
