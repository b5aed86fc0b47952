// Works out the way to the field that an expression names.
#include <stdio.h>
#include <stdlib.h>

#include "dry_run.h"
#include "frames.h"
#include "heap.h"
#include "indexing.h"
#include "model/handles.h"
#include "model/instances.h"
#include "previews.h"
#include "scope.h"
#include "vm/vectors.h"
#include "watched_field.h"

// Adds a step whose key, or upvalue's name, is at that index. The steps are found last first.
static void add_step(lua_State *L, WatchedField *field, FieldStepKind kind, int key) {
  FieldStep step = {.kind = kind};
  if (kind == FIELD_BY_NUMBER) step.number = lua_tointeger(L, key);
  if (kind == FIELD_BY_NAME || kind == FIELD_UPVALUE) {
    const char *name = lua_tolstring(L, key, &step.name.size);
    step.name.bytes = heap_copy(name, step.name.size + 1);
  }
  array_push(HEAP, field->steps, step);
  memmove(field->steps.items + 1, field->steps.items, (size_t)(field->steps.count - 1) * sizeof step);
  field->steps.items[0] = step;
}

static bool is_plain_key(lua_State *L, int key) { return lua_type(L, key) == LUA_TSTRING || lua_isinteger(L, key); }
static FieldStepKind step_for_key(lua_State *L, int key) {
  return lua_isinteger(L, key) ? FIELD_BY_NUMBER : FIELD_BY_NAME;
}

// A breadth-first search of tables and functions. `links` maps each that has been reached to how it was.
typedef struct Search {
  int links, queue;
  lua_Integer queued, visited;
  const void *table, *upvalue; // one of them is wanted
} Search;

// The members of a link. A root has no parent, and its kind is a FieldRoot.
enum { LINK_PARENT = 1, LINK_KIND, LINK_KEY };

// Pops a key and, above it, the value that it leads to.
static void reach(lua_State *L, Search *search, int parent, int kind) {
  int value = lua_gettop(L);
  lua_pushvalue(L, value);
  bool can_hold = lua_istable(L, value) || (lua_isfunction(L, value) && !lua_iscfunction(L, value));
  // A script is only ever a root, so that a way does not lead through one that may be destroyed.
  if (can_hold && lua_rawget(L, search->links) == LUA_TNIL && !(parent && instance_slot(L, value))) {
    lua_pushvalue(L, value);
    lua_createtable(L, LINK_KEY, 0);
    parent ? lua_pushvalue(L, parent) : lua_pushnil(L);
    lua_rawseti(L, -2, LINK_PARENT);
    lua_pushinteger(L, kind);
    lua_rawseti(L, -2, LINK_KIND);
    lua_pushvalue(L, value - 1);
    lua_rawseti(L, -2, LINK_KEY);
    lua_rawset(L, search->links);
    lua_pushvalue(L, value);
    lua_rawseti(L, search->queue, ++search->queued);
  }
  lua_settop(L, value - 2);
}

static void reach_root(lua_State *L, Search *search, FieldRoot root) {
  lua_pushnil(L);
  lua_insert(L, -2);
  reach(L, search, 0, (int)root);
}

// These two return whether the value is the one that is wanted.
static bool visit_table(lua_State *L, Search *search, int table) {
  if (lua_topointer(L, table) == search->table) return true;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
    if (!is_plain_key(L, -2)) continue;
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    reach(L, search, table, (int)step_for_key(L, -2));
  }
  lua_pushnil(L);
  if (lua_getmetatable(L, table)) reach(L, search, table, FIELD_METATABLE);
  return false;
}

static bool visit_function(lua_State *L, Search *search, int function) {
  const char *name;
  for (int number = 1; (name = lua_getupvalue(L, function, number)); number++) {
    if (lua_upvalueid(L, function, number) == search->upvalue) return true;
    vm_push_string(L, name);
    lua_insert(L, -2);
    reach(L, search, function, FIELD_UPVALUE);
  }
  return false;
}

// Leaves what was wanted on top of the stack, if it finds that.
static bool visit_queue(lua_State *L, Search *search) {
  int value = lua_gettop(L) + 1;
  while (search->visited < search->queued) {
    bool is_table = lua_rawgeti(L, search->queue, ++search->visited) == LUA_TTABLE;
    bool found = (is_table ? visit_table : visit_function)(L, search, value);
    lua_settop(L, found ? value : value - 1);
    if (found) return true;
  }
  return false;
}

static void reach_lasting_roots(lua_State *L, Search *search) {
  lua_pushglobaltable(L);
  reach_root(L, search, ROOT_GLOBALS);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  reach_root(L, search, ROOT_MODULES);
  classes_push_all(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    reach_root(L, search, ROOT_CLASS);
  }
}

static void reach_scripts(lua_State *L, Search *search) {
  for (int slot = instance_next(L, 0); slot; slot = instance_next(L, slot)) {
    instance_push_self(L, slot);
    reach_root(L, search, ROOT_SCRIPT);
  }
}

// The root is on top of the stack.
static void set_root(lua_State *L, WatchedField *field, FieldRoot root) {
  field->root = root;
  field->slot = instance_slot(L, -1);
  field->identity = field->slot ? instance_at(L, field->slot)->serial : (uintptr_t)lua_topointer(L, -1);
}

static void follow_links_back(lua_State *L, const Search *search, WatchedField *field) {
  for (int value = lua_gettop(L);; lua_replace(L, value), lua_settop(L, value)) {
    lua_pushvalue(L, value);
    lua_rawget(L, search->links);
    lua_rawgeti(L, value + 1, LINK_KIND);
    int kind = (int)lua_tointeger(L, -1);
    lua_rawgeti(L, value + 1, LINK_KEY);
    if (lua_rawgeti(L, value + 1, LINK_PARENT) == LUA_TNIL) {
      lua_settop(L, value);
      set_root(L, field, (FieldRoot)kind);
      return;
    }
    add_step(L, field, (FieldStepKind)kind, -2);
  }
}

// Scripts are searched last, since what a module holds outlives them.
static void find_way(lua_State *L, WatchedField *field, Search search) {
  lua_newtable(L);
  lua_newtable(L);
  search.queue = lua_gettop(L);
  search.links = search.queue - 1;
  reach_lasting_roots(L, &search);
  if (!visit_queue(L, &search)) {
    reach_scripts(L, &search);
    if (!visit_queue(L, &search)) vm_error(L, "no script, class, module or global holds it");
  }
  follow_links_back(L, &search, field);
}

// Reading one of these would work out a body's mass in the middle of an edit, which can change the last bits of a
// result. So those that can be set are watched by their setting.
static void avoid_computing_mass(lua_State *L, WatchedField *field) {
  static const char *const names[] = {"mass", "localCenterOfMass", "centerOfMass", "inertia", "inertiaRotation"};
  for (size_t i = 0; i < COUNT_OF(names); i++) field->reads_setting |= strcmp(field->property->name, names[i]) == 0;
  if (field->reads_setting && field->property->flags & PROPERTY_READ_ONLY)
    vm_error(L, "it is worked out from the body's colliders, and nothing sets it");
}

static void find_property(lua_State *L, WatchedField *field, int owner, int key) {
  const ObjectHandle *object = vm_to_tagged(L, owner, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, owner);
  if (object) {
    field->root = ROOT_OBJECT;
    field->object = object->id;
    field->identity = (uint64_t)object->serial;
  } else if (component) {
    field->root = ROOT_COMPONENT;
    field->component = component->id;
    field->type = component->type;
  }
  if ((object || component) && lua_type(L, key) == LUA_TSTRING)
    field->property =
        property_find(object ? object_kind_properties(object->is_3d) : field->type->properties, lua_tostring(L, key));
  if (!field->property) vm_error(L, "it is neither a table's field nor a property");
  if (component && type_is_rigidbody(component->type)) avoid_computing_mass(L, field);
}

static void find_variable(Game *game, lua_State *L, int frame_index, WatchedField *field, const char *name) {
  vm_push_string(L, name);
  if (!preview_is_name(L, -1)) vm_error(L, "it is neither a variable nor a field");
  Frame frame;
  bool has_frame = frame_find(game, frame_index, &frame);
  if (has_frame && frame_find_local(L, &frame, name)) vm_error(L, "a local variable lasts only as long as its call");
  int upvalue = has_frame ? frame_find_upvalue(L, &frame, name) : 0;
  add_step(L, field, upvalue ? FIELD_UPVALUE : FIELD_BY_NAME, -1);
  if (!upvalue) return;
  frame_push_function(L, &frame);
  find_way(L, field, (Search){.upvalue = lua_upvalueid(L, -1, upvalue)});
}

typedef struct FieldQuery {
  int frame;
  const char *expression;
  WatchedField *field;
} FieldQuery;

// Pushes the texts of the owner and the key, if the expression ends with an index.
static bool push_indexing(lua_State *L, const char *expression) {
  size_t capacity = strlen(expression) + sizeof "\"\"";
  char *owner = lua_newuserdatauv(L, capacity, 0), *key = lua_newuserdatauv(L, capacity, 0);
  Indexing indexing;
  if (!indexing_parse(expression, &indexing)) return false;
  snprintf(owner, capacity, "%s", indexing.owner);
  snprintf(key, capacity, "%s", indexing.key);
  indexing_free(&indexing);
  return true;
}

static void find_field(Game *game, lua_State *L, void *context) {
  const FieldQuery *query = context;
  WatchedField *field = query->field;
  if (!push_indexing(L, query->expression)) {
    find_variable(game, L, query->frame, field, query->expression);
    return;
  }
  const char *owner_text = lua_touserdata(L, -2), *key_text = lua_touserdata(L, -1);
  scope_push_value(game, L, query->frame, key_text);
  scope_push_value(game, L, query->frame, owner_text);
  int owner = lua_gettop(L), key = owner - 1;
  bool is_vector = to_coordinates(L, owner, &(Coordinates){0});
  if (!is_vector && !lua_istable(L, owner)) {
    find_property(L, field, owner, key);
    return;
  }
  if (!is_plain_key(L, key)) vm_error(L, "its key is neither a string nor an integer");
  add_step(L, field, step_for_key(L, key), key);
  if (is_vector) {
    find_field(game, L, &(FieldQuery){query->frame, owner_text, field});
  } else if (instance_slot(L, owner)) {
    set_root(L, field, ROOT_SCRIPT);
  } else {
    find_way(L, field, (Search){.table = lua_topointer(L, owner)});
  }
}

WatchedField *watched_field_find(Game *game, int frame, const char *expression, char **problem) {
  WatchedField *field = heap_alloc(sizeof *field);
  *problem = dry_run(game, find_field, &(FieldQuery){frame, expression, field});
  if (!*problem) return field;
  watched_field_destroy(field);
  return NULL;
}

void watched_field_destroy(WatchedField *field) {
  array_each (step, field->steps) free(step->name.bytes);
  array_free(HEAP, field->steps);
  memory_guard_free(&field->guard);
  free(field);
}
